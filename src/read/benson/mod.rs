//! Benson's unconditional life: the stones that cannot be captured even if their owner always
//! passes. Suicide is taken to be forbidden, as it is in every reader.
//!
//! ```
//! use yomikiri::board::{Board, Colour};
//! use yomikiri::read::benson::pass_alive;
//!
//! let board: Board = ". . . . .
//!                     . . . . .
//!                     X X X X .
//!                     . X . X .".parse()?;
//! let black = pass_alive(&board, Colour::Black);
//! assert_eq!(black.stones, board.all(Colour::Black));
//! assert_eq!(black.territory.to_string(), "A1 C1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod region;
mod seki;
mod unconditional;

use arrayvec::ArrayVec;

pub use unconditional::{Unconditional, evident_area, unconditional_area, unconditional_status};

use crate::board::{Board, Cell, Colour, Point, PointMap, PointSet, Size};

/// What one player keeps without ever playing again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassAlive {
    /// The stones that cannot be captured.
    pub stones: PointSet,
    /// The regions that those stones enclose so tightly that the opponent can make no eye there,
    /// with the opponent's stones in them.
    pub territory: PointSet,
}

impl PassAlive {
    /// Stones and territory together.
    pub fn area(&self) -> PointSet {
        self.stones | self.territory
    }
}

/// An enclosed region, and the strings that have every empty point of it as a liberty.
struct Eye {
    inside: Point,
    vital_to: ArrayVec<Point, 4>,
}

/// Regions do not touch, so there are no more than a checkerboard has.
type Eyes = ArrayVec<Eye, { Size::MAX_AREA.div_ceil(2) }>;

/// The unconditionally alive stones of `owner`, and their territory.
pub fn pass_alive(board: &Board, owner: Colour) -> PassAlive {
    pass_alive_within(board, owner, &PointSet::whole(board.size()))
}

/// The same, counting only eyes that lie wholly in `region`, which is faster. The stones need not
/// lie in it.
pub fn pass_alive_within(board: &Board, owner: Colour, region: &PointSet) -> PassAlive {
    let own = board.all(owner);
    let open = PointSet::whole(board.size()) - own;
    let loose = (board.all(Cell::Empty) - own.grown()) | (open - *region);
    let mut territory = open - loose.flooded(&open);
    let mut eyes = find_eyes(board, owner, territory);
    loop {
        let stones = stones_with_two_eyes(board, &eyes);
        if stones.is_empty() {
            return PassAlive::default();
        }
        let lost = ((own - stones).grown() & territory).flooded(&territory);
        if lost.is_empty() {
            return PassAlive { stones, territory };
        }
        territory -= lost;
        eyes.retain(|eye| !lost.contains(eye.inside));
    }
}

fn find_eyes(board: &Board, owner: Colour, enclosed: PointSet) -> Eyes {
    let mut eyes = Eyes::new();
    let mut unseen = enclosed;
    let mut pending = ArrayVec::<Point, { Size::MAX_AREA }>::new();
    for inside in enclosed & board.all(Cell::Empty) {
        if !unseen.contains(inside) {
            continue;
        }
        let mut vital_to = board.strings_around(inside, owner);
        unseen.remove(inside);
        pending.push(inside);
        while let Some(point) = pending.pop() {
            if board.is_empty(point) {
                vital_to.retain(|string| board.touches(point, *string));
            }
            for next in point.neighbours() {
                if unseen.contains(next) {
                    unseen.remove(next);
                    pending.push(next);
                }
            }
        }
        eyes.push(Eye { inside, vital_to });
    }
    eyes
}

fn stones_with_two_eyes(board: &Board, eyes: &Eyes) -> PointSet {
    let mut counts = PointMap::<u16>::default();
    let mut stones = PointSet::EMPTY;
    for &string in eyes.iter().flat_map(|eye| &eye.vital_to) {
        counts[string] += 1;
        if counts[string] == 2 {
            stones.extend(board.stones(string));
        }
    }
    stones
}
