//! The keys of the nested shapes around a point, the same in every symmetry and for both colours.

use crate::board::{Board, Colour, Point, Symmetry, scramble};

/// The number of shape sizes.
pub const RINGS: usize = 8;

/// The largest [`ring_distance`] in each shape.
const RADII: [usize; RINGS] = [3, 4, 5, 6, 7, 9, 11, 14];
const POINTS: usize = points_within(RADII[RINGS - 1]);

/// How many points each shape has, the centre apart.
pub(super) const SIZES: [usize; RINGS] = {
    let (mut sizes, mut ring) = ([0; RINGS], 0);
    while ring < RINGS {
        sizes[ring] = points_within(RADII[ring]);
        ring += 1;
    }
    sizes
};

/// A distance whose circles are nearly round: 2 for a neighbour, 3 for a diagonal, 4 for a
/// one-point jump and 5 for a knight's move.
#[inline]
pub const fn ring_distance((right, up): (i32, i32)) -> usize {
    let (right, up) = (right.unsigned_abs() as usize, up.unsigned_abs() as usize);
    right + up + if right > up { right } else { up }
}

const SIDE: usize = 2 * Point::REACH as usize + 1;

/// The nth step in the square that holds every shape, row by row.
const fn step_in_square(nth: usize) -> (i32, i32) {
    ((nth % SIDE) as i32 - Point::REACH, (nth / SIDE) as i32 - Point::REACH)
}

const fn place_in_square((right, up): (i32, i32)) -> usize {
    (up + Point::REACH) as usize * SIDE + (right + Point::REACH) as usize
}

/// How many points, the centre apart, are no further than this [`ring_distance`].
pub(crate) const fn points_within(radius: usize) -> usize {
    let (mut count, mut nth) = (0, 0);
    while nth < SIDE * SIDE {
        count += (ring_distance(step_in_square(nth)) <= radius) as usize;
        nth += 1;
    }
    count - 1
}

/// The steps from the centre to the points of the largest shape, nearest first.
pub(crate) const OFFSETS: [(i32, i32); POINTS] = {
    let (mut offsets, mut count, mut distance) = ([(0, 0); POINTS], 0, 1);
    while count < POINTS {
        let mut nth = 0;
        while nth < SIDE * SIDE {
            if ring_distance(step_in_square(nth)) == distance {
                offsets[count] = step_in_square(nth);
                count += 1;
            }
            nth += 1;
        }
        distance += 1;
    }
    offsets
};

/// A hash of 32 bits for each symmetry. They are packed in wide integers because the compiler
/// vectorises a loop over `[u32; 8]` across the points, which is several times slower.
type Hashes = [u128; 2];

/// What a point can hold, after the four cell codes as Black sees them: the latest move.
const LAST_MOVE: usize = 4;

const fn hashes_of(step: (i32, i32), state: usize) -> Hashes {
    let (mut hashes, mut nth) = ([0; 2], 0);
    while nth < 8 {
        let place = place_in_square(Symmetry::ALL[nth].step(step));
        let hash = scramble((1 << 32) + 8 * place as u64 + state as u64) as u32;
        hashes[nth / 4] |= (hash as u128) << (32 * (nth % 4));
        nth += 1;
    }
    hashes
}

/// By the colour to play, the place in [`OFFSETS`] and the cell code.
static CELL_HASHES: [[[Hashes; 4]; POINTS]; 2] = {
    let (mut table, mut nth) = ([[[[0; 2]; 4]; POINTS]; 2], 0);
    while nth < 4 * POINTS {
        let (place, cell) = (nth / 4, nth % 4);
        table[0][place][cell] = hashes_of(OFFSETS[place], cell);
        table[1][place][if cell < 2 { 1 - cell } else { cell }] = table[0][place][cell];
        nth += 1;
    }
    table
};

