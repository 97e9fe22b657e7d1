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
mod record;
mod reviewer;
mod view;

use std::fmt;
use std::num::NonZero;

pub use finding::{Backing, Finding};
pub use mistake::Mistake;
pub use reviewer::Reviewer;

use crate::board::{Colour, Move};
use crate::game::{Game, Score, tenths};
use crate::sgf::{self, GameTree, Overrides, RecordedMove};

/// What to look for, and how hard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The evaluations for each search of a suspect move. Every other move gets a tenth.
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
            playouts: NonZero::new(100).expect("it is not zero"),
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

/// A move of the game, as the search judged it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The move.
    pub recorded: RecordedMove,
    /// The move that the search would have chosen, unless the player moved twice running.
    pub best: Option<Move>,
    /// The expected result after the move.
    pub score: Score,
    /// The points that it lost.
    pub loss: f64,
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
    /// The points that a player lost with the average move.
    pub fn mean_loss(&self, player: Colour) -> f64 {
        let own = || self.steps.iter().filter(|step| step.recorded.by == player);
        own().fold(0.0, |sum, step| sum + step.loss) / own().count().max(1) as f64
    }

    /// The terms of the game, and how well each side played.
    fn summary(&self) -> String {
        let [black, white] = Colour::BOTH.map(|player| self.mean_loss(player));
        format!(
            "{} moves, {} rules, komi {}. Black lost {black:.1} points a move, and White {white:.1}.",
            self.steps.len(),
            self.start.rules.name(),
            self.start.komi,
        )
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
