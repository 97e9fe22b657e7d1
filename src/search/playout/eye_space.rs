//! Small eye spaces: which shapes give only one eye, and where their vital points are.

use arrayvec::ArrayVec;

use crate::board::{Board, Cell, Colour, Point};

/// The largest shape that can be reduced to one eye.
pub(super) const LARGEST_NAKADE: usize = 6;

/// A few connected points.
pub(super) struct Shape(pub(super) ArrayVec<Point, LARGEST_NAKADE>);

impl Shape {
    /// The points around `start` that `owner` has enclosed, if they are few. With `must_be_clear`,
    /// none of them may hold a stone.
    #[inline]
    fn enclosed(board: &Board, owner: Colour, start: Point, must_be_clear: bool) -> Option<Shape> {
        let wall_cells = 1u8 << owner as u8 | 1 << Cell::Outside as u8;
        let is_wall = |at: Point| wall_cells >> board.cell(at) as u8 & 1 != 0;
        // Most spaces are seen to be too large within two steps.
        let (sides, corners, mut near) = (start.neighbours(), start.diagonals(), 1);
        for side in 0..4 {
            let [here, next] = [side, (side + 1) % 4].map(|side| !is_wall(sides[side]));
            let ahead = here & !is_wall(sides[side].neighbours()[side]);
            near += u8::from(here)
                + u8::from(ahead)
                + u8::from((here | next) & !is_wall(corners[side]));
        }
        if usize::from(near) > LARGEST_NAKADE {
            return None;
        }
        // No two points of so small a shape are eight lines apart, so one word marks them all.
        let mark = |at: Point| 1u64 << (at.row() % 8 * 8 + at.column() % 8);
        let (mut points, mut count, mut seen) = ([start; LARGEST_NAKADE + 4], 1, mark(start));
        let mut nth = 0;
        while nth < count {
            let point = points[nth];
            if count > LARGEST_NAKADE || (must_be_clear && !board.is_empty(point)) {
                return None;
            }
            // Branch-free, because which neighbours are open is what a processor cannot predict.
            for next in point.neighbours() {
                let is_new = !is_wall(next) & (seen & mark(next) == 0);
                points[count] = next;
                count += usize::from(is_new);
                seen |= mark(next) * u64::from(is_new);
            }
            nth += 1;
        }
        let mut found = ArrayVec::from(std::array::from_fn(|nth| points[nth]));
        found.truncate(count);
        Some(Shape(found))
    }

    /// How many points of the shape are next to `point`.
    fn degree(&self, point: Point) -> usize {
        self.0.iter().filter(|other| other.distance(point) == 1).count()
    }

    /// Whether four of the points form a square, which adds a link to those of a tree.
    fn has_square(&self) -> bool {
        self.0.iter().map(|&point| self.degree(point)).sum::<usize>() >= 2 * self.0.len()
    }

    /// The one point that decides between one eye and two.
    fn vital_point(&self, board: &Board) -> Option<Point> {
        let with_degree = |wanted| self.0.iter().copied().find(|&at| self.degree(at) == wanted);
        match self.0.len() {
            3 => with_degree(2),
            4 => with_degree(3).or_else(|| self.bent_four_point(board)),
            5 => with_degree(4).or_else(|| with_degree(3).filter(|_| self.has_square())),
            6 => with_degree(4).filter(|_| self.has_square()),
            _ => None,
        }
    }

    /// Four points bent around a corner of the board die in a ko that the attacker takes first,
    /// and starts only when the defender has no threats left.
    fn bent_four_point(&self, board: &Board) -> Option<Point> {
        let edges = |point| board.count_neighbours(point, Cell::Outside);
        let mut inner = self.0.iter().copied().filter(|&point| self.degree(point) == 2);
        let bends_in_corner = inner.clone().any(|point| edges(point) == 2);
        let follows_edge = self.0.iter().all(|&point| edges(point) > 0);
        inner.find(|&point| bends_in_corner && follows_edge && edges(point) == 1)
    }

    /// Whether capturing stones of this shape gives only one eye.
    pub(super) fn is_killing(&self, board: &Board) -> bool {
        self.0.len() <= 3
            || (self.0.len() == 4 && self.has_square())
            || self.vital_point(board).is_some()
    }
}

/// The empty vital point of the small space that `owner` encloses around `inside`.
#[inline]
pub(crate) fn vital_point_around(board: &Board, owner: Colour, inside: Point) -> Option<Point> {
    let vital = Shape::enclosed(board, owner, inside, false)?.vital_point(board)?;
    board.is_empty(vital).then_some(vital)
}

/// Where `owner` best divides a small eye space that the stone at `intruder` has entered.
#[inline]
pub(super) fn dividing_point(board: &Board, owner: Colour, intruder: Point) -> Option<Point> {
    let space = Shape::enclosed(board, owner, intruder, false)?;
    let empty = space.0.iter().copied().filter(|&point| board.is_empty(point));
    let best = empty.max_by_key(|&point| (space.degree(point), point.distance(intruder) == 1))?;
    (space.degree(best) >= 2).then_some(best)
}

/// Whether a stone would only fill an eye of its own side, or shrink a small eye space.
#[inline]
pub(super) fn wastes_eye_space(board: &Board, by: Colour, at: Point) -> bool {
    if board.count_neighbours(at, by.opponent().into()) > 0 {
        return false;
    }
    match board.count_neighbours(at, Cell::Empty) {
        0 => board.is_eye(by, at) || is_precious_false_eye(board, by, at),
        1 => {
            at.diagonals().into_iter().all(|diagonal| !board.has(by.opponent(), diagonal))
                && Shape::enclosed(board, by, at, true).is_some()
        }
        _ => false,
    }
}

/// A group that is short of liberties may owe its seki to a false eye, so it waits for the atari.
fn is_precious_false_eye(board: &Board, by: Colour, at: Point) -> bool {
    at.neighbours().into_iter().all(|next| board.liberty_count(next) != 1)
        && board.liberties_after(by, at, 3) < 3
}