/// By the place in the square.
static LAST_MOVE_HASHES: [Hashes; SIDE * SIDE] = {
    let (mut table, mut nth) = ([[0; 2]; SIDE * SIDE], 0);
    while nth < table.len() {
        table[nth] = hashes_of(step_in_square(nth), LAST_MOVE);
        nth += 1;
    }
    table
};

/// A position as one player sees it.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// The stones.
    pub board: &'a Board,
    /// Who is to play.
    pub by: Colour,
    /// The opponent's latest stone. It is marked in the shapes that hold it, because a shape that
    /// has just arisen is answered far more often than one that both players have left alone.
    pub last: Option<Point>,
}

impl View<'_> {
    /// The key of each shape around a point, smallest first, computed as it is asked for.
    #[inline]
    pub fn keys(self, at: Point) -> impl Iterator<Item = u64> {
        let cell_hashes = &CELL_HASHES[self.by as usize];
        let mut to_last = self.last.map(|last| at.steps_to(last));
        let (mut inner, mut done) = ([0; 2], 0);
        (0..RINGS).map(
            #[inline(always)]
            move |ring| {
                let mut hashes = inner;
                let fresh = std::mem::replace(&mut done, SIZES[ring])..SIZES[ring];
                for (&(right, up), by_cell) in
                    OFFSETS[fresh.clone()].iter().zip(&cell_hashes[fresh])
                {
                    mix(&mut hashes, &by_cell[self.board.cell(at.offset(right, up)) as usize]);
                }
                if let Some(step) = to_last.take_if(|step| ring_distance(*step) <= RADII[ring]) {
                    mix(&mut hashes, &LAST_MOVE_HASHES[place_in_square(step)]);
                }
                inner = hashes;
                // A sum ignores the order of the symmetries, and keeps more bits than the minimum.
                let square =
                    |nth: usize| u64::from((hashes[nth / 4] >> (32 * (nth % 4))) as u32).pow(2);
                scramble((0..8).map(square).fold(0, u64::wrapping_add))
            },
        )
    }
}

#[inline]
fn mix(hashes: &mut Hashes, with: &Hashes) {
    *hashes = [hashes[0] ^ with[0], hashes[1] ^ with[1]];
}

#[cfg(test)]
mod tests {
    use super::*;

    const POSITION: &str = ". . . . . . . . .
                            . . X O . . . . .
                            . X . X O . . O .
                            . . X O . . . . .
                            . . . O . . X . .
                            . . . . . . . . X";

    fn keys(board: &Board, by: Colour, last: Option<Point>, at: Point) -> Vec<u64> {
        View { board, by, last }.keys(at).collect()
    }

    #[test]
    fn shapes_grow_from_the_eight_neighbours_to_a_radius_of_seven() {
        assert_eq!(SIZES, [8, 12, 20, 28, 36, 60, 88, 140]);
    }

    #[test]
    fn keys_are_the_same_in_every_symmetry_and_for_both_colours() {
        let board: Board = POSITION.parse().unwrap();
        let last = "E4".parse().unwrap();
        for symmetry in Symmetry::ALL {
            let turned = board.transformed(symmetry, true);
            let turn = |point| symmetry.point(board.size(), point);
            for at in board.points() {
                assert_eq!(
                    keys(&board, Colour::Black, Some(last), at),
                    keys(&turned, Colour::White, Some(turn(last)), turn(at))
                );
            }
        }
    }

    #[test]
    fn the_last_move_changes_only_the_shapes_that_hold_it() {
        let board: Board = POSITION.parse().unwrap();
        let (at, knights_move_away) = ("F2".parse().unwrap(), "E4".parse().ok());
        let marked = keys(&board, Colour::Black, knights_move_away, at);
        let plain = keys(&board, Colour::Black, None, at);
        let same: Vec<_> = marked.iter().zip(&plain).map(|(a, b)| a == b).collect();
        assert_eq!(same, [true, true, false, false, false, false, false, false]);
    }
}
