//! Taking dead stones off by playing, in an order that keeps them dead.

use super::Settlement;
use crate::board::{Board, Cell, Colour, PointSet};
use crate::search::playout::{is_reckless, prepared, vital_point_around};

/// Sets of moves towards capturing the opponent's dead stones, the best kind first.
pub(super) fn steps(
    board: &Board,
    by: Colour,
    settlement: &Settlement,
) -> impl Iterator<Item = PointSet> {
    let (empty, captives) = (board.all(Cell::Empty), settlement.dead & board.all(by.opponent()));
    let liberties = captives.grown() & empty;
    let vital = liberties.iter().filter_map(|at| vital_point_around(board, by.opponent(), at));
    let is_solid = |&at: &_| board.liberties_after(by, at, 3) >= 3;
    let is_safe = |&at: &_| board.liberties_after(by, at, 2) >= 2;
    let beside_living = (board.all(by) - settlement.dead).grown();
    let prepared: PointSet = liberties.iter().filter_map(|at| prepared(board, by, at)).collect();
    [
        vital.filter(|&at| !is_reckless(board, by, at)).collect(),
        liberties.iter().filter(|&at| board.captures_at(by, at) > 0).collect(),
        (liberties & beside_living).iter().filter(is_solid).collect(),
        prepared.iter().filter(is_safe).collect(),
        prepared,
    ]
    .into_iter()
}
