//! Whether an invader who cannot make two eyes in a region can still make a seki there, against
//! the loose stones that the region's owner has in it.
//!
//! Every arrangement that the invader can build around those stones is tried, and in each the
//! owner, moving first, must win against the best defence. What is not proven within the budget
//! counts as a seki.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::region::Region;
use crate::board::{Board, Cell, Colour, Point, PointSet, scramble};

/// The most positions examined for one region.
const NODE_BUDGET: u32 = 20_000;
/// The most moves of the owner in one line. Reducing the largest killing shape takes 17.
const DEPTH: u8 = 32;

pub(super) fn is_possible(board: &Board, region: Region) -> bool {
    let loose = region.points & board.all(region.owner);
    if loose.is_empty() {
        return false;
    }
    let liberties = loose.grown() & board.all(Cell::Empty);
    let mut search = Search {
        board: board.clone(),
        region,
        front: (loose | liberties).grown() & region.points,
        invader: region.owner.opponent(),
        built: FxHashSet::default(),
        is_won: FxHashMap::default(),
        nodes_left: NODE_BUDGET,
    };
    search.board.set_ko(None);
    search.invader_can_build()
}

struct Search {
    board: Board,
    region: Region,
    /// The points on which a stone touches the loose stones or shares a liberty with them.
    front: PointSet,
    invader: Colour,
    /// The arrangements that have been tried.
    built: FxHashSet<u64>,
    /// For positions with the owner to move.
    is_won: FxHashMap<u64, bool>,
    nodes_left: u32,
}

impl Search {
    /// Whether any run of the invader's moves from here leads to a position that holds. The
    /// fullest arrangements come first, because the others lead to them.
    fn invader_can_build(&mut self) -> bool {
        let loose = self.region.points & self.board.all(self.region.owner);
        if loose.is_empty() || !self.built.insert(self.board.hash()) {
            return false;
        }
        let rim = self.vacant() & (self.region.rim - loose.grown());
        let mut choices = (self.vacant() - rim).iter();
        !self.spend_node()
            || choices.any(|at| self.after(self.invader, at, Search::invader_can_build))
            || self.holds_with_rim_filled(rim)
    }

    /// The owner could fill the points along the wall at no risk, so the invader takes them all
    /// in one go, which spares trying every subset of them.
    fn holds_with_rim_filled(&mut self, rim: PointSet) -> bool {
        let invader = self.invader;
        if let Some(at) = rim.iter().find(|&at| self.board.is_legal(invader, at)) {
            return self.after(invader, at, |s| s.holds_with_rim_filled(rim - at.into()));
        }
        // A failure may rest on a repetition of a position that was won later, so failures are
        // forgotten for as long as that finds more wins.
        loop {
            self.is_won.retain(|_, won| *won);
            let wins = self.is_won.len();
            if self.owner_wins(DEPTH) {
                return false;
            }
            if self.is_won.values().filter(|&&won| won).count() == wins {
                return true;
            }
        }
    }

    fn owner_wins(&mut self, depth: u8) -> bool {
        let ko = self.board.ko().map_or(0, |ko| scramble(ko.point.index() as u64 + 1));
        let key = self.board.hash() ^ ko;
        if let Some(&won) = self.is_won.get(&key) {
            return won;
        }
        // Recorded first, so that a repetition is no win.
        self.is_won.insert(key, false);
        let owner = self.region.owner;
        let wins = self.is_cleared()
            || (depth > 0
                && self.spend_node()
                && self.moves(owner).any(|at| self.after(owner, at, |s| s.is_defenceless(depth))));
        self.is_won.insert(key, wins);
        wins
    }

    fn is_defenceless(&mut self, depth: u8) -> bool {
        if self.is_cleared() {
            return true;
        }
        let invader = self.invader;
        let holds = |search: &mut Search| !search.owner_wins(depth - 1);
        let ko = self.board.set_ko(None);
        let holds_by_passing = holds(self);
        self.board.set_ko(ko);
        !holds_by_passing && !self.moves(invader).any(|at| self.after(invader, at, holds))
    }

    /// Whether the invader has been swept off the front, or has neither room for two eyes nor
    /// loose stones to share a seki with.
    fn is_cleared(&self) -> bool {
        let (board, region) = (&self.board, &self.region);
        if !self.front.intersects(&board.all(self.invader)) {
            return true;
        }
        let (own, joined) = (board.all(region.owner) & region.points, region.joined_stones(board));
        let loose = own - joined;
        // One string with two ways to the wall is as good as joined.
        let is_secure = loose.first().is_none_or(|stone| {
            board.stone_count(stone) == loose.len()
                && (loose.grown() & self.vacant() & (region.rim | joined.grown())).len() >= 2
        });
        is_secure && !region.has_room_for_two_eyes(board, own)
    }

    /// Captures first, then connections, then the points with most room around them.
    fn moves(&self, by: Colour) -> impl Iterator<Item = Point> + use<> {
        let board = &self.board;
        let promise = |at| {
            let room = board.count_neighbours(at, Cell::Empty);
            Reverse((board.captures_at(by, at), board.strings_around(at, by).len(), room))
        };
        let mut moves: Vec<_> = self.vacant().iter().map(|at| (promise(at), at)).collect();
        moves.sort_unstable();
        moves.into_iter().map(|(_, at)| at)
    }

    /// Whether the move is legal and `holds` is true after it.
    fn after(&mut self, by: Colour, at: Point, holds: impl FnOnce(&mut Search) -> bool) -> bool {
        let Ok(undo) = self.board.play(by, at) else { return false };
        let result = holds(self);
        self.board.undo(undo);
        result
    }

    fn spend_node(&mut self) -> bool {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.nodes_left > 0
    }

    fn vacant(&self) -> PointSet {
        self.region.points & self.board.all(Cell::Empty)
    }
}
