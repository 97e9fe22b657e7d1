//! Questions about connections and combinations, put to the readers at the engine's level.

use super::Engine;
use crate::board::{Board, Colour, Point, PointSet};
use crate::read::combination::Combination;
use crate::read::{Budget, Reader, Reading, Verdict, benson};

/// A connection's positions cost several times a capture's, and its lines are shorter.
const CONNECTION: Budget = Budget::nodes(300);
/// A combination is many tactical readings.
const COMBINATION: Budget = Budget::nodes(12_000);

/// A [`Reading`] has a guess even where the budget ends too soon for a verdict. Each question
/// panics unless the strings that it names are stones of one colour.
impl Engine {
    /// Can the owner, moving first, join the two strings?
    pub fn connect(&mut self, one: Point, other: Point) -> Reading {
        self.reading(CONNECTION, |reader, board, budget| reader.connect(board, one, other, budget))
    }

    /// Can the opponent, moving first, keep the two strings apart?
    pub fn disconnect(&mut self, one: Point, other: Point) -> Reading {
        self.reading(CONNECTION, |reader, board, budget| {
            reader.disconnect(board, one, other, budget)
        })
    }

    /// Can the owner, moving first, extend the string to some point of `area`?
    pub fn break_in(&mut self, string: Point, area: &PointSet) -> Reading {
        self.reading(CONNECTION, |reader, board, budget| {
            reader.break_in(board, string, area, budget)
        })
    }

    /// Can the opponent, moving first, keep the string out of `area`?
    pub fn block_off(&mut self, string: Point, area: &PointSet) -> Reading {
        self.reading(CONNECTION, |reader, board, budget| {
            reader.block_off(board, string, area, budget)
        })
    }

    /// Can the opponent, moving first, capture one of the two strings?
    pub fn attack_either(&mut self, one: Point, other: Point) -> Reading {
        self.reading(COMBINATION, |reader, board, budget| {
            reader.attack_either(board, one, other, budget)
        })
    }

    /// Can the owner, moving first, save both strings?
    pub fn defend_both(&mut self, one: Point, other: Point) -> Reading {
        self.reading(COMBINATION, |reader, board, budget| {
            reader.defend_both(board, one, other, budget)
        })
    }

    /// The run of threats by which `attacker` wins the most.
    pub fn combination_attack(&mut self, attacker: Colour) -> Combination {
        let mut board = self.game.board().clone();
        let already_won = benson::pass_alive(&board, attacker).area();
        let budget = self.options.level.scale(COMBINATION);
        self.reader.combination_attack(&mut board, attacker, &already_won, budget)
    }

    /// The opposing moves after which `attacker`'s combination is no longer found.
    pub fn combination_defend(&mut self, attacker: Colour) -> PointSet {
        let combination = self.combination_attack(attacker);
        let (mut board, budget) =
            (self.game.board().clone(), self.options.level.scale(Budget::STANDARD));
        let defences = self.reader.combination_defend(&mut board, &combination, budget);
        defences.into_iter().map(|(at, _)| at).collect()
    }

    fn reading(
        &mut self,
        full: Budget,
        ask: impl FnOnce(&mut Reader, &mut Board, Budget) -> Verdict,
    ) -> Reading {
        let _ =
            ask(&mut self.reader, &mut self.game.board().clone(), self.options.level.scale(full));
        self.reader.latest()
    }
}
