//! How strongly each side's stones bear on each empty point.

use crate::board::{Board, Cell, Colour, PerColour, Point, PointSet, Size};

const STEPS: usize = 14;
const STRIDE: usize = Point::new(0, 1).index();
/// The board's rows, with one of padding above and one below.
const CELLS: usize = (Size::MAX + 2) * STRIDE;

/// For each side, the chance that a short random walk from a point meets its stones first.
pub struct Influence(PerColour<[f32; CELLS]>);

impl Influence {
    pub fn new(board: &Board, alive: &PerColour<PointSet>) -> Influence {
        let open = PointSet::whole(board.size()) - alive.0[0] - alive.0[1];
        let mut shares = [0.0; CELLS];
        for at in open {
            shares[cell(at)] = 1.0 / (4 - board.count_neighbours(at, Cell::Outside)) as f32;
        }
        let rows = STRIDE..(board.size().height() + 1) * STRIDE;
        Influence(PerColour::from_fn(|colour| {
            let mut sources = [0.0; CELLS];
            alive[colour].iter().for_each(|stone| sources[cell(stone)] = 1.0);
            let mut field = sources;
            for _ in 0..STEPS {
                let old = field;
                for nth in rows.start..rows.end.min(CELLS - STRIDE) {
                    let around =
                        old[nth - 1] + old[nth + 1] + old[nth - STRIDE] + old[nth + STRIDE];
                    field[nth] = sources[nth] + shares[nth] * around;
                }
            }
            field
        }))
    }

    /// From 0 to 1; the two sides' add up to at most 1.
    #[inline]
    pub fn of(&self, colour: Colour, at: Point) -> f32 {
        self.0[colour][cell(at)]
    }
}

#[inline]
fn cell(at: Point) -> usize {
    at.index() + STRIDE
}
