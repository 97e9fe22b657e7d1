//! The valued moves of one position, and choosing among them.

use std::fmt;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Argument, Reason, Terms};
use crate::board::{Point, PointSet};

/// The most reasons that a sentence gives.
const MOST_CLAUSES: usize = 4;

/// A move, with what it is worth and why.
#[derive(Clone, Debug, PartialEq)]
pub struct ValuedMove {
    /// Where the stone goes.
    pub at: Point,
    /// The points that it gains over a pass, less some for looking unlike a strong player's move.
    /// Values near and below zero are squeezed to stay above it.
    pub value: f32,
    /// The natural logarithm of the chance that it is the best move.
    pub log_probability: f32,
    /// What speaks for and against it, the weightiest first.
    pub reasons: Vec<Argument>,
    /// What `value` was weighed from, if the position after the move was counted.
    pub terms: Option<Terms>,
}

/// `D4, 14 points: kills the white group at C3; connects E5 and C5.`
impl fmt::Display for ValuedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = self.value.round();
        write!(f, "{}, {points} point{}", self.at, if points == 1.0 { "" } else { "s" })?;
        let is_trifle = |argument: &&Argument| {
            matches!(argument.reason, Reason::GainsGround | Reason::LosesGround)
                && argument.points.abs() < 0.5
        };
        for (nth, argument) in self
            .reasons
            .iter()
            .filter(|argument| !is_trifle(argument))
            .take(MOST_CLAUSES)
            .enumerate()
        {
            write!(f, "{} {}", if nth == 0 { ':' } else { ';' }, argument.reason)?;
        }
        f.write_str(".")
    }
}

/// Every move that is legal under all rule sets and fills no eye of the player's, best first.
/// Whether passing is better is not judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Valuation {
    pub(super) moves: Vec<ValuedMove>,
}

impl Valuation {
    /// A move is nearly as good as the best if it is at least this much as likely to be the best.
    pub const NEARLY_EQUAL: f32 = 0.85;

    /// The moves, best first.
    pub fn moves(&self) -> &[ValuedMove] {
        &self.moves
    }

    /// The move on a point, if it is one of them.
    pub fn get(&self, at: Point) -> Option<&ValuedMove> {
        self.moves.iter().find(|valued| valued.at == at)
    }

    /// The best of the `allowed` moves.
    pub fn best(&self, allowed: &PointSet) -> Option<Point> {
        self.among(allowed).next().map(|valued| valued.at)
    }

    /// One of the `allowed` moves that are nearly as good as the best of them, at random.
    pub fn pick(&self, allowed: &PointSet, random: &mut impl Rng) -> Option<Point> {
        let best = self.among(allowed).next()?;
        let least = best.log_probability + Self::NEARLY_EQUAL.ln();
        let close = self.among(allowed).take_while(|valued| valued.log_probability >= least);
        // Only a count shows a blunder.
        let close = close.filter(|valued| valued.terms.is_some() || best.terms.is_none());
        close.collect::<Vec<_>>().choose(random).map(|valued| valued.at)
    }

    fn among(&self, allowed: &PointSet) -> impl Iterator<Item = &ValuedMove> {
        self.moves.iter().filter(|valued| allowed.contains(valued.at))
    }
}
