//! What the readers make of a whole position: strings, dragons, influence and territory.
//!
//! ```
//! use yomikiri::analysis::{Analysis, Effort, Fate};
//! use yomikiri::board::Board;
//! use yomikiri::read::Reader;
//!
//! let board: Board = ". . . . . . .
//!                     . . . . . . .
//!                     . O . . O . .
//!                     . . . . . . .
//!                     O O O O O . .
//!                     X X X X O . .
//!                     . . . X O . .".parse()?;
//! let analysis = Analysis::new(&board, &mut Reader::new(), Effort::STANDARD);
//! let corner = analysis.dragon_at("A2".parse()?).expect("there is a stone");
//! assert_eq!(corner.fate, Fate::Critical { kill: "B1".parse()?, save: "B1".parse()? });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dragon;
mod facts;
pub(crate) mod field;
mod outlook;
pub(crate) mod perceptron;
mod reuse;
pub(crate) mod strength;
pub(crate) mod territory;

pub use dragon::{Dragon, Fate, Link};
pub(crate) use facts::Facts;
pub use outlook::{Outlook, Region, Weights};

use crate::board::{Board, Colour, Illegal, Orientation, PerColour, Point, PointSet};
use crate::read::{Budget, Reader, StringTactics};
use reuse::Earlier;

/// The budget for each question to each reader. With no nodes, a reader is not asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// For each string with few liberties. Ladders are always read.
    pub tactics: Budget,
    /// For each pair of groups that are close.
    pub connection: Budget,
    /// For each dragon that is not plainly alive.
    pub life: Budget,
}

impl Effort {
    /// For a position that a user asks about.
    pub const STANDARD: Effort = Effort::nodes(40, 8, 200);
    /// For the many positions that are looked at to choose a move, or to fit weights.
    pub const QUICK: Effort = Effort::nodes(12, 2, 2);

    /// So many nodes for tactics, connection and life.
    pub const fn nodes(tactics: u32, connection: u32, life: u32) -> Effort {
        Effort {
            tactics: Budget::nodes(tactics),
            connection: Budget::nodes(connection),
            life: Budget::nodes(life),
        }
    }

    /// The same change made to each budget.
    pub fn map(self, change: impl Fn(Budget) -> Budget) -> Effort {
        Effort {
            tactics: change(self.tactics),
            connection: change(self.connection),
            life: change(self.life),
        }
    }
}

/// One position, analysed with either player to move.
#[derive(Clone)]
pub struct Analysis {
    facts: Facts,
    /// By the player who moves first.
    outlooks: PerColour<Outlook>,
}

impl Analysis {
    /// Reads the position. The result is the same however the board is turned or coloured.
    pub fn new(board: &Board, reader: &mut Reader, effort: Effort) -> Analysis {
        let facing = Orientation::standard(board, &[]);
        let facts = Facts::read(facing.board(board), reader, effort, None);
        Analysis::of(facts.turned(facing.inverse(), board), Weights::embedded())
    }

    /// The analysis after a move. Fights that the move is too far away to affect are not read again.
    pub fn after(&self, by: Colour, at: Point, reader: &mut Reader) -> Result<Analysis, Illegal> {
        self.advance(self.board().clone(), by, at, reader)
    }

    /// The same for a move that may retake a ko at once.
    pub fn after_retaking(
        &self,
        by: Colour,
        at: Point,
        reader: &mut Reader,
    ) -> Result<Analysis, Illegal> {
        let mut board = self.board().clone();
        board.set_ko(None);
        self.advance(board, by, at, reader)
    }

    fn advance(
        &self,
        mut board: Board,
        by: Colour,
        at: Point,
        reader: &mut Reader,
    ) -> Result<Analysis, Illegal> {
        let _ = board.play(by, at)?;
        let earlier = Earlier::new(&self.facts, &board);
        let facts = Facts::read(board, reader, self.facts.effort, Some(earlier));
        Ok(Analysis::of(facts, Weights::embedded()))
    }

    pub(crate) fn of(mut facts: Facts, weights: &Weights) -> Analysis {
        let outlooks = PerColour::from_fn(|first| Outlook::new(&facts, first, weights));
        for dragon in &mut facts.dragons {
            dragon.judge(&outlooks, &facts.strings);
        }
        Analysis { facts, outlooks }
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.facts.board
    }

    /// How hard it was read.
    pub fn effort(&self) -> Effort {
        self.facts.effort
    }

    /// The strings that are not known to be tactically safe.
    pub fn weak_strings(&self) -> &[StringTactics] {
        &self.facts.strings
    }

    /// Every dragon.
    pub fn dragons(&self) -> &[Dragon] {
        &self.facts.dragons
    }

    /// The dragon that has a stone on the point.
    pub fn dragon_at(&self, at: Point) -> Option<&Dragon> {
        self.board().colour(at).map(|_| self.facts.dragon_at(at))
    }

    /// The stones of the dragons that are dead.
    pub fn dead_stones(&self) -> PointSet {
        let dead = self.dragons().iter().filter(|dragon| dragon.fate == Fate::Dead);
        dead.fold(PointSet::EMPTY, |all, dragon| all | dragon.stones)
    }

    /// The connections that were read, whether or not they hold.
    pub fn links(&self) -> &[Link] {
        &self.facts.links
    }

    /// Who will own what if `first` moves next.
    pub fn outlook(&self, first: Colour) -> &Outlook {
        &self.outlooks[first]
    }
}
