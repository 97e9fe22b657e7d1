//! The combination readers: what they find, what they leave alone, and their budget.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use yomikiri::board::{Board, Colour, Point, PointSet, Size, Symmetry};
use yomikiri::read::combination::Combination;
use yomikiri::read::{Budget, Reader, Verdict};

/// D6 or E5 is an atari, and the other is then a double atari.
const TWO_ATARIS: &str = "O O O O O O O O .
                          . . O . O . . . .
                          . . X O X . . . .
                          . . X . X X . . .
                          . . X O . O X . .
                          . . . . . . . . .
                          . . O O . O O . .
                          . . . . . . . . .
                          . . . . . . . . .";
const AMPLE: Budget = Budget::nodes(20_000);

fn set(vertices: &str) -> PointSet {
    vertices.split(' ').map(|vertex| vertex.parse::<Point>().unwrap()).collect()
}

fn search(board: &mut Board, attacker: Colour) -> Combination {
    Reader::new().combination_attack(board, attacker, &PointSet::EMPTY, AMPLE)
}

#[test]
fn a_run_of_ataris_is_found_however_the_board_is_turned_or_coloured() {
    let board: Board = TWO_ATARIS.parse().unwrap();
    for symmetry in Symmetry::ALL {
        for attacker in Colour::BOTH {
            let found =
                search(&mut board.transformed(symmetry, attacker == Colour::White), attacker);
            let mut starts = set("D6 E5").iter().map(|at| symmetry.point(board.size(), at));
            assert!(starts.any(|at| found.verdict == Verdict::Win(at.into())), "{found:?}");
            assert!(found.gain == 1 && found.prey.len() >= 2, "{found:?}");
        }
    }
}

#[test]
fn every_defence_leaves_the_attacker_nothing() {
    let mut board: Board = TWO_ATARIS.parse().unwrap();
    let found = search(&mut board, Colour::Black);
    let defences = Reader::new().combination_defend(&mut board, &found, AMPLE);
    assert!(defences.iter().any(|&(at, verdict)| set("D4").contains(at) && verdict.is_win()));
    for (at, _) in defences {
        let after =
            board.with_move(Colour::White, at, |board| search(board, Colour::Black)).unwrap();
        assert!(
            !after.verdict.succeeds() || !after.prey.intersects(&found.prey),
            "{at}: {after:?}"
        );
    }
}

#[test]
fn worthless_stones_are_not_hunted() {
    let mut board: Board = TWO_ATARIS.parse().unwrap();
    let found = Reader::new().combination_attack(&mut board, Colour::Black, &set("D5 F5"), AMPLE);
    assert_eq!(found.verdict, Verdict::Loss);
}

#[test]
fn a_spent_budget_is_not_taken_for_a_failure() {
    let (mut board, mut reader) = (TWO_ATARIS.parse::<Board>().unwrap(), Reader::new());
    let (one, other, budget) = ("D5".parse().unwrap(), "F5".parse().unwrap(), Budget::nodes(1));
    let found = reader.combination_attack(&mut board, Colour::Black, &PointSet::EMPTY, budget);
    assert_eq!(found.verdict, Verdict::Unknown);
    assert_eq!(reader.attack_either(&mut board, one, other, budget), Verdict::Unknown);
    assert_eq!(reader.defend_both(&mut board, one, other, budget), Verdict::Unknown);
}

#[test]
fn two_strings_are_never_safer_than_one_of_them() {
    let (mut rng, mut reader) = (StdRng::seed_from_u64(1), Reader::new());
    let mut compared = 0;
    for _ in 0..100 {
        let mut board = Board::new(Size::square(7).unwrap());
        for colour in Colour::BOTH.into_iter().cycle().take(24) {
            let _ = board.play(colour, board.points().choose(&mut rng).unwrap());
        }
        let before = board.clone();
        let strings = board.strings().filter(|&stone| board.has(Colour::White, stone));
        let [one, other] = strings.sample(&mut rng, 2)[..] else { continue };
        if reader.attack(&mut board, one, Budget::QUICK).is_win() && reader.latest().is_exhaustive {
            let verdict = reader.attack_either(&mut board, one, other, AMPLE);
            assert!(verdict.is_win(), "{one} {other}: {verdict:?}{board:?}");
            compared += 1;
        }
        if reader.defend(&mut board, one, Budget::QUICK) == Verdict::Loss
            && reader.latest().is_exhaustive
        {
            let verdict = reader.defend_both(&mut board, one, other, AMPLE);
            assert!(!verdict.succeeds(), "{one} {other}: {verdict:?}{board:?}");
        }
        assert_eq!(board, before);
    }
    assert!(compared >= 20, "only {compared} were read to the end");
}
