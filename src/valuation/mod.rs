//! One value for each move, from shapes and from what the readers find.
//!
//! ```
//! use yomikiri::board::{Colour, Size};
//! use yomikiri::game::{Game, Rules};
//! use yomikiri::read::Reader;
//! use yomikiri::valuation::Valuator;
//!
//! let game = Game::new(Size::STANDARD, Rules::CHINESE, "7.5".parse()?);
//! let (valuator, mut reader) = (Valuator::embedded(), Reader::new());
//! let valuation = valuator.value(&game, Colour::Black, &mut reader, Valuator::BUDGET);
//! let best = &valuation.moves()[0];
//! assert!(matches!(Size::STANDARD.lines(best.at), (3 | 4, 4)));
//! println!("{} {}", best.at, best.reasons[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod features;
pub(crate) mod network;
mod reason;
mod tactics;

use std::borrow::Cow;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::{Colour, Point, PointSet};
use crate::game::Game;
use crate::pattern::{AssetError, Shapes};
use crate::read::{Budget, Reader};
use features::{Description, History, Position};
use network::Network;
pub use reason::{Reason, Target};
use tactics::Reading;

/// Values moves by fitted weights.
#[derive(Clone)]
pub struct Valuator {
    shapes: Shapes,
    network: Network,
}

impl Default for Valuator {
    fn default() -> Valuator {
        Valuator::embedded()
    }
}

impl Valuator {
    /// The budget for each question to the reader that the weights are fitted with. A larger one
    /// makes the tactical reasons surer, and needs no other weights.
    pub const BUDGET: Budget = Budget::nodes(25);

    /// The valuator that is built into the program. Making one takes microseconds.
    pub fn embedded() -> Valuator {
        Valuator::new(Shapes::embedded(), &include_bytes!("../../assets/valuator.bin")[..])
            .expect("assets/valuator.bin is written by `yomikiri train valuator`")
    }

    /// A valuator with other weights, and the shapes that they were fitted with.
    pub fn new(
        shapes: Shapes,
        weights: impl Into<Cow<'static, [u8]>>,
    ) -> Result<Valuator, AssetError> {
        Ok(Valuator { network: Network::new(weights.into(), &shapes)?, shapes })
    }

    /// Values the moves of `by`. The budget is for each of the reader's questions, of which there
    /// are a few dozen; see [`BUDGET`](Self::BUDGET).
    pub fn value(&self, game: &Game, by: Colour, reader: &mut Reader, budget: Budget) -> Valuation {
        self.value_with(game, by, Some((reader, budget)))
    }

    /// Values the moves of `by` with no reading but ladders, for when time is very short.
    pub fn glance(&self, game: &Game, by: Colour) -> Valuation {
        self.value_with(game, by, None)
    }

    fn value_with<'a>(&'a self, game: &'a Game, by: Colour, reading: Reading<'a>) -> Valuation {
        let mut position = Position::new(game, by, History::of(game, by), &self.shapes, reading);
        let (mut scores, mut described) = (Vec::new(), Vec::new());
        for at in position.candidates() {
            let Description { features, reasons } = position.describe(at, &position.matches(at));
            let veto = if is_futile(game, &reasons) { VETO } else { 0.0 };
            scores.push(self.network.score(features.as_slice()) - veto);
            described.push((at, reasons));
        }
        network::log_softmax(&mut scores);
        let valued = |((at, reasons), log_probability): (_, f32)| {
            let value = (100.0 * log_probability.exp()).max(ValuedMove::LEAST_VALUE);
            ValuedMove { at, value, log_probability, reasons }
        };
        let mut moves: Vec<_> = described.into_iter().zip(scores).map(valued).collect();
        moves.sort_by(|one, other| other.log_probability.total_cmp(&one.log_probability));
        Valuation { moves }
    }
}

/// What a move loses of its score when it is proved to achieve nothing.
const VETO: f32 = 8.0;

/// Whether a move runs a lost ladder and does nothing else. Strong players never run one to its
/// end, so their games cannot teach this. In a ko the move may be a threat.
fn is_futile(game: &Game, reasons: &[Reason]) -> bool {
    use Reason::{AddsToLost, Capturable, RunsLostLadder, Shape};
    let is_idle = |reason: &Reason| {
        matches!(reason, RunsLostLadder(_) | AddsToLost(_) | Capturable(_) | Shape { .. })
    };
    reasons.iter().any(|reason| matches!(reason, RunsLostLadder(_)))
        && reasons.iter().all(is_idle)
        && game.board().ko().is_none()
}

/// A move, with what it is worth and why.
#[derive(Clone, Debug, PartialEq)]
pub struct ValuedMove {
    /// Where the stone goes.
    pub at: Point,
    /// The chance in a hundred that a strong player chooses it, but at least 0.01.
    pub value: f32,
    /// The natural logarithm of that chance, as a fraction and with no floor.
    pub log_probability: f32,
    /// What speaks for and against it.
    pub reasons: Vec<Reason>,
}

impl ValuedMove {
    /// Still positive when printed with two decimals.
    const LEAST_VALUE: f32 = 0.01;
}

/// Every move that is legal under all rule sets and fills no eye of the player's, best first.
/// Whether passing is better is not judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Valuation {
    moves: Vec<ValuedMove>,
}

impl Valuation {
    /// A move is nearly as good as the best if its value is at least this share of the best's.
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
        let least = self.among(allowed).next()?.log_probability + Self::NEARLY_EQUAL.ln();
        let close = self.among(allowed).take_while(|valued| valued.log_probability >= least);
        close.collect::<Vec<_>>().choose(random).map(|valued| valued.at)
    }

    fn among(&self, allowed: &PointSet) -> impl Iterator<Item = &ValuedMove> {
        self.moves.iter().filter(|valued| allowed.contains(valued.at))
    }
}
