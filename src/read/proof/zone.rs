//! Relevance zones: the points that a proof needs. It holds in every position that agrees on them,
//! so once one move outside the zone is refuted, all are.

use crate::board::{Board, Cell, Colour, Move, Point, PointMap, PointSet};

/// A bit for each point of a region.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Zone(u128);

impl Zone {
    pub const LARGEST: usize = u128::BITS as usize;
    pub const EVERYWHERE: Zone = Zone(u128::MAX);

    pub fn with(self, other: Zone) -> Zone {
        Zone(self.0 | other.0)
    }
}

/// Makes the zones of one region. What is beyond it never changes, and is in no zone.
#[derive(Clone, Debug)]
pub(super) struct Zoning {
    points: Vec<Point>,
    /// Zero outside the region.
    bits: Box<PointMap<u128>>,
    wall: PointSet,
}

impl Zoning {
    pub fn new(region: PointSet, wall: PointSet) -> Zoning {
        let mut bits = Box::<PointMap<u128>>::default();
        region.iter().enumerate().for_each(|(nth, at)| bits[at] = 1 << nth);
        Zoning { points: region.iter().collect(), bits, wall }
    }

    pub fn contains(&self, zone: Zone, at: Point) -> bool {
        zone.0 & self.bits[at] != 0
    }

    pub fn of(&self, points: impl IntoIterator<Item = Point>) -> Zone {
        Zone(points.into_iter().fold(0, |zone, at| zone | self.bits[at]))
    }

    /// What it takes for a move to capture just the same stones, and to make the same ko.
    pub fn of_captures(&self, board: &Board, by: Colour, played: Move) -> Zone {
        let Move::Play(at) = played else { return Zone::default() };
        let enemies = board.strings_around(at, by.opponent()).into_iter();
        let victims = enemies.filter(|&string| board.liberty_count(string) == 1);
        victims.fold(Zone::default(), |zone, victim| {
            zone.with(self.surroundings(board, victim)).with(self.of(at.neighbours()))
        })
    }

    /// The zone widened until no move outside it can capture a stone in it. If the `loser` is to
    /// move, also until the suicides in it are suicides whatever lies outside.
    pub fn closed(&self, board: &Board, mut zone: Zone, loser: Option<Colour>) -> Zone {
        let mut done = u128::MAX.checked_shl(self.points.len() as u32).unwrap_or(0);
        while zone.0 & !done != 0 {
            let at = self.points[(zone.0 & !done).trailing_zeros() as usize];
            done |= self.bits[at];
            if board.cell(at) != Cell::Empty {
                let string = self.of(board.stones(at));
                done |= string.0;
                zone = zone.with(string).with(self.breath(board, at, zone, None));
            } else if let Some(loser) = loser.filter(|&loser| board.is_suicide(loser, at)) {
                zone = zone.with(self.of(at.neighbours()));
                for own in board.strings_around(at, loser) {
                    zone = zone.with(self.surroundings(board, own));
                }
                for enemy in board.strings_around(at, loser.opponent()) {
                    zone = zone.with(self.breath(board, enemy, zone, Some(at)));
                }
            }
        }
        zone
    }

    /// A liberty other than `besides`, if the string needs one and has none in the zone.
    fn breath(&self, board: &Board, stone: Point, zone: Zone, besides: Option<Point>) -> Zone {
        let mut spare = None;
        for next in board.stones(stone).flat_map(Point::neighbours) {
            let is_liberty = board.is_empty(next) && Some(next) != besides;
            if is_liberty && (self.contains(zone, next) || self.bits[next] == 0)
                || self.wall.contains(next) && board.anchor(next) == board.anchor(stone)
            {
                return Zone::default();
            }
            spare = spare.or(is_liberty.then_some(next));
        }
        self.of(spare)
    }

    fn surroundings(&self, board: &Board, stone: Point) -> Zone {
        self.of(board.stones(stone).flat_map(Point::neighbours).chain([stone]))
    }
}
