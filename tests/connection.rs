//! The connection reader: its endings, its symmetry, and its agreement with a search of every move.

mod common;

use std::collections::HashMap;

use common::{Client, points};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use yomikiri::board::{Board, Cell, Colour, Ko, Point, PointSet, Symmetry};
use yomikiri::read::{Budget, Reader, Verdict, ladder};

/// Four living groups around an arena of nine points.
const ARENA: &str = "X X X O . O . O X X X
                     X . X O O O O O X . X
                     X X X X . . . X X X X
                     X . X X . . . X X . X
                     X X X X . . . X X X X
                     X X X O O O O O X X X
                     X X X O . O . O X X X";
const ARENA_POINTS: &str = "E3-G5";
/// So large that reading stops only where it has run out of moves, or nearly.
const PATIENT: Budget = Budget::nodes(1_000_000);

fn at(vertex: &str) -> Point {
    vertex.parse().unwrap()
}

/// A position with random stones in the arena, and two black strings in it.
fn random_fight(rng: &mut StdRng) -> (Board, [Point; 2]) {
    loop {
        let mut board: Board = ARENA.parse().unwrap();
        for _ in 0..rng.random_range(2..=7) {
            let colour = *Colour::BOTH.choose(rng).unwrap();
            let _ = board.play(colour, points(ARENA_POINTS).choose(rng).unwrap());
        }
        board.set_ko(None);
        let ends = board.strings().filter(|&stone| board.has(Colour::Black, stone)).sample(rng, 2);
        if let [one, other] = ends[..] {
            return (board, [one, other]);
        }
    }
}

/// The verdict, if every line was read to one of the reader's endings, proved or judged.
fn exhaustive(board: &mut Board, [one, other]: [Point; 2], mover: Colour) -> Option<Verdict> {
    let mut reader = Reader::new();
    let ask = if board.has(mover, one) { Reader::connect } else { Reader::disconnect };
    let verdict = ask(&mut reader, board, one, other, PATIENT);
    let chance = reader.latest().chance;
    (chance.min(1.0 - chance) < 1e-6).then_some(verdict)
}

/// Tries every point of the arena, and a pass, for both sides. Black is the one to connect.
struct BruteForce {
    ends: [Point; 2],
    known: HashMap<(u64, Option<Point>, Colour, u32), bool>,
}

impl BruteForce {
    const PLIES: u32 = 16;

    fn joins(&mut self, board: &mut Board, mover: Colour, plies: u32) -> bool {
        let [one, other] = self.ends;
        let connecting = mover == Colour::Black;
        let mut moves: Vec<Point> = points(ARENA_POINTS).collect();
        if let Some(lost) = self.ends.into_iter().find(|&end| !board.has(Colour::Black, end)) {
            // Only a stone that comes straight back with a capture counts as still there.
            let is_enclosed =
                board.is_empty(lost) && board.count_neighbours(lost, Cell::Empty) == 0;
            if !(connecting && is_enclosed && board.captures_at(mover, lost) > 0) {
                return false;
            }
            moves = vec![lost];
        } else if board.anchor(one) == board.anchor(other)
            && board.liberty_count(one) > 1
            && ladder::attack(board, one).is_none()
        {
            return true;
        }
        let key = (board.hash(), board.ko().map(|Ko { point, .. }| point), mover, plies);
        if let Some(joins) = self.known.get(&key).copied().or((plies == 0).then_some(false)) {
            return joins;
        }
        let mut wins =
            |board: &mut Board| self.joins(board, mover.opponent(), plies - 1) == connecting;
        let ko = board.set_ko(None);
        let by_passing = wins(board);
        board.set_ko(ko);
        let won = by_passing
            || moves.into_iter().any(|at| board.with_move(mover, at, &mut wins) == Ok(true));
        self.known.insert(key, won == connecting);
        won == connecting
    }
}

#[test]
fn exhaustive_readings_agree_with_a_search_of_every_move() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut compared = [0; 2];
    for _ in 0..300 {
        let (mut board, ends) = random_fight(&mut rng);
        let mut brute_force = BruteForce { ends, known: HashMap::new() };
        for mover in Colour::BOTH {
            let Some(verdict) = exhaustive(&mut board, ends, mover).filter(|v| !v.is_ko()) else {
                continue;
            };
            let joins = brute_force.joins(&mut board, mover, BruteForce::PLIES);
            let wins = joins == (mover == Colour::Black);
            assert_eq!(verdict.is_win(), wins, "{mover} first, {ends:?}: {verdict:?}{board:?}");
            compared[usize::from(joins)] += 1;
        }
    }
    assert!(compared.iter().all(|&count| count >= 50), "only {compared:?} were read to the end");
}

