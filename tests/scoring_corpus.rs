//! Dead stones and results on the finished games in `../shared/scoring`.
//!
//! `cargo test --release --test scoring_corpus -- --ignored --nocapture` prints the figures. Every
//! fourth file is held out: its faults are counted but not shown, so that nothing is tuned on it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use cpu_time::ThreadTime;
use serde::Deserialize;
use yomikiri::board::{Colour, Move, PointSet};
use yomikiri::engine::scoring::{SekiEyes, assess, estimate, settle, worthwhile_moves};
use yomikiri::game::{Game, Rules};
use yomikiri::sgf::{self, Defaults, Until};

#[derive(Deserialize)]
struct Expected {
    file: String,
    dead: String,
    either: String,
    result: String,
}

#[derive(Debug, Default)]
struct Tally {
    positions: usize,
    wrong_stones: usize,
    results: usize,
    wrong_results: usize,
    time: Duration,
    slowest: Duration,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/scoring")
}

fn corpus() -> Vec<(Expected, Game)> {
    let table = csv::ReaderBuilder::new().delimiter(b'\t').from_path(folder().join("expected.tsv"));
    let load = |expected: Expected| {
        let trees = sgf::read_file(&folder().join(&expected.file)).unwrap();
        (expected, trees[0].replay(Defaults::default(), Until::End).unwrap())
    };
    table.unwrap().deserialize().map(|row| load(row.unwrap())).collect()
}

fn points(vertices: &str) -> PointSet {
    vertices.split(' ').filter(|&vertex| vertex != "-").map(|v| v.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn finished_games_are_counted_as_recorded() {
    let mut tallies = [Tally::default(), Tally::default()];
    let mut wrong_awkward = 0;
    for (nth, (expected, game)) in corpus().into_iter().enumerate() {
        let started = ThreadTime::now();
        let settlement = settle(&game);
        let time = started.elapsed();
        let (dead, either) = (points(&expected.dead), points(&expected.either));
        let (missed, extra) = (dead - settlement.dead, settlement.dead - dead - either);
        let has_wrong_stone = !(missed | extra).is_empty();
        let has_result = expected.result != "-";
        let has_wrong_result = has_result && expected.result != settlement.count.score.to_string();
        let is_held_out = nth % 4 == 3;
        if !is_held_out && (has_wrong_stone || has_wrong_result) {
            println!(
                "{}: {} for {}, missed {missed:?}, extra {extra:?}, seki {:?}",
                expected.file, settlement.count.score, expected.result, settlement.seki
            );
        }
        let tally = &mut tallies[usize::from(is_held_out)];
        tally.positions += 1;
        tally.wrong_stones += usize::from(has_wrong_stone);
        tally.results += usize::from(has_result);
        tally.wrong_results += usize::from(has_wrong_result);
        tally.time += time;
        tally.slowest = tally.slowest.max(time);
        wrong_awkward += usize::from(!has_result && has_wrong_stone);
    }
    let [tuning, held_out] = tallies;
    println!(
        "tuning: {tuning:?}\nheld out: {held_out:?}\nawkward positions wrong: {wrong_awkward}"
    );
    assert_eq!(wrong_awkward, 0);
    assert!(tuning.wrong_stones + held_out.wrong_stones <= 1);
    assert!(tuning.wrong_results + held_out.wrong_results <= 5);
}

/// The server that recorded them counts every enclosed point.
#[test]
#[ignore = "needs ../shared"]
fn every_result_is_exact_once_the_eyes_of_a_seki_count() {
    for (expected, game) in corpus().into_iter().filter(|(expected, _)| expected.result != "-") {
        let result = assess(&game, SekiEyes::Territory).score();
        assert_eq!(result.to_string(), expected.result, "{}", expected.file);
    }
}

/// People pass with a weakness left now and then, so a few games rightly go on inside territory.
#[test]
#[ignore = "needs ../shared"]
fn little_but_dame_is_left_to_play_in_finished_games() {
    let (mut turns, mut passes, mut inside, mut time) = (0, 0, 0, Duration::ZERO);
    for (_, game) in corpus().into_iter().filter(|(_, game)| game.rules == Rules::JAPANESE) {
        let dame = settle(&game).count.dame;
        for by in Colour::BOTH {
            let started = ThreadTime::now();
            let moves = worthwhile_moves(&game, by, false);
            time += started.elapsed();
            turns += 1;
            passes += u32::from(moves.is_empty());
            inside += u32::from(!(moves - dame).is_empty());
        }
    }
    println!("{turns} turns: {passes} passes, {inside} beyond the dame, {:?} each", time / turns);
    assert!(10 * inside < turns);
}

#[test]
#[ignore = "needs ../shared"]
fn professionals_play_worthwhile_moves_and_winners_are_not_hopeless() {
    const PHASE: usize = 60;
    let trees = sgf::read_file(&folder().join("../games/pro19-test.sgfs")).unwrap();
    let mut phases = [(0, 0, Duration::ZERO); 5];
    let (mut passes, mut estimates, mut despairs) = (0, 0, 0);
    for tree in &trees[..100] {
        let mut game = tree.replay(Defaults::default(), Until::End).unwrap();
        let winner = tree.root().get("RE").and_then(|result| result.get(..1)?.parse().ok());
        while let Some((by, played)) = game.undo() {
            let number = game.moves().len();
            let (Move::Play(at), 0) = (played, number % 15) else { continue };
            let started = ThreadTime::now();
            let moves = worthwhile_moves(&game, by, false);
            let (turns, missed, time) = &mut phases[(number / PHASE).min(4)];
            *time += started.elapsed();
            *turns += 1;
            *missed += u32::from(!moves.contains(at));
            passes += u32::from(moves.is_empty());
            if let Some(winner) = winner.filter(|_| number % 45 == 0) {
                estimates += 1;
                despairs += u32::from(estimate(&game).is_hopeless_for(winner));
            }
        }
    }
    for (nth, (turns, missed, time)) in phases.into_iter().enumerate() {
        println!("from move {}: {missed} of {turns} missed, {:?} each", nth * PHASE, time / turns);
        assert!(6 * missed < turns);
    }
    println!("{passes} passes; the winner was hopeless in {despairs} of {estimates} estimates");
    assert!(100 * despairs < estimates);
}
