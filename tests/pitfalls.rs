//! Faults that users have met in other Go programs, each with a small input that shows it.

mod common;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use common::{Client, WALL, points, sgf_file};
use yomikiri::board::{Colour, Point};
use yomikiri::engine::{Engine, Options};
use yomikiri::gtp::Session;

const THREE_MOVES: &str = "(;SZ[9]KM[0.5];B[cc];W[gg];B[cg])";

fn set(vertices: &str) -> BTreeSet<Point> {
    points(vertices).collect()
}

fn load(record: &str) -> Client {
    let file = sgf_file(record);
    Client::after(&format!("loadsgf {file:?}"))
}

#[track_caller]
fn assert_is_stone(reply: &str) {
    assert!(reply.parse::<Point>().is_ok(), "{reply} is not a point");
}

#[test]
fn a_generated_move_never_repeats_a_position() {
    for flags in ["", "--mode gtp", "--player minimal"] {
        let mut client = Client::start(flags);
        client.script("boardsize 5; komi 0.5; W: A2 B2; B: B1 C2 D1 A1; W: C1");
        for seed in 0..40 {
            assert_ne!(client.ask(&format!("gg_genmove b {seed}")), "B1");
        }
        assert_eq!(client.ask("restricted_genmove b B1"), "PASS");
        // The client may follow other rules.
        client.ask("play b B1");
    }
}

#[test]
fn handicap_compensation_is_counted() {
    let game = "boardsize 7; komi 0.5; set_free_handicap D1 D2; W: E1-E7; B: D3-D7; final_score";
    for (rules, result) in [("chinese", "B+4.5"), ("aga", "B+5.5"), ("new-zealand", "B+6.5")] {
        assert_eq!(Client::start(&format!("--rules {rules}")).script(game), result);
    }
}

#[test]
fn a_handicap_sent_as_moves_is_no_reason_to_give_up() {
    let mut client = Client::after("boardsize 19; komi 0.5; B: D4 D10 D16 K4 K16 Q4 Q10 Q16");
    for _ in 0..10 {
        assert_is_stone(&client.ask("genmove w"));
        client.ask("genmove b");
    }
}

#[test]
fn dead_stones_are_captured_where_they_would_count_as_alive() {
    for (flags, command) in [
        ("--rules tromp-taylor", "genmove b"),
        ("--mode gtp --capture-all-dead", "genmove b"),
        ("--rules japanese", "kgs-genmove_cleanup b"),
    ] {
        let mut client = Client::start(flags);
        client.script(&format!("{WALL}; W: B4"));
        let passes = (0..20).any(|_| client.script(&format!("play w pass; {command}")) == "PASS");
        assert!(passes, "{flags}: Black never passes");
        assert_eq!(client.ask("color B4"), "empty", "{flags}");
    }
}

#[test]
fn a_finished_game_is_passed() {
    for flags in ["", "--mode gtp", "--rules tromp-taylor"] {
        assert_eq!(Client::start(flags).script(&format!("{WALL}; play w pass; genmove b")), "PASS");
    }
}

#[test]
fn dead_stones_stay_dead_after_the_second_pass() {
    for passes in ["", "; play b pass; play w pass"] {
        Client::after(&format!("{WALL}; W: B4{passes}"))
            .expect(&[("final_status_list dead", "B4"), ("final_score", "B+6.5")]);
    }
}

#[test]
fn a_seki_is_not_scored_as_a_kill() {
    let mut client =
        Client::after("boardsize 7; komi 0.5; B: A3-G3 A5-G5 G1 G2 B1-D1; W: A2-F2 F1");
    client.expect(&[
        ("final_status_list dead", ""),
        ("final_status_list seki", "A2 B2 C2 D2 E2 F2 F1\nB1 C1 D1"),
        ("final_score", "B+32.5"),
        ("kgs-rules japanese; final_score", "B+20.5"),
    ]);
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    let mut client = Client::after(
        "boardsize 7; komi 0.5; B: E1-E7 A5-C5 C3 C4 D3 A1 A2 B1; W: F1-F7 A4 B2-B4 C2 D1 D2",
    );
    assert_eq!(set(&client.ask("final_status_list dead")), set("A4 B2-B4 C2 D1 D2"));
    assert_eq!(client.ask("final_score"), "B+20.5");
}

#[test]
fn loadsgf_stops_before_the_move_and_changes_the_size() {
    let file = sgf_file(THREE_MOVES);
    let mut client = Client::after(&format!("boardsize 19; loadsgf {file:?} 3"));
    client.refuse("play b G3");
    let answer: Point = client.script("play b C3; genmove w").parse().unwrap();
    assert!(answer.column() < 9 && answer.row() < 9);
}

#[test]
fn the_komi_of_a_loaded_game_is_kept() {
    assert_eq!(load(THREE_MOVES).script("clear_board; get_komi"), "0.5");
}

#[test]
fn rectangles_escapes_and_passes_in_sgf_are_read() {
    assert_eq!(set(&load("(;SZ[9]AB[aa:bc])").ask("list_stones b")), set("A7-B9"));
    load(r"(;SZ[9]C[a;B[aa\] (b) \\];B[ee];W[tt];B[];W[cc])")
        .expect(&[("move_history", "white C7\nblack PASS\nwhite PASS\nblack E5")]);
}

