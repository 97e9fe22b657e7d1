//! Eyes, life and races: agreement with a search of every move, symmetry, and the commands.

mod common;

use std::collections::HashMap;

use common::{Client, points};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use yomikiri::board::{Board, Colour, Move, Point, Symmetry};
use yomikiri::engine::{Engine, Options};
use yomikiri::game::{Game, Komi, Rules};
use yomikiri::read::{Budget, Reader};

/// Black walls, with no outside liberty, around room in the corner and on the side.
const ENCLOSURES: [(&str, &str); 2] = [
    (
        ". O . O . O . O
         O O O O O O O O
         X X X X X O O O
         . . . . X O O O
         . . . . X O O O",
        "A1-D2",
    ),
    (
        ". O . O . O . O
         O O O O O O O O
         O X X X X X X O
         O X . . . . X O
         O X . . . . X O",
        "C1-F2",
    ),
];
const PATIENT: Budget = Budget::nodes(20_000);

fn wall() -> Point {
    "C3".parse().unwrap()
}

/// An enclosure with random stones in it, and the points of its room.
fn random_problem(rng: &mut StdRng) -> (Board, Vec<Point>) {
    loop {
        let (diagram, room) = ENCLOSURES.choose(rng).unwrap();
        let mut board: Board = diagram.parse().unwrap();
        for _ in 0..rng.random_range(1..=5) {
            let _ =
                board.play(*Colour::BOTH.choose(rng).unwrap(), points(room).choose(rng).unwrap());
        }
        board.set_ko(None);
        if board.has(Colour::Black, wall()) {
            return (board, points(room).collect());
        }
    }
}

/// Tries every point of the room, and a pass, for both sides.
struct BruteForce {
    room: Vec<Point>,
    known: HashMap<(u64, Option<Point>, Colour, u32), bool>,
}

impl BruteForce {
    /// Enough to fill the largest eye again and again.
    const PLIES: u32 = 44;

    fn dies(&mut self, board: &mut Board, mover: Colour, plies: u32) -> bool {
        if !board.has(Colour::Black, wall()) || plies == 0 {
            return !board.has(Colour::Black, wall());
        }
        let key = (board.hash(), board.ko().map(|ko| ko.point), mover, plies);
        if let Some(&dies) = self.known.get(&key) {
            return dies;
        }
        let (killing, moves) = (mover == Colour::White, self.room.clone());
        let mut wins = |board: &mut Board| self.dies(board, mover.opponent(), plies - 1) == killing;
        let ko = board.set_ko(None);
        let by_passing = wins(board);
        board.set_ko(ko);
        let won = by_passing
            || moves.into_iter().any(|at| board.with_move(mover, at, &mut wins) == Ok(true));
        self.known.insert(key, won == killing);
        won == killing
    }
}

#[test]
fn closed_problems_agree_with_a_search_of_every_move() {
    let (mut rng, mut reader) = (StdRng::seed_from_u64(1), Reader::new());
    let (mut proven, mut judged, mut misjudged) = ([0; 2], 0, Vec::new());
    for _ in 0..150 {
        let (mut board, room) = random_problem(&mut rng);
        let mut brute_force = BruteForce { room, known: HashMap::new() };
        for (mover, ask) in [
            (Colour::Black, Reader::live as fn(&mut _, &mut _, _, _) -> _),
            (Colour::White, Reader::kill),
        ] {
            let verdict = ask(&mut reader, &mut board, wall(), PATIENT);
            if verdict.is_ko() {
                continue;
            }
            let dies = brute_force.dies(&mut board, mover, BruteForce::PLIES);
            let is_right = verdict.is_win() == (dies == (mover == Colour::White));
            let case = format!("{mover} first: {verdict:?}{board:?}");
            if reader.latest().is_exhaustive {
                assert!(is_right, "{case}");
                proven[usize::from(dies)] += 1;
            } else {
                judged += 1;
                misjudged.extend((!is_right).then_some(case));
            }
        }
    }
    assert!(proven.iter().all(|&count| count >= 5), "only {proven:?} were proved");
    assert!(
        50 * misjudged.len() <= judged,
        "{} of {judged}:\n{}",
        misjudged.len(),
        misjudged.join("\n")
    );
}

