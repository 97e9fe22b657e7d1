//! The end of a game: dead stones, seki, the count, and whether anything is left to play.
//!
//! Every answer depends on the game alone, so it is the same each time.
//!
//! ```
//! use yomikiri::board::Colour;
//! use yomikiri::engine::scoring::{settle, worthwhile_moves};
//! use yomikiri::game::{Game, Rules};
//!
//! let board = ". . . X O . .
//!              . . . X O . .
//!              . . . X O . .
//!              . O . X O . .
//!              . . . X O . .
//!              . . . X O . .
//!              . . . X O . .".parse()?;
//! let game = Game::from_position(board, Colour::Black, Rules::JAPANESE, "0.5".parse()?);
//! let settlement = settle(&game);
//! assert_eq!(settlement.dead.to_string(), "B4");
//! assert_eq!(settlement.count.score.to_string(), "B+7.5");
//! assert!(worthwhile_moves(&game, Colour::Black, false).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assessment;
mod borders;
mod cleanup;
mod defences;
mod estimate;
mod fight;
mod forecast;
mod life;
mod loose_ends;
mod passing;
mod sheet;
mod stage;
mod status;
mod survey;

pub use assessment::{Assessment, SekiEyes, Standing, assess};
pub(super) use estimate::expected_score;
pub use estimate::{Estimate, best_result, estimate, final_score};
pub use passing::worthwhile_moves;
pub(super) use stage::if_ready_to_count;
pub use status::{ParseStatusError, PointStatus};
use survey::Survey;

use crate::board::{Board, Colour, Point, PointSet};
use crate::game::{Count, Game};

/// A position as the players would agree to count it.
#[derive(Clone, Debug, PartialEq)]
pub struct Settlement {
    /// The stones that are taken off before counting.
    pub dead: PointSet,
    /// The stones that live in seki.
    pub seki: PointSet,
    /// Territory, dame and the result.
    pub count: Count,
}

impl Settlement {
    /// What a point of the settled `board` counts as.
    pub fn status(&self, board: &Board, at: Point) -> PointStatus {
        let owner = Colour::BOTH.into_iter().find(|&side| self.count.territory[side].contains(at));
        match board.colour(at) {
            Some(_) if self.dead.contains(at) => PointStatus::Dead,
            Some(_) if self.seki.contains(at) => PointStatus::Seki,
            Some(_) => PointStatus::Alive,
            None => owner.map_or(PointStatus::Dame, PointStatus::Territory),
        }
    }

    /// The points of the settled `board` that have a status.
    pub fn points(&self, board: &Board, status: PointStatus) -> PointSet {
        board.points().filter(|&at| self.status(board, at) == status).collect()
    }

    /// The neutral points that are neither dame nor part of a seki.
    fn open_borders(&self, board: &Board) -> PointSet {
        borders::open_points(board, self.dead) - self.seki.flooded(&self.count.dame)
    }
}

/// Finds the dead stones and seki, and counts the position as it stands. Under rules that remove
/// no stones, none is dead.
pub fn settle(game: &Game) -> Settlement {
    Survey::conclusive(game).settlement()
}
