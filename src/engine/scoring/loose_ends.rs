//! The tactics that remain along closed borders: strings to take or save, and the weaknesses that
//! show as the dame are filled.

use super::Settlement;
use crate::board::{Board, Colour, Move, Point, PointSet};
use crate::read::{Budget, Reader, Status};

/// With more liberties than this, a living string is not read.
pub(super) const WEAK_LIBERTIES: usize = 3;
pub(super) const BUDGET: Budget = Budget::nodes(200);

pub(super) struct LooseEnds {
    reader: Reader,
    board: Board,
    by: Colour,
}

impl LooseEnds {
    pub(super) fn new(board: &Board, by: Colour) -> LooseEnds {
        LooseEnds { reader: Reader::new(), board: board.clone(), by }
    }

    /// The moves that capture or save a string that is counted as alive.
    pub(super) fn captures_and_saves(&mut self, settlement: &Settlement) -> PointSet {
        let mut moves = PointSet::EMPTY;
        for string in exposed_strings(&self.board, settlement) {
            let is_own = self.board.has(self.by, string);
            let tactics = self.reader.string_tactics(&mut self.board, string, BUDGET);
            if tactics.status() == Status::Critical {
                moves |= if is_own { tactics.saves } else { tactics.captures };
            }
        }
        moves
    }

    /// Whether either player's filling the dame would let them capture something.
    pub(super) fn hides_weakness(&mut self, settlement: &Settlement, dame: PointSet) -> bool {
        Colour::BOTH.into_iter().any(|filler| {
            let mut board = self.board.clone();
            let mut filled = PointSet::EMPTY;
            for at in dame {
                if board.liberties_after(filler, at, 2) >= 2
                    && board.captures_at(filler, at) == 0
                    && board.play(filler, at).is_ok()
                {
                    filled.insert(at);
                }
            }
            !filled.is_empty()
                && exposed_strings(&board, settlement).into_iter().any(|string| {
                    board.has(filler.opponent(), string)
                        && self.reader.attack(&mut board, string, BUDGET).succeeds()
                })
        })
    }

    /// The dame that can be filled without losing stones; failing those, the points of the
    /// player's own territory that must be protected first.
    pub(super) fn safe_fills(&mut self, settlement: &Settlement, dame: PointSet) -> PointSet {
        let (mut safe, mut refutations) = (PointSet::EMPTY, PointSet::EMPTY);
        for at in dame {
            let reader = &mut self.reader;
            let attack = self.board.with_move(self.by, at, |board| {
                let is_weak = board.liberty_count(at) <= WEAK_LIBERTIES;
                is_weak.then(|| reader.attack(board, at, BUDGET).chosen()).flatten()
            });
            match attack {
                Ok(None) => _ = safe.insert(at),
                Ok(Some(Move::Play(refutation))) if !settlement.seki.grown().contains(at) => {
                    refutations.insert(refutation);
                }
                _ => {}
            }
        }
        if safe.is_empty() { refutations & settlement.count.territory[self.by] } else { safe }
    }
}

/// The living strings with few liberties that are worth reading. What only dead stones touch may
/// be capturable, but to no effect.
pub(super) fn exposed_strings(board: &Board, settlement: &Settlement) -> Vec<Point> {
    let touches_only_dead = |string| {
        let enemies: PointSet = board.enemies_of(string).collect();
        !enemies.is_empty() && (enemies - settlement.dead).is_empty()
    };
    let is_exposed = |&string: &Point| {
        board.liberty_count(string) <= WEAK_LIBERTIES
            && !(settlement.dead | settlement.seki).contains(string)
            && !touches_only_dead(string)
    };
    board.strings().filter(is_exposed).collect()
}
