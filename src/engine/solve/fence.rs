//! Finding the enclosures of a group that is shut in.

use std::cmp::Reverse;

use super::stakes::Stakes;
use crate::board::{Board, Cell, Colour, Point, PointSet};
use crate::read::proof::Enclosure;

/// How many steps from its stones a group gets to play, at the least.
const ELBOW_ROOM: usize = 2;
/// How many more steps the widest enclosure gives.
const MOST_SLACK: usize = 2;
/// The most stones that are given up to play under them.
const SACRIFICE: usize = 4;
/// A hole in the wall of up to so many points is played out, and not filled.
const POCKET: usize = 5;

/// A group and what keeps it in.
pub(super) struct Fence<'a> {
    board: &'a Board,
    defender: Colour,
    group: PointSet,
    target: PointSet,
    /// What the attacker has whoever moves first.
    firm: PointSet,
}

impl<'a> Fence<'a> {
    /// For the group with most at stake, of those that are shut in. A wall would make a problem of
    /// a group of the mover's that needs no move, so those are left out.
    pub fn find(stakes: &Stakes<'a>) -> Option<Fence<'a>> {
        let (board, changed) = (stakes.scene.board(), stakes.changed());
        let mover = stakes.scene.game.to_move();
        let in_play = stakes.scene.stones() - (stakes.kept_by(mover) & board.all(mover));
        let seeds = board.strings().filter(|&seed| in_play.contains(seed));
        let fences = seeds.filter_map(|seed| Fence::around(stakes, seed));
        fences.min_by_key(|fence| Reverse(fence.group.len() + 2 * (fence.group & changed).len()))
    }

    /// For the group at `seed`, unless that seems to have a way out.
    pub fn around(stakes: &Stakes<'a>, seed: Point) -> Option<Fence<'a>> {
        let board = stakes.scene.board();
        let (defender, group) = (board.colour(seed)?, board.stones(seed).collect());
        let (own, firm) = (board.all(defender), stakes.kept_by(defender.opponent()));
        let mut fence = Fence { board, defender, group, target: group, firm };
        let around = loop {
            let around = fence.room(0).grown() & PointSet::whole(board.size());
            let reached = (around & own).flooded(&own);
            if std::mem::replace(&mut fence.group, reached) == reached {
                break around - fence.room(0);
            }
        };
        fence.target = fence.main_strings();
        let is_shut_in = !around.intersects(&stakes.open_to(defender));
        is_shut_in.then_some(fence)
    }

    /// The same, with only one string's life in question.
    pub fn for_string(self, stone: Point) -> Fence<'a> {
        Fence { target: self.board.stones(stone).collect(), ..self }
    }

    /// Each wider than the last.
    pub fn enclosures(&self) -> Vec<Enclosure> {
        let mut rooms: Vec<PointSet> = (0..=MOST_SLACK).map(|slack| self.room(slack)).collect();
        rooms.dedup();
        rooms.into_iter().filter_map(|room| Enclosure::new(self.board, self.target, room)).collect()
    }

    /// Saving only a few stones is no life, but a small string may be given up for the rest.
    fn main_strings(&self) -> PointSet {
        let length = |stone| self.board.stone_count(stone);
        let largest = self.group.iter().map(length).max().unwrap_or(0);
        let least = if largest > SACRIFICE { largest - largest / 3 } else { largest.min(2) };
        self.group.iter().filter(|&stone| length(stone) >= least).collect()
    }

    /// The points on which the group's life is decided: its surroundings, the attacker's stones
    /// that are inside or weak with their liberties, and the pockets that those leave.
    fn room(&self, slack: usize) -> PointSet {
        let Fence { board, group, .. } = *self;
        let (whole, empty) = (PointSet::whole(board.size()), board.all(Cell::Empty));
        let attackers = board.all(self.defender.opponent());
        let far = whole - group.spread(&whole, ELBOW_ROOM + 1);
        let outer = far.flooded(&(attackers | (empty - group.grown()))) & attackers & self.firm;
        let near = group.spread(&(whole - outer), ELBOW_ROOM);
        let mut room = near;
        for string in board.strings().filter(|&string| attackers.contains(string)) {
            let stones: PointSet = board.stones(string).collect();
            let liberties = stones.grown() & empty;
            let is_weak = liberties.len() <= 2 + slack.min(1)
                || liberties.len() == 3 && (liberties - near).len() <= 1;
            if stones.intersects(&near) {
                room |= stones | liberties;
            } else if is_weak && stones.intersects(&group.grown().grown()) {
                room |= stones
                    | liberties.spread(&empty, usize::from(liberties.len() <= 2 || slack > 1));
            }
        }
        let strangers = board.all(self.defender) - group;
        room |= near.spread(&(empty - strangers.grown()), slack);
        let is_pocket = |part: &PointSet| part.len() <= POCKET && part.intersects(&room.grown());
        (whole - outer - room)
            .components()
            .filter(is_pocket)
            .fold(room, |room, pocket| room | pocket)
    }
}
