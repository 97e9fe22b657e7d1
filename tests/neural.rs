//! The neural player, and the ranks that are built on it.

mod common;

use std::num::NonZero;
use std::process::Command;

use common::{Client, YOMIKIRI};
use serde_json::Value;
use yomikiri::board::Colour;
use yomikiri::engine::{Engine, Options, Player};
use yomikiri::game::Komi;

fn options(size: &str, playouts: u32) -> Options {
    Options {
        player: Player::Neural,
        size: size.parse().unwrap(),
        playouts: NonZero::new(playouts),
        seed: Some(1),
        ..Options::default()
    }
}

#[test]
fn the_cache_saves_evaluations_changes_no_answer_and_heeds_the_komi() {
    let mut engine = Engine::new(options("7", 50));
    let advice = |engine: &mut Engine| {
        let before = engine.evaluations();
        engine.suggest(Colour::Black, None);
        (engine.report().unwrap().candidates.clone(), engine.evaluations() - before)
    };
    let (first, evaluations) = advice(&mut engine);
    assert!(evaluations > 5);
    assert_eq!(advice(&mut engine), (first, 0));
    engine.set_komi(Komi::new(8.5).unwrap());
    assert!(advice(&mut engine).1 > 5);
}

#[test]
fn of_symmetric_moves_only_one_is_searched() {
    let mut engine = Engine::new(options("3", 300));
    engine.suggest(Colour::Black, None);
    let tried = engine.report().unwrap().candidates.iter().filter_map(|tried| tried.played.point());
    let mut lines: Vec<_> = tried.map(|at| engine.board().size().lines(at)).collect();
    lines.sort_unstable();
    assert!(!lines.is_empty() && lines.is_sorted_by(|one, next| one < next), "{lines:?}");
}

#[test]
fn the_first_stone_needs_no_search() {
    let mut engine = Engine::new(options("19", 0));
    engine.generate(Colour::Black).unwrap();
    assert_eq!((engine.evaluations(), engine.board().occupied().len()), (0, 1));
}

#[test]
fn a_move_is_explained_after_it_is_played() {
    let mut client = Client::start("--player neural --playouts 10 --boardsize 9");
    let played = client.script("B: E5 D4 F4; W: E4; restricted_genmove b E3");
    assert_eq!(played, "E3");
    let reasons = client.script("play b E3; move_reasons E3");
    assert!(reasons.contains("the white stone at E4") && reasons.contains("% of "), "{reasons}");
    assert!(client.ask("yomikiri-explain").starts_with("E3, "));
}

#[test]
fn the_move_that_was_suggested_is_the_one_explained() {
    for player in ["neural", "uct", "classic"] {
        let mut client = Client::start(&format!("--player {player} --playouts 10 --boardsize 9"));
        let suggested = client.script("play b E5; restricted_genmove w B2 C2");
        assert!(client.ask("yomikiri-explain").starts_with(&format!("{suggested}, ")), "{player}");
    }
}

#[test]
fn the_nets_outputs_come_as_json() {
    let mut client = Client::start("--boardsize 5x3");
    let mut ask = |script| serde_json::from_str::<Value>(&client.script(script)).unwrap();
    let outputs = ask("play b B3; yomikiri-net");
    let policy = outputs["policy"].as_array().unwrap();
    assert_eq!(policy.iter().position(Value::is_null), Some(1));
    assert_eq!((policy.len(), outputs["ownership"].as_array().unwrap().len()), (16, 15));
    assert_eq!(outputs["to_move"], "white");
    assert_ne!(ask("yomikiri-net 3")["policy"], outputs["policy"]);
    assert_ne!(ask("yomikiri-net 0 15k")["human_policy"], outputs["human_policy"]);
    client.refuse("yomikiri-net 8");
}

#[test]
fn weights_are_loaded_from_a_file_unless_it_is_damaged() {
    let mut bytes = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/net.bin")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        common::run(Command::new(YOMIKIRI).arg("--weights").arg(file.path()), b"yomikiri-net\n")
    };
    assert!(run(&bytes).stdout.starts_with(b"= {"));
    bytes[1000] ^= 1;
    let output = run(&bytes);
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && complaint.contains("cannot load"), "{complaint}");
}

#[test]
fn a_rank_is_set_by_flag_or_command_and_bounds_the_search() {
    let mut client = Client::start("--rank 12k --boardsize 9");
    assert!(client.script("genmove b; yomikiri-search_report").contains(", 1 new playouts, 1 in"));
    assert!(client.refuse("yomikiri-rank 6d").contains("expected 20k to 1k, or 1d to 5d"));
    client.expect(&[
        ("yomikiri-rank", "12k"),
        ("yomikiri-rank 3d; yomikiri-rank", "3d"),
        ("yomikiri-rank none; yomikiri-rank", "none"),
    ]);
}
