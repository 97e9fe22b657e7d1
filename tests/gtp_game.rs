//! The commands that set a game up, play it and describe the board.

mod common;

use std::collections::HashSet;

use common::{Client, points, sgf_file};

/// White has just taken a ko at B2, and Black may not retake at C2.
const KO: &str = "boardsize 5; B: A2 B1 B3 C2; W: C1 C3 D2 B2";

#[test]
fn the_command_list_is_bare_names_that_are_all_known() {
    let mut client = Client::start("");
    let listed = client.ask("list_commands");
    assert_eq!(listed.lines().collect::<HashSet<_>>().len(), listed.lines().count());
    for name in listed.lines() {
        assert_eq!(client.ask(&format!("known_command {name}")), "true");
        assert!(client.ask(&format!("help {name}")).starts_with(name));
    }
    assert_eq!(client.ask("known_command Play"), "false");
}

#[test]
fn the_manual_describes_every_command() {
    let manual = include_str!("../docs/gtp.md");
    for name in Client::start("").ask("list_commands").lines() {
        let is_described = [' ', '`'].iter().any(|end| manual.contains(&format!("`{name}{end}")));
        assert!(is_described, "docs/gtp.md does not mention {name}");
    }
}

#[test]
fn goguis_menu_is_well_formed_and_every_entry_runs() {
    let mut client = Client::after("boardsize 9; B: A1; W: G7");
    let file = sgf_file("(;SZ[9];B[ai];W[gc])");
    let menu = client.ask("gogui-analyze_commands");
    let mut labels = HashSet::new();
    for entry in menu.lines() {
        let [_, label, command] = entry.split('/').collect::<Vec<_>>()[..] else {
            panic!("{entry}")
        };
        assert!(labels.insert(label), "{label} is repeated");
        let command = command.replace("%m", "b").replace("%c", "w");
        let command =
            command.replace("%r", &format!("{file:?}")).replace("%w", &format!("{file:?}"));
        let runs =
            |at| client.send(&command.replace("%p", at).replace("%P", &format!("A1 {at}"))).is_ok();
        // Some entries want a stone with two liberties, some an empty point and some an enemy.
        assert!(["A1", "E5", "G7"].into_iter().any(runs), "{entry}");
    }
}

#[test]
fn errors_use_the_standard_words() {
    let mut client = Client::after(KO);
    for (command, message) in [
        ("play b C2", "illegal move"),
        ("play w A2", "illegal move"),
        ("boardsize 26", "unacceptable size"),
        ("boardsize -1", "unacceptable size"),
        ("boardsize 9 13", "unacceptable size"),
        ("gg-undo 9", "cannot undo"),
        ("set_free_handicap D4 E5", "board not empty"),
        ("play b F1", "invalid coordinate `F1`: the board is 5x5"),
        ("play b", "syntax error: an argument is missing; usage: play COLOUR MOVE"),
        ("genmove red", "syntax error: invalid color `red`; usage: genmove COLOUR"),
        ("countlib E5", "vertex must not be empty"),
    ] {
        assert_eq!(client.refuse(command), message);
    }
}

#[test]
fn komi_survives_a_new_board_and_all_else_is_cleared() {
    Client::after("komi -5.50; fixed_handicap 2; W: D3 D5 C4 E4").expect(&[
        ("captures w", "1"),
        ("boardsize 9; get_komi", "-5.5"),
        ("get_handicap", "0"),
        ("captures w", "0"),
        ("move_history", ""),
        ("list_stones w", ""),
    ]);
}

#[test]
fn undo_restores_captures_and_the_ko_ban() {
    Client::after(&format!("kgs-rules japanese; {KO}")).expect(&[
        ("play B PASS; is_legal b C2", "1"),
        ("undo 0; is_legal b C2", "0"),
        ("undo; color C2", "black"),
        ("captures w", "0"),
        ("gg-undo 7; move_history", ""),
    ]);
}

#[test]
fn a_sequence_is_played_whole_or_not_at_all() {
    let mut client = Client::after("gogui-play_sequence B D4 W e5 B pass");
    client.refuse("gogui-play_sequence W C3 B D4");
    client.refuse("gogui-play_sequence W C3 B");
    assert_eq!(client.ask("move_history"), "black PASS\nwhite E5\nblack D4");
}

#[test]
fn trial_moves_are_popped_and_lock_the_real_game() {
    let mut client = Client::after(KO);
    assert_eq!(client.refuse("trymove b C2"), "illegal move");
    assert_eq!(client.script("tryko b C2; color B2"), "empty");
    for command in ["play w E5", "undo", "genmove w"] {
        assert_eq!(client.refuse(command), "a trial move is pending");
    }
    assert_eq!(client.script("popgo; color B2"), "white");
    client.refuse("popgo");
    client.script("trymove w E5; clear_board; play b E5");
}

#[test]
fn handicaps_are_placed_as_the_standard_says() {
    let mut client = Client::start("");
    assert_eq!(client.ask("fixed_handicap 5"), "D16 Q16 K10 D4 Q4");
    assert_eq!(client.refuse("undo"), "cannot undo");
    assert_eq!(client.script("boardsize 12; fixed_handicap 2"), "K10 C3");
    client.ask("clear_board");
    for command in ["fixed_handicap 5", "fixed_handicap 1", "place_free_handicap 144"] {
        assert_eq!(client.refuse(command), "invalid number of stones");
    }
    for list in ["D4", "D4 D4", "D4 pass", "D4 T19"] {
        assert_eq!(client.refuse(&format!("set_free_handicap {list}")), "bad vertex list");
    }
}

