//! One position as the player to move sees it: the net's inputs, and what else the teacher reads.

use crate::board::{Colour, Move, Point, PointSet, Size};
use crate::game::Game;
use crate::net::{Inputs, Plane};
use crate::train::variety::LONGEST_SIDE;

/// A board lies in the corner of the smallest of these squares that holds it. A GPU is fastest on
/// few shapes.
pub(super) const SIDES: [usize; 2] = [9, LONGEST_SIDE];

pub(super) fn square_for(size: Size) -> Option<usize> {
    SIDES.into_iter().find(|&side| side >= size.width().max(size.height()))
}

/// The move that an index into a square stands for: row by row from A1, and then a pass.
pub(super) fn move_at(index: usize, side: usize) -> Move {
    (index < side * side).then(|| Point::new(index % side, index / side)).into()
}

/// The stones that a ladder takes: now, a move ago, and two moves ago.
#[derive(Clone, Copy, Default)]
pub(super) struct Ladders(Option<[PointSet; 3]>);

impl Ladders {
    pub fn push(&mut self, inputs: &Inputs) {
        let chased = inputs.plane(Plane::Chased) & inputs.plane(Plane::TwoLiberties);
        let now = chased | inputs.plane(Plane::Caught);
        self.0 = Some(self.0.map_or([now; 3], |[last, before, _]| [now, last, before]));
    }

    pub fn forget_earlier(&mut self) {
        self.0 = self.0.map(|[now, ..]| [now; 3]);
    }
}

pub(super) struct Sample {
    pub side: usize,
    /// Above the net's planes come the ladders, each side's area, and the record's move.
    pub planes: Vec<u32>,
    pub globals: [f32; Inputs::GLOBALS],
    /// What turns the player's lead in area into the result.
    pub adjustment: f32,
    /// Whether there is a record's move. It is a pass if no point has it.
    pub is_recorded: bool,
}

impl Sample {
    pub fn new(
        game: &Game,
        mover: Colour,
        inputs: &Inputs,
        ladders: &Ladders,
        played: Option<Move>,
    ) -> Sample {
        let side = square_for(inputs.size()).expect("larger boards are left out");
        let place = |at: Point| at.row() * side + at.column();
        let mut planes = vec![0; side * side];
        inputs.size().points().for_each(|at| planes[place(at)] = inputs.at(at));

        let surrounded = game.count(&PointSet::EMPTY, &PointSet::EMPTY).territory;
        let area = |by, ours, theirs| {
            (game.board().all(by) | surrounded[by] | inputs.plane(ours)) - inputs.plane(theirs)
        };
        let others = [
            area(mover, Plane::OwnForGood, Plane::OpposingForGood),
            area(mover.opponent(), Plane::OpposingForGood, Plane::OwnForGood),
            played.and_then(Move::point).into_iter().collect(),
        ];
        for (points, bit) in ladders.0.into_iter().flatten().chain(others).zip(Plane::COUNT..) {
            points.into_iter().for_each(|at| planes[place(at)] |= 1 << bit);
        }
        Sample {
            side,
            planes,
            globals: *inputs.globals(),
            adjustment: game.area_adjustment() as f32 * mover.sign() as f32,
            is_recorded: played.is_some(),
        }
    }
}
