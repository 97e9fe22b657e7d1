//! The moves that players still owe inside their own territory, which show as the dame are filled.

use super::Settlement;
use super::loose_ends::{BUDGET, exposed_strings};
use crate::board::{Board, Cell, Colour, Point, PointSet};
use crate::read::{Reader, Status};

/// The points of `owner`'s territory that must be filled if the opponent takes the dame.
pub(super) fn needed(board: &Board, settlement: &Settlement, owner: Colour) -> PointSet {
    let dame = (settlement.count.dame & board.all(Cell::Empty)) - settlement.seki.grown();
    let mut filling =
        Filling { reader: Reader::new(), board: board.clone(), settlement, owner, dame };
    filling.protect(board.occupied());
    while let Some(at) = filling.next_dame() {
        filling.fill(at);
    }
    filling.board.all(owner) & settlement.count.territory[owner]
}

struct Filling<'a> {
    reader: Reader,
    board: Board,
    settlement: &'a Settlement,
    owner: Colour,
    /// Those that have not been tried.
    dame: PointSet,
}

impl Filling<'_> {
    /// One that the opponent can fill without self-atari, taking no stones.
    fn next_dame(&mut self) -> Option<Point> {
        let (board, filler) = (&self.board, self.owner.opponent());
        let is_plain = |&at: &Point| {
            board.is_empty(at)
                && board.liberties_after(filler, at, 2) >= 2
                && board.captures_at(filler, at) == 0
        };
        self.dame.iter().find(is_plain).inspect(|&at| self.dame.remove(at))
    }

    /// The owner takes the point first if that avoids the weakness that the opponent's stone shows.
    fn fill(&mut self, at: Point) {
        let near = PointSet::from(at).grown().grown();
        let before = self.board.clone();
        let _ = self.board.force(self.owner.opponent(), at);
        if self.weaknesses(near).is_empty() {
            return;
        }
        let filled = std::mem::replace(&mut self.board, before);
        if self.board.liberties_after(self.owner, at, 2) >= 2 {
            let _ = self.board.force(self.owner, at);
            if self.weaknesses(near).is_empty() {
                return;
            }
        }
        self.board = filled;
        self.protect(near);
    }

    /// Plays the moves that save the most strings with a stone in `near`, on dame if possible.
    fn protect(&mut self, near: PointSet) {
        loop {
            let weaknesses = self.weaknesses(near);
            let saves = weaknesses.iter().fold(PointSet::EMPTY, |all, &saves| all | saves);
            let merit = |&at: &Point| {
                let saved = weaknesses.iter().filter(|saves| saves.contains(at)).count();
                (self.dame.contains(at), saved, self.board.count_neighbours(at, self.owner.into()))
            };
            let legal = saves.iter().filter(|&at| self.board.is_legal(self.owner, at));
            let Some(best) = legal.max_by_key(merit) else { return };
            let _ = self.board.force(self.owner, best);
        }
    }

    /// For each of the owner's strings in `near` that needs a move, the points that save it.
    fn weaknesses(&mut self, near: PointSet) -> Vec<PointSet> {
        let Filling { reader, board, settlement, owner, dame } = self;
        board.set_ko(None);
        let mut weaknesses = Vec::new();
        for string in exposed_strings(board, settlement) {
            if board.has(*owner, string) && board.stones(string).any(|at| near.contains(at)) {
                let tactics = reader.string_tactics(board, string, BUDGET);
                if tactics.status() == Status::Critical {
                    weaknesses.push(tactics.saves & (settlement.count.territory[*owner] | *dame));
                }
            }
        }
        weaknesses.retain(|saves| !saves.is_empty());
        weaknesses
    }
}
