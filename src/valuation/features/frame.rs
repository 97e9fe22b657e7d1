//! A standard way up for the neighbourhood of a move, so that what is learned in one orientation
//! holds in all eight.

use arrayvec::ArrayVec;

use crate::board::{Point, Size, Symmetry, scramble};
use crate::pattern::{OFFSETS, View, ring_distance};

/// Within this [`ring_distance`] of the last move, a move is taken for an answer to it.
const ANSWER_RADIUS: usize = 9;

type Step = (i32, i32);

/// Axes at a point. An answer's point towards the last move, and other moves' towards the nearest
/// corner.
#[derive(Clone, Copy)]
pub struct Frame {
    centre: Point,
    forward: Step,
    sideways: Step,
    pub is_answer: bool,
}

impl Frame {
    pub fn new(View { board, by, last }: View, centre: Point) -> Frame {
        let size = board.size();
        let is_answer = last.is_some_and(|to| ring_distance(centre.steps_to(to)) <= ANSWER_RADIUS);
        let frames = Symmetry::ALL.into_iter().map(|turn| Frame {
            centre,
            forward: turn.step((1, 0)),
            sideways: turn.step((0, 1)),
            is_answer,
        });
        let fit = |frame: &Frame| {
            let [ahead, aside, ..] = frame.room_to_edges(size).map(|room| -(room as i32));
            let to_last = frame.steps_to(last.unwrap_or(centre));
            if is_answer { (to_last, (ahead, aside)) } else { ((ahead, aside), to_last) }
        };
        // On a diagonal two frames fit equally well, and the stones decide.
        let stones = |frame: &Frame| {
            let sides = OFFSETS
                .iter()
                .map(|&step| board.colour(frame.point(step)).map(|colour| colour == by));
            scramble(sides.fold(0, |code: u64, side| {
                code.wrapping_mul(3).wrapping_add(side.map_or(0, |own| 1 + u64::from(own)))
            }))
        };
        let mut fits = frames.map(|frame| (fit(&frame), frame)).collect::<ArrayVec<_, 8>>();
        let best = fits.iter().map(|&(fit, _)| fit).max();
        fits.retain(|&mut (fit, _)| Some(fit) == best);
        let tied = fits.into_iter().map(|(_, frame)| frame);
        tied.max_by(|one, other| stones(one).cmp(&stones(other))).expect("one fits best")
    }

    /// The point so many steps forward and sideways.
    #[inline]
    pub fn point(self, (ahead, aside): Step) -> Point {
        self.centre.offset(
            ahead * self.forward.0 + aside * self.sideways.0,
            ahead * self.forward.1 + aside * self.sideways.1,
        )
    }

    /// The steps forward and sideways to a point of the board.
    #[inline]
    pub fn steps_to(self, other: Point) -> Step {
        let (right, up) = self.centre.steps_to(other);
        let along = |axis: Step| right * axis.0 + up * axis.1;
        (along(self.forward), along(self.sideways))
    }

    /// The number of points forward, sideways, backward and to the other side.
    #[inline]
    pub fn room_to_edges(self, size: Size) -> [usize; 4] {
        let (column, row) = (self.centre.column(), self.centre.row());
        let room = |axis: Step, sign: i32| match (sign * axis.0, sign * axis.1) {
            (1, _) => size.width() - 1 - column,
            (-1, _) => column,
            (_, 1) => size.height() - 1 - row,
            _ => row,
        };
        let Frame { forward, sideways, .. } = self;
        [room(forward, 1), room(sideways, 1), room(forward, -1), room(sideways, -1)]
    }
}
