//! The status of every point when one player passes for ever.
//!
//! Pass-alive stones wall the board into regions. A region is their owner's territory if an
//! invader with any number of moves in a row can make neither two eyes nor a seki there.

use std::fmt;

use super::region::Region;
use super::{pass_alive, seki};
use crate::board::{Board, Colour, Point, PointSet};

/// What holds for a point even if one player passes for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unconditional {
    /// A stone that cannot be captured, or that stands in its owner's unconditional territory.
    Alive,
    /// A stone in the opponent's unconditional territory.
    Dead,
    /// An empty point where the opponent cannot live.
    Territory(Colour),
    /// Nothing is proven.
    Undecided,
}

/// The word that GTP uses.
impl fmt::Display for Unconditional {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unconditional::Alive => f.write_str("alive"),
            Unconditional::Dead => f.write_str("dead"),
            Unconditional::Territory(owner) => write!(f, "{owner}_territory"),
            Unconditional::Undecided => f.write_str("undecided"),
        }
    }
}

/// The unconditional status of one point. Only the region around it is examined.
pub fn unconditional_status(board: &Board, at: Point) -> Unconditional {
    let owns =
        |&owner: &Colour| area_among(board, owner, at.into(), seki::is_possible).contains(at);
    match (Colour::BOTH.into_iter().find(owns), board.colour(at)) {
        (None, _) => Unconditional::Undecided,
        (Some(owner), None) => Unconditional::Territory(owner),
        (Some(owner), Some(stone)) if owner == stone => Unconditional::Alive,
        (Some(_), Some(_)) => Unconditional::Dead,
    }
}

/// Every point that is unconditionally `owner`'s: living stones, territory and dead enemy stones.
pub fn unconditional_area(board: &Board, owner: Colour) -> PointSet {
    area_among(board, owner, PointSet::whole(board.size()), seki::is_possible)
}

/// The part of [`unconditional_area`] that takes no search, because it has no loose stones of
/// `owner` to make a seki with.
pub fn evident_area(board: &Board, owner: Colour) -> PointSet {
    let has_loose_stones =
        |board: &Board, region: Region| region.points.intersects(&board.all(owner));
    area_among(board, owner, PointSet::whole(board.size()), has_loose_stones)
}

/// The unconditional area, complete at least for the `wanted` points.
fn area_among(
    board: &Board,
    owner: Colour,
    wanted: PointSet,
    allows_seki: impl Fn(&Board, Region) -> bool,
) -> PointSet {
    let mut area = pass_alive(board, owner).area();
    if area.is_empty() {
        return area;
    }
    for points in (PointSet::whole(board.size()) - area).components() {
        let region = Region::new(board, owner, points);
        if points.intersects(&wanted)
            && !region.has_room_for_two_eyes(board, PointSet::EMPTY)
            && !allows_seki(board, region)
        {
            area |= points;
        }
    }
    area
}
