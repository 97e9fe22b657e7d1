//! One key for all the turned and mirrored copies of a situation.

use super::Line;
use crate::board::{Move, Point, PointMap, Size, Symmetry, scramble};

/// What marks a ko ban, after the two colours.
const BAN: usize = 2;

pub(super) struct SymmetricKeys {
    size: Size,
    /// Those that keep the board's shape.
    turns: &'static [Symmetry],
    /// For each point and what is on it, its key on each turned board.
    keys: Box<PointMap<[[u64; 8]; 3]>>,
}

/// A situation's key, and the turn that gives it.
#[derive(Clone, Copy)]
pub(super) struct Facing {
    pub key: u64,
    turn: Symmetry,
    size: Size,
}

impl SymmetricKeys {
    pub fn new(size: Size) -> SymmetricKeys {
        let turns = &Symmetry::ALL[..if size.is_square() { 8 } else { 4 }];
        let mut keys = Box::<PointMap<[[u64; 8]; 3]>>::default();
        for at in size.points() {
            for (nth, turn) in turns.iter().enumerate() {
                for (content, keys) in keys[at].iter_mut().enumerate() {
                    keys[nth] = scramble((3 * turn.point(size, at).index() + content) as u64);
                }
            }
        }
        SymmetricKeys { size, turns, keys }
    }

    pub fn facing(&self, line: &Line) -> Facing {
        let board = line.board();
        let stones = board.points().filter_map(|at| Some((at, board.colour(at)? as usize)));
        let mut sums = [0; 8];
        stones.chain(board.ko().map(|ko| (ko.point, BAN))).for_each(|(at, content)| {
            sums = std::array::from_fn(|nth| sums[nth] ^ self.keys[at][content][nth]);
        });
        let (sum, &turn) =
            sums.into_iter().zip(self.turns).min_by_key(|&(sum, _)| sum).expect("there are turns");
        Facing { key: sum ^ line.turn_key(), turn, size: self.size }
    }
}

impl Facing {
    /// A code for a move that is the same in all copies, and never zero.
    pub fn code(self, played: Move) -> u16 {
        let at = played.point().map_or(Point::NOWHERE, |at| self.turn.point(self.size, at));
        1 + at.index() as u16
    }

    pub fn decode(self, code: u16) -> Option<Move> {
        let mut moves = self.size.points().map(Move::Play).chain([Move::Pass]);
        moves.find(|&played| self.code(played) == code)
    }
}
