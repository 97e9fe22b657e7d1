//! Points, moves and their GTP spelling.
//!
//! Every board lies in the corner of one 32x32 grid that wraps around. Seven spare rows and columns
//! mean that a step of up to [`Point::REACH`] from any point is either the right point or padding,
//! and a mask in place of a bounds check keeps indexing both safe and fast.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

pub(super) const STRIDE: usize = 32;
pub(super) const GRID: usize = STRIDE * STRIDE;
pub(super) const COLUMN_LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection, independent of the board's size: column 0, row 0 is A1, at the bottom left.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// The longest [`offset`](Self::offset) that cannot wrap onto another part of the board.
    pub const REACH: i32 = 7;
    /// Padding on every board.
    pub(crate) const NOWHERE: Point = Point::new(28, 28);

    /// The point at a column and row, both counted from zero.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Point {
        Point::from_index(row * STRIDE + column)
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: usize) -> Point {
        Point((index % GRID) as u16)
    }

    /// A number below 1024 that identifies the point.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % GRID
    }

    /// Counted from zero at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % STRIDE
    }

    /// Counted from zero at the bottom.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / STRIDE
    }

    /// The point so many steps to the right and up, which may be off the board.
    #[inline]
    pub const fn offset(self, right: i32, up: i32) -> Point {
        Point::from_index((self.0 as i32 + up * STRIDE as i32 + right) as usize)
    }

    /// The four adjacent points, clockwise from the one above. Some may be off the board.
    #[inline]
    pub const fn neighbours(self) -> [Point; 4] {
        [self.offset(0, 1), self.offset(1, 0), self.offset(0, -1), self.offset(-1, 0)]
    }

    /// The four diagonal points; the nth lies between neighbours n and n + 1.
    #[inline]
    pub const fn diagonals(self) -> [Point; 4] {
        [self.offset(1, 1), self.offset(1, -1), self.offset(-1, -1), self.offset(-1, 1)]
    }

    /// The steps right and up that lead from here to `other`, both being on the board.
    #[inline]
    pub const fn steps_to(self, other: Point) -> (i32, i32) {
        (other.column() as i32 - self.column() as i32, other.row() as i32 - self.row() as i32)
    }

    /// The number of steps along the lines between two points of the board.
    #[inline]
    pub const fn distance(self, other: Point) -> usize {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }

    /// A sort key for the order in which people read a diagram: top row first, left to right.
    #[inline]
    pub const fn reading_order(self) -> usize {
        (STRIDE - 1 - self.row()) * STRIDE + self.column()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = COLUMN_LETTERS.get(self.column()..=self.column()).unwrap_or("?");
        write!(f, "{letter}{}", self.row() + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no point of even the largest board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid coordinate `{0}`")]
pub struct ParsePointError(String);

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (letter, digits) = text.split_at_checked(1)?;
            let letter = letter.as_bytes()[0].to_ascii_uppercase();
            let column = COLUMN_LETTERS.bytes().position(|known| known == letter)?;
            let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
            (row < COLUMN_LETTERS.len() && !digits.starts_with('+'))
                .then(|| Point::new(column, row))
        };
        parse().ok_or_else(|| ParsePointError(text.to_owned()))
    }
}

/// What a player does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a stone on a point.
    Play(Point),
    /// Leaves the board as it is.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Play(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Play(point)
    }
}

impl From<Option<Point>> for Move {
    fn from(point: Option<Point>) -> Move {
        point.map_or(Move::Pass, Move::Play)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(point) => point.fmt(f),
            Move::Pass => f.write_str("PASS"),
        }
    }
}

impl FromStr for Move {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("pass") {
            Ok(Move::Pass)
        } else {
            text.parse().map(Move::Play)
        }
    }
}

/// A value for every point, padding included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointMap<T>([T; GRID]);

impl<T: Copy> PointMap<T> {
    /// The same value everywhere.
    #[inline]
    pub const fn filled(value: T) -> Self {
        PointMap([value; GRID])
    }
}

impl<T: Copy + Default> Default for PointMap<T> {
    fn default() -> Self {
        PointMap::filled(T::default())
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.0[point.index()]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vertices_skip_the_letter_i_and_ignore_case() {
        assert_eq!("j10".parse(), Ok(Point::new(8, 9)));
        assert_eq!(Point::new(24, 24).to_string(), "Z25");
        assert_eq!("Pass".parse(), Ok(Move::Pass));
    }

    #[test]
    fn malformed_vertices_are_refused() {
        for text in ["", "A", "I5", "A0", "A26", "A+1", "A-1", "5A", "é1", "A1x"] {
            assert!(text.parse::<Point>().is_err(), "{text}");
        }
    }
}
