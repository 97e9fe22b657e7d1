//! Connection: can a string be joined to another, or to some point of an area?
//!
//! Two strings are joined when they are one string that no ladder takes, so capturing either of
//! them is a way to keep them apart.
//!
//! ```
//! use yomikiri::board::Board;
//! use yomikiri::read::{Budget, Reader, Verdict};
//!
//! let mut board: Board = ". . . O . . .
//!                         . . . O . . .
//!                         . X X . X X .
//!                         . . . O . . .
//!                         . . . O . . .".parse()?;
//! let verdict = Reader::new().connect(&mut board, "C3".parse()?, "E3".parse()?, Budget::QUICK);
//! assert_eq!(verdict, Verdict::Win("D3".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod field;
mod goal;
mod lesson;
mod link;
mod routes;

pub(crate) use field::FEATURES;
use goal::Goal;
pub(super) use lesson::lesson;
use link::Link;

use super::fight::Search;
use super::{Budget, Contest, Reader, Verdict};
use crate::board::{Board, Colour, Point, PointSet};

/// Each of these leaves the board as it was, and panics unless the strings that it is given are
/// stones of one colour. A winning verdict may name a move even where none is needed.
impl Reader {
    /// Can the owner, moving first, join the strings at `one` and `other`?
    pub fn connect(
        &mut self,
        board: &mut Board,
        one: Point,
        other: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.link(board, one, Goal::String(other), budget);
        search.solve(board, owner)
    }

    /// Can the opponent, moving first, keep the strings at `one` and `other` apart?
    pub fn disconnect(
        &mut self,
        board: &mut Board,
        one: Point,
        other: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.link(board, one, Goal::String(other), budget);
        search.solve(board, owner.opponent())
    }

    /// Does the owner's move `at` join the strings at `one` and `other`?
    pub fn connect_with(
        &mut self,
        board: &mut Board,
        one: Point,
        other: Point,
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.link(board, one, Goal::String(other), budget);
        search.solve_with(board, owner, at.into())
    }

    /// Does the opponent's move `at` keep the strings at `one` and `other` apart?
    pub fn disconnect_with(
        &mut self,
        board: &mut Board,
        one: Point,
        other: Point,
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.link(board, one, Goal::String(other), budget);
        search.solve_with(board, owner.opponent(), at.into())
    }

    /// Can the owner, moving first, extend the string at `string` to some point of `area`?
    pub fn break_in(
        &mut self,
        board: &mut Board,
        string: Point,
        area: &PointSet,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.link(board, string, Goal::Area(*area), budget);
        search.solve(board, owner)
    }

    /// Can the opponent, moving first, keep the string at `string` out of `area`?
    pub fn block_off(
        &mut self,
        board: &mut Board,
        string: Point,
        area: &PointSet,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.link(board, string, Goal::Area(*area), budget);
        search.solve(board, owner.opponent())
    }

    /// Reads the connection between the strings at `one` and `other` from both sides.
    pub fn link_contest(
        &mut self,
        board: &mut Board,
        one: Point,
        other: Point,
        budget: Budget,
    ) -> Contest {
        let (mut search, owner) = self.link(board, one, Goal::String(other), budget);
        search.contest(board, owner)
    }

    fn link(
        &mut self,
        board: &Board,
        mut start: Point,
        mut goal: Goal,
        budget: Budget,
    ) -> (Search<'_, Link>, Colour) {
        let owner = board.colour(start).expect("the string is a stone");
        if let Goal::String(other) = &mut goal {
            assert!(board.has(owner, *other), "{start} and {other} are not of one colour");
            // Routes are cheaper to find from the smaller string.
            if (board.stone_count(*other), *other) < (board.stone_count(start), start) {
                std::mem::swap(&mut start, other);
            }
        }
        (self.search(Link::new(start, goal, owner), budget), owner)
    }
}
