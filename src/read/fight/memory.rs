//! The graph of positions that one search has examined.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::model::{Hidden, Model};
use crate::board::{Board, Colour, Move, PerColour, Point, scramble};
use crate::read::Reading;

/// The log-odds that a move wins, in [`Model::NAT`]s.
pub(super) type Odds = i16;

/// The odds of a move that is read out to a win.
pub(super) const CERTAIN: Odds = 30_000;
/// The odds of a move that is read out to a position judged won.
pub(super) const JUDGED: Odds = CERTAIN - 1;
/// Estimates stay within this, far from certainty.
pub(super) const LONGEST_ODDS: Odds = 40 * Model::NAT as Odds;

/// The chance of winning that odds stand for.
#[inline]
pub(super) fn chance(odds: Odds) -> f32 {
    const REACH: Odds = 14 * Model::NAT as Odds;
    static CHANCES: LazyLock<Vec<f32>> = LazyLock::new(|| {
        (-REACH..=REACH)
            .map(|odds| 1.0 / (1.0 + (-f32::from(odds) / Model::NAT as f32).exp()))
            .collect()
    });
    CHANCES[(odds.clamp(-REACH, REACH) + REACH) as usize]
}

/// The odds that a chance stands for, as an estimate.
#[inline]
pub(super) fn odds(chance: f32) -> Odds {
    (((chance / (1.0 - chance)).ln() * Model::NAT as f32) as Odds)
        .clamp(-LONGEST_ODDS, LONGEST_ODDS)
}

/// How many more times each player may retake a ko at once, as if a threat had been answered.
pub(super) type KoThreats = PerColour<u8>;

/// A position's place in [`Memory::nodes`].
pub(super) type NodeId = u32;

/// A candidate move, with what is known of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub chosen: Move,
    /// The model's estimate.
    pub prior: Odds,
    /// The share of the reading that the model would give it, where the search averages.
    pub share: f32,
    /// The estimate after reading.
    pub odds: Odds,
    /// How much reading it has had.
    pub visits: u32,
    /// `odds`, less a penalty that grows with `visits`.
    pub urgency: Odds,
    /// Whether ko threats for its loser could change `odds`.
    pub depends_on_ko: bool,
    pub child: Option<NodeId>,
}

impl Edge {
    #[inline]
    pub fn new(chosen: Move, prior: Odds) -> Edge {
        Edge {
            chosen,
            prior,
            share: 0.0,
            odds: prior,
            visits: 0,
            urgency: prior,
            depends_on_ko: false,
            child: None,
        }
    }

    #[inline]
    pub fn is_read_out(&self) -> bool {
        self.odds.abs() >= JUDGED
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// Never empty: a decided position has one edge, which is read out.
    pub edges: Range<usize>,
    /// The move by which it was first reached.
    pub last: Option<Point>,
    /// Whether the line being read passes through here.
    pub on_path: bool,
}

/// Storage that searches reuse. No search sees what an earlier one left, so an answer never
/// depends on which questions came before it.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    ids: FxHashMap<u64, NodeId>,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    pub latest: Reading,
    /// Scratch space for rating one position's candidates.
    pub(super) sums: Vec<Hidden>,
}

impl Memory {
    pub(super) fn clear(&mut self) {
        // Clearing takes time in proportion to the capacity, which one long search would leave huge.
        let used = self.ids.len();
        self.ids.clear();
        self.ids.shrink_to(used.max(4096));
        self.nodes.clear();
        self.edges.clear();
    }

    #[inline]
    pub(super) fn find(&self, board: &Board, mover: Colour, threats: KoThreats) -> Option<NodeId> {
        self.ids.get(&key(board, mover, threats)).copied()
    }

    /// Makes a node of the edges from `first_edge` on.
    #[inline]
    pub(super) fn add(
        &mut self,
        board: &Board,
        mover: Colour,
        threats: KoThreats,
        last: Option<Point>,
        first_edge: usize,
    ) -> NodeId {
        let id = self.nodes.len() as NodeId;
        self.nodes.push(Node { edges: first_edge..self.edges.len(), last, on_path: false });
        self.ids.insert(key(board, mover, threats), id);
        id
    }

    #[inline]
    pub(super) fn edges_of(&self, id: NodeId) -> &[Edge] {
        &self.edges[self.nodes[id as usize].edges.clone()]
    }

    /// The move to rely on: good odds that have stood up to reading.
    pub(super) fn most_trusted(&self, id: NodeId) -> &Edge {
        let trust = |edge: &&Edge| 2 * i32::from(edge.odds) - i32::from(edge.urgency);
        self.edges_of(id).iter().rev().max_by_key(trust).expect("a node has edges")
    }

    /// The winner's best move, or the loser's longest resistance.
    pub(super) fn main_edge(&self, id: NodeId) -> &Edge {
        let best = self.most_trusted(id);
        let longest = || self.edges_of(id).iter().max_by_key(|edge| edge.visits).unwrap_or(best);
        if best.odds < 0 { longest() } else { best }
    }

    /// The line that the latest search expects.
    pub fn main_line(&self, board: &Board, mut mover: Colour) -> Vec<(Colour, Move)> {
        let (mut passed, mut line) = (Vec::new(), Vec::new());
        let mut next = self.find(board, mover, KoThreats::default());
        while let Some(id) = next.filter(|id| !passed.contains(id)) {
            let edge = self.main_edge(id);
            passed.push(id);
            line.push((mover, edge.chosen));
            (mover, next) = (mover.opponent(), edge.child);
        }
        line.pop_if(|(_, last)| *last == Move::Pass);
        line
    }
}

#[inline]
fn key(board: &Board, mover: Colour, threats: KoThreats) -> u64 {
    let ban = board.ko().filter(|ko| ko.banned == mover).map_or(0, |ko| ko.point.index() + 1);
    let state = [1, mover as u8, threats.0[0], threats.0[1]];
    board.hash() ^ scramble(u64::from(u32::from_le_bytes(state)) << 16 | ban as u64)
}