#[test]
fn exhaustive_readings_survive_turning_and_recolouring() {
    let mut rng = StdRng::seed_from_u64(2);
    let mut compared = 0;
    for _ in 0..60 {
        let (mut board, ends) = random_fight(&mut rng);
        let mover = *Colour::BOTH.choose(&mut rng).unwrap();
        let Some(expected) = exhaustive(&mut board, ends, mover) else { continue };
        for (symmetry, swap) in Symmetry::ALL.into_iter().flat_map(|s| [(s, false), (s, true)]) {
            let turned_ends = ends.map(|end| symmetry.point(board.size(), end));
            let mover = if swap { mover.opponent() } else { mover };
            if let Some(verdict) =
                exhaustive(&mut board.transformed(symmetry, swap), turned_ends, mover)
            {
                assert_eq!(verdict.rank(), expected.rank(), "{symmetry:?} {ends:?}{board:?}");
                compared += 1;
            }
        }
    }
    assert!(compared >= 500, "only {compared} were read to the end");
}

#[test]
fn evident_links_and_hopeless_gaps_cost_one_node() {
    let mut board: Board = ". . . . . . . . O . .
                            . X . . X X . . O . X
                            . . X . . . . . O . .
                            . . . . X X . . O O O
                            . . . . . . . . . . .
                            . X X . X X . . . . .
                            . . . X . . . . . . .
                            . . . X . . . . . . .
                            . . . . . . . . . . ."
        .parse()
        .unwrap();
    let pairs = [("B8", "C7", false), ("E8", "E6", false), ("C4", "E4", false), ("F8", "L8", true)];
    for (one, other, is_cut) in pairs {
        let mut reader = Reader::new();
        let verdict = reader.disconnect(&mut board, at(one), at(other), Budget::STANDARD);
        assert_eq!((verdict.is_win(), reader.nodes()), (is_cut, 1), "{one} {other}");
    }
}

#[test]
fn a_given_move_is_judged_and_the_board_is_left_alone() {
    let mut board: Board = ARENA.parse().unwrap();
    for (colour, stones) in [(Colour::Black, "E4 G4"), (Colour::White, "E3-G3 E5-G5")] {
        points(stones).for_each(|stone| _ = board.force(colour, stone));
    }
    let (before, mut reader) = (board.clone(), Reader::new());
    let (left, right, budget) = (at("A1"), at("L1"), Budget::QUICK);
    for (point, expected) in [("F4", Verdict::Win(at("F4").into())), ("E4", Verdict::Loss)] {
        assert_eq!(reader.connect_with(&mut board, left, right, at(point), budget), expected);
        assert_eq!(reader.disconnect_with(&mut board, left, right, at(point), budget), expected);
    }
    assert_eq!(reader.connect_with(&mut board, left, right, at("B6"), budget), Verdict::Loss);
    assert_eq!(board, before);
}

#[test]
fn an_area_is_entered_by_a_stone_in_it_and_an_empty_one_never() {
    let (mut board, mut reader) = (ARENA.parse::<Board>().unwrap(), Reader::new());
    let (string, budget) = (at("A1"), Budget::QUICK);
    assert_eq!(reader.block_off(&mut board, string, &at("D4").into(), budget), Verdict::Loss);
    assert_eq!(reader.break_in(&mut board, string, &PointSet::EMPTY, budget), Verdict::Loss);
}

#[test]
fn commands_refuse_what_is_not_two_strings_of_one_colour() {
    let mut client = Client::after("boardsize 9; B: C3 E3; W: D5");
    for command in ["connect", "disconnect", "attack_either", "defend_both"] {
        assert_eq!(client.refuse(&format!("{command} C3 D5")), "vertices must have the same color");
        assert_eq!(client.refuse(&format!("{command} C3 A1")), "vertex must not be empty");
    }
    assert!(client.refuse("break_in C3").contains("usage: break_in STONE VERTEX..."));
    client.expect(&[
        ("connect C3 E3", "1 D3"),
        ("connect C3 C3", "1 PASS"),
        ("disconnect C3 C3", "0"),
    ]);
}
