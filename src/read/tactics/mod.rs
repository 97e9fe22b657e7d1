//! Tactics: can a string of up to four liberties be captured?

mod capture;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

pub use capture::SAFE_LIBERTIES;
pub(crate) use capture::{Capture, FEATURES};

use super::fight::Search;
use super::{Budget, Example, Reader, Status, Verdict};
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

/// Most strings are plainly safe or plainly lost, so a lesson takes only this share of those.
const FOREGONE_SHARE: f64 = 0.04;

pub(super) fn lesson(
    reader: &mut Reader,
    board: &mut Board,
    mover: Colour,
    budget: Budget,
    rng: &mut impl Rng,
) -> Option<Vec<Example>> {
    let mut weak: Vec<_> =
        board.strings().filter(|&string| board.liberty_count(string) < SAFE_LIBERTIES).collect();
    weak.shuffle(rng);
    let glance = Budget::nodes(12);
    let target = weak.into_iter().take(3).find(|&target| {
        let hard = board.liberty_count(target) + board.stone_count(target).min(3) > 3;
        rng.random_bool(FOREGONE_SHARE)
            || reader.attack(board, target, glance) != Verdict::Loss
                && (reader.defend(board, target, glance) != Verdict::Loss || hard && rng.random())
    })?;
    Some(reader.capture(board, target, budget).0.teach(board, mover, rng))
}
