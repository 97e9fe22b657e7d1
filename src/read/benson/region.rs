//! A connected part of the board that is walled in by pass-alive stones.

use crate::board::{Board, Cell, Colour, Point, PointSet};

#[derive(Clone, Copy)]
pub(super) struct Region {
    /// Whose wall it is.
    pub(super) owner: Colour,
    pub(super) points: PointSet,
    /// The points along the wall.
    pub(super) rim: PointSet,
}

impl Region {
    pub(super) fn new(board: &Board, owner: Colour, points: PointSet) -> Region {
        let rim = (PointSet::whole(board.size()) - points).grown() & points;
        Region { owner, points, rim }
    }

    /// The owner's stones in the region that have been joined to the wall.
    pub(super) fn joined_stones(&self, board: &Board) -> PointSet {
        let own = board.all(self.owner) & self.points;
        (own & self.rim).flooded(&own)
    }

    /// Whether the invader could become pass-alive, given every move, if the owner's stones that
    /// are in `secured` stay.
    ///
    /// Any pass-alive group can fill in all but two one-point eyes, so it is enough to look for
    /// such a pair with the rest of the region filled. An eye is not next to a stone of the owner:
    /// the wall stays, and any other string goes only when its liberties have been filled.
    pub(super) fn has_room_for_two_eyes(&self, board: &Board, secured: PointSet) -> bool {
        let (own, room) = (board.all(self.owner), self.points - secured);
        let sites = room & (own | (board.all(Cell::Empty) - own.grown()));
        let is_pair = |one: Point, other: Point| {
            let filled = room - PointSet::from_iter([one, other]);
            let reach = |eye: Point| PointSet::from(eye).flooded(&filled) & filled;
            reach(one) == reach(other)
        };
        let mut untried = sites.iter();
        std::iter::from_fn(|| Some((untried.next()?, untried.clone()))).any(|(one, mut later)| {
            later.any(|other| one.distance(other) > 1 && is_pair(one, other))
        })
    }
}
