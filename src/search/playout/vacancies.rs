//! The empty points, in a list that is cheap to change and to draw from.

use arrayvec::ArrayVec;
use rand::Rng;

use crate::board::{Point, PointMap, PointSet, Size};

const ABSENT: u16 = u16::MAX;

#[derive(Clone)]
pub(super) struct Vacancies {
    points: ArrayVec<Point, { Size::MAX_AREA }>,
    places: PointMap<u16>,
}

impl Vacancies {
    pub(super) fn new(points: PointSet) -> Vacancies {
        let mut vacancies = Vacancies { points: ArrayVec::new(), places: PointMap::filled(ABSENT) };
        points.iter().for_each(|point| vacancies.insert(point));
        vacancies
    }

    pub(super) fn as_slice(&self) -> &[Point] {
        &self.points
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.points.len()
    }

    /// One of the points, at random.
    #[inline]
    pub(super) fn draw(&self, rng: &mut impl Rng) -> Option<Point> {
        self.points.get(below(rng, self.len())).copied()
    }

    #[inline]
    pub(super) fn contains(&self, point: Point) -> bool {
        self.places[point] != ABSENT
    }

    #[inline]
    pub(super) fn insert(&mut self, point: Point) {
        if !self.contains(point) {
            self.places[point] = self.points.len() as u16;
            self.points.push(point);
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, point: Point) {
        if self.contains(point) {
            self.swap(self.places[point].into(), self.points.len() - 1);
            self.points.pop();
            self.places[point] = ABSENT;
        }
    }

    /// Offers the points to `accept` in a uniformly random order, until it gives an answer.
    #[inline]
    pub(super) fn find_at_random(
        &mut self,
        rng: &mut impl Rng,
        mut accept: impl FnMut(Point) -> Option<Point>,
    ) -> Option<Point> {
        for untried in (1..=self.points.len()).rev() {
            let drawn = below(rng, untried);
            if let Some(answer) = accept(self.points[drawn]) {
                return Some(answer);
            }
            self.swap(drawn, untried - 1);
        }
        None
    }

    #[inline]
    fn swap(&mut self, one: usize, other: usize) {
        self.points.swap(one, other);
        self.places[self.points[one]] = one as u16;
        self.places[self.points[other]] = other as u16;
    }
}

/// A number below `bound`, by one multiplication; the bias is far too small to matter here.
#[inline]
fn below(rng: &mut impl Rng, bound: usize) -> usize {
    ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize
}
