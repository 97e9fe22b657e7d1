//! Influence, as the chance that a random walk from a point meets one side's stones first.

use crate::board::{Point, PointSet, Size};

const STRIDE: usize = Point::new(0, 1).index();
/// The board's rows, with one of padding above and one below.
const CELLS: usize = (Size::MAX + 2) * STRIDE;

/// What each point has received from some sources, from 0 to 1.
#[derive(Clone)]
pub struct Field([f32; CELLS]);

impl Field {
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        self.0[cell(point)]
    }

    /// The mean over some points of the board, or 0 if there are none.
    pub fn mean(&self, points: &PointSet) -> f32 {
        points.iter().map(|at| self.at(at)).sum::<f32>() / points.len().max(1) as f32
    }
}

/// The ground that walks cross: they end on any point that is not open.
pub struct Terrain {
    height: usize,
    /// One over the number of neighbours, on open points.
    shares: [f32; CELLS],
}

impl Terrain {
    pub fn new(size: Size, open: PointSet) -> Terrain {
        let mut shares = [0.0; CELLS];
        for at in open {
            let (lower, higher) = size.lines(at);
            shares[cell(at)] =
                1.0 / (4 - usize::from(lower == 1) - usize::from(higher == 1)) as f32;
        }
        Terrain { height: size.height(), shares }
    }

    /// The fields of `sources`, which must not be open points, for walks of each of some lengths
    /// in ascending order.
    pub fn spread<const N: usize>(
        &self,
        sources: impl IntoIterator<Item = (Point, f32)>,
        lengths: [usize; N],
    ) -> [Field; N] {
        let mut fixed = [0.0; CELLS];
        sources.into_iter().for_each(|(at, strength)| fixed[cell(at)] = strength);
        let (mut field, mut walked) = (fixed, 0);
        lengths.map(|length| {
            for _ in walked..length {
                let old = field;
                for nth in STRIDE..((self.height + 1) * STRIDE).min(CELLS - STRIDE) {
                    let around =
                        old[nth - 1] + old[nth + 1] + old[nth - STRIDE] + old[nth + STRIDE];
                    field[nth] = fixed[nth] + self.shares[nth] * around;
                }
            }
            walked = length;
            Field(field)
        })
    }
}

#[inline]
fn cell(at: Point) -> usize {
    at.index() + STRIDE
}
