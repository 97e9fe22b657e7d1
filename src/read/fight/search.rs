//! Best-first search over the model's odds.
//!
//! Each step goes down the most urgent moves, examines one new position and backs its odds
//! up. A move's urgency falls as it is read, so the winner drifts to the simplest win and the
//! loser to fresh ideas. Reading ends when the loser's best hope is slim enough.

use super::memory::{CERTAIN, Edge, JUDGED, KoThreats, LONGEST_ODDS, NodeId, Odds, chance};
use super::model::{Hidden, Side};
use super::{Candidates, Feature, Fight, Memory, Model, Models, Strategy};
use crate::board::{Board, Colour, Ko, Move, Point, PointSet};
use crate::read::{Budget, Reading, Verdict};

const NAT: f32 = Model::NAT as f32;
/// Shorter odds than these, about three to two, are no answer.
const CLEAR: Odds = (0.4 * NAT) as Odds;
/// The log-odds that settle a question at the end of its budget.
const SETTLED: f32 = 3.0;
/// How fast a move's urgency falls, and its trust grows, as it is read.
const WEARINESS: f32 = 0.6;
/// A line this long makes no progress.
const LONGEST_LINE: usize = 150;
/// Enough for a two-step ko, and few enough that a double ko comes to an end.
pub(crate) const KO_THREATS: u8 = 2;

/// What reading one way of ko threats came to.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// The first player's.
    odds: Odds,
    chosen: Move,
    depends_on_ko: bool,
}

/// One fight being read. Questions put to the same search share what it has found.
pub(crate) struct Search<'a, F> {
    pub(super) fight: F,
    model: &'a Model,
    pub(super) memory: &'a mut Memory,
    budget: Budget,
    /// The length of the line being read.
    ply: usize,
    nodes: &'a mut u64,
}

impl<'a, F: Fight> Search<'a, F> {
    /// Each question gets the whole `budget`. The positions examined are added to `nodes`.
    pub fn new(
        fight: F,
        models: &'a Models,
        memory: &'a mut Memory,
        nodes: &'a mut u64,
        budget: Budget,
    ) -> Self {
        memory.clear();
        Search { fight, model: models.of(F::SUBJECT), memory, budget, ply: 0, nodes }
    }

    /// What `mover` achieves by moving first.
    pub fn solve(&mut self, board: &mut Board, mover: Colour) -> Verdict {
        self.weigh_kos(board, mover, None)
    }

    /// As [`solve`](Self::solve), but answers with a pass where no move is needed.
    pub fn solve_preferring_pass(&mut self, board: &mut Board, mover: Colour) -> Verdict {
        match self.solve_with(board, mover, Move::Pass) {
            win @ Verdict::Win(_) => win,
            _ => self.solve(board, mover),
        }
    }

    /// What `mover` achieves by starting with `first`. An illegal move loses.
    pub fn solve_with(&mut self, board: &mut Board, mover: Colour, first: Move) -> Verdict {
        if first.point().is_some_and(|at| !board.is_empty(at) || board.is_suicide(mover, at)) {
            self.memory.latest = Reading::evident(Verdict::Loss);
            return Verdict::Loss;
        }
        let verdict = self.weigh_kos(board, mover, Some(first));
        // A banned retake that succeeds with no ko threat has been read as a pass.
        if self.memory.latest.guess.chosen().is_some_and(|chosen| chosen != first) {
            self.memory.latest = Reading::evident(Verdict::Loss);
            return Verdict::Loss;
        }
        verdict
    }

    /// Every plausible move with which `mover` does as well as in `best`.
    pub fn moves_as_good_as(
        &mut self,
        board: &mut Board,
        mover: Colour,
        best: Verdict,
    ) -> PointSet {
        let mut moves: PointSet = best.chosen().and_then(Move::point).into_iter().collect();
        let mut plausible = Vec::new();
        self.fight.decide(board, mover);
        self.list(board, mover, None, &mut plausible);
        for edge in plausible {
            if let Move::Play(at) = edge.chosen
                && f32::from(edge.prior) / NAT > -self.enough_odds(1) / 2.0
                && !moves.contains(at)
                && self.solve_with(board, mover, edge.chosen).rank() >= best.rank()
            {
                moves.insert(at);
            }
        }
        moves
    }

    /// Reads with no ko threats, and if a ko ban mattered, again with the loser holding some.
    fn weigh_kos(&mut self, board: &mut Board, mover: Colour, first: Option<Move>) -> Verdict {
        let mut threats = KoThreats::default();
        let plain = self.read(board, mover, first, threats);
        let mut contested = plain;
        if plain.depends_on_ko {
            threats[if plain.odds > 0 { mover.opponent() } else { mover }] = KO_THREATS;
            contested = self.read(board, mover, first, threats);
        }
        let guess = match (plain.odds > 0, contested.odds > 0) {
            (true, true) => Verdict::Win(contested.chosen),
            (true, false) => Verdict::GoodKo(plain.chosen),
            (false, true) => Verdict::BadKo(contested.chosen),
            (false, false) => Verdict::Loss,
        };
        let is_exhaustive = plain.odds.abs() == CERTAIN && contested.odds.abs() == CERTAIN;
        self.memory.latest = Reading { guess, chance: chance(plain.odds), is_exhaustive };
        if plain.odds.abs() < CLEAR { Verdict::Unknown } else { guess }
    }

