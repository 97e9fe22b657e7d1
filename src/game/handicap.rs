//! Where fixed handicap stones go.

use crate::board::{Point, Size};

/// Why handicap stones cannot be placed. The first words are those of GTP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HandicapError {
    /// The game has begun.
    #[error("board not empty")]
    BoardNotEmpty,
    /// The board has no place for so many, or they are fewer than two.
    #[error("invalid number of stones")]
    Count,
    /// A point is repeated or off the board, or the points are too few or fill the board.
    #[error("bad vertex list")]
    Points,
}

/// The most stones that GTP gives fixed places on a board.
pub fn max_fixed_handicap(size: Size) -> usize {
    let sides = [size.width(), size.height()];
    if sides.iter().any(|&side| side < 7) {
        0
    } else if sides.iter().all(|&side| side > 7 && side % 2 == 1) {
        9
    } else {
        4
    }
}

/// The standard points for a handicap of `stones`.
pub fn fixed_handicap(size: Size, stones: usize) -> Result<Vec<Point>, HandicapError> {
    if !(2..=max_fixed_handicap(size)).contains(&stones) {
        return Err(HandicapError::Count);
    }
    let lines = |side: usize| {
        let margin = if side >= 13 { 3 } else { 2 };
        [margin, side / 2, side - 1 - margin]
    };
    let (columns, rows) = (lines(size.width()), lines(size.height()));
    let has_centre = stones > 4 && stones % 2 == 1;
    let rim = [(0, 0), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1), (1, 0), (1, 2)];
    let places =
        rim.into_iter().take(stones - usize::from(has_centre)).chain(has_centre.then_some((1, 1)));
    Ok(places.map(|(column, row)| Point::new(columns[column], rows[row])).collect())
}
