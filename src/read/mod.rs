//! Readers: local searches that answer one question each.
//!
//! ```
//! use yomikiri::board::Board;
//! use yomikiri::read::{Budget, Reader, Verdict};
//!
//! let mut board: Board = ". . . . .
//!                         . . X . .
//!                         . X O X .
//!                         . . . . .
//!                         . . . . .".parse()?;
//! let verdict = Reader::new().attack(&mut board, "C3".parse()?, Budget::STANDARD);
//! assert_eq!(verdict, Verdict::Win("C2".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod benson;
pub mod combination;
pub mod connection;
mod constraint;
mod eyes;
mod fight;
pub mod ladder;
mod lessons;
pub mod life;
pub mod proof;
mod tactics;
mod verdict;

pub use eyes::EyeSpace;
use eyes::EyeTable;
pub(crate) use fight::bucket;
pub use fight::{
    Attempt, Contest, Example, Model, Models, Opinion, Prospect, Subject, UnknownSubject, Variation,
};
use fight::{Fight, Memory, Search};
pub use tactics::{SAFE_LIBERTIES, StringTactics};
pub use verdict::{Budget, Reading, Status, Verdict};

use crate::board::{Board, Colour, Move};

/// Answers local questions. It holds working memory but no facts, so one reader serves any
/// number of positions, and the same question always gets the same answer.
#[derive(Clone, Default)]
pub struct Reader {
    models: Models,
    memory: Memory,
    eyes: EyeTable,
    nodes: u64,
    /// Answers the lower questions that come up in the middle of a search.
    assistant: Option<Box<Reader>>,
}

impl Reader {
    /// A reader with the embedded models.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// A reader that orders its moves by other models.
    pub fn with_models(models: Models) -> Reader {
        let (memory, eyes, nodes, assistant) = Default::default();
        Reader { models, memory, eyes, nodes, assistant }
    }

    /// Goes on with other models, and with the eye shapes that it has solved.
    pub fn set_models(&mut self, models: Models) {
        (self.models, self.assistant) = (models, None);
    }

    /// The number of positions examined so far.
    pub fn nodes(&self) -> u64 {
        self.nodes + self.assistant.as_deref().map_or(0, Reader::nodes)
    }

    /// How the latest search came out.
    pub fn latest(&self) -> Reading {
        self.memory.latest
    }

    /// Asks one question, and returns how it came out.
    pub fn reading(&mut self, ask: impl FnOnce(&mut Reader) -> Verdict) -> Reading {
        let _ = ask(self);
        self.latest()
    }

    /// Asks one question, and returns the likeliest verdict even if the budget ended too soon.
    pub fn guess(&mut self, ask: impl FnOnce(&mut Reader) -> Verdict) -> Verdict {
        self.reading(ask).guess
    }

    /// The expected line of the latest question, which was about `board` with `mover` first.
    pub fn main_line(&self, board: &Board, mover: Colour) -> Vec<(Colour, Move)> {
        self.memory.main_line(board, mover)
    }

    /// All the moves that it read, with the main line first.
    pub fn variations(&self, board: &mut Board, mover: Colour) -> Vec<Variation> {
        self.memory.variations(board, mover)
    }

    fn search<F: Fight>(&mut self, fight: F, budget: Budget) -> Search<'_, F> {
        Search::new(fight, &self.models, &mut self.memory, &mut self.nodes, budget)
    }
}
