//! Questions about connections and combinations, put to the readers at the engine's level.

use super::Engine;
use super::questions::Desk;
use crate::analysis::{Analysis, Effort};
use crate::board::{Colour, Point, PointSet};
use crate::read::combination::Combination;
use crate::read::{Budget, Reading};

/// A connection's positions cost several times a capture's, and its lines are shorter.
pub(super) const CONNECTION: Budget = Budget::nodes(300);
/// A combination is many tactical readings.
const COMBINATION: Budget = Budget::nodes(12_000);

/// Each question panics unless the strings that it names are stones of one colour.
impl Engine {
    /// Can the owner, moving first, join the two strings?
    pub fn connect(&mut self, one: Point, other: Point) -> Reading {
        self.read(CONNECTION, [one, other], |on, [one, other]| {
            on.reader.connect(on.board, one, other, on.budget)
        })
    }

    /// Can the opponent, moving first, keep the two strings apart?
    pub fn disconnect(&mut self, one: Point, other: Point) -> Reading {
        self.read(CONNECTION, [one, other], |on, [one, other]| {
            on.reader.disconnect(on.board, one, other, on.budget)
        })
    }

    /// Can the owner, moving first, extend the string to some point of `area`?
    pub fn break_in(&mut self, string: Point, area: &PointSet) -> Reading {
        self.read(CONNECTION, [string], |on, [string]| {
            on.reader.break_in(on.board, string, &on.facing.of(*area), on.budget)
        })
    }

    /// Can the opponent, moving first, keep the string out of `area`?
    pub fn block_off(&mut self, string: Point, area: &PointSet) -> Reading {
        self.read(CONNECTION, [string], |on, [string]| {
            on.reader.block_off(on.board, string, &on.facing.of(*area), on.budget)
        })
    }

    /// Can the opponent, moving first, capture one of the two strings?
    pub fn attack_either(&mut self, one: Point, other: Point) -> Reading {
        self.read(COMBINATION, [one, other], |on, [one, other]| {
            on.reader.attack_either(on.board, one, other, on.budget)
        })
    }

    /// Can the owner, moving first, save both strings?
    pub fn defend_both(&mut self, one: Point, other: Point) -> Reading {
        self.read(COMBINATION, [one, other], |on, [one, other]| {
            on.reader.defend_both(on.board, one, other, on.budget)
        })
    }

    /// The run of threats by which `attacker` wins the most.
    pub fn combination_attack(&mut self, attacker: Colour) -> Combination {
        let dead = self.plainly_dead();
        self.ask(COMBINATION, [], |mut on, []| richest_combination(&mut on, attacker, dead))
    }

    /// The opposing moves after which `attacker`'s combination is no longer found.
    pub fn combination_defend(&mut self, attacker: Colour) -> PointSet {
        let dead = self.plainly_dead();
        let for_each_move = self.options.level.scale(Budget::STANDARD);
        self.ask(COMBINATION, [], |mut on, []| {
            let combination = richest_combination(&mut on, attacker, dead);
            let defences = on.reader.combination_defend(on.board, &combination, for_each_move);
            defences.into_iter().map(|(at, _)| at).collect()
        })
    }

    fn plainly_dead(&mut self) -> PointSet {
        Analysis::new(self.game.board(), &mut self.reader, Effort::QUICK).dead_stones()
    }
}

/// Nothing is gained by capturing stones that are `dead` already.
fn richest_combination(on: &mut Desk, attacker: Colour, dead: PointSet) -> Combination {
    on.reader.combination_attack(on.board, on.facing.of(attacker), &on.facing.of(dead), on.budget)
}
