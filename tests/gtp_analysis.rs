//! The shape of the replies that show reading, move values and the score.

mod common;

use common::{Client, WALL, points};

/// G6 is in atari and cannot escape; G3 and White's wall are safe.
const FIGHTS: &str = "boardsize 9; komi 6.5; B: C7 G7 F6 G5 A2-D2 D1; W: G6 A3-E3 G3 E2 E1";

#[test]
fn readers_answer_with_a_code_and_a_move() {
    let mut client = Client::after(FIGHTS);
    client.expect(&[
        ("attack g6", "1 H6"),
        ("attack A3", "0"),
        ("defend A3", "1 PASS"),
        ("does_attack B1 A2", "1"),
        ("does_attack J9 A2", "0"),
        ("does_defend B1 A2", "1"),
        ("does_defend F3 A3", "0"),
        ("trymove b F3; trymove b H3; attack G3; ladder_attack G3", "1 G2"),
        ("popgo; popgo; increase_depths; decrease_depths; clear_cache; attack G3", "0"),
    ]);
    assert_eq!(client.refuse("ladder_attack G3"), "string must have exactly 2 liberties");
    assert_eq!(client.refuse("attack J9"), "vertex must not be empty");
    assert_eq!(client.refuse("does_attack G7 G6"), "vertex must be empty");
}

#[test]
fn attacking_a_string_that_is_lost_anyway_achieves_nothing() {
    Client::after("boardsize 9; W: A1; B: A2 B2 C2")
        .expect(&[("defend A1", "0"), ("does_attack B1 A1", "0")]);
}

#[test]
fn a_suggestion_is_the_same_every_time_and_is_not_played() {
    let mut client = Client::after(FIGHTS);
    let (before, suggested) = (client.ask("move_history"), client.ask("reg_genmove b"));
    assert_eq!(client.script("set_random_seed 9; reg_genmove b"), suggested);
    assert_eq!(client.ask("gg_genmove b 5"), client.ask("gg_genmove b 5"));
    assert_eq!(client.ask("restricted_genmove b H6 J9"), "H6");
    assert_eq!(client.ask("restricted_genmove b G6"), "PASS");
    assert_eq!(client.ask("move_history"), before);
}

#[test]
fn values_and_reasons_are_those_of_the_latest_choice() {
    let mut client = Client::after(FIGHTS);
    assert_eq!(client.ask("top_moves"), "");
    let top = client.ask("top_moves_black");
    let words: Vec<_> = top.split(' ').collect();
    let values: Vec<f32> = words.chunks(2).map(|pair| pair[1].parse().unwrap()).collect();
    assert!((2..=10).contains(&values.len()) && values.is_sorted_by(|a, b| a >= b), "{top}");
    assert_eq!(client.ask("top_moves"), top);
    assert!(client.ask("all_move_values").lines().any(|line| line == words[..2].join(" ")));
    let reasons = client.ask("move_reasons H6");
    assert!(reasons.starts_with("Move at H6 ") && reasons.contains("G6"), "{reasons}");
    assert_eq!(client.script("clear_board; top_moves"), "");
}

#[test]
fn the_explanation_is_of_the_engines_own_latest_move() {
    let mut client = Client::start("--player classic");
    let chosen = client.script(&format!("{FIGHTS}; genmove b"));
    assert!(client.script("play w J9; yomikiri-explain").starts_with(&format!("{chosen}, ")));
    assert_eq!(client.script(&format!("{WALL}; play w pass; genmove b")), "PASS");
    assert!(client.ask("yomikiri-explain").starts_with("PASS: "));
}

#[test]
fn every_point_has_one_final_status() {
    let mut client = Client::after(&format!("{WALL}; W: B4 A1"));
    client.expect(&[("final_status_list dead", "B4\nA1"), ("final_status G7", "white_territory")]);
    let mut listed = 0;
    for status in ["alive", "dead", "seki", "black_territory", "white_territory", "dame"] {
        for at in points(&client.ask(&format!("final_status_list {status}"))) {
            assert_eq!(client.ask(&format!("final_status {at}")), status);
            listed += 1;
        }
    }
    assert_eq!(listed, 49);
    assert!(client.refuse("final_status_list asleep").contains("invalid status `asleep`"));
}

#[test]
fn the_count_follows_every_change_to_the_game() {
    Client::after(&format!("{WALL}; play b pass; play w pass")).expect(&[
        ("estimate_score", "B+6.5 (upper bound: -6.5, lower: -6.5)"),
        ("komi 7; final_score", "0"),
        ("new_score", "B+0.0 (upper bound: 0.0, lower: 0.0)"),
        ("trymove w B4; final_status B4", "dead"),
        ("popgo; final_status B4", "black_territory"),
    ]);
}

#[test]
fn unconditional_status_needs_two_eyes() {
    Client::after("boardsize 7; B: A2-E2 B1 E1; W: C1 G7").expect(&[
        ("unconditional_status A2", "alive"),
        ("unconditional_status A1", "black_territory"),
        ("unconditional_status C1", "dead"),
        ("unconditional_status G7", "undecided"),
    ]);
}
