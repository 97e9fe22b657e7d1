//! Matches between two GTP engines.

mod clock;
mod count;
mod game;
mod opening;
mod player;
mod record;
mod schedule;
mod settings;
mod statistics;
mod store;
mod summary;

use std::io;
use std::path::PathBuf;

pub use clock::TimeControl;
pub use opening::Openings;
pub use record::{Counter, Effort, Ending, GameRecord, Side};
pub use schedule::Match;
pub use settings::Settings;
pub use statistics::{Elo, Hypothesis, Sprt, SprtState};
pub use summary::Summary;

use crate::game::HandicapError;

/// Why a match cannot start or go on. A player's fault within a game is a forfeit instead.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// An engine cannot be brought to the start of a game.
    #[error("the engine `{engine}` {cause}")]
    Engine {
        /// Its command line.
        engine: String,
        /// What it did.
        cause: String,
    },
    /// The board has no fixed places for the handicap.
    #[error("this board has no fixed places for the handicap")]
    Handicap(#[from] HandicapError),
    /// The openings do not suit the match.
    #[error("openings: {0}")]
    Openings(String),
    /// A file of the output folder cannot be read or written.
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    /// The output folder holds another match.
    #[error("{0} holds a match with other settings ({1}): use those, or another folder")]
    OtherMatch(PathBuf, String),
}
