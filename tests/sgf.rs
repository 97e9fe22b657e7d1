//! Reading, replaying and writing game records.

use encoding_rs::{BIG5, GBK, ISO_2022_JP, SHIFT_JIS};
use proptest::prelude::*;
use yomikiri::board::{Colour, Illegal, Move, Point, Size};
use yomikiri::game::{Game, Rules};
use yomikiri::sgf::{self, Defaults, Error, GameTree, Until};

fn tree(text: impl AsRef<[u8]>) -> GameTree {
    sgf::parse(text.as_ref()).unwrap().remove(0)
}

fn replay_until(text: &str, until: Until) -> Game {
    tree(text).replay(Defaults::default(), until).unwrap()
}

fn replay(text: &str) -> Game {
    replay_until(text, Until::End)
}

/// Black's stones, a bar, then White's.
fn stones(game: &Game) -> String {
    let board = game.board();
    let list = |colour| board.points().filter(move |&at| board.has(colour, at));
    let words = |colour| list(colour).map(|at| at.to_string()).collect::<Vec<_>>().join(" ");
    Colour::BOTH.map(words).join(" | ")
}

fn error(text: &str) -> String {
    let trees = sgf::parse(text.as_bytes());
    trees
        .and_then(|trees| trees[0].replay(Defaults::default(), Until::End))
        .unwrap_err()
        .to_string()
}

#[test]
fn positions_are_read_in_every_spelling() {
    for (text, expected) in [
        ("(;SZ[9]AB[aa:bc])", "A9 B9 A8 B8 A7 B7 | "),
        (r"(;SZ[9]C[a;B[aa\] (b) \\];B[ee];W[tt];B[];W[cc])", "E5 | C7"),
        ("(;SZ[9]AB[cc][dd];AE[cc])", "D6 | "),
        ("(;SZ[21];B[tt])", "U2 | "),
        ("(;SZ[5:3];B[ea](;W[ac])(;W[bb]))", "E3 | A1"),
        ("Hello (;-) (again)\n( ; SiZe [9] AddBlack [aa]\n[bb] ; w[cc] ;)\u{1a}", "A9 B8 | C7"),
        ("(GM[1];SZ[9];B[aa]W[bb])", "A9 | B8"),
        ("(;SZ[9]HA[2];W[ee])", "G7 C3 | E5"),
        ("(;SZ[9]HA[2];B[aa];B[bb];W[ee])", "A9 B8 | E5"),
        ("(;SZ[9]HA[2];AB[aa][bb];W[ee])", "A9 B8 | E5"),
        ("(;SZ[9]AW[ba][ab];B[aa])", " | B9 A8"),
    ] {
        assert_eq!(stones(&replay(text)), expected, "{text}");
    }
}

#[test]
fn a_replay_stops_before_the_chosen_move() {
    let text = "(;SZ[9];B[cc];W[];B[cg];B[gg])";
    for (until, expected, to_move) in [
        (Until::BeforeMove(1), " | ", Colour::Black),
        (Until::BeforeMove(3), "C7 | ", Colour::Black),
        (Until::BeforePoint("G3".parse().unwrap()), "C7 C3 | ", Colour::Black),
        (Until::BeforeMove(0), "C7 C3 G3 | ", Colour::White),
        (Until::BeforeMove(99), "C7 C3 G3 | ", Colour::White),
    ] {
        let game = replay_until(text, until);
        assert_eq!((&*stones(&game), game.to_move()), (expected, to_move), "{until:?}");
    }
}

#[test]
fn the_player_to_move_follows_pl_and_the_handicap() {
    for text in ["(;PL[W])", "(;PL[2])", "(;HA[2]AB[dd][pp])", "(;B[aa];W[bb];PL[white])"] {
        assert_eq!(replay(text).to_move(), Colour::White, "{text}");
    }
    for text in ["(;AB[dd][pp])", "(;HA[1])", "(;HA[2]AB[dd][pp]PL[1])"] {
        assert_eq!(replay(text).to_move(), Colour::Black, "{text}");
    }
}

#[test]
fn the_record_overrides_the_defaults() {
    let defaults = Defaults { rules: Rules::AGA, komi: "1".parse().unwrap() };
    for (text, rules, komi) in [
        ("(;RU[House]KM[])", Rules::AGA, 1.0),
        ("(;RU[Japanese]KM[ 6,5 ])", Rules::JAPANESE, 6.5),
        ("(;RU[NZ]KM[-100])", Rules::NEW_ZEALAND, -100.0),
        ("(;KM[325]AP[GNU Go:3.8]AP[foxwq])", Rules::AGA, 6.5),
        ("(;KM[50]AP[foxwq])", Rules::AGA, 0.5),
        ("(;KM[750])", Rules::AGA, 7.5),
        ("(;KM[750.0])", Rules::AGA, 750.0),
    ] {
        let game = tree(text).replay(defaults, Until::End).unwrap();
        assert_eq!((game.rules, game.komi.points()), (rules, komi), "{text}");
    }
}