#[test]
fn verdicts_survive_turning_and_recolouring() {
    let (mut rng, mut engine) = (StdRng::seed_from_u64(2), Engine::new(Options::default()));
    let mut read = |board: Board, target: Point| {
        engine.start(Game::from_position(board, Colour::Black, Rules::CHINESE, Komi::default()));
        [engine.kill(target), engine.live(target), engine.attack(target), engine.defend(target)]
            .map(|reading| reading.guess)
    };
    for _ in 0..12 {
        let (board, _) = random_problem(&mut rng);
        let plain = read(board.clone(), wall());
        for (symmetry, swap) in Symmetry::ALL.into_iter().flat_map(|s| [(s, false), (s, true)]) {
            let turn = |at: Point| symmetry.point(board.size(), at);
            let expected = plain.map(|verdict| {
                verdict.with_move(verdict.chosen().and_then(Move::point).map(turn).into())
            });
            assert_eq!(
                read(board.transformed(symmetry, swap), turn(wall())),
                expected,
                "{symmetry:?}{board:?}"
            );
        }
    }
}

/// Black's corner is a straight three, inside a white wall that lives.
const STRAIGHT_THREE: &str = "boardsize 9; B: C7 G7 F6 G5 A2-D2 D1; W: G6 A3-E3 G3 E2 E1";

#[test]
fn the_commands_find_the_vital_point() {
    let mut client = Client::after(STRAIGHT_THREE);
    client.expect(&[
        ("owl_attack A2", "1 B1"),
        ("owl_defend A2", "1 B1"),
        ("owl_does_attack B1 A2", "1"),
        ("owl_does_defend A1 A2", "0"),
        ("owl_threaten_defense A2", "1 B1 PASS"),
        ("owl_connection_defends B1 A2 D1", "1"),
        ("eval_eye B1", "1 2 B1 B1"),
        ("analyze_semeai A3 A2", "1 1 B1"),
        ("analyze_semeai A2 A3", "1 0 B1"),
        ("analyze_semeai_after_move w B1 A2 A3", "0 0 PASS"),
        ("tactical_analyze_semeai A2 A3", "1 0 B1"),
        ("trymove b B1; owl_attack A2", "0"),
    ]);
    assert_eq!(client.refuse("analyze_semeai A2 D1"), "vertices must have different colors");
    assert_eq!(client.refuse("owl_attack J9"), "vertex must not be empty");
}

#[test]
fn a_group_dies_in_a_ladder_of_any_length() {
    Client::after("boardsize 19; W: D4; B: C4 D3 E3 D5")
        .expect(&[("owl_defend D4", "0"), ("play w E4; owl_attack D4", "1 F4")]);
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    Client::after("boardsize 7; B: E1-E7 A5-C5 C3 C4 D3 A1 A2 B1; W: F1-F7 A4 B2-B4 C2 D1 D2")
        .expect(&[("owl_attack B2", "1 PASS"), ("owl_defend B2", "0")]);
}

#[test]
fn a_banned_ko_is_never_named_as_an_outright_win() {
    let mut client =
        Client::after("boardsize 5; B: B4 A3 B3 C3 E3 E2 B1 A5; W: B5 D5 E5 D4 D3 A1 E1 A4");
    client.expect(&[("is_legal b A5", "0")]);
    for question in ["owl_attack A4", "attack A4"] {
        assert!(!["1 A5", "2 A5"].contains(&client.ask(question).as_str()), "{question}");
    }
    assert!(["0", "3"].contains(&client.ask("owl_does_attack A5 A4").as_str()));
}
