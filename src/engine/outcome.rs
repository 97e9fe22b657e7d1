//! Who is ahead, and what each point counts as.

use super::Engine;
use super::scoring::{self, Estimate, PointStatus, Settlement};
use crate::board::{Colour, Point};
use crate::game::Score;
use crate::read::benson::pass_alive;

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

    /// What a point counts as even if its owner passes for ever; `None` if that is undecided.
    pub fn unconditional_status(&self, at: Point) -> Option<PointStatus> {
        let board = self.board();
        let owner =
            Colour::BOTH.into_iter().find(|&side| pass_alive(board, side).area().contains(at))?;
        Some(match board.colour(at) {
            None => PointStatus::Territory(owner),
            Some(colour) if colour == owner => PointStatus::Alive,
            Some(_) => PointStatus::Dead,
        })
    }
}
