//! Life and death of a group, alone or in a race with another.

mod breath;
mod candidates;
mod group;
mod lesson;
mod race;
mod setting;
mod survival;
mod variants;

pub(crate) use candidates::FEATURES;
pub use group::Group;
pub(super) use lesson::lesson;
pub use race::Race;
use setting::Setting;
pub(crate) use setting::importance;
use survival::Survival;

use super::fight::Search;
use super::{Budget, Contest, Reader, Verdict};
use crate::board::{Board, Colour, Point, PointSet};

/// Each of these panics if there is no stone at `target`, and leaves the board as it was.
impl Reader {
    /// Can the opponent, moving first, kill the group at `target`?
    pub fn kill(&mut self, board: &mut Board, target: Point, budget: Budget) -> Verdict {
        let (mut search, owner) = self.life(board, target, budget);
        search.solve(board, owner.opponent())
    }

    /// Can the owner, moving first, make the group at `target` live? A group that is safe already
    /// may still get a move.
    pub fn live(&mut self, board: &mut Board, target: Point, budget: Budget) -> Verdict {
        let (mut search, owner) = self.life(board, target, budget);
        search.solve(board, owner)
    }

    /// Does the opponent's move `at` kill the group at `target`?
    pub fn kill_with(
        &mut self,
        board: &mut Board,
        target: Point,
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.life(board, target, budget);
        search.solve_with(board, owner.opponent(), at.into())
    }

    /// Does the owner's move `at` make the group at `target` live?
    pub fn live_with(
        &mut self,
        board: &mut Board,
        target: Point,
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.life(board, target, budget);
        search.solve_with(board, owner, at.into())
    }

    /// Reads the life of the group at `target` from both sides.
    pub fn life_contest(&mut self, board: &mut Board, target: Point, budget: Budget) -> Contest {
        let (mut search, owner) = self.life(board, target, budget);
        search.contest(board, owner)
    }

    /// The same, for a caller who knows which stones are tactically lost.
    pub fn life_contest_with(
        &mut self,
        board: &mut Board,
        target: Point,
        lost: &PointSet,
        budget: Budget,
    ) -> Contest {
        let setting = self.setting_with(board, target, None, lost);
        let owner = setting.defender;
        self.survival(setting, budget).contest(board, owner)
    }

    fn life(
        &mut self,
        board: &mut Board,
        target: Point,
        budget: Budget,
    ) -> (Search<'_, Survival<'_>>, Colour) {
        let setting = self.setting(board, target, None);
        let owner = setting.defender;
        (self.survival(setting, budget), owner)
    }

    fn survival(&mut self, setting: Setting, budget: Budget) -> Search<'_, Survival<'_>> {
        let models = &self.models;
        let assistant =
            self.assistant.get_or_insert_with(|| Reader::with_models(models.clone()).into());
        let fight = Survival::new(setting, &mut self.eyes, assistant);
        Search::new(fight, &self.models, &mut self.memory, &mut self.nodes, budget)
    }
}
