//! One value for each move, in points, with the reasons for it.
//!
//! Fitted shapes and the readers' findings rank every move. The position after each of the best
//! few is then analysed and counted.
//!
//! ```
//! use yomikiri::board::{Colour, Size};
//! use yomikiri::game::{Game, Rules};
//! use yomikiri::read::Reader;
//! use yomikiri::valuation::{Care, Valuator};
//!
//! let game = Game::new(Size::STANDARD, Rules::CHINESE, "7.5".parse()?);
//! let valuation = Valuator::embedded().value(&game, Colour::Black, &mut Reader::new(), Care::FULL);
//! let best = &valuation.moves()[0];
//! std::assert_matches!(Size::STANDARD.lines(best.at), (3 | 4, 4));
//! println!("{best}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
mod count;
mod deliberation;
pub(crate) mod features;
mod ko;
pub(crate) mod network;
pub(crate) mod opening;
mod raids;
mod reason;
mod scales;
mod tactics;
mod threats;

use std::borrow::Cow;

use crate::analysis::{Analysis, Effort};
use crate::board::{Cell, Colour, PointSet};
use crate::game::Game;
use crate::pattern::book::Book;
use crate::pattern::{AssetError, Shapes};
use crate::read::{Budget, Reader};
pub use choice::{Valuation, ValuedMove};
use deliberation::Deliberation;
use features::{Description, History, Position};
use network::Network;
pub use reason::{Argument, Reason, Target};
pub use scales::{Scales, Term, Terms};
use tactics::Reading;

/// How much is read to value a position's moves. With no nodes, a reader is not asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Care {
    /// For the analysis of the position, and of that after each finalist.
    pub effort: Effort,
    /// The most moves that are counted for their shape. As many more may be for the readers' reasons.
    pub finalists: usize,
    /// For each question about a break-in.
    pub break_in: Budget,
    /// For each player's combinations.
    pub combination: Budget,
    /// Whether the book is used.
    pub book: bool,
}

impl Care {
    /// What the classic player takes at the highest level.
    pub const FULL: Care = Care {
        effort: Effort::nodes(40, 6, 48),
        finalists: 10,
        break_in: Budget::nodes(20),
        combination: Budget::nodes(1200),
        book: true,
    };
    /// One quick analysis, and no counting.
    pub const QUICK: Care = Care {
        effort: Effort::QUICK,
        finalists: 0,
        break_in: Budget::NONE,
        combination: Budget::NONE,
        book: true,
    };

    /// The same change made to each budget, and to the number of finalists.
    pub fn map(self, change: impl Fn(Budget) -> Budget) -> Care {
        Care {
            effort: self.effort.map(&change),
            finalists: change(Budget::nodes(self.finalists as u32)).node_count() as usize,
            break_in: change(self.break_in),
            combination: change(self.combination),
            ..self
        }
    }
}

/// Values moves by fitted weights.
#[derive(Clone)]
pub struct Valuator {
    shapes: Shapes,
    pub(crate) network: Network,
    book: Book,
    /// The weights of the reasons.
    pub scales: Scales,
}

impl Default for Valuator {
    fn default() -> Valuator {
        Valuator::embedded()
    }
}

impl Valuator {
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
        let network = Network::new(weights.into(), &shapes)?;
        Ok(Valuator { network, shapes, book: Book::embedded(), scales: Scales::embedded() })
    }

    /// Values the moves of `by`.
    pub fn value(&self, game: &Game, by: Colour, reader: &mut Reader, care: Care) -> Valuation {
        self.value_among(game, by, reader, care, &game.board().all(Cell::Empty), || true)
    }

    /// The same, but only `allowed` moves are counted, and only for as long as `has_time` says.
    pub fn value_among(
        &self,
        game: &Game,
        by: Colour,
        reader: &mut Reader,
        care: Care,
        allowed: &PointSet,
        has_time: impl Fn() -> bool,
    ) -> Valuation {
        let is_worth_reading = game.board().occupied().len() >= FIRST_STONES;
        let analysis = is_worth_reading.then(|| Analysis::new(game.board(), reader, care.effort));
        let reading = analysis.as_ref().map(|analysis| (analysis, &mut *reader));
        let mut deliberation = Deliberation::new(self.rank(game, by, reading, None), &self.scales);
        if care.book {
            deliberation.hear(opening::book_moves(&self.book, game.board(), by));
        }
        let Some(analysis) = analysis else {
            return deliberation.conclude();
        };
        if !care.break_in.is_none() && has_time() {
            deliberation.hear(raids::break_ins(&analysis, by, reader, care.break_in));
        }
        if !care.combination.is_none() && has_time() {
            deliberation.hear(raids::combinations(&analysis, by, reader, care.combination));
        }
        deliberation.count(&analysis, by, reader, care.finalists, allowed, has_time);
        deliberation.conclude()
    }

    /// Values the moves of `by` with no reading but ladders, for when time is very short.
    pub fn glance(&self, game: &Game, by: Colour) -> Valuation {
        Deliberation::new(self.rank(game, by, None, None), &self.scales).conclude()
    }

    /// The same for a search: only moves on `points`, with their chances and no values.
    pub(crate) fn glance_at(&self, game: &Game, points: &PointSet) -> Vec<ValuedMove> {
        self.rank(game, game.to_move(), None, Some(points))
    }

    /// Each move with the chance that a strong player chooses it, the likeliest first.
    fn rank<'a>(
        &'a self,
        game: &'a Game,
        by: Colour,
        reading: Reading<'a>,
        among: Option<&PointSet>,
    ) -> Vec<ValuedMove> {
        let mut position = Position::new(game, by, History::of(game, by), &self.shapes, reading);
        let (mut scores, mut moves) = (Vec::new(), Vec::new());
        for at in position.candidates().filter(|&at| among.is_none_or(|among| among.contains(at))) {
            let Description { features, reasons } = position.describe(at, &position.matches(at));
            let veto = if is_futile(game, &reasons) { VETO } else { 0.0 };
            scores.push(self.network.score(features.as_slice()) - veto);
            let reasons = reasons.into_iter().map(Argument::from).collect();
            moves.push(ValuedMove { at, value: 0.0, log_probability: 0.0, reasons, terms: None });
        }
        network::log_softmax(&mut scores);
        moves.iter_mut().zip(scores).for_each(|(valued, score)| valued.log_probability = score);
        moves.sort_by(|one, other| other.log_probability.total_cmp(&one.log_probability));
        moves
    }
}

/// With fewer stones on the board there is nothing to count that the shapes do not know.
const FIRST_STONES: usize = 2;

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
