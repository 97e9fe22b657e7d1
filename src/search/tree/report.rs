//! What a search has found, while it runs and when it is over.

use std::cmp::Reverse;
use std::fmt;

use super::Node;
use crate::board::{Colour, Move, PointMap, Size};
use crate::game::{Score, tenths};

/// A move may be chosen for its lower bound if it has this share of the leader's visits.
const WELL_VISITED: f32 = 0.2;

/// A move that the search has tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The move.
    pub played: Move,
    /// The playouts that began with it, those of earlier searches included.
    pub visits: u32,
    /// The chance that it is the best move, as judged before the search.
    pub prior: f32,
    /// The chance that the player who makes it wins, a draw being half a win.
    pub win_rate: f32,
    /// A lower confidence bound on that chance.
    pub win_rate_bound: f32,
    /// What the search maximises, from 0 to 1: mostly winning, and also points.
    pub utility: f32,
    /// The mean result after it.
    pub score: Score,
    /// The standard deviation of the results that the search met after it.
    pub score_spread: f32,
    /// The most visited line of play, which starts with the move.
    pub variation: Vec<Move>,
}

/// Completes a sentence such as "Move at D4 …".
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (percent, score) = (100.0 * self.win_rate, Score(tenths(self.score.0)));
        write!(f, "wins {percent:.1}% of {} playouts, on average {score}, expecting", self.visits)?;
        self.variation.iter().try_for_each(|played| write!(f, " {played}"))
    }
}

/// The findings of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Whose move was searched.
    pub to_move: Colour,
    /// The playouts that this search added.
    pub playouts: u64,
    /// The playouts from this position, those of earlier searches included.
    pub visits: u32,
    /// The nodes that this search passed through, each as often as it did.
    pub nodes: u64,
    /// The bytes that the tree takes.
    pub memory: usize,
    /// The chance that the player to move wins, after the best move.
    pub win_rate: f32,
    /// The mean result after that move.
    pub score: Score,
    /// Who ends up with each point: from 1 for Black to -1 for White.
    pub ownership: PointMap<f32>,
    /// The moves that were tried: the best, and then the others by their visits.
    pub candidates: Vec<Candidate>,
}

/// The owners of each point, summed over some evaluations.
#[derive(Default)]
pub(super) struct Census {
    pub(super) sums: PointMap<f64>,
    pub(super) samples: u64,
}

/// A look at a search that is under way. It costs nothing until it is asked.
pub struct Progress<'a> {
    pub(super) root: &'a Node,
    pub(super) to_move: Colour,
    pub(super) size: Size,
    pub(super) playouts: u64,
    pub(super) nodes: u64,
    pub(super) memory: usize,
    pub(super) census: &'a Census,
    pub(super) chooses_by_bound: bool,
}

/// How the most visited move stands against its nearest rival.
#[derive(Clone, Copy)]
pub(crate) struct Contest {
    pub(crate) leader_visits: u32,
    pub(crate) leader_win_rate: f32,
    pub(crate) rival_visits: u32,
    pub(crate) rival_looks_better: bool,
}

impl Progress<'_> {
    /// The playouts that this search has started.
    pub fn playouts(&self) -> u64 {
        self.playouts
    }

    /// The findings so far.
    pub fn report(&self) -> Report {
        let tried = self.root.children().iter().filter(|child| child.visits() > 0);
        let mut candidates: Vec<_> = tried.map(|child| self.candidate(child)).collect();
        let best = self.best().map(|best| best.played);
        candidates.sort_by_key(|tried| Reverse((Some(tried.played) == best, tried.visits)));
        let mut ownership = PointMap::default();
        for at in self.size.points() {
            ownership[at] = (self.census.sums[at] / self.census.samples.max(1) as f64) as f32;
        }
        Report {
            to_move: self.to_move,
            playouts: self.playouts,
            visits: self.root.visits(),
            nodes: self.nodes,
            memory: self.memory,
            win_rate: candidates.first().map_or(0.5, |best| best.win_rate),
            score: candidates.first().map_or(Score(0.0), |best| best.score),
            ownership,
            candidates,
        }
    }

    /// None if there is only one move.
    pub(crate) fn contest(&self) -> Option<Contest> {
        let leader = self.root.most_visited_child()?;
        let others = self.root.children().iter().filter(|child| child.played != leader.played);
        let rival = others.max_by_key(|child| child.visits())?;
        Some(Contest {
            leader_visits: leader.visits(),
            leader_win_rate: leader.win_rate(),
            rival_visits: rival.visits(),
            rival_looks_better: rival.visits() > 0 && rival.utility() > leader.utility(),
        })
    }

    fn best(&self) -> Option<&Node> {
        let leader = self.root.most_visited_child()?;
        let least = (WELL_VISITED * leader.visits() as f32).max(1.0);
        let rivals = self.root.children().iter().rev();
        let rivals = rivals.filter(|child| self.chooses_by_bound && child.visits() as f32 >= least);
        rivals
            .max_by(|one, other| one.utility_bound().total_cmp(&other.utility_bound()))
            .or(Some(leader))
    }

    fn candidate(&self, node: &Node) -> Candidate {
        let line = std::iter::successors(Some(node), |node| {
            node.most_visited_child().filter(|next| next.visits() > 0)
        });
        Candidate {
            played: node.played,
            visits: node.visits(),
            prior: node.prior,
            win_rate: node.win_rate(),
            win_rate_bound: node.win_rate_bound(),
            utility: node.utility(),
            score_spread: node.lead_spread(),
            score: Score(f64::from(node.lead() * self.to_move.sign() as f32)),
            variation: line.map(|node| node.played).collect(),
        }
    }
}
