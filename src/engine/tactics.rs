//! Questions about one string, put to the tactical reader at the engine's level.

use super::Engine;
use crate::board::{Cell, Move, Point, PointSet};
use crate::read::{Budget, Verdict, ladder};

/// Each of these panics if there is no stone at `target`.
impl Engine {
    /// Can the opponent, moving first, capture the string?
    pub fn attack(&mut self, target: Point) -> Verdict {
        self.reader.attack(&mut self.game.board().clone(), target, self.question_budget())
    }

    /// Can the owner, moving first, save the string?
    pub fn defend(&mut self, target: Point) -> Verdict {
        self.reader.defend(&mut self.game.board().clone(), target, self.question_budget())
    }

    /// Does the opponent's move `at` capture the string? `None` if it does no more than a pass.
    pub fn attack_with(&mut self, target: Point, at: Point) -> Option<Verdict> {
        let budget = self.question_budget();
        let verdict = self.reader.attack_with(&mut self.game.board().clone(), target, at, budget);
        unless_needless(verdict, self.defend(target))
    }

    /// Does the owner's move `at` save the string? `None` if it does no more than a pass.
    pub fn defend_with(&mut self, target: Point, at: Point) -> Option<Verdict> {
        let budget = self.question_budget();
        let verdict = self.reader.defend_with(&mut self.game.board().clone(), target, at, budget);
        unless_needless(verdict, self.attack(target))
    }

    /// The owner's best try where [`defend`](Self::defend) is `Unknown`: a pass if no capture is
    /// found, or else a nearby move after which none is found.
    pub fn unrefuted_defence(&mut self, target: Point) -> Option<Move> {
        if !self.attack(target).succeeds() {
            return Some(Move::Pass);
        }
        let (mut board, budget) = (self.game.board().clone(), self.question_budget());
        let liberties: PointSet = board.liberties(target).collect();
        let weak_enemies =
            board.enemies_of(target).filter(|&enemy| board.liberty_count(enemy) <= 2);
        let counters: PointSet = weak_enemies.flat_map(|enemy| board.liberties(enemy)).collect();
        let tries = (liberties.grown() | counters) & board.all(Cell::Empty);
        let verdicts =
            tries.iter().map(|at| (at, self.reader.defend_with(&mut board, target, at, budget)));
        let standing =
            verdicts.filter(|&(_, verdict)| verdict.is_win() || verdict == Verdict::Unknown);
        standing.max_by_key(|&(_, verdict)| verdict.is_win()).map(|(at, _)| at.into())
    }

    /// The move that captures the string by ataris alone.
    pub fn ladder_attack(&self, target: Point) -> Option<Point> {
        ladder::attack(&mut self.game.board().clone(), target)
    }

    fn question_budget(&self) -> Budget {
        self.options.level.scale(Budget::STANDARD)
    }
}

/// `if_passed` is the opponent's verdict when it moves first.
fn unless_needless(verdict: Verdict, if_passed: Verdict) -> Option<Verdict> {
    let without = if_passed.for_opponent(Move::Pass);
    let is_needless = without.is_win()
        || (without.succeeds() && verdict.succeeds() && verdict.rank() <= without.rank());
    (!is_needless).then_some(verdict)
}
