//! Who ends up with each point, over many playouts.

use rand::Rng;

use super::playout::Playout;
use crate::board::{Colour, PerColour, Point, PointMap, PointSet};

/// How often each point went to each player, and how often it ended as a stone in seki.
#[derive(Clone, Debug, Default)]
pub struct Ownership {
    playouts: u32,
    owned: PerColour<PointMap<u32>>,
    in_seki: PointMap<u32>,
}

impl Ownership {
    /// Plays out a copy of `start` and records the end.
    pub fn sample(&mut self, start: &Playout, rng: &mut impl Rng) {
        let mut playout = start.clone();
        playout.finish(rng);
        self.record(&playout);
    }

    /// Adds a finished playout.
    pub fn record(&mut self, finished: &Playout) {
        let (board, areas) = (finished.board(), finished.areas());
        self.playouts += 1;
        // What neither player would fill is shared by stones in seki.
        let shared = PointSet::whole(board.size()) - areas[Colour::Black] - areas[Colour::White];
        for colour in Colour::BOTH {
            areas[colour].iter().for_each(|point| self.owned[colour][point] += 1);
            if !shared.is_empty() {
                let stones = board.all(colour);
                let in_seki = shared.flooded(&stones) & stones;
                in_seki.iter().for_each(|stone| self.in_seki[stone] += 1);
            }
        }
    }

    /// The number of playouts recorded.
    pub fn playouts(&self) -> u32 {
        self.playouts
    }

    /// The fraction of playouts in which the point went to `owner`.
    pub fn share(&self, owner: Colour, at: Point) -> f32 {
        self.fraction(self.owned[owner][at])
    }

    /// From 1 for a point that is always `owner`'s to -1 for one that is always the opponent's.
    pub fn lean(&self, owner: Colour, at: Point) -> f32 {
        self.share(owner, at) - self.share(owner.opponent(), at)
    }

    /// The fraction of playouts that ended with a stone in seki on the point.
    pub fn seki_share(&self, at: Point) -> f32 {
        self.fraction(self.in_seki[at])
    }

    fn fraction(&self, count: u32) -> f32 {
        count as f32 / self.playouts.max(1) as f32
    }
}