#[test]
fn clock_messages_are_read_as_meant() {
    let mut session = Session::new(Engine::new(Options::default()));
    let mut seconds_for_white_after = |script: &str| {
        script.split(';').for_each(|command| _ = session.execute(command).unwrap());
        session.engine().time_for_move(Colour::White).map(|time| time.as_secs_f64())
    };
    assert_eq!(seconds_for_white_after("time_settings 60 0 0; time_left w 0 0"), Some(0.0));
    assert_eq!(seconds_for_white_after("genmove w; time_settings 0 1 1; genmove b"), Some(0.75));
    assert_eq!(seconds_for_white_after("time_settings 0 5 1"), Some(4.0));
    assert_eq!(seconds_for_white_after("genmove w; clear_board"), Some(4.0));
    assert_eq!(
        seconds_for_white_after("kgs-time_settings byoyomi 0 9 5; time_left w 9 4"),
        Some(8.0)
    );
    assert_eq!(seconds_for_white_after("time_settings 0 1 0"), None);
    assert_eq!(seconds_for_white_after("time_settings 0 0 0"), None);
}

#[test]
fn a_failing_ladder_is_not_run_out() {
    let mut client = Client::start("--playouts 300");
    client.script("boardsize 19; W: D4 D16 Q4; B: C4 D3 E3 D5");
    for seed in 0..10 {
        assert_ne!(client.ask(&format!("gg_genmove w {seed}")), "E4");
    }
}

#[test]
fn long_replies_keep_the_framing() {
    let mut client = Client::after("play b B19; genmove w");
    for command in ["printsgf", "showboard", "list_commands", "all_move_values", "worm_stones"] {
        client.write(&format!("5 {command}\n6 name\n"));
        assert!(client.read().starts_with("=5 "));
        assert_eq!(client.read(), "=6 yomikiri", "after {command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_levels_off_from_game_to_game() {
    let mut client = Client::start("--playouts 60");
    let status = format!("/proc/{}/status", client.process.id());
    let kilobytes = [(); 8].map(|()| {
        client.ask("clear_board");
        (0..10).for_each(|_| _ = client.script("genmove b; genmove w"));
        let status = std::fs::read_to_string(&status).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        resident.trim_end_matches("kB").trim().parse::<usize>().unwrap()
    });
    assert!(kilobytes[7] < kilobytes[3] + 2048, "{kilobytes:?}");
}

#[test]
fn a_malformed_record_is_refused_with_a_reason() {
    let mut client = Client::after("play b T19");
    let file = sgf_file("(;SZ[9];B[cc];W[d");
    let refusal = client.refuse(&format!("loadsgf {file:?}"));
    assert!(refusal.starts_with("cannot load file") && refusal.contains("line 1"), "{refusal}");
    assert_eq!(client.ask("list_stones b"), "T19");
}

#[test]
fn stones_that_a_record_removes_are_gone() {
    load("(;SZ[9]AB[cc][dd];AE[cc])").expect(&[("play w C7; list_stones b", "D6")]);
}

#[test]
fn a_very_long_line_gets_one_reply() {
    let mut client = Client::start("");
    assert_eq!(client.ask(&format!("name {}", "x".repeat(1500))), "yomikiri");
    assert_eq!(client.refuse(&format!("name{}", "x".repeat(1500))), "unknown command");
    assert_eq!(client.ask("protocol_version"), "2");
}

#[test]
fn an_empty_board_is_settled_at_once() {
    let start = Instant::now();
    assert_eq!(Client::start("").script("boardsize 19; clear_board; final_status_list dead"), "");
    assert!(start.elapsed() < Duration::from_secs(5));
}

#[test]
fn a_whole_game_fits_in_three_seconds_a_side() {
    let mut client = Client::start("--no-resign");
    client.script("boardsize 19; time_settings 3 0 0");
    let mut left = [Duration::from_secs(3); 2];
    let mut passes = 0;
    for (number, side) in (0..2).cycle().enumerate().take(2000) {
        let colour = ["b", "w"][side];
        client.ask(&format!("time_left {colour} {} 0", left[side].as_secs()));
        let start = Instant::now();
        passes = if client.ask(&format!("genmove {colour}")) == "PASS" { passes + 1 } else { 0 };
        left[side] = left[side].checked_sub(start.elapsed()).expect("lost on time");
        if passes == 2 {
            return assert!(number > 150, "passed at move {number}");
        }
    }
    panic!("the game does not end");
}

#[test]
fn a_komi_must_be_a_number() {
    let mut client = Client::after("komi 6.5");
    for komi in ["nan", "inf", "-inf", "1e400"] {
        client.refuse(&format!("komi {komi}"));
        assert_eq!(client.ask("get_komi"), "6.5");
    }
}

#[test]
fn undo_has_no_limit() {
    let mut client = Client::start("");
    (0..300).for_each(|_| _ = client.script("play b pass; play w pass"));
    (0..600).for_each(|_| _ = client.ask("undo"));
    assert_eq!(client.refuse("undo"), "cannot undo");
}
