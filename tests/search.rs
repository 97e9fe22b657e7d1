//! The tree search, through the library and over GTP.

mod common;

use std::num::NonZero;
use std::ops::ControlFlow;
use std::process::Command;

use common::{Client, WALL, YOMIKIRI};
use yomikiri::board::{Colour, Move, Point};
use yomikiri::engine::{Decision, Engine, Memory, Options, Player};
use yomikiri::game::{Game, Komi, Rules};
use yomikiri::search::Report;

/// Whoever moves first wins the race in the middle, and the game with it.
const RACE: &str = ". O . O X . X .
                    O O O O X X X X
                    O X X X O O O X
                    O . X X O O . X
                    O . X X O O . X";

const SEARCHERS: [Player; 2] = [Player::Uct, Player::Neural];

fn options(size: &str, playouts: u32) -> Options {
    Options {
        player: Player::Uct,
        size: size.parse().unwrap(),
        playouts: NonZero::new(playouts),
        seed: Some(1),
        ..Options::default()
    }
}

fn engine_at(player: Player, diagram: &str, komi: f64, playouts: u32) -> Engine {
    let mut engine = Engine::new(Options { player, ..options("9", playouts) });
    let (board, komi) = (diagram.parse().unwrap(), Komi::new(komi).unwrap());
    engine.start(Game::from_position(board, Colour::Black, Rules::CHINESE, komi));
    engine
}

fn next_report(engine: &mut Engine) -> Report {
    engine.generate(engine.game().to_move()).unwrap();
    engine.report().unwrap().clone()
}

