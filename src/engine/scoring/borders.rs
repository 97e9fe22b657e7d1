//! Telling open borders from dame.

use crate::board::{Board, Cell, Colour, PointSet};

/// With the `dead` stones off the board, the regions that touch both colours and hold a point that
/// could still become territory. In any other such region, every point is a dame.
pub(super) fn open_points(board: &Board, dead: PointSet) -> PointSet {
    let vacant = board.all(Cell::Empty) | dead;
    let [black, white] = Colour::BOTH.map(|side| (board.all(side) - dead).grown() & vacant);
    let (black_reach, white_reach) = (black.flooded(&vacant), white.flooded(&vacant));
    let neutral = vacant - (black_reach - white_reach) - (white_reach - black_reach);
    (neutral - (black & white)).flooded(&neutral)
}
