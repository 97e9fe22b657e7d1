//! A fight for life cut off from the rest of the board, and when it is over.

use super::zone::{Zone, Zoning};
use crate::board::{Board, Colour, Point, PointSet};
use crate::read::benson::pass_alive_within;

/// A region in which the defender tries to make one of the target stones live. Nobody plays outside it, and the attacker has a
/// wall around it that cannot be captured.
#[derive(Clone, Debug)]
pub struct Enclosure {
    board: Board,
    defender: Colour,
    target: PointSet,
    region: PointSet,
    pub(super) zoning: Zoning,
    wall: PointSet,
    /// The points that are not on the edge.
    interior: PointSet,
}

impl Enclosure {
    /// Keeps the stones in `region` and walls them in. `None` if the `target` is not stones of one
    /// colour in it, if it has over 128 points, or if the wall would take a string's last liberty
    /// or have none of its own outside.
    pub fn new(position: &Board, target: PointSet, region: PointSet) -> Option<Enclosure> {
        let (whole, defender) =
            (PointSet::whole(position.size()), position.colour(target.first()?)?);
        let region = region & whole;
        let corners: PointSet = region.iter().flat_map(Point::diagonals).collect();
        let wall = ((region.grown() | corners) & whole) - region;
        let kept = region.iter().filter_map(|at| Some((position.colour(at)?, at)));
        let built = wall.iter().map(|at| (defender.opponent(), at));
        let mut board = Board::with_stones(position.size(), kept.chain(built));
        board.set_ko(position.ko().filter(|ko| region.contains(ko.point)));
        let outside = whole - region - wall;
        let stands = board.occupied() == (position.occupied() & region) | wall
            && (outside.grown() & wall).flooded(&wall) == wall
            && (target - board.all(defender)).is_empty()
            && region.len() <= Zone::LARGEST;
        let interior = whole.shrunk();
        stands.then(|| Enclosure {
            board,
            defender,
            target,
            region,
            zoning: Zoning::new(region, wall),
            wall,
            interior,
        })
    }

    /// The region's stones inside the wall, on an otherwise empty board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player who tries to live.
    pub fn defender(&self) -> Colour {
        self.defender
    }

    /// Where stones may be played.
    pub fn region(&self) -> &PointSet {
        &self.region
    }

    /// The stones of which one must live.
    pub fn target(&self) -> &PointSet {
        &self.target
    }

    /// Who has won on `board`, whoever is to move, and the points that show it.
    pub(super) fn winner(&self, board: &Board) -> Option<(Colour, Zone)> {
        let (own, attacker) = (board.all(self.defender), self.defender.opponent());
        let won = |winner, points| {
            Some((winner, self.zoning.closed(board, self.zoning.of(points), None)))
        };
        if !own.intersects(&self.target) {
            return won(attacker, self.target);
        }
        let safe = self.wall.flooded(&board.all(attacker));
        let sites = self.eye_sites(board, safe);
        if !has_two_apart(sites) {
            return won(attacker, (safe & self.region) | self.target);
        } else if (sites - own).len() < 2 {
            return None;
        }
        let alive = pass_alive_within(board, self.defender, &self.region);
        if alive.stones.intersects(&self.target) { won(self.defender, alive.area()) } else { None }
    }

    /// The points that show that the defender has outlasted the attack.
    pub(super) fn survivor(&self, board: &Board) -> Zone {
        let stones = (self.target & board.all(self.defender)).iter();
        let stone = stones.max_by_key(|&stone| board.stone_count(stone));
        self.zoning.closed(board, self.zoning.of(stone), None)
    }

    /// The points that could ever be an eye, if any stone may be captured that is not `safe`.
    fn eye_sites(&self, board: &Board, safe: PointSet) -> PointSet {
        let left = self.target & board.all(self.defender);
        let string: PointSet =
            left.first().into_iter().flat_map(|stone| board.stones(stone)).collect();
        // The last string of the target cannot be given up for an eye.
        let kept = if (left - string).is_empty() { string } else { PointSet::EMPTY };
        let could_be_real = |&at: &Point| {
            let lost = at.diagonals().into_iter().filter(|&corner| safe.contains(corner)).count();
            lost <= usize::from(self.interior.contains(at))
        };
        (self.region - safe.grown() - kept).iter().filter(could_be_real).collect()
    }
}

fn has_two_apart(sites: PointSet) -> bool {
    let mut sites = sites.iter();
    match [sites.next(), sites.next(), sites.next()] {
        [Some(one), Some(other), None] => one.distance(other) > 1,
        [_, _, third] => third.is_some(),
    }
}
