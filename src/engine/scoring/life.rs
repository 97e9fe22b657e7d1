//! From evidence to verdicts: which stones are dead, and which live in seki.

use super::Survey;
use crate::board::{Cell, Colour, PointSet};

/// Beside living friends, a string is dead only if it leans this far to the opponent.
const HOPELESS: f32 = -0.6;
/// A group by itself is dead if it leans this far to the opponent.
const LOSING: f32 = -0.2;

pub(super) fn dead_stones(survey: &Survey) -> PointSet {
    let board = survey.board();
    let mut dead = PointSet::EMPTY;
    for owner in Colour::BOTH {
        let stones = board.all(owner);
        for room in (stones | board.all(Cell::Empty)).components() {
            let group = room & stones;
            let lean = |stone| survey.lean(owner, stone);
            let mean = group.iter().map(lean).sum::<f32>() / group.len() as f32;
            if mean < LOSING && group.iter().all(|stone| lean(stone) < -HOPELESS) {
                dead |= group;
            } else {
                for string in group.components() {
                    if string.iter().map(lean).sum::<f32>() < HOPELESS * string.len() as f32 {
                        dead |= string;
                    }
                }
            }
        }
    }
    dead
}

/// The living stones that mostly end beside a point that neither player dares to fill, and the
/// stones that share their eyes.
pub(super) fn seki_stones(survey: &Survey, dead: &PointSet) -> PointSet {
    let board = survey.board();
    let living = |owner| board.all(owner) - *dead - survey.proven[owner];
    let mut seki = PointSet::EMPTY;
    for owner in Colour::BOTH {
        let stones = living(owner);
        let racing: PointSet = stones.iter().filter(|&at| survey.seki_share(at) > 0.5).collect();
        let eyes = (racing.grown() & board.all(Cell::Empty)).iter();
        let eyes: PointSet = eyes.filter(|&at| board.is_eye(owner, at)).collect();
        seki |= (racing | eyes).flooded(&stones) & stones;
    }
    seki
}
