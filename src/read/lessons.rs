//! Choosing fights from a position for a reader to learn from.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::{Budget, Example, Reader, SAFE_LIBERTIES, Subject};
use crate::board::{Board, Colour};

/// The share of lessons that start from a fight which is over before it begins.
const ONE_SIDED: f64 = 0.06;

impl Reader {
    /// Picks a fight in the position and labels the moves along one line of it, reading each
    /// with `budget`. There may be nothing to learn.
    pub fn lesson(
        &mut self,
        subject: Subject,
        board: &mut Board,
        budget: Budget,
        rng: &mut impl Rng,
    ) -> Vec<Example> {
        let mover = *Colour::BOTH.choose(rng).expect("there are two colours");
        match subject {
            Subject::Tactics => {
                let weak =
                    board.strings().filter(|&string| board.liberty_count(string) < SAFE_LIBERTIES);
                let Some(target) = weak.choose(rng) else { return Vec::new() };
                let before = self.nodes;
                let _ = self.attack(board, target, Budget::QUICK);
                let effort = (self.nodes - before) as f64 / 30.0;
                if !rng.random_bool((ONE_SIDED + effort * effort).min(1.0)) {
                    return Vec::new();
                }
                self.capture(board, target, budget).0.teach(board, mover, rng)
            }
        }
    }
}