    pub(super) fn read(
        &mut self,
        board: &mut Board,
        mover: Colour,
        first: Option<Move>,
        threats: KoThreats,
    ) -> Finding {
        let mut root = Edge::new(first.unwrap_or(Move::Pass), 0);
        // Minimax's odds swing each time the loser tries something, so the budget's end takes their mean.
        let mut recent = 0.0;
        loop {
            let effort =
                (1 + root.visits / 8).min(self.budget.node_count().saturating_sub(root.visits));
            let odds = if first.is_some() {
                self.follow(board, mover, threats, &mut root, effort);
                root.odds
            } else {
                self.enter(board, mover, threats, &mut root, effort);
                -root.odds
            };
            let weight = if F::STRATEGY == Strategy::Minimax {
                (1.0 / root.visits as f32).max(0.35)
            } else {
                1.0
            };
            recent += (f32::from(odds).clamp(-4.0 * NAT, 4.0 * NAT) - recent) * weight;
            let settled = f32::from(odds.abs()) >= self.enough_odds(root.visits) * NAT;
            if settled || root.visits >= self.budget.node_count() {
                let best =
                    || root.child.map_or(Move::Pass, |id| self.memory.most_trusted(id).chosen);
                let odds = if settled { odds } else { recent as Odds };
                return Finding {
                    odds,
                    chosen: spend_threat(board, mover, first.unwrap_or_else(best), threats).0,
                    depends_on_ko: root.depends_on_ko,
                };
            }
        }
    }

    /// The log-odds that settle a question: the more of the budget is left, the longer.
    fn enough_odds(&self, visits: u32) -> f32 {
        SETTLED + (self.budget.node_count().max(1) as f32 / visits as f32).ln()
    }

    /// Plays the edge's move and reads on for about `effort` visits.
    #[inline]
    pub(super) fn follow(
        &mut self,
        board: &mut Board,
        mover: Colour,
        threats: KoThreats,
        edge: &mut Edge,
        effort: u32,
    ) {
        let (played, left) = spend_threat(board, mover, edge.chosen, threats);
        after(board, mover, played, |board| {
            self.enter(board, mover.opponent(), left, edge, effort)
        });
        edge.depends_on_ko |= played != edge.chosen || left != threats;
    }

    /// Reads the position that `edge` has led to, and updates the edge.
    pub(super) fn enter(
        &mut self,
        board: &mut Board,
        mover: Colour,
        threats: KoThreats,
        edge: &mut Edge,
        effort: u32,
    ) {
        let known = edge.child.or_else(|| self.memory.find(board, mover, threats));
        let id = known.unwrap_or_else(|| self.examine(board, mover, threats, edge.chosen.point()));
        edge.child = Some(id);
        if self.memory.nodes[id as usize].on_path || self.ply == LONGEST_LINE {
            let odds = if self.ply == LONGEST_LINE { JUDGED } else { CERTAIN };
            edge.odds = if mover == self.fight.defender() { -odds } else { odds };
            (edge.urgency, edge.depends_on_ko) = (edge.odds, true);
            edge.visits += 1;
            return;
        }
        // A position first met by this move has enough to report as it stands.
        let spent =
            if edge.visits == 0 { 1 } else { self.deepen(board, mover, threats, id, effort) };
        let replies = self.memory.edges_of(id);
        let best = replies.iter().max_by_key(|reply| reply.odds).expect("a node has edges");
        edge.odds = -F::STRATEGY.conclude(replies, best);
        edge.depends_on_ko = if edge.odds < 0 {
            (if F::STRATEGY == Strategy::Minimax { best } else { self.memory.most_trusted(id) })
                .depends_on_ko
        } else {
            replies.iter().any(|reply| reply.depends_on_ko)
        };
        edge.visits += spent;
        let weariness = if edge.is_read_out() {
            0.0
        } else {
            WEARINESS * NAT * ((1 + edge.visits) as f32).ln()
        };
        edge.urgency = edge.odds - weariness as Odds;
    }

