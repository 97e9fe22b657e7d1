//! What the search maximises: winning, and also points, so that a decided game is still played well.

use super::Outcome;
use crate::board::Size;

/// The share of winning in the utility.
const WIN_SHARE: f32 = 0.7;
/// The lead, per line of the board, over which points count about evenly.
const SPAN_PER_LINE: f32 = 1.5;
/// The par moves once it is off by this share of the span.
const SLACK: f32 = 0.75;

/// Points count most near the par, which follows the expected lead once a game is one-sided. It
/// does the work of a dynamic komi, but the win rate stays true.
#[derive(Clone, Copy)]
pub(super) struct Utility {
    par: f32,
    span: f32,
}

impl Utility {
    pub(super) fn new(size: Size) -> Utility {
        Utility { par: 0.0, span: SPAN_PER_LINE * (size.area() as f32).sqrt() }
    }

    /// For Black, from 0 to 1.
    #[inline]
    pub(super) fn of(self, outcome: Outcome) -> f32 {
        let surplus = (outcome.lead - self.par) / self.span;
        let points = 0.5 + 0.5 * surplus / (1.0 + surplus * surplus).sqrt();
        WIN_SHARE * outcome.win + (1.0 - WIN_SHARE) * points
    }

    /// The utility to go on with, if this one no longer suits the `expected` outcome.
    pub(super) fn revised(self, expected: Outcome) -> Option<Utility> {
        let par = expected.lead * (2.0 * expected.win - 1.0).powi(2);
        ((par - self.par).abs() > SLACK * self.span).then_some(Utility { par, ..self })
    }
}
