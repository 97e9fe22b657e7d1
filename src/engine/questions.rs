//! Putting a question to a reader: on a copy of the board, turned the standard way up so that the
//! answer is the same however the position lies, and with the effort of the engine's level.

use super::Engine;
use crate::board::{Board, Orientation, Point, Turn};
use crate::read::{Budget, Reader, Reading, Verdict};

/// What a question is asked with.
pub(super) struct Desk<'a> {
    pub reader: &'a mut Reader,
    pub board: &'a mut Board,
    pub budget: Budget,
    /// Turns whatever else the question names.
    pub facing: Orientation,
}

impl Engine {
    /// `full` is the budget at the highest level.
    pub(super) fn ask<const N: usize, T: Turn>(
        &mut self,
        full: Budget,
        points: [Point; N],
        question: impl FnOnce(Desk, [Point; N]) -> T,
    ) -> T {
        let facing = Orientation::standard(self.board(), &points);
        let (board, budget) = (&mut facing.board(self.board()), self.options.level.scale(full));
        let desk = Desk { reader: &mut self.reader, board, budget, facing };
        facing.inverse().of(question(desk, points.map(|at| facing.of(at))))
    }

    /// The same for one search, with the guess that it came to.
    pub(super) fn read<const N: usize>(
        &mut self,
        full: Budget,
        points: [Point; N],
        search: impl FnOnce(Desk, [Point; N]) -> Verdict,
    ) -> Reading {
        self.ask(full, points, |desk, points| {
            desk.reader.reading(|reader| search(Desk { reader, ..desk }, points))
        })
    }
}
