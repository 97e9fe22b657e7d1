//! The exact score of a small board: each player proves more and more, until the two meet.

use std::ops::RangeInclusive;

use super::alpha_beta::{Outcome, Prover, Question, STEP};
use super::{Convention, Guide, Line, Meter, after_nodes};
use crate::board::{Board, Colour, Move, PerColour};
use crate::read::benson::evident_area;

/// The depth is kept in a byte.
const DEEPEST: u8 = u8::MAX - 2 * STEP;
/// A search this deep for each point of the board has seen all that there is without superko.
const DEPTH_PER_POINT: usize = 6;
const FIRST_TURN: u64 = 10_000;
/// Leaves some effort for a player who has all that was expected, since that was only a guess.
const LEAST_SHORTFALL: f32 = 3.0;
const LONGEST_SHOWN: usize = 60;

struct Side {
    prover: Prover,
    /// The lead in area that is proved.
    assured: i8,
    depth: u8,
    nodes: u64,
    /// A guess at the true lead.
    expected: f32,
    /// The nodes, which count for less while the proved lead is far short of the expected one.
    /// Infinite once more is known to be out of reach.
    effort: f64,
}

/// Solves a position under area scoring, with no suicide. Two passes end the game, and no stone
/// may bring back a position that the same player's stone has made before, with the same ko ban.
pub struct Minimax {
    start: Line,
    sides: PerColour<Side>,
    /// The move that gives the first player what is proved.
    first_move: Move,
}

impl Minimax {
    /// The most points that a board can have.
    pub const LARGEST: usize = 81;

    /// A search whose tables take so many bytes at most.
    ///
    /// # Panics
    /// If the board has more than [`LARGEST`](Self::LARGEST) points.
    pub fn new(board: &Board, mover: Colour, bytes: usize) -> Minimax {
        let size = board.size();
        assert!(size.area() <= Minimax::LARGEST, "{size} is not a small board");
        let side = |colour| {
            let prover = Prover::new(colour, size, bytes / 2);
            Side {
                prover,
                assured: -(size.area() as i8),
                depth: 0,
                nodes: 0,
                expected: 0.0,
                effort: 0.0,
            }
        };
        let start = Line::new(board, mover, PerColour::default(), Convention::Game);
        Minimax { start, sides: PerColour::from_fn(side), first_move: Move::Pass }
    }

    /// Takes a guess at the first player's lead, by which the effort is shared out.
    pub fn expecting(mut self, lead: f32) -> Minimax {
        self.sides[self.start.mover()].expected = lead;
        self.sides[self.start.mover().opponent()].expected = -lead;
        self
    }

    /// The proved bounds on Black's lead in area, which are equal unless `stop` came first.
    pub fn solve(&mut self, guide: &mut dyn Guide, stop: &dyn Fn() -> bool) -> RangeInclusive<i32> {
        while !self.is_solved() && !stop() {
            // One player's goal may be out of reach, so they take turns.
            let [black, white] = &self.sides.0;
            let colour = if black.effort <= white.effort { Colour::Black } else { Colour::White };
            let out_of_turn = after_nodes(self.sides[colour].nodes / 4 + FIRST_TURN);
            self.raise(colour, guide, &|| out_of_turn() || stop());
        }
        i32::from(self.sides[Colour::Black].assured)..=-i32::from(self.sides[Colour::White].assured)
    }

    /// The positions read so far.
    pub fn nodes(&self) -> u64 {
        self.sides.0.iter().map(|side| side.nodes).sum()
    }

    /// Best play by both sides on a solved board, until all is settled. Each move but the first
    /// gets as many positions as `effort`, and the line ends early if that is too few.
    pub fn line(&mut self, guide: &mut dyn Guide, effort: u64) -> Vec<Move> {
        let (mut moves, mut line) = (Vec::new(), self.start.clone());
        let mut next = Some(self.first_move);
        while let Some(played) = next.filter(|_| moves.len() < LONGEST_SHOWN) {
            moves.push(played);
            line = line.extended(played);
            next = self.next_in_line(&mut line, guide, effort);
        }
        moves
    }

    fn is_solved(&self) -> bool {
        self.sides[Colour::Black].assured == -self.sides[Colour::White].assured
    }

    /// Tries to prove one more point for a player, and else deepens the next try.
    fn raise(&mut self, colour: Colour, guide: &mut dyn Guide, stop: &dyn Fn() -> bool) {
        let side = &mut self.sides[colour];
        let question = &mut Question { goal: side.assured + 1, guide, meter: Meter::new(stop) };
        let outcome = side.prover.search(&mut self.start, side.depth, question);
        let shortfall = (side.expected - f32::from(side.assured)).max(0.0) + LEAST_SHORTFALL;
        side.nodes += question.meter.nodes;
        side.effort += question.meter.nodes as f64 / f64::from(shortfall);
        log::trace!("{colour} {} depth {} nodes {}", question.goal, side.depth, side.nodes);
        if let Outcome::Proved { assured, .. } = outcome {
            side.assured = assured;
            if colour == self.start.mover() {
                self.first_move = side.prover.winning_move(&self.start).unwrap_or(Move::Pass);
            }
        } else if outcome == Outcome::Hopeless {
            side.effort = f64::INFINITY;
        } else if !question.meter.has_stopped {
            side.depth = DEEPEST.min(side.depth + STEP);
            if usize::from(side.depth) > DEPTH_PER_POINT * self.start.board().size().area() {
                side.prover.tell_paths_apart();
            }
        }
    }

    fn next_in_line(
        &mut self,
        line: &mut Line,
        guide: &mut dyn Guide,
        effort: u64,
    ) -> Option<Move> {
        let (board, mover) = (line.board(), line.mover());
        let settled: usize = Colour::BOTH.map(|by| evident_area(board, by).len()).iter().sum();
        if line.is_over() || settled == board.size().area() {
            return None;
        }
        let stop = after_nodes(effort);
        let Side { prover, assured, .. } = &mut self.sides[mover];
        let question = &mut Question { goal: *assured, guide, meter: Meter::new(&stop) };
        // A player who loses everything has no best move, but shows more by resisting.
        if usize::from(assured.unsigned_abs()) == board.size().area() && *assured < 0 {
            return Some(prover.likeliest_move(line, question.guide));
        }
        (0..=DEEPEST).step_by(STEP.into()).find_map(|depth| {
            let is_proved = !question.meter.has_stopped
                && matches!(prover.search(line, depth, question), Outcome::Proved { .. });
            is_proved.then(|| prover.winning_move(line).unwrap_or(Move::Pass))
        })
    }
}
