//! Counting a position once its dead stones are known.

use std::fmt;

use super::rules::write_points;
use super::{Compensation, Counting, Game};
use crate::board::{Cell, Colour, PerColour, PointSet};

/// Black's lead in points, komi included. It prints as `B+6.5`, `W+3.0` or `0`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Score(pub f64);

impl Score {
    /// The player who is ahead, unless it is a draw.
    pub fn winner(self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.lead_of(colour) > 0.0)
    }

    /// The lead as one player sees it.
    pub fn lead_of(self, colour: Colour) -> f64 {
        self.0 * f64::from(colour.sign())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner() else { return f.write_str("0") };
        write!(f, "{}+", winner.letter())?;
        write_points(f, self.0.abs())
    }
}

/// An estimate of points means nothing beyond the first decimal.
pub(crate) fn tenths(points: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (10.0 * points).round() / 10.0 + 0.0
}

/// A counted position.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    /// The points that each player surrounds and scores, those under dead stones included.
    pub territory: PerColour<PointSet>,
    /// The points without a living stone that nobody scores.
    pub dame: PointSet,
    /// The result.
    pub score: Score,
}

impl Game {
    /// Komi and handicap compensation: all that White receives off the board, prisoners aside.
    pub fn white_bonus(&self) -> f64 {
        let compensation = match self.rules.compensation {
            Compensation::None => 0,
            Compensation::EachStone => self.handicap,
            Compensation::EachStoneButOne => self.handicap.saturating_sub(1),
        };
        self.komi.points() + compensation as f64
    }

    /// What turns Black's lead in area into the result. Territory counting differs by the stones
    /// that each side has played, if both play equally many from here on.
    pub fn area_adjustment(&self) -> f64 {
        let played = |by: Colour| (self.board.all(by).len() + self.prisoners(by.opponent())) as f64;
        let stones = match self.rules.counting {
            Counting::Area => 0.0,
            Counting::Territory => played(Colour::White) - played(Colour::Black),
        };
        stones - self.white_bonus()
    }

    /// Counts the position with the `dead` stones taken off. Under territory counting, the points
    /// next to stones in `seki` are nobody's.
    pub fn count(&self, dead: &PointSet, seki: &PointSet) -> Count {
        let stones = PerColour::from_fn(|colour| self.board.all(colour));
        let living = PerColour::from_fn(|colour| stones[colour] - *dead);
        let open = self.board.all(Cell::Empty) | (*dead & PointSet::whole(self.board.size()));
        let reach = PerColour::from_fn(|colour| living[colour].flooded(&open) & open);
        let in_seki = match self.rules.counting {
            Counting::Area => PointSet::EMPTY,
            Counting::Territory => seki.flooded(&open),
        };
        let territory =
            PerColour::from_fn(|colour| reach[colour] - reach[colour.opponent()] - in_seki);
        let points = PerColour::from_fn(|colour| {
            territory[colour].len()
                + match self.rules.counting {
                    Counting::Area => living[colour].len(),
                    Counting::Territory => {
                        self.prisoners(colour) + (stones[colour.opponent()] & *dead).len()
                    }
                }
        });
        let lead = points[Colour::Black] as f64 - points[Colour::White] as f64;
        Count {
            dame: open - territory[Colour::Black] - territory[Colour::White],
            territory,
            score: Score(lead - self.white_bonus()),
        }
    }
}
