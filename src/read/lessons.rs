//! Choosing fights from a position for a reader to learn from.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Budget, Example, Reader, Subject, connection, life, tactics};
use crate::board::{Board, Colour};

impl Reader {
    /// Picks a fight in the position, reads it with `budget`, and returns what the subject's
    /// model could learn from that. There may be nothing.
    pub fn lesson(
        &mut self,
        subject: Subject,
        board: &mut Board,
        budget: Budget,
        rng: &mut impl Rng,
    ) -> Vec<Example> {
        let mover = *Colour::BOTH.choose(rng).expect("there are two colours");
        let lesson = match subject {
            Subject::Tactics => tactics::lesson(self, board, mover, budget, rng),
            Subject::Connection => connection::lesson(self, board, mover, budget, rng),
            Subject::Life => life::lesson(self, board, mover, budget, rng),
        };
        lesson.unwrap_or_default()
    }
}
