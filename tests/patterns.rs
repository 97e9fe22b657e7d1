//! Drawn patterns: their text, their matching and their constraints.

use yomikiri::board::{Board, Colour, Point, Symmetry};
use yomikiri::pattern::drawn::{Catalogue, Purpose};
use yomikiri::read::{Budget, Reader};

const NET: &str = "kill: net
                   ?  .  *
                   X  Oa .
                   ?  X  ?
                   if liberties a <= 2
                   if after *, lost a";

fn suggestions(
    catalogue: &Catalogue,
    mut board: Board,
    by: Colour,
    purpose: Purpose,
) -> Vec<Point> {
    let (mut reader, points) = (Reader::new(), board.points());
    let is_suggested = |&at: &Point| {
        board.is_empty(at)
            && reader
                .suggesting_pattern(catalogue, &mut board, (by, at), purpose, Budget::QUICK)
                .is_some()
    };
    points.filter(is_suggested).collect()
}

fn cutting_stone() -> Board {
    ". . . . . . .
     . . . . . . .
     . . X . . . .
     . . X O . . .
     . . . X X . .
     . . . . . . ."
        .parse()
        .unwrap()
}

#[test]
fn a_pattern_matches_in_every_orientation_and_for_both_colours() {
    let (catalogue, board) = (NET.parse().unwrap(), cutting_stone());
    for symmetry in Symmetry::ALL {
        let net = symmetry.point(board.size(), "E4".parse().unwrap());
        for by in Colour::BOTH {
            let turned = board.transformed(symmetry, by == Colour::White);
            assert_eq!(suggestions(&catalogue, turned.clone(), by, Purpose::Kill), [net]);
            assert_eq!(suggestions(&catalogue, turned, by, Purpose::Live), []);
        }
    }
}

#[test]
fn a_constraint_asks_the_reader() {
    let mut board = cutting_stone();
    for helper in ["F3", "F4", "D5", "E5"] {
        let _ = board.force(Colour::White, helper.parse().unwrap());
    }
    assert_eq!(suggestions(&NET.parse().unwrap(), board, Colour::Black, Purpose::Kill), []);
}

#[test]
fn a_file_as_editors_save_it_reads_the_same() {
    let untidy = format!("\u{feff}# tesuji\r\n\r\n{}  # last", NET.replace('\n', "\t\r\n"));
    assert_eq!(
        untidy.parse::<Catalogue>().unwrap().patterns(),
        NET.parse::<Catalogue>().unwrap().patterns()
    );
    assert!(Catalogue::embedded().patterns().len() >= 10);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (right, wrong, error) in [
        ("kill:", "slay:", "line 1: unknown purpose `slay`"),
        (".  *", ".  .", "line 1: the diagram has no move"),
        ("Oa .", "Oa", "line 3: this row is not as long"),
        ("?  X  ?", "?  Z  ?", "line 4: unknown symbol `Z`"),
        ("?  X  ?", "?  Xa ?", "line 4: `a` marks two points"),
        ("<= 2", "<= two", "line 5: invalid number `two`"),
        ("lost a", "lost b", "line 6: `b` marks no point"),
        ("after *, lost a", "lost *", "line 6: `*` is empty"),
        ("lost a", "dead a", "line 6: unknown test `dead a`"),
    ] {
        let message = NET.replace(right, wrong).parse::<Catalogue>().unwrap_err().to_string();
        assert!(message.starts_with(error), "{message}");
    }
}
