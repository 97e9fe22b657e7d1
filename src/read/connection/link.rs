//! The fight over one connection, and the endings that need no search.

use super::field::Field;
use super::goal::Goal;
use super::routes::REACH;
use crate::board::{Board, Cell, Colour, Point};
use crate::read::fight::{Candidates, Decision, Fight, Subject};
use crate::read::ladder;
use crate::read::tactics::Capture;

/// What the first move is worth, in tolls.
const TEMPO: u8 = 3;
/// A string with this many liberties cannot be put in atari.
const BEYOND_LADDERS: usize = 3;

/// The owner wants the string at `start` joined to the goal, in one string that no ladder takes.
/// The cutter wins if nothing happens, so in the search's terms the cutter is the defender.
pub(super) struct Link {
    start: Point,
    goal: Goal,
    owner: Colour,
    /// The fights over the stones that must survive.
    ends: [Option<Capture>; 2],
    field: Field,
}

impl Link {
    pub fn new(start: Point, goal: Goal, owner: Colour) -> Link {
        let ends = [Some(start), goal.stone()].map(|end| Some(Capture::new(end?, owner)));
        Link { start, goal, owner, ends, field: Field::new(owner) }
    }

    fn end_stones(&self) -> impl Iterator<Item = Point> + use<> {
        std::iter::once(self.start).chain(self.goal.stone())
    }

    fn captured_ends(&self, board: &Board) -> impl Iterator<Item = Point> {
        self.end_stones().filter(|&end| !board.has(self.owner, end))
    }

    /// A move that joins the ends, or that takes a stone between them in a ladder.
    fn joining_move(&self, board: &mut Board) -> Option<Point> {
        let room = |at: Point| board.liberties_after(self.owner, at, BEYOND_LADDERS);
        let link = self.goal.links(board, self.start).max_by_key(|&at| room(at));
        link.filter(|&at| room(at) > 1)
            .filter(|&at| !ladder::catches_move(board, self.owner, at))
            .or_else(|| self.ladder_on_cutting_stone(board))
    }

    fn ladder_on_cutting_stone(&self, board: &mut Board) -> Option<Point> {
        let other = board.anchor(self.goal.stone()?);
        if self.end_stones().any(|end| board.liberty_count(end) < BEYOND_LADDERS) {
            return None;
        }
        let cutting: arrayvec::ArrayVec<Point, 4> = board
            .stones(self.start)
            .flat_map(Point::neighbours)
            .filter(|&at| board.has(self.defender(), at) && board.liberty_count(at) <= 2)
            .filter(|&at| board.touches(at, other))
            .take(4)
            .collect();
        cutting.into_iter().find_map(|stone| ladder::attack(board, stone))
    }

    /// Whether the owner has two ways to join, or one that the cutter cannot occupy.
    fn is_assured(&self, board: &mut Board) -> bool {
        let mut links = self.goal.links(board, self.start).filter(|&at| {
            // One liberty to spare, and none from a capture that the cutter could forestall.
            board.liberties_after(self.owner, at, BEYOND_LADDERS + 1) > BEYOND_LADDERS
                && board.captures_at(self.owner, at) == 0
        });
        let found = [links.next(), links.next()];
        drop(links);
        match found {
            [Some(at), None] => self.is_protected(board, at),
            [_, second] => second.is_some(),
        }
    }

    /// A tiger's mouth whose stones cannot be put in atari.
    fn is_protected(&self, board: &mut Board, at: Point) -> bool {
        let is_solid = |next: Point| {
            board.colour(next).is_none_or(|colour| {
                colour == self.owner && board.liberty_count(next) >= BEYOND_LADDERS
            })
        };
        board.count_neighbours(at, Cell::Empty) <= 1
            && at.neighbours().into_iter().all(is_solid)
            && ladder::catches_move(board, self.defender(), at)
    }
}

impl Fight for Link {
    const SUBJECT: Subject = Subject::Connection;

    fn defender(&self) -> Colour {
        self.owner.opponent()
    }

    fn decide(&mut self, board: &mut Board, mover: Colour) -> Option<Decision> {
        let cutter = self.defender();
        let ends = self.ends.iter_mut().flatten();
        let lost = ends.filter_map(|end| end.decide(board, mover)).find(|end| end.winner == cutter);
        if lost.is_some() || self.captured_ends(board).next().is_some() {
            return lost;
        }
        if self.goal.includes(board, self.start) {
            // If the cutter is to move, its ladder has been read above.
            let is_safe = board.liberty_count(self.start) > 1
                && (mover == cutter || ladder::attack(board, self.start).is_none());
            if is_safe {
                return Decision::won_by(self.owner);
            }
        } else if mover == cutter {
            if self.is_assured(board) {
                return Decision::judged_for(self.owner);
            }
        } else if let Some(at) = self.joining_move(board) {
            return Decision::won_with(self.owner, at);
        }
        let reach = if mover == cutter { REACH - TEMPO } else { REACH };
        let is_in_reach = self.field.explore(board, self.start, &self.goal, reach);
        if is_in_reach { None } else { Decision::judged_for(cutter) }
    }

    fn list(
        &mut self,
        board: &mut Board,
        mover: Colour,
        _: Option<Point>,
        candidates: &mut impl Candidates,
    ) {
        // `decide` lets a captured end stand only while it can come back in a ko or a snapback.
        if let Some(end) = self.captured_ends(board).next() {
            return candidates.offer(end.into(), &[]);
        }
        self.field.list(board, self.start, &self.goal, mover, candidates);
    }
}
