//! Sets of points, for regions, marks and zones.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::point::STRIDE;
use super::{Point, Size};

/// A set of points that never allocates: one word for each row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PointSet([u32; STRIDE]);

impl PointSet {
    /// The set with no points.
    pub const EMPTY: PointSet = PointSet([0; STRIDE]);

    pub(super) const fn from_rows(rows: [u32; STRIDE]) -> PointSet {
        PointSet(rows)
    }

    /// Every point of a board.
    pub fn whole(size: Size) -> PointSet {
        let mut set = PointSet::EMPTY;
        set.0[..size.height()].fill((1 << size.width()) - 1);
        set
    }

    /// The rectangle with these opposite corners.
    pub fn between(one: Point, other: Point) -> PointSet {
        let span =
            |line: fn(Point) -> usize| line(one).min(line(other))..=line(one).max(line(other));
        let row_of = |row| span(Point::column).map(move |column| Point::new(column, row));
        span(Point::row).flat_map(row_of).collect()
    }

    /// Whether the point is a member.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0[point.row()] >> point.column() & 1 != 0
    }

    /// Adds a point, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, point: Point) -> bool {
        let is_new = !self.contains(point);
        self.0[point.row()] |= 1 << point.column();
        is_new
    }

    /// Takes a point out.
    #[inline]
    pub fn remove(&mut self, point: Point) {
        self.0[point.row()] &= !(1 << point.column());
    }

    /// The number of points.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as usize
    }

    /// Whether there are no points.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// Whether the sets share a point.
    #[inline]
    pub fn intersects(&self, other: &PointSet) -> bool {
        !(*self & *other).is_empty()
    }

    /// The members, top row first, left to right.
    #[inline]
    pub fn iter(&self) -> Points {
        let rows_left = (0..STRIDE).fold(0, |rows, row| rows | u32::from(self.0[row] != 0) << row);
        Points { set: *self, rows_left, row: 0, columns_left: 0 }
    }

    /// The member that [`iter`](Self::iter) gives first.
    #[inline]
    pub fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    /// The set and its neighbours. Intersect it with points of the board before listing it.
    #[inline]
    pub fn grown(&self) -> PointSet {
        let mut padded = [0; STRIDE + 2];
        padded[1..=STRIDE].copy_from_slice(&self.0);
        PointSet(std::array::from_fn(|row| {
            let here = self.0[row];
            here | here << 1 | here >> 1 | padded[row] | padded[row + 2]
        }))
    }

    /// The members whose four neighbours are members too.
    #[inline]
    pub fn shrunk(&self) -> PointSet {
        let mut padded = [0; STRIDE + 2];
        padded[1..=STRIDE].copy_from_slice(&self.0);
        PointSet(std::array::from_fn(|row| {
            let here = self.0[row];
            here & here << 1 & here >> 1 & padded[row] & padded[row + 2]
        }))
    }

    /// The set and all that it reaches by steps through `within`.
    pub fn flooded(&self, within: &PointSet) -> PointSet {
        let mut reached = *self;
        loop {
            let fresh = (reached.grown() & *within) - reached;
            if fresh.is_empty() {
                return reached;
            }
            reached |= fresh;
        }
    }

    /// These points, and those that so many steps through `within` lead to.
    #[inline]
    pub fn spread(&self, within: &PointSet, steps: usize) -> PointSet {
        (0..steps).fold(*self, |reached, _| reached | (reached.grown() & *within))
    }

    /// The connected parts of the set.
    pub fn components(&self) -> impl Iterator<Item = PointSet> + use<> {
        let mut rest = *self;
        std::iter::from_fn(move || {
            let part = PointSet::from(rest.first()?).flooded(&rest);
            rest -= part;
            Some(part)
        })
    }
}

/// The members of a [`PointSet`], top row first.
#[derive(Clone, Debug)]
pub struct Points {
    set: PointSet,
    rows_left: u32,
    row: usize,
    columns_left: u32,
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.columns_left == 0 {
            self.row = self.rows_left.checked_ilog2()? as usize;
            self.rows_left ^= 1 << self.row;
            self.columns_left = self.set.0[self.row];
        }
        let column = self.columns_left.trailing_zeros() as usize;
        self.columns_left &= self.columns_left - 1;
        Some(Point::new(column, self.row))
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

impl From<Point> for PointSet {
    #[inline]
    fn from(point: Point) -> PointSet {
        PointSet::from_iter([point])
    }
}

impl Extend<Point> for PointSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| _ = self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::EMPTY;
        set.extend(points);
        set
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, $combine:expr) => {
        impl $operator for PointSet {
            type Output = PointSet;

            #[inline]
            fn $method(self, other: PointSet) -> PointSet {
                PointSet(std::array::from_fn(|row| $combine(self.0[row], other.0[row])))
            }
        }

        impl $assign for PointSet {
            #[inline]
            fn $assign_method(&mut self, other: PointSet) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, u32::bitor);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u32::bitand);
set_operator!(Sub sub, SubAssign sub_assign, |kept: u32, removed: u32| kept & !removed);

/// The vertices, separated by spaces.
impl fmt::Display for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter()
            .enumerate()
            .try_for_each(|(nth, point)| write!(f, "{}{point}", if nth == 0 { "" } else { " " }))
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(vertices: &str) -> PointSet {
        vertices.split(' ').map(|vertex| vertex.parse().unwrap()).collect()
    }

    #[test]
    fn growth_stops_at_the_edge() {
        let whole = PointSet::whole(Size::square(25).unwrap());
        assert_eq!((set("A1 Z25").grown() & whole).to_string(), "Y25 Z25 Z24 A2 A1 B1");
    }

    #[test]
    fn diagonal_points_are_separate_components() {
        let parts: Vec<_> = set("A1 A2 B3 C3 C2 C1").components().collect();
        assert_eq!(parts, [set("B3 C3 C2 C1"), set("A1 A2")]);
    }
}
