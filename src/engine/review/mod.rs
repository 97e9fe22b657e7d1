//! Reviewing a game: the moves that lost most, what was better, and why.
//!
//! ```
//! use yomikiri::engine::review::{Reviewer, Settings};
//!
//! let record = &yomikiri::sgf::parse(b"(;SZ[7]KM[9];B[dd];W[aa])")?[0];
//! let review = Reviewer::new(Settings::default()).review(record, &|_percent| {})?;
//! assert_eq!(review.mistakes[0].number, 2);
//! println!("{}", review.mistakes[0]);
//! # Ok::<(), yomikiri::engine::review::Error>(())
//! ```

mod diagram;
mod explain;
mod finding;
mod graph;
mod json;
mod mistake;
mod page;
mod panel;
mod record;
mod reviewer;
mod view;

use std::fmt;
use std::num::NonZero;

pub use finding::{Backing, Finding};
pub use mistake::Mistake;
pub use reviewer::Reviewer;

use crate::board::Colour;
use crate::game::{Game, Score};
use crate::sgf::{self, GameTree, Overrides, RecordedMove};

/// What to look for, and how hard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The playouts for each search of a suspect move. The net's searches grow in proportion.
    pub playouts: NonZero<u32>,
    /// The most mistakes to explain.
    pub most_mistakes: usize,
    /// The smallest loss, in points, that is a mistake.
    pub least_loss: f64,
    /// Whose mistakes to explain, if not both players'.
    pub player: Option<Colour>,
    /// Rules and komi in place of the record's.
    pub overrides: Overrides,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            playouts: NonZero::new(600).expect("it is not zero"),
            most_mistakes: 10,
            least_loss: 2.0,
            player: None,
            overrides: Overrides::default(),
        }
    }
}

/// Why a record cannot be reviewed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It cannot be replayed.
    #[error(transparent)]
    Record(#[from] sgf::Error),
    /// It is a position, not a game.
    #[error("the record has no moves to review")]
    NoMoves,
}

/// A move of the game, and the score after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The move.
    pub recorded: RecordedMove,
    /// The expected result after the move.
    pub score: Score,
}

/// The review of one game. It prints as a list of the mistakes.
#[derive(Clone, Debug)]
pub struct Review<'a> {
    record: &'a GameTree,
    /// The game before its first move.
    pub start: Game,
    /// The result that was expected then.
    pub first_score: Score,
    /// Every move of the main line.
    pub steps: Vec<Step>,
    /// The worst first.
    pub mistakes: Vec<Mistake>,
}

impl Review<'_> {
    /// The length and the terms of the game.
    fn summary(&self) -> String {
        let Game { rules, komi, .. } = &self.start;
        let plural = if self.steps.len() > 1 { "s" } else { "" };
        format!("{} move{plural}, {} rules, komi {komi}.", self.steps.len(), rules.name())
    }
}

impl fmt::Display for Review<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        self.mistakes.iter().try_for_each(|mistake| write!(f, "\n  {mistake}"))
    }
}

/// `Black` or `White`, as a player's name.
fn player_name(player: Colour) -> &'static str {
    match player {
        Colour::Black => "Black",
        Colour::White => "White",
    }
}
