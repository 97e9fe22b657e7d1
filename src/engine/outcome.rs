//! Who is ahead, and what each point counts as.

use super::Engine;
use super::scoring::{self, Estimate, Settlement};
use crate::board::Point;
use crate::game::Score;
use crate::read::benson::{self, Unconditional};

impl Engine {
    /// The dead stones, seki and count of the position as it stands.
    pub fn settlement(&self) -> &Settlement {
        self.settlement.get_or_init(|| scoring::settle(&self.game))
    }

    /// The result: the count of a finished game, or else the likely one.
    pub fn final_score(&self) -> Score {
        if self.game.is_over() {
            self.settlement().count.score
        } else {
            scoring::final_score(&self.game)
        }
    }

    /// The likely result and its bounds. Once the game is over, all three are the count.
    pub fn estimate(&self) -> Estimate {
        if !self.game.is_over() {
            return scoring::estimate(&self.game);
        }
        let score = self.final_score();
        Estimate { score, lower: score, upper: score }
    }

    /// What holds for a point even if its owner passes for ever.
    pub fn unconditional_status(&self, at: Point) -> Unconditional {
        benson::unconditional_status(self.board(), at)
    }
}
