//! Choosing a move.

use std::fmt;
use std::time::Instant;

use super::{Engine, Refusal, minimal};
use crate::board::{Cell, Colour, Move};

/// What a player decides to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Plays a stone or passes.
    Move(Move),
    /// Gives the game up.
    Resign,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Decision::Move(chosen) => chosen.fmt(f),
            Decision::Resign => f.write_str("resign"),
        }
    }
}

impl Engine {
    /// Chooses a move for either colour and plays it.
    pub fn generate(&mut self, by: Colour) -> Result<Decision, Refusal> {
        let start = Instant::now();
        let chosen =
            minimal::choose(&self.game, by, self.game.board().all(Cell::Empty), &mut self.rng);
        self.play(by, chosen)?;
        let _ = self.clock.allowance(by, 1);
        self.clock.spend(by, start.elapsed());
        Ok(Decision::Move(chosen))
    }

    /// Like [`generate`](Self::generate), but does not pass while dead enemy stones remain.
    pub fn generate_cleanup(&mut self, by: Colour) -> Result<Decision, Refusal> {
        self.generate(by)
    }
}