fn analysed(engine: &mut Engine, playouts: u64) -> Report {
    let report = engine.analyse(Colour::Black, &mut |progress| {
        if progress.playouts() < playouts {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    report.clone()
}

#[test]
fn the_race_is_won_whether_the_game_is_close_won_or_lost() {
    for (player, komis) in
        [(Player::Uct, [0.5, -100.5, 100.5]), (Player::Neural, [0.5, -30.5, 30.5])]
    {
        for komi in komis {
            let mut engine = engine_at(player, RACE, komi, 600);
            let chosen = engine.generate(Colour::Black).unwrap().to_string();
            assert!(
                ["G1", "G2"].contains(&chosen.as_str()),
                "{player:?}: {chosen} with komi {komi}"
            );
        }
    }
}

#[test]
fn the_report_tells_the_winner_the_score_and_the_owners() {
    let report = next_report(&mut engine_at(Player::Uct, RACE, 0.5, 600));
    let owner = |vertex: &str| report.ownership[vertex.parse::<Point>().unwrap()];
    assert!(report.win_rate > 0.9, "{}", report.win_rate);
    assert!((report.score.0 - 13.5).abs() < 1.0, "{}", report.score);
    assert!(owner("A5") < -0.9 && owner("H5") > 0.9 && owner("E1") > 0.5);
    assert!(report.candidates[0].variation.len() > 2);
}

#[test]
fn any_number_of_threads_add_exactly_the_playouts_asked_for() {
    for (player, threads) in SEARCHERS.into_iter().flat_map(|player| [1, 2, 7].map(|n| (player, n)))
    {
        let threads = NonZero::new(threads).unwrap();
        let report =
            next_report(&mut Engine::new(Options { player, threads, ..options("7", 300) }));
        assert_eq!((report.playouts, report.visits), (300, 300));
        assert_eq!(report.candidates.iter().map(|tried| tried.visits).sum::<u32>(), 300);
    }
}

#[test]
fn the_tree_is_kept_for_the_next_move_but_not_for_another_komi() {
    for player in SEARCHERS {
        let mut engine = Engine::new(Options { player, ..options("7", 200) });
        engine.play(Colour::Black, "C4".parse().unwrap()).unwrap();
        engine.play(Colour::White, "D5".parse().unwrap()).unwrap();
        let candidates = next_report(&mut engine).candidates;
        let played = engine.game().moves().last().unwrap().1;
        let kept = candidates.iter().find(|tried| tried.played == played).unwrap().visits;
        assert_eq!(next_report(&mut engine).visits, kept + 200);
        engine.set_komi(Komi::new(8.5).unwrap());
        assert_eq!(next_report(&mut engine).visits, 200);
    }
}

#[test]
fn no_variation_repeats_a_position() {
    for (size, player) in
        ["2", "3x2", "4x2"].into_iter().flat_map(|size| SEARCHERS.map(|p| (size, p)))
    {
        let mut engine = Engine::new(Options { player, ..options(size, 1) });
        let report = analysed(&mut engine, if player == Player::Uct { 20_000 } else { 2000 });
        assert!(report.candidates.iter().any(|tried| tried.variation.len() > 2));
        for tried in report.candidates {
            let mut game = engine.game().clone();
            for played in tried.variation {
                assert!(game.is_legal(game.to_move(), played), "{played} in {:?}", game.board());
                game.play(game.to_move(), played).unwrap();
            }
        }
    }
}

#[test]
fn a_full_tree_is_pruned_and_goes_on_growing() {
    let memory = Memory::megabytes(Memory::LEAST_MEGABYTES).unwrap();
    let mut engine = Engine::new(Options { memory, ..options("6", 1) });
    let mut sizes = Vec::new();
    while sizes.len() < 3 || sizes[sizes.len() - 3] < sizes[sizes.len() - 2] {
        sizes.push(analysed(&mut engine, 2000).memory);
        assert!(sizes.len() < 200 && sizes.iter().all(|&bytes| bytes < 4 << 20), "{sizes:?}");
    }
    assert!(sizes[sizes.len() - 2] < sizes[sizes.len() - 1], "{sizes:?}");
}

#[test]
fn white_plays_on_against_a_large_handicap() {
    let komi = Komi::new(0.5).unwrap();
    for player in SEARCHERS {
        let mut engine = Engine::new(Options { player, komi, ..options("9", 100) });
        engine.place_fixed_handicap(5).unwrap();
        for _ in 0..6 {
            let decision = engine.generate(engine.game().to_move()).unwrap();
            let Decision::Move(Move::Play(at)) = decision else { panic!("{decision}") };
            assert!(engine.board().size().lines(at).0 > 1, "{at} is on the edge");
        }
    }
}

#[test]
fn a_finished_game_is_passed_by_winner_and_loser() {
    for flags in ["--player uct --playouts 300", "", "--rules japanese", "--rank 20k", "--rank 5d"]
    {
        let mut client = Client::start(flags);
        client.script(WALL);
        client.expect(&[("genmove w", "PASS"), ("genmove b", "PASS"), ("final_score", "B+6.5")]);
    }
}

#[test]
fn an_interrupt_ends_a_search() {
    for player in ["uct", "neural"] {
        let mut client =
            Client::start(&format!("--player {player} --move-time 1000 --threads 2 --boardsize 9"));
        client.write("genmove b\n# interrupt\n");
        assert!(client.read()[2..].parse::<Point>().is_ok());
    }
}

#[test]
fn a_clock_bounds_a_fixed_effort() {
    let mut client = Client::start("--playouts 4000000000 --boardsize 9");
    assert!(client.script("time_settings 2 0 0; genmove b").parse::<Point>().is_ok());
}

#[test]
fn pondering_yields_to_a_command_and_feeds_the_next_search() {
    let mut client = Client::start("--playouts 1 --ponder --boardsize 7");
    let has_pondered = |_| {
        client.script("clear_board; genmove b");
        std::thread::sleep(std::time::Duration::from_millis(30));
        let report = client.script("genmove w; yomikiri-search_report");
        let visits: u32 = report.split(' ').nth(6).unwrap().parse().unwrap();
        visits > 10
    };
    assert!((0..200).any(has_pondered));
}

#[test]
fn the_search_commands_need_a_search() {
    let mut client = Client::start("--player uct --playouts 50 --boardsize 5x3");
    client.refuse("yomikiri-search_ownership");
    let rows = client.script("genmove b; yomikiri-search_ownership");
    assert_eq!(rows.lines().map(|row| row.split(' ').count()).collect::<Vec<_>>(), [5; 3]);
}

#[test]
fn the_bench_counts_the_same_nodes_every_time() {
    let last_line = || {
        let flags = "bench --sizes 7 --moves 2 --playouts 300".split(' ');
        let output = common::run(Command::new(YOMIKIRI).args(flags), b"");
        String::from_utf8(output.stdout).unwrap().lines().last().unwrap().to_owned()
    };
    let line = last_line();
    assert!(line.strip_prefix("nodes: ").unwrap().parse::<u32>().unwrap() > 1200);
    assert_eq!(line, last_line());
}
