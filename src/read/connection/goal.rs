//! What a string is to be joined to.

use crate::board::{Board, Point, PointSet};

/// The far end of a connection.
#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    /// The friendly string at this stone.
    String(Point),
    /// Any one of these points.
    Area(PointSet),
}

impl Goal {
    /// The stone that must survive, if the goal is a string.
    #[inline]
    pub fn stone(&self) -> Option<Point> {
        match *self {
            Goal::String(stone) => Some(stone),
            Goal::Area(_) => None,
        }
    }

    /// Whether the empty point or the string at `at` is part of the goal.
    #[inline]
    pub fn includes(&self, board: &Board, at: Point) -> bool {
        match self {
            Goal::String(stone) => board.anchor(at) == board.anchor(*stone),
            Goal::Area(area) if board.is_empty(at) => area.contains(at),
            Goal::Area(area) => board.stones(at).any(|stone| area.contains(stone)),
        }
    }

    /// The points where one more stone joins the string at `start` to the goal.
    pub fn links(&self, board: &Board, start: Point) -> impl Iterator<Item = Point> {
        let is_goal = move |at| board.cell(at) == board.cell(start) && self.includes(board, at);
        board.liberties(start).filter(move |&liberty| {
            self.includes(board, liberty) || liberty.neighbours().into_iter().any(is_goal)
        })
    }
}