#[test]
fn a_printed_position_keeps_its_ko() {
    let game = replay("(;SZ[9]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb])");
    let copy = replay(&GameTree::from_position(&game).to_string());
    assert_eq!(copy.board().check(Colour::White, "B8".parse().unwrap()), Err(Illegal::Ko));
    assert_eq!((stones(&copy), copy.moves().len()), (stones(&game), 0));
    assert_eq!(replay("(;SZ[9]AB[ba][ab]PL[W]IL[aa][ee])").board().ko(), None);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        ("", "no SGF game found"),
        ("(;SZ[9];B[cc];W[d", "line 1, column 16: this `[` has no `]`"),
        ("(;SZ[9]\r\n;B[cc]", "line 2, column 7: the record ends before the `)`"),
        ("(;C[碁 [1] ])", "line 1, column 11: expected a property, `;`, `(` or `)`, found `]`"),
        ("(;SZ 9)", "line 1, column 6: expected `[` after a property name, found `9`"),
        ("(;B[aa]);W[bb])", "line 1, column 9: a node after the game's end"),
        ("(;SZ[26])", "line 1, column 2: SZ[26]: expected a board size from 2 to 25"),
        ("(;GM[2])", "line 1, column 2: GM[2]: expected 1"),
        ("(;KM[nan])", "line 1, column 2: KM[nan]: expected a number"),
        ("(;SZ[9]\n\n ;B[jj])", "line 3, column 2: B[jj]: expected a move on a 9x9 board"),
        ("(;AB[a\nb])", r"line 1, column 2: AB[a\nb]: expected a point"),
        (
            "(;B[aa];W[aa])",
            "line 1, column 8: move 2, white A19, is illegal: the point is occupied",
        ),
    ] {
        assert!(error(text).starts_with(expected), "{text}: {}", error(text));
    }
}

#[test]
fn characters_that_hold_the_bytes_of_brackets_are_decoded() {
    for (encoding, name) in
        [(SHIFT_JIS, "評ゾ能"), (GBK, "乚乗"), (BIG5, "也功"), (ISO_2022_JP, "ポ本")]
    {
        let text = format!(r"(;PB[{name}]CA[{}]C[{name}\]\\];B[aa])", encoding.name());
        let bytes = encoding.encode(&text).0;
        // The second game is in UTF-8: each game declares its own encoding.
        let games = sgf::parse(&[&bytes, "(;PB[é])".as_bytes()].concat()).unwrap();
        assert_eq!(games[1].root().get("PB"), Some("é"));
        for game in [games[0].clone(), tree(games[0].to_string())] {
            assert_eq!(game.root().get("PB"), Some(name));
            assert_eq!(game.root().get("C").unwrap(), format!(r"{name}]\"));
        }
    }
}

#[test]
fn a_byte_order_mark_outranks_the_declared_encoding() {
    let text = "\u{feff}(;CA[GBK]C[碁\\\r\nsoft\r\nhard])";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(tree(bytes).root().get("C"), Some("碁soft\nhard"));
    }
}

#[test]
fn variations_and_unknown_properties_survive_an_edit() {
    let mut game = tree(r"(;XY[1][2]PB[x]AP[a\:b:1](;B[aa](;W[bb])(;W[cc];B[dd]))(;B[ee]))");
    game.root_mut().set("PB", "é]");
    let root = game.root().id();
    game.add_child(root).add("B", "ff");
    let expected = r"(;CA[UTF-8]XY[1][2]AP[a\:b:1]PB[é\]]
(;B[aa]
(;W[bb])
(;W[cc];B[dd]))
(;B[ee])
(;B[ff]))";
    assert_eq!(game.to_string(), expected);
}

#[test]
fn depth_needs_no_stack() {
    let depth = 100_000;
    let game = tree(["(;B[]".repeat(depth), "(;C[x]))".repeat(depth)].concat());
    assert_eq!(tree(game.to_string()).main_line().count(), depth + 1);
    assert_eq!(game.replay(Defaults::default(), Until::End).unwrap().moves().len(), depth);
}

#[test]
fn oversized_input_is_refused() {
    std::assert_matches!(sgf::parse(&vec![0; sgf::MAX_BYTES + 1]), Err(Error::TooLarge));
    for item in [";", "(", "C[]"] {
        let text = format!("(;{})", item.repeat(sgf::MAX_GAME_ITEMS));
        assert!(error(&text).ends_with("more than 1000000 nodes and values"), "{item}");
    }
}

proptest! {
    #[test]
    fn any_text_survives_as_a_value(text in r"[\\\]\[():; \nA-Cé碁]*") {
        let mut game = GameTree::default();
        game.root_mut().set("C", &text);
        let copy = tree(game.to_string());
        prop_assert_eq!(copy.root().get("C"), Some(&*text));
    }

    #[test]
    fn what_can_be_read_can_be_written_and_replayed_or_refused(
        text in r"\(;([;()]|(B|W|AB|AE|SZ|HA|PL|IL|C|CA)\[([a-c]{2}(:cc)?|[2-9]|sjis|\\|é)?\]){0,12}\)"
    ) {
        for game in sgf::parse(text.as_bytes()).unwrap_or_default() {
            let copy = tree(game.to_string());
            let end = |t: &GameTree| t.replay(Defaults::default(), Until::End).ok().map(|g| stones(&g));
            prop_assert_eq!(end(&copy), end(&game));
            prop_assert_eq!(copy.to_string(), game.to_string());
        }
    }

    #[test]
    fn games_survive_their_records(
        (width, height) in (2..=25usize, 2..=25usize),
        (_, rules) in prop::sample::select(&Rules::NAMED),
        moves in prop::collection::vec((0..2usize, 0..26usize, 0..25usize), 0..200),
    ) {
        let mut game = Game::new(Size::new(width, height)?, rules, "-3.25".parse()?);
        for (colour, column, row) in moves {
            let played = Move::from((column < 25).then(|| Point::new(column % width, row % height)));
            let _ = game.play(Colour::BOTH[colour], played);
        }
        let copy = replay(&GameTree::from_game(&game).to_string());
        prop_assert!(copy.moves().eq(game.moves()) && copy.board() == game.board());
        prop_assert_eq!((copy.rules, copy.komi), (game.rules, game.komi));
    }
}
