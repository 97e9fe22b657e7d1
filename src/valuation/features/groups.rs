//! A glance at which stones hang together and how much room they have. It reads nothing.

use crate::board::{Colour, PerColour, Point, PointMap, PointSet, Size};

/// How far a group's weakness is felt, in steps through empty points.
const FELT: usize = 3;
/// The furthest that the distance to the nearest stone is told.
pub const HORIZON: usize = 7;

/// Stones joined by the empty points that they, and not the enemy, are near.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    /// The number of those empty points.
    pub room: u16,
    pub stones: u16,
    /// The number of them that are enclosed, and so may become eyes.
    pub enclosed: u16,
}

/// What one side has near an empty point.
#[derive(Clone, Copy, Default)]
pub struct Nearby {
    /// The group with the least room, and the steps to it.
    pub weakest: Option<(Group, u8)>,
    /// The number of groups within two steps: more than one may be joined or kept apart here.
    pub groups: u8,
    /// Of the distances from 1 to [`HORIZON`], how many reach a stone.
    pub closeness: u8,
}

pub struct Groups {
    by_stone: PointMap<Group>,
    nearby: PerColour<PointMap<Nearby>>,
}

impl Groups {
    pub fn new(size: Size, alive: &PerColour<PointSet>) -> Groups {
        let whole = PointSet::whole(size);
        let open = whole - alive[Colour::Black] - alive[Colour::White];
        let spread = |from: PointSet| from.grown() & open;
        let near = PerColour::from_fn(|colour| spread(alive[colour]));
        let mut by_stone = PointMap::default();
        let nearby = PerColour::from_fn(|colour| {
            let (stones, contested) = (alive[colour], near[colour.opponent()]);
            let first = near[colour] - contested;
            let second = spread(first) - spread(contested) - contested;
            let sphere = stones | first | second | diagonal_links(stones, contested);
            let enclosed = (first | second) - (whole - sphere).grown() - contested;
            let mut nearby = PointMap::<Nearby>::default();
            for part in sphere.components() {
                let count = |set: PointSet| (part & set).len() as u16;
                let (room, enclosed) = (count(first | second), count(enclosed));
                let group = Group { room, stones: count(stones), enclosed };
                (part & stones).iter().for_each(|stone| by_stone[stone] = group);
                for (steps, ring) in (1..).zip(ripples(part & stones, open).take(FELT)) {
                    for at in ring {
                        let Nearby { weakest, groups, .. } = &mut nearby[at];
                        *weakest = Some(weakest.map_or((group, steps), |w| w.min((group, steps))));
                        *groups += u8::from(steps <= 2);
                    }
                }
            }
            for (closeness, ring) in (1..=HORIZON as u8).rev().zip(ripples(stones, open)) {
                ring.iter().for_each(|at| nearby[at].closeness = closeness);
            }
            nearby
        });
        Groups { by_stone, nearby }
    }

    #[inline]
    pub fn of(&self, stone: Point) -> Group {
        self.by_stone[stone]
    }

    #[inline]
    pub fn near(&self, colour: Colour, at: Point) -> Nearby {
        self.nearby[colour][at]
    }
}

/// The points one step from `stones` through `open`, then those two steps away, and so on.
pub fn ripples(stones: PointSet, open: PointSet) -> impl Iterator<Item = PointSet> {
    let mut reached = stones;
    std::iter::repeat_with(move || {
        let ring = (reached.grown() & open) - reached;
        reached |= ring;
        ring
    })
}

/// The contested points that join two diagonal stones, where the other joining point is empty too.
fn diagonal_links(stones: PointSet, contested: PointSet) -> PointSet {
    let links = |at: &Point| {
        let (sides, corners) = (at.neighbours(), at.diagonals());
        (0..4).any(|nth| {
            stones.contains(sides[nth])
                & stones.contains(sides[(nth + 1) % 4])
                & contested.contains(corners[nth])
        })
    };
    (contested & stones.grown()).iter().filter(links).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn a_hemmed_in_group_has_less_room_than_the_wall_around_it() {
        let board: Board = ". . . . . . . .
                            . . . . . . . .
                            X X X X . . . .
                            O O . X . . . .
                            . O . X . . . ."
            .parse()
            .unwrap();
        let groups = Groups::new(board.size(), &PerColour::from_fn(|colour| board.all(colour)));
        let at = |vertex: &str| vertex.parse().unwrap();
        let corner = Group { room: 1, stones: 3, enclosed: 1 };
        assert_eq!(groups.of(at("B2")), corner);
        assert_eq!((groups.of(at("D1")).stones, groups.of(at("D1")).room), (6, 15));
        assert_eq!(groups.near(Colour::White, at("C1")).weakest, Some((corner, 1)));
        assert_eq!(groups.near(Colour::White, at("E1")).closeness, 0);
    }
}
