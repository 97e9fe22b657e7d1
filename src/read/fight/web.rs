//! The weak strings whose fate bears on a fight, and the points that they make worth trying.

use arrayvec::ArrayVec;

use super::MOST_CANDIDATES;
use crate::board::{Board, Cell, Colour, Point, PointMap, PointSet};
use crate::read::ladder;

/// How many steps from the fight's own strings a string can still matter.
const DEPTHS: usize = 4;
const MOST_STRINGS: usize = 20;

/// A weak string in the web.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strand {
    pub anchor: Point,
    /// 1 for the neighbours of the fight's own strings, 2 for theirs, and so on.
    pub depth: u8,
    /// Its depth, side, liberties, size and kind of contact, and whether a ladder takes it, as a
    /// number below [`Strand::KINDS`].
    pub kind: usize,
}

impl Strand {
    pub const KINDS: usize = 3 * 2 * 2 * 4 * 3 * 2;
}

/// A point to try, and why.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub at: Point,
    /// Bits that the reader defines.
    pub roles: u8,
    /// The places of the nearest strands that it is a liberty of.
    strands: ArrayVec<u8, 3>,
}

/// Gathers candidates around a fight. It is reused from node to node.
pub(crate) struct Web {
    /// One more than the point's place in `spots`, or zero.
    places: PointMap<u8>,
    spots: ArrayVec<Spot, { MOST_CANDIDATES - 1 }>,
    strands: ArrayVec<Strand, MOST_STRINGS>,
    seen: PointSet,
    defender: Colour,
}

impl Web {
    pub fn new(defender: Colour) -> Web {
        Web {
            places: PointMap::default(),
            spots: ArrayVec::new(),
            strands: ArrayVec::new(),
            seen: PointSet::EMPTY,
            defender,
        }
    }

    /// Starts again, leaving out the fight's `own` strings, given by their anchors.
    #[inline]
    pub fn reset(&mut self, own: impl IntoIterator<Item = Point>) {
        self.spots.drain(..).for_each(|spot| self.places[spot.at] = 0);
        self.strands.clear();
        self.seen = own.into_iter().collect();
    }

    #[inline]
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    #[inline]
    pub fn strands(&self) -> &[Strand] {
        &self.strands
    }

    /// Makes the empty ones among `points` candidates.
    #[inline]
    pub fn mark(&mut self, board: &Board, points: impl IntoIterator<Item = Point>, roles: u8) {
        for at in points {
            if board.is_empty(at)
                && let Some(spot) = self.spot(at)
            {
                spot.roles |= roles;
            }
        }
    }

    #[inline]
    fn spot(&mut self, at: Point) -> Option<&mut Spot> {
        if self.places[at] == 0 {
            self.spots.try_push(Spot { at, roles: 0, strands: ArrayVec::new() }).ok()?;
            self.places[at] = self.spots.len() as u8;
        }
        self.spots.get_mut(usize::from(self.places[at]) - 1)
    }

    /// Takes in the enemies of `string` that have at most `weak` liberties.
    #[inline]
    pub fn add_enemies(&mut self, board: &Board, string: Point, weak: usize, depth: u8) {
        let enemy = board.cell(string) as u8 ^ 1;
        for stone in board.stones(string) {
            for next in stone.neighbours() {
                if (board.cell(next) as u8 == enemy) & (board.liberty_count(next) <= weak) {
                    self.add(board, next, depth, true);
                }
            }
        }
    }

    /// Takes in the strings with a stone among `points` that have at most `weak` liberties.
    #[inline]
    pub fn add_among(&mut self, board: &Board, points: PointSet, weak: usize, depth: u8) {
        for stone in (points & PointSet::whole(board.size())) - board.all(Cell::Empty) {
            if board.liberty_count(stone) <= weak {
                self.add(board, stone, depth, true);
            }
        }
    }

    /// Takes in the strings around the point `at` that have at most `weak` liberties.
    #[inline]
    pub fn add_around(&mut self, board: &Board, at: Point, weak: usize, depth: u8) {
        for next in at.neighbours() {
            // No liberties means no stone, which wraps to the largest number.
            if board.liberty_count(next).wrapping_sub(1) < weak {
                self.add(board, next, depth, false);
            }
        }
    }

    #[inline]
    fn add(&mut self, board: &Board, stone: Point, depth: u8, touching: bool) {
        let anchor = board.anchor(stone);
        if self.strands.is_full() || !self.seen.insert(anchor) {
            return;
        }
        let side = usize::from(board.cell(stone) == Cell::from(self.defender));
        let place = (usize::from(depth).min(3) - 1) * 4 + side * 2 + usize::from(touching);
        let size = board.stone_count(stone).min(3) - 1;
        let kind = ((place * 4 + board.liberty_count(stone).min(4) - 1) * 3 + size) * 2;
        let place = self.strands.len() as u8;
        self.strands.push(Strand { anchor, depth, kind });
        for liberty in board.liberties(anchor) {
            if let Some(spot) = self.spot(liberty) {
                let _ = spot.strands.try_push(place);
            }
        }
    }

    /// The kinds of the nearest strands that a spot is a liberty of.
    #[inline]
    pub fn kinds_at(&self, spot: &Spot) -> impl Iterator<Item = usize> {
        spot.strands.iter().map(|&place| self.strands[usize::from(place)].kind)
    }

    /// Notes which strands a ladder takes, and gives the moves that start those ladders `role`.
    pub fn read_ladders(&mut self, board: &mut Board, role: u8) {
        for nth in 0..self.strands.len() {
            let anchor = self.strands[nth].anchor;
            let start = board.liberty_pair(anchor).and_then(|_| ladder::attack(board, anchor));
            self.mark(board, start, role);
            self.strands[nth].kind |=
                usize::from(start.is_some() || ladder::is_caught(board, anchor));
        }
    }

    /// Follows each strand to the strings that could beat it in a race, or that it could beat.
    pub fn spread(&mut self, board: &Board) {
        let mut nth = 0;
        while let Some(&Strand { anchor, depth, .. }) = self.strands.get(nth) {
            nth += 1;
            let liberties = board.liberty_count(anchor);
            let weak = liberties.min(DEPTHS - usize::from(depth));
            if weak > 0 && liberties + usize::from(depth) <= DEPTHS {
                self.add_enemies(
                    board,
                    anchor,
                    weak + usize::from(liberties <= 2 && depth == 1),
                    depth + 1,
                );
                if liberties <= 2 && depth == 1 {
                    board
                        .liberties(anchor)
                        .for_each(|liberty| self.add_around(board, liberty, 2, depth + 1));
                }
            }
        }
    }
}
