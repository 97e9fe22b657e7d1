//! Tactics: can a string of up to four liberties be captured?

mod capture;

pub use capture::SAFE_LIBERTIES;
pub(crate) use capture::{Capture, FEATURES};

use super::fight::Search;
use super::{Budget, Reader, Status, Verdict};
use crate::board::{Board, Colour, Move, Point, PointSet};

/// All that the tactical reader knows of one string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StringTactics {
    /// The string's anchor.
    pub string: Point,
    /// What the opponent achieves by moving first.
    pub attack: Verdict,
    /// What the owner achieves by moving first.
    pub defence: Verdict,
    /// If the string is critical, the moves that do as well as `attack`.
    pub captures: PointSet,
    /// If the string is critical, the moves that do as well as `defence`.
    pub saves: PointSet,
}

impl StringTactics {
    /// Whether the string is safe, lost, or decided by who moves first.
    pub fn status(&self) -> Status {
        Status::of(self.attack, self.defence)
    }
}

/// Each of these panics if there is no stone at `target`, and leaves the board as it was.
impl Reader {
    /// Can the opponent, moving first, capture the string at `target`?
    pub fn attack(&mut self, board: &mut Board, target: Point, budget: Budget) -> Verdict {
        let (mut search, owner) = self.capture(board, target, budget);
        search.solve(board, owner.opponent())
    }

    /// Can the owner, moving first, save the string at `target`? A safe string wins by passing.
    pub fn defend(&mut self, board: &mut Board, target: Point, budget: Budget) -> Verdict {
        let (mut search, owner) = self.capture(board, target, budget);
        search.solve_preferring_pass(board, owner)
    }

    /// Does the opponent's move `at` capture the string at `target`?
    pub fn attack_with(
        &mut self,
        board: &mut Board,
        target: Point,
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.capture(board, target, budget);
        search.solve_with(board, owner.opponent(), at.into())
    }

    /// Does the owner's move `at` save the string at `target`?
    pub fn defend_with(
        &mut self,
        board: &mut Board,
        target: Point,
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.capture(board, target, budget);
        search.solve_with(board, owner, at.into())
    }

    /// Reads the string at `target` from both sides.
    pub fn string_tactics(
        &mut self,
        board: &mut Board,
        target: Point,
        budget: Budget,
    ) -> StringTactics {
        let (mut search, owner) = self.capture(board, target, budget);
        let attack = search.solve(board, owner.opponent());
        let defence = match attack {
            Verdict::Loss => Verdict::Win(Move::Pass),
            _ => search.solve(board, owner),
        };
        let [mut captures, mut saves] = [PointSet::EMPTY; 2];
        if Status::of(attack, defence) == Status::Critical {
            captures = search.moves_as_good_as(board, owner.opponent(), attack);
            saves = search.moves_as_good_as(board, owner, defence);
        }
        StringTactics { string: board.anchor(target), attack, defence, captures, saves }
    }

    /// Reads every string with fewer than [`SAFE_LIBERTIES`], and returns those that are not safe.
    pub fn survey(&mut self, board: &mut Board, budget: Budget) -> Vec<StringTactics> {
        let weak: Vec<Point> =
            board.strings().filter(|&s| board.liberty_count(s) < SAFE_LIBERTIES).collect();
        let read = weak.into_iter().map(|string| self.string_tactics(board, string, budget));
        read.filter(|tactics| tactics.status() != Status::Safe).collect()
    }

    pub(super) fn capture(
        &mut self,
        board: &Board,
        target: Point,
        budget: Budget,
    ) -> (Search<'_, Capture>, Colour) {
        let owner = board.colour(target).expect("the target is a stone");
        (self.search(Capture::new(target, owner), budget), owner)
    }
}
