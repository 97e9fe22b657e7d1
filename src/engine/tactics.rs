//! Questions about one string, put to the tactical reader at the engine's level.

use super::Engine;
use crate::board::{Move, Point};
use crate::read::{Budget, Reading, Verdict, ladder};

/// More nodes than this seldom change an answer.
pub(super) const TACTICS: Budget = Budget::nodes(300);

/// A [`Reading`] has a guess even where the budget ends too soon for a verdict. Each of these
/// panics if there is no stone at `target`.
impl Engine {
    /// Can the opponent, moving first, capture the string?
    pub fn attack(&mut self, target: Point) -> Reading {
        self.read(TACTICS, [target], |on, [target]| on.reader.attack(on.board, target, on.budget))
    }

    /// Can the owner, moving first, save the string?
    pub fn defend(&mut self, target: Point) -> Reading {
        self.read(TACTICS, [target], |on, [target]| on.reader.defend(on.board, target, on.budget))
    }

    /// Does the opponent's move `at` capture the string? `None` if it does no more than a pass.
    pub fn attack_with(&mut self, target: Point, at: Point) -> Option<Reading> {
        let reading = self.read(TACTICS, [target, at], |on, [target, at]| {
            on.reader.attack_with(on.board, target, at, on.budget)
        });
        (!is_needless(reading.guess, self.defend(target).guess)).then_some(reading)
    }

    /// Does the owner's move `at` save the string? `None` if it does no more than a pass.
    pub fn defend_with(&mut self, target: Point, at: Point) -> Option<Reading> {
        let reading = self.read(TACTICS, [target, at], |on, [target, at]| {
            on.reader.defend_with(on.board, target, at, on.budget)
        });
        (!is_needless(reading.guess, self.attack(target).guess)).then_some(reading)
    }

    /// The move that captures the string by ataris alone.
    pub fn ladder_attack(&mut self, target: Point) -> Option<Point> {
        self.ask(TACTICS, [target], |on, [target]| ladder::attack(on.board, target))
    }
}

/// `if_passed` is the opponent's verdict when it moves first.
fn is_needless(verdict: Verdict, if_passed: Verdict) -> bool {
    let without = if_passed.for_opponent(Move::Pass);
    without.is_win()
        || (without.succeeds() && verdict.succeeds() && verdict.rank() <= without.rank())
}
