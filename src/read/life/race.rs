//! Capturing races: two hostile groups, each of which may live by taking the other.

use crate::board::{Board, Move, Point, turn_fields};
use crate::read::{Budget, Reader, Verdict};

/// With such a chance whoever starts, a race is won without a move.
const SURE: f32 = 0.9;

/// What the player who moves first achieves in a race. Both verdicts hold for the same move.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Race {
    /// Whether the player's group survives; a seki is survival.
    pub defence: Verdict,
    /// Whether the other group dies.
    pub attack: Verdict,
}

turn_fields!(Race: defence, attack);

impl Race {
    /// The move to play, which is a pass if none is needed or none helps.
    pub fn chosen(self) -> Move {
        self.attack.chosen().or(self.defence.chosen()).unwrap_or(Move::Pass)
    }
}

impl Reader {
    /// Races the strings at `own` and `other` on liberties alone, with `own`'s owner moving first.
    ///
    /// # Panics
    /// Unless both are stones.
    pub fn liberty_race(
        &mut self,
        board: &mut Board,
        own: Point,
        other: Point,
        budget: Budget,
    ) -> Race {
        let attack = self.guess(|reader| reader.attack(board, other, budget));
        if let Some(Move::Play(at)) = attack.chosen() {
            let defence = self.guess(|reader| reader.defend_with(board, own, at, budget));
            if defence.succeeds() {
                return Race { defence, attack };
            }
        }
        Race {
            defence: self.guess(|reader| reader.defend(board, own, budget)),
            attack: Verdict::Loss,
        }
    }

    /// Reads the race between the groups at `own` and `other`, with `own`'s owner moving first.
    /// Where the budget ends, the verdicts are the likeliest ones.
    /// An empty point stands for a group that has been captured.
    pub fn race(&mut self, board: &mut Board, own: Point, other: Point, budget: Budget) -> Race {
        if board.is_empty(own) || board.is_empty(other) {
            let result = if board.is_empty(own) { Verdict::Loss } else { Verdict::Win(Move::Pass) };
            return Race { defence: result, attack: result };
        }
        let (defending, attacking) =
            (self.setting(board, own, Some(other)), self.setting(board, other, Some(own)));
        let mover = defending.defender;
        let mut search = self.survival(attacking, budget);
        let first = search.attempt(board, mover);
        let attack = first.guess();
        if attack.is_win() {
            let is_needless = first.chance() > SURE
                && search.attempt(board, mover.opponent()).chance() < 1.0 - SURE;
            let attack = if is_needless { Verdict::Win(Move::Pass) } else { attack };
            return Race { defence: attack, attack };
        }
        let _ = self.survival(defending.clone(), budget).solve_preferring_pass(board, mover);
        let defence = self.latest().guess;
        let Some(killing) = attack.chosen() else { return Race { defence, attack } };
        // A ko for the kill is worth starting only if it risks nothing that was safe.
        let _ = self.survival(defending, budget).solve_with(board, mover, killing);
        let with_ko = self.latest().guess;
        if defence.rank() <= attack.rank() {
            Race { defence: attack, attack }
        } else if with_ko.is_win() {
            Race { defence: with_ko, attack }
        } else {
            Race { defence, attack: Verdict::Loss }
        }
    }
}
