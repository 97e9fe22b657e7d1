//! Numbering the facts that describe a position or a move.

use arrayvec::ArrayVec;

use crate::board::{Board, Colour, Point};

/// A row of a model's weights.
pub(crate) type Feature = u16;

/// The most kinds of point that a reader may tell apart in a shape.
const KINDS: usize = 14;
const PAIRS: usize = KINDS * (KINDS + 1) / 2;
/// The rows that [`Features::shape`] takes.
pub(crate) const SHAPE_FEATURES: usize = PAIRS * KINDS + KINDS * KINDS;

/// A list of features. Each fact takes the next free range of rows, so the order in which a
/// reader states its facts is the layout of its model.
#[derive(Clone)]
pub(crate) struct Features {
    rows: ArrayVec<Feature, 64>,
    next_range: usize,
}

impl Features {
    #[inline]
    pub fn starting_at(first_row: usize) -> Features {
        Features { rows: ArrayVec::new(), next_range: first_row }
    }

    /// One fact made of several numbers, each given with its count of values and capped to it.
    #[inline]
    pub fn fact<const N: usize>(&mut self, parts: [(usize, usize); N]) {
        self.facts(parts.map(|(_, values)| values), [parts.map(|(value, _)| value)]);
    }

    /// Any number of facts of one kind, whose parts have `values` values each.
    #[inline]
    pub fn facts<const N: usize>(
        &mut self,
        values: [usize; N],
        facts: impl IntoIterator<Item = [usize; N]>,
    ) {
        for fact in facts {
            let row = (0..N).fold(0, |row, nth| row * values[nth] + fact[nth].min(values[nth] - 1));
            self.rows.push((self.next_range + row) as Feature);
        }
        self.next_range += values.iter().product::<usize>();
    }

    /// The twelve points around `at`, in a form that no turn or mirror changes.
    #[inline]
    pub fn shape(&mut self, at: Point, kind_of: impl Fn(Point) -> usize) {
        let pair = |a: usize, b: usize| a.max(b) * (a.max(b) + 1) / 2 + a.min(b);
        let mut sides = [0; 4];
        for (kind, side) in sides.iter_mut().zip(at.neighbours()) {
            *kind = kind_of(side);
        }
        let mut rows = [0; 8];
        for (n, (right, up)) in [(0, 2), (2, 0), (0, -2), (-2, 0)].into_iter().enumerate() {
            let quarter = pair(sides[n], sides[(n + 1) % 4]) * KINDS + kind_of(at.diagonals()[n]);
            let ray = sides[n] * KINDS + kind_of(at.offset(right, up));
            rows[n] = (self.next_range + quarter) as Feature;
            rows[4 + n] = (self.next_range + PAIRS * KINDS + ray) as Feature;
        }
        self.rows.try_extend_from_slice(&rows).expect("a move has few features");
        self.next_range += SHAPE_FEATURES;
    }

    /// The first row that no fact has taken.
    #[inline]
    pub fn end(&self) -> usize {
        self.next_range
    }

    #[inline]
    pub fn rows(&self) -> &[Feature] {
        &self.rows
    }
}

/// Groups a count ever more coarsely: 0, 1, 2, 3, 4-5, 6-7, 8-11, 12-15, 16-23 and so on.
#[inline]
pub(crate) fn bucket(count: usize) -> usize {
    if count < 4 {
        return count;
    }
    let doublings = count.ilog2() as usize;
    2 * doublings + (count >> (doublings - 1) & 1)
}

/// The kind of a point by its stone and that stone's liberties. It leaves 1, 3, 12 and 13 for the
/// points that are special to a fight.
#[inline]
pub(crate) fn plain_kind(board: &Board, defender: Colour, at: Point) -> usize {
    const KINDS: [[[u8; 5]; 4]; 2] = {
        let (defending, attacking) = ([0, 4, 5, 6, 7], [0, 8, 9, 10, 11]);
        [[defending, attacking, [0; 5], [2; 5]], [attacking, defending, [0; 5], [2; 5]]]
    };
    KINDS[defender as usize][board.cell(at) as usize][board.liberty_count(at).min(4)].into()
}