    /// Spends up to `effort` visits on the most urgent moves of a position, and at least one.
    fn deepen(
        &mut self,
        board: &mut Board,
        mover: Colour,
        threats: KoThreats,
        id: NodeId,
        effort: u32,
    ) -> u32 {
        let places = self.memory.nodes[id as usize].edges.clone();
        self.memory.nodes[id as usize].on_path = true;
        self.ply += 1;
        let mut spent = 0;
        while spent < effort {
            let nth = F::STRATEGY.next(&self.memory.edges[places.clone()]);
            let mut edge = self.memory.edges[places.start + nth];
            if edge.is_read_out() {
                break;
            }
            let before = edge.visits;
            self.follow(board, mover, threats, &mut edge, (1 + before / 4).min(effort - spent));
            spent += edge.visits - before;
            self.memory.edges[places.start + nth] = edge;
        }
        self.ply -= 1;
        self.memory.nodes[id as usize].on_path = false;
        spent.max(1)
    }

    fn examine(
        &mut self,
        board: &mut Board,
        mover: Colour,
        threats: KoThreats,
        last: Option<Point>,
    ) -> NodeId {
        let first_edge = self.memory.edges.len();
        let plain = KoThreats::default();
        if threats != plain
            && let Some(twin) = self.memory.find(board, mover, plain)
        {
            // What was read without ko threats still holds wherever no ko was involved.
            self.memory.edges.extend_from_within(self.memory.nodes[twin as usize].edges.clone());
            for edge in &mut self.memory.edges[first_edge..] {
                *edge = if edge.depends_on_ko {
                    Edge { share: edge.share, ..Edge::new(edge.chosen, edge.prior) }
                } else {
                    Edge { child: None, ..*edge }
                };
            }
        } else {
            *self.nodes += 1;
            let mut edges = std::mem::take(&mut self.memory.edges);
            match self.fight.decide(board, mover) {
                Some(end) => {
                    let odds = if end.is_proven { CERTAIN } else { JUDGED };
                    edges.push(Edge::new(
                        end.chosen,
                        if end.winner == mover { odds } else { -odds },
                    ));
                }
                None => self.list(board, mover, last, &mut edges),
            }
            if edges.len() == first_edge {
                edges.push(Edge::new(Move::Pass, -CERTAIN));
            }
            self.memory.edges = edges;
        }
        self.memory.add(board, mover, threats, last, first_edge)
    }

    pub(super) fn list(
        &mut self,
        board: &mut Board,
        mover: Colour,
        last: Option<Point>,
        edges: &mut Vec<Edge>,
    ) {
        let side = self.model.side(mover == self.fight.defender());
        let (first, sums) = (edges.len(), &mut self.memory.sums);
        sums.clear();
        self.fight.list(
            board,
            mover,
            last,
            &mut Rater { side: &side, position: [0; _], edges, sums },
        );
        let limit = i32::from(LONGEST_ODDS);
        let (edges, context) = (&mut edges[first..], side.context(sums));
        for (edge, odds) in edges.iter_mut().zip(side.log_odds(sums, context)) {
            *edge = Edge::new(edge.chosen, odds.clamp(-limit, limit) as Odds);
        }
        if F::STRATEGY == Strategy::Averaging {
            for (edge, preference) in edges.iter_mut().zip(side.preferences(sums, context)) {
                edge.share = (preference.clamp(-limit, limit) as f32 / NAT).exp();
            }
            let total: f32 = edges.iter().map(|edge| edge.share).sum();
            edges.iter_mut().for_each(|edge| edge.share /= total);
        }
    }
}

/// The move that is really played for `chosen`, and the threats left. Retaking a ko costs one;
/// with none, the player can only wait a turn for the ban to lift.
#[inline]
pub(super) fn spend_threat(
    board: &Board,
    mover: Colour,
    chosen: Move,
    mut threats: KoThreats,
) -> (Move, KoThreats) {
    if chosen.point().is_some_and(|point| board.ko() == Some(Ko { point, banned: mover })) {
        let Some(left) = threats[mover].checked_sub(1) else { return (Move::Pass, threats) };
        threats[mover] = left;
    }
    (chosen, threats)
}

/// Runs `read` after a move that may retake a ko, then restores the position.
#[inline]
pub(super) fn after<R>(
    board: &mut Board,
    mover: Colour,
    chosen: Move,
    read: impl FnOnce(&mut Board) -> R,
) -> R {
    let ko = board.set_ko(None);
    let undo = chosen.point().map(|at| board.force(mover, at));
    let result = read(board);
    if let Some(undo) = undo {
        board.undo(undo);
    }
    board.set_ko(ko);
    result
}

/// Gives each candidate an edge, and sums its features.
struct Rater<'a> {
    side: &'a Side<'a>,
    position: Hidden,
    edges: &'a mut Vec<Edge>,
    sums: &'a mut Vec<Hidden>,
}

impl Candidates for Rater<'_> {
    #[inline]
    fn describe(&mut self, position: &[Feature]) {
        self.position = self.side.add(self.position, position);
    }

    #[inline]
    fn offer(&mut self, candidate: Move, features: &[Feature]) {
        self.sums.push(self.side.add(self.position, features));
        self.edges.push(Edge::new(candidate, 0));
    }
}
