//! The classic player: the valuator's choice among the moves that are still worth playing.

use std::time::Duration;

use super::Engine;
use super::generate::Turn;
use crate::board::{Colour, Move, PointSet};
use crate::valuation::{Argument, Care, Reason, Scales, Valuation};

/// Some three times the mean time of an analysis, which depends little on the board's size.
pub(super) const ANALYSIS_TIME: Duration = Duration::from_millis(40);
/// So many of a search's best moves have their points counted when reasons are asked for.
const MOST_EXPLAINED: usize = 6;

impl Engine {
    /// Values every move of `by`, and keeps the result as the [`valuation`](Self::valuation).
    pub fn value_moves(&mut self, by: Colour) -> &Valuation {
        let care = self.care();
        (self.unvalued, self.chosen) = (None, None);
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

    /// The values and reasons behind the latest choice of a move in this game. If the net made it,
    /// they are worked out now.
    pub fn valuation(&mut self) -> &Valuation {
        if let Some(game) = self.unvalued.take() {
            let tried = self.report.iter().flat_map(|report| &report.candidates);
            let best =
                tried.take(MOST_EXPLAINED).filter_map(|tried| tried.played.point()).collect();
            let (by, care) = (game.to_move(), self.care());
            self.valuation =
                self.valuator.value_among(&game, by, &mut self.reader, care, &best, || true);
        }
        &self.valuation
    }

    pub(super) fn classic_move(&mut self, turn: &mut Turn) -> Move {
        let worthwhile = self.think(turn, self.care());
        self.valuators_pick(turn, &worthwhile)
    }

    /// The book's choice for a game's first stone, which needs no search unless the user has fixed
    /// the effort, is watching, or only asks for advice.
    pub(super) fn first_stone(&mut self, turn: &mut Turn) -> Option<Move> {
        let wants_a_search =
            self.has_fixed_effort() || turn.watch.is_some() || turn.random.is_none();
        if wants_a_search || !self.board().occupied().is_empty() {
            return None;
        }
        let chosen = self.classic_move(turn);
        let reasons = &self.valuation.get(chosen.point()?)?.reasons;
        let is_opening = |argument: &Argument| matches!(argument.reason, Reason::Opening { .. });
        reasons.iter().any(is_opening).then_some(chosen)
    }

    /// The latest valuation's best move on one of `points`, or one nearly as good.
    fn valuators_pick(&self, turn: &mut Turn, points: &PointSet) -> Move {
        match &mut turn.random {
            Some(random) => self.valuation.pick(points, random).into(),
            None => self.valuation.best(points).into(),
        }
    }

    /// Values the moves as well as time allows, and returns those that are better than a pass.
    pub(super) fn think(&mut self, turn: &Turn, care: Care) -> PointSet {
        let (by, worthwhile) = (turn.by, self.worthwhile(turn));
        let has_time = || turn.deadline.has_leisure_for(ANALYSIS_TIME);
        self.valuation = if has_time() {
            self.valuator.value_among(&self.game, by, &mut self.reader, care, &worthwhile, has_time)
        } else {
            self.valuator.glance(&self.game, by)
        };
        worthwhile
    }
}
