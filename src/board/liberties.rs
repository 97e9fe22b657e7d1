//! Exact liberties: a tally that one addition updates, and the walk that lists them.

use std::ops::{AddAssign, SubAssign};

use super::point::GRID;
use super::{Board, Colour, Point, PointSet};

/// The count, sum and sum of squares of a set of points, packed in one word. That is enough to
/// name the points when there are at most two, which is when readers and playouts ask most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally(u64);

impl Tally {
    const SUM_SHIFT: u32 = 10;
    const SQUARES_SHIFT: u32 = 32;

    /// The tally of one point if `present`, else of none.
    #[inline]
    pub(super) fn of(point: Point, present: bool) -> Tally {
        let index = point.index() as u64;
        Tally(
            u64::from(present)
                * (1 | index << Self::SUM_SHIFT | (index * index) << Self::SQUARES_SHIFT),
        )
    }

    #[inline]
    pub(super) fn count(self) -> usize {
        self.0 as usize % (1 << Self::SUM_SHIFT)
    }

    #[inline]
    fn sum(self) -> u32 {
        self.0 as u32 >> Self::SUM_SHIFT
    }

    #[inline]
    fn only(self) -> Point {
        Point::from_index(self.sum() as usize)
    }

    #[inline]
    fn pair(self) -> [Point; 2] {
        // (a - b)² = 2(a² + b²) - (a + b)², and is small enough for f32 to take its root exactly.
        let (sum, squares) = (self.sum(), (self.0 >> Self::SQUARES_SHIFT) as u32);
        let gap = ((2 * squares - sum * sum) as f32).sqrt() as u32;
        [sum - gap, sum + gap].map(|doubled| Point::from_index(doubled as usize / 2))
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Tally) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl SubAssign for Tally {
    #[inline]
    fn sub_assign(&mut self, other: Tally) {
        self.0 = self.0.wrapping_sub(other.0);
    }
}

/// The liberties of one string, each once.
#[derive(Clone)]
pub struct Liberties<'a> {
    board: &'a Board,
    unlisted: Tally,
    stone: Point,
    /// One bit for each neighbour of `stone` that is still to be listed.
    sides: u8,
}

impl Liberties<'_> {
    /// The sides on which `stone` has a liberty that no other stone will list: of the stones
    /// around a liberty, the first clockwise lists it.
    #[inline]
    fn sides_listed_by(&self, stone: Point) -> u8 {
        let anchor = self.board.anchor(stone);
        let mut sides = 0;
        for (side, point) in stone.neighbours().into_iter().enumerate() {
            let earlier = &point.neighbours()[..(side + 2) % 4];
            let taken =
                earlier.iter().fold(false, |any, &n| any | (self.board.anchor(n) == anchor));
            sides |= u8::from(self.board.is_empty(point) & !taken) << side;
        }
        sides
    }
}

impl Iterator for Liberties<'_> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let liberty = match self.unlisted.count() {
            0 => return None,
            1 => self.unlisted.only(),
            2 => self.unlisted.pair()[0],
            _ => {
                while self.sides == 0 {
                    self.stone = self.board.next_stone[self.stone];
                    self.sides = self.sides_listed_by(self.stone);
                }
                let side = self.sides.trailing_zeros() as usize % 4;
                self.sides &= self.sides - 1;
                self.stone.neighbours()[side]
            }
        };
        self.unlisted -= Tally::of(liberty, true);
        Some(liberty)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.unlisted.count(), Some(self.unlisted.count()))
    }
}

impl ExactSizeIterator for Liberties<'_> {}

impl Board {
    #[inline]
    fn tally(&self, stone: Point) -> Tally {
        self.tallies[self.anchor(stone)]
    }

    /// The number of liberties of the string at `stone`; zero where there is no stone.
    #[inline]
    pub fn liberty_count(&self, stone: Point) -> usize {
        self.tally(stone).count()
    }

    /// The liberties of the string at `stone`, in no particular order.
    #[inline]
    pub fn liberties(&self, stone: Point) -> Liberties<'_> {
        Liberties { board: self, unlisted: self.tally(stone), stone: self.anchor(stone), sides: 0 }
    }

    /// The last liberty, if the string at `stone` is in atari.
    #[inline]
    pub fn atari_point(&self, stone: Point) -> Option<Point> {
        let tally = self.tally(stone);
        (tally.count() == 1).then(|| tally.only())
    }

    /// Both liberties, if the string at `stone` has exactly two.
    #[inline]
    pub fn liberty_pair(&self, stone: Point) -> Option<[Point; 2]> {
        let tally = self.tally(stone);
        (tally.count() == 2).then(|| tally.pair())
    }

    /// The number of liberties that a stone played on the empty point `at` would have, captures
    /// included, counted no further than `enough`. Zero means suicide.
    pub fn liberties_after(&self, by: Colour, at: Point, enough: usize) -> usize {
        let neighbours = at.neighbours();
        // Branch-free, because what stands around a point is what a processor cannot predict. A
        // string's key is its liberties and then its anchor.
        let (mut open, mut largest, mut captures) = (0, 0, false);
        let mut keys = [0; 4];
        for (next, key) in neighbours.into_iter().zip(&mut keys) {
            let (side, count) = (self.cell(next) as u8 ^ by as u8, self.liberty_count(next));
            open += usize::from(self.is_empty(next));
            captures |= (side == 1) & (count == 1);
            *key =
                usize::from((side == 0) & (count > 1)) * (count * GRID + self.anchor(next).index());
            largest = largest.max(*key);
        }
        let kept = (largest / GRID).saturating_sub(1);
        if open.max(kept) >= enough {
            return enough;
        }
        let joins_more =
            keys.into_iter().fold(false, |any, key| any | (key != 0) & (key != largest));
        if captures | joins_more {
            self.count_merged_liberties(by, at, enough)
        } else if largest == 0 {
            open
        } else {
            let is_new =
                |next| self.is_empty(next) & !self.touches(next, Point::from_index(largest));
            enough.min(
                kept + neighbours.into_iter().map(|next| usize::from(is_new(next))).sum::<usize>(),
            )
        }
    }

    fn count_merged_liberties(&self, by: Colour, at: Point, enough: usize) -> usize {
        let joined = self.strings_around(at, by);
        let touches =
            |point: Point, anchors: &[Point]| anchors.iter().any(|&a| self.touches(point, a));
        let is_new = |&next: &Point| self.is_empty(next) && !touches(next, &joined);
        let mut count = at.neighbours().into_iter().filter(is_new).count()
            + joined.first().map_or(0, |&string| self.liberty_count(string) - 1);
        for nth in 1..joined.len() {
            let added =
                self.liberties(joined[nth]).filter(|&point| !touches(point, &joined[..nth]));
            count += added.take(enough.saturating_sub(count)).count();
        }
        for victim in self.strings_around(at, by.opponent()) {
            if count < enough && self.liberty_count(victim) == 1 {
                let freed = |stone: &Point| stone.distance(at) == 1 || touches(*stone, &joined);
                count += self.stones(victim).filter(freed).count();
            }
        }
        count.min(enough)
    }

    /// The liberties that a stone played on the empty point `at` would have.
    pub fn liberty_set_after(&mut self, by: Colour, at: Point) -> PointSet {
        let undo = self.force(by, at);
        let liberties = self.liberties(at).collect();
        self.undo(undo);
        liberties
    }
}