#[test]
fn a_free_handicap_has_exactly_the_stones_asked_for() {
    let mut client = Client::start("");
    for (side, stones) in [(2, 3), (5, 2), (8, 7), (9, 80), (19, 9), (19, 25), (25, 40)] {
        let placed = client.script(&format!("boardsize {side}; place_free_handicap {stones}"));
        assert_eq!(points(&placed).count(), stones);
        assert_eq!(client.ask("list_stones b"), placed);
    }
    let placed = client.script("boardsize 19; place_free_handicap 17");
    let lines = |at| yomikiri::board::Size::STANDARD.lines(at).0;
    assert!(points(&placed).all(|at| lines(at) >= 3), "{placed}");
}

#[test]
fn set_up_stones_are_not_moves() {
    let mut client = Client::after("boardsize 5");
    client.refuse("gogui-setup b A1 w A2 w B1");
    assert!(
        client.script("gogui-setup b A1 w A2; gogui-setup_player w; printsgf").contains("PL[W]")
    );
    assert_eq!(client.refuse("undo"), "cannot undo");
    assert_eq!(client.refuse("gogui-setup b C3"), "board not empty");
    assert_eq!(client.ask("worm_stones"), "A2\nA1");
}

#[test]
fn boards_may_be_rectangular() {
    let mut client = Client::after("rectangular_boardsize 3 2");
    client.expect(&[("all_legal b", "A2 B2 C2 A1 B1 C1"), ("clear_board; query_boardsize", "3 2")]);
    let file = sgf_file("(;SZ[5:9];B[aa])");
    assert_eq!(client.script(&format!("loadsgf {file:?}; last_move")), "black A9");
}

#[test]
fn suicide_follows_the_rules_in_force() {
    let mut client = Client::after("boardsize 5; B: A1; W: A2 B2 C1");
    assert_eq!(client.refuse("play b B1"), "illegal move");
    assert_eq!(client.script("kgs-rules new_zealand; play b B1; list_stones b"), "");
}

#[test]
fn the_board_is_described() {
    Client::after(KO).expect(&[
        ("list_stones white", "C3 B2 D2 C1"),
        ("countlib B2", "1"),
        ("findlib D2", "D3 C2 E2 D1"),
        ("accuratelib w C2", "C4 D3 E2 D1"),
        ("is_legal b pass", "1"),
        ("last_move", "white B2"),
        ("white C2; worm_stones D2", "C3 B2 C2 D2 C1"),
        ("black A3; worm_stones b", "A3 B3 A2\nB1"),
    ]);
}

#[test]
fn the_diagram_has_gnu_gos_layout() {
    let expected = "
   A B C D E F G
 7 . . . . . . . 7
 6 . . . . . . . 6
 5 . . + . + . . 5
 4 . . . . . . . 4
 3 . . O . + . . 3
 2 X . . . . . . 2     WHITE (O) has captured 0 stones
 1 . X . . . . . 1     BLACK (X) has captured 1 stones
   A B C D E F G";
    assert_eq!(Client::start("").script("boardsize 7; W: A1 C3; B: A2 B1; showboard"), expected);
}

#[test]
fn a_record_loads_up_to_a_move_and_its_moves_can_be_undone() {
    let file = sgf_file("(;SZ[9];B[cc];W[gg];B[cg])");
    Client::start("").expect(&[
        (&format!("loadsgf {file:?} 0"), "white"),
        (&format!("loadsgf {file:?} 99; last_move"), "black C3"),
        (&format!("loadsgf {file:?} g3"), "white"),
        ("undo; list_stones b", ""),
    ]);
}

#[test]
fn a_records_rules_apply_to_that_game_alone() {
    let file = sgf_file("(;SZ[9]RU[Japanese])");
    let mut client = Client::start("");
    assert!(client.script(&format!("loadsgf {file:?}; printsgf")).contains("RU[Japanese]"));
    assert!(client.script("clear_board; printsgf").contains("RU[Chinese]"));
}

#[test]
fn a_saved_position_loads_with_its_ko() {
    let file = sgf_file("");
    let mut client = Client::after(&format!("{KO}; printsgf {file:?}; boardsize 19"));
    client.expect(&[(&format!("loadsgf {file:?}"), "black"), ("is_legal b C2", "0")]);
    assert!(client.refuse("printsgf /").starts_with("cannot write file `/`"));
}

#[test]
fn every_servers_clock_is_understood() {
    let mut client = Client::after(
        "time_left b 0.5 0; time_left w -3 -1; time_settings 0 1 0; time_settings 0 0 0; \
         kgs-time_settings none; kgs-time_settings absolute 600; kgs-time_settings byoyomi 0 30 5; \
         kgs-time_settings canadian 60 300 25; kata-time_settings fischer 60 5; \
         kata-time_settings fischer-capped 60 5 120 -1; genmove b",
    );
    for command in ["time_settings 60 nan 1", "kgs-time_settings hourglass 60", "time_left b 5"] {
        assert!(client.refuse(command).starts_with("syntax error"));
    }
}
