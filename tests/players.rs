//! Whole games through the library.

use std::collections::HashSet;
use std::num::NonZero;
use std::time::Duration;

use yomikiri::board::{Colour, Move, Size};
use yomikiri::engine::{Decision, Engine, Level, Options, Player};
use yomikiri::game::{Komi, Rules};

fn options(player: Player, size: &str, seed: u64) -> Options {
    Options {
        player,
        size: size.parse().unwrap(),
        seed: Some(seed),
        level: Level::new(0),
        playouts: NonZero::new(if player == Player::Neural { 6 } else { 60 }),
        resigns: false,
        ..Options::default()
    }
}

/// Plays both sides until they pass, or returns the one that resigns.
fn play_out(engine: &mut Engine) -> Option<Colour> {
    let mut positions = HashSet::from([engine.board().hash()]);
    while !engine.game().is_over() {
        let (by, size) = (engine.game().to_move(), engine.board().size());
        assert!(
            engine.game().moves().len() < 200 + 10 * size.area(),
            "endless: {:?}",
            engine.board()
        );
        match engine.generate(by).unwrap() {
            Decision::Resign => return Some(by),
            Decision::Move(Move::Pass) => {}
            Decision::Move(Move::Play(at)) => {
                assert!(engine.board().has(by, at), "{at} is suicide in {:?}", engine.board());
                assert!(positions.insert(engine.board().hash()), "{at} repeats a position");
            }
        }
    }
    None
}

fn finished(options: Options) -> Engine {
    let mut engine = Engine::new(options);
    assert_eq!(play_out(&mut engine), None);
    engine
}

#[test]
fn minimals_games_end_under_every_rule_set() {
    for (_, rules) in Rules::NAMED {
        for (size, seed) in ["2", "3", "2x7", "5", "9", "19"].repeat(5).into_iter().zip(0..) {
            finished(Options { rules, ..options(Player::Minimal, size, seed) });
        }
    }
}

#[test]
fn minimal_fills_no_eye_of_a_single_string() {
    let mut engine = Engine::new(options(Player::Minimal, "3x2", 0));
    let stones = ["A2", "B2", "C2", "B1"].map(|at| (Colour::Black, at.parse().unwrap()));
    engine.set_up(&stones).unwrap();
    for colour in Colour::BOTH {
        assert_eq!(engine.generate(colour), Ok(Decision::Move(Move::Pass)));
    }
}

#[test]
fn thinking_players_games_end_under_every_rule_set() {
    for ((_, rules), seed) in Rules::NAMED.into_iter().zip(0..) {
        for size in ["2", "3", "2x7", "5", "9", "7x11"] {
            for player in [Player::Classic, Player::Uct, Player::Neural] {
                finished(Options { rules, ..options(player, size, seed) });
            }
        }
    }
}

#[test]
fn classics_games_end_on_large_boards_and_with_no_time_to_think() {
    finished(options(Player::Classic, "19", 0));
    for size in ["9", "25"] {
        finished(Options { move_time: Some(Duration::ZERO), ..options(Player::Classic, size, 0) });
    }
}

#[test]
fn searching_players_games_end_with_no_time_to_think() {
    for player in [Player::Uct, Player::Neural] {
        finished(Options { move_time: Some(Duration::ZERO), ..options(player, "9", 0) });
    }
}

#[test]
fn games_end_at_every_kind_of_rank() {
    for (rank, size, rules) in [
        ("20k", "13", Rules::JAPANESE),
        ("10k", "2x7", Rules::CHINESE),
        ("1k", "9", Rules::TROMP_TAYLOR),
        ("5d", "6", Rules::AGA),
    ] {
        finished(Options { rank: rank.parse().ok(), rules, ..options(Player::Minimal, size, 0) });
    }
}

#[test]
fn a_seed_repeats_a_game_and_another_varies_it() {
    for player in [Player::Minimal, Player::Classic, Player::Uct, Player::Neural] {
        let moves = |seed| finished(options(player, "7", seed)).game().moves().collect::<Vec<_>>();
        let first = moves(1);
        assert_eq!(first, moves(1));
        assert!((2..8).any(|seed| moves(seed) != first), "{player:?}");
    }
}

#[test]
fn classic_beats_minimal() {
    for (classics_colour, seed) in Colour::BOTH.repeat(2).into_iter().zip(0..) {
        let mut classic =
            Engine::new(Options { resigns: true, ..options(Player::Classic, "9", seed) });
        let mut minimal = Engine::new(options(Player::Minimal, "9", seed));
        while !classic.game().is_over() {
            let by = classic.game().to_move();
            let (mover, other) = if by == classics_colour {
                (&mut classic, &mut minimal)
            } else {
                (&mut minimal, &mut classic)
            };
            let Ok(Decision::Move(chosen)) = mover.generate(by) else { panic!("{by} resigned") };
            other.play(by, chosen).unwrap();
        }
        assert_eq!(classic.final_score().winner(), Some(classics_colour), "{:?}", classic.board());
    }
}

#[test]
fn only_the_side_that_cannot_win_resigns() {
    for (komi, loser) in [(200.0, Colour::Black), (-200.0, Colour::White)] {
        let lopsided =
            Options { komi: Komi::new(komi).unwrap(), ..options(Player::Classic, "13", 0) };
        assert_eq!(
            play_out(&mut Engine::new(Options { resigns: true, ..lopsided.clone() })),
            Some(loser)
        );
        assert_eq!(finished(lopsided).final_score().winner(), Some(loser.opponent()));
    }
}

#[test]
fn searching_players_resign_a_lost_game() {
    let (komi, resigns) = (Komi::new(60.5).unwrap(), true);
    for player in [Player::Uct, Player::Neural] {
        let mut engine = Engine::new(Options { komi, resigns, ..options(player, "9", 0) });
        assert_eq!(play_out(&mut engine), Some(Colour::Black));
    }
}

#[test]
fn engines_on_different_threads_share_nothing() {
    let game = |size: Size| {
        let engine = Engine::new(Options { size, ..options(Player::Classic, "2", 1) });
        std::thread::spawn(move || {
            let mut engine = engine;
            play_out(&mut engine);
            engine.board().clone()
        })
    };
    let [five, six] = [5, 6].map(|side| Size::square(side).unwrap());
    let alone = game(five).join().unwrap();
    let [beside, _] = [game(five), game(six)].map(|thread| thread.join().unwrap());
    assert_eq!(alone, beside);
}
