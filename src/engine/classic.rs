//! The classic player: the valuator's choice among the moves that are still worth playing.

use std::time::Duration;

use super::deadline::Deadline;
use super::{Engine, scoring};
use crate::board::{Board, Cell, Colour, PointSet};
use crate::read::benson::pass_alive;
use crate::valuation::{Care, Scales, Valuation};

/// Some three times the mean time of each step, which depends little on the board's size.
const SURVEY_TIME: Duration = Duration::from_millis(20);
const ANALYSIS_TIME: Duration = Duration::from_millis(40);

impl Engine {
    /// Values every move of `by`, and keeps the result as the [`valuation`](Self::valuation).
    pub fn value_moves(&mut self, by: Colour) -> &Valuation {
        let care = self.care();
        self.valuation = self.valuator.value(&self.game, by, &mut self.reader, care);
        &self.valuation
    }

    /// Weighs the reasons for a move by other scales from now on.
    pub fn set_scales(&mut self, scales: Scales) {
        self.valuator.scales = scales;
    }

    pub(super) fn care(&self) -> Care {
        Care::FULL.map(|full| self.options.level.scale(full))
    }

    /// The values and reasons behind the latest choice of a move in this game.
    pub fn valuation(&self) -> &Valuation {
        &self.valuation
    }

    /// Values the moves of `by` as well as time allows, and returns those of `among` that are
    /// better than a pass.
    pub(super) fn think(
        &mut self,
        by: Colour,
        among: PointSet,
        cleanup: bool,
        care: Care,
        deadline: &Deadline,
    ) -> PointSet {
        let worthwhile = among
            & if deadline.affords(SURVEY_TIME) {
                scoring::worthwhile_moves(&self.game, by, cleanup)
            } else {
                unsettled_points(self.board(), by, cleanup || !self.game.rules.removes_dead_stones)
            };
        let has_time = || deadline.has_leisure_for(ANALYSIS_TIME);
        self.valuation = if has_time() {
            self.valuator.value_among(&self.game, by, &mut self.reader, care, &worthwhile, has_time)
        } else {
            self.valuator.glance(&self.game, by)
        };
        worthwhile
    }
}

/// The empty points that neither player is proved to own. Playing until none is left takes many
/// moves, but no playouts.
fn unsettled_points(board: &Board, by: Colour, must_capture: bool) -> PointSet {
    let mut own = pass_alive(board, by).territory;
    if must_capture {
        own -= (own & board.all(by.opponent())).flooded(&own);
    }
    board.all(Cell::Empty) - own - pass_alive(board, by.opponent()).territory
}
