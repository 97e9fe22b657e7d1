//! A depth-first search that widens by how surprising the moves are.
//!
//! Each side has an allowance of surprise to spend along a line. Likely moves are free, so forced
//! sequences run to any length, and a side whose every move costs too much is taken to lose. The
//! allowance grows from pass to pass until the loser has been refuted widely enough.

use super::memory::{Node, Ranked};
use super::model::{Hidden, Side};
use super::{Candidates, Feature, Fight, Memory, Model, Models};
use crate::board::{Board, Colour, Ko, Move, PerColour, PointSet, scramble};
use crate::read::{Budget, Verdict};

/// How unlikely a move or a line is to work, as minus its log-odds in [`Model::NAT`]s.
pub(super) type Surprise = i16;

const NAT: Surprise = Model::NAT as Surprise;
/// No allowance reaches this: nothing was left untried.
const EXHAUSTED: Surprise = Surprise::MAX;
/// A result that has not withstood this allowance when the budget ends is no answer.
const CONVINCING: Surprise = NAT;
/// A line this long makes no progress.
const LONGEST_LINE: usize = 120;
/// Enough for a two-step ko, and few enough that a double ko comes to an end.
const KO_THREATS: u8 = 2;
/// Revisiting a position costs this fraction of examining it.
const VISITS_PER_NODE: i64 = 8;

pub(crate) fn tune(n: usize, default: f32) -> f32 {
    static T: std::sync::LazyLock<[f32; 32]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|n| {
            std::env::var(format!("T{n}")).map_or(f32::NAN, |v| v.parse().unwrap())
        })
    });
    if T[n].is_nan() { default } else { T[n] }
}

/// Who won a position, and how far that can be trusted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    winner: Colour,
    /// The winning move, if the winner is to move.
    chosen: Move,
    /// The allowance with which the loser would have something new to try.
    holds_below: Surprise,
    /// Whether other ko threats could change the result.
    depends_on_ko: bool,
}

impl Proof {
    fn certain(winner: Colour, chosen: Move) -> Proof {
        Proof { winner, chosen, holds_below: EXHAUSTED, depends_on_ko: false }
    }
}

/// How many more times each player may retake a ko at once, as if a threat had been answered.
pub(super) type KoThreats = PerColour<u8>;

/// One fight being read. Questions put to the same search share what it has found.
pub(crate) struct Search<'a, F> {
    pub(super) fight: F,
    model: &'a Model,
    memory: &'a mut Memory,
    budget: Budget,
    visits_left: i64,
    /// The allowance that the loser must be refuted with.
    thoroughness: Surprise,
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
        memory.reset(budget.node_count() as usize);
        let doublings = budget.node_count().max(1).ilog2() as f32;
        let thoroughness = ((doublings * tune(0, 0.6) - tune(1, 0.5)) * f32::from(NAT)) as Surprise;
        Search {
            fight,
            model: models.of(F::SUBJECT),
            memory,
            budget,
            visits_left: 0,
            thoroughness,
            nodes,
        }
    }

    /// What `mover` achieves by moving first.
    pub fn solve(&mut self, board: &mut Board, mover: Colour) -> Verdict {
        self.weigh_kos(mover, |search, allowance, threats| {
            search.visit(board, mover, allowance, threats)
        })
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
            return Verdict::Loss;
        }
        self.weigh_kos(mover, |search, allowance, threats| {
            search.try_move(board, mover, first, allowance, threats)
        })
    }

    /// Every plausible move with which `mover` does as well as in `best`.
    pub fn moves_as_good_as(
        &mut self,
        board: &mut Board,
        mover: Colour,
        best: Verdict,
    ) -> PointSet {
        let mut moves: PointSet = best.chosen().and_then(Move::point).into_iter().collect();
        let mut plausible = Plausible::new(self.side(mover));
        self.fight.decide(board, mover);
        self.fight.list(board, mover, &mut plausible);
        for (log_odds, candidate) in plausible.moves {
            if let Move::Play(at) = candidate
                && log_odds > -i32::from(self.thoroughness)
                && !moves.contains(at)
                && self.solve_with(board, mover, candidate).rank() >= best.rank()
            {
                moves.insert(at);
            }
        }
        moves
    }

    pub(super) fn side(&self, mover: Colour) -> Side<'a> {
        self.model.side(mover == self.fight.defender())
    }

    /// Reads with no ko threats, and if a ko ban mattered, again with the loser holding some.
    fn weigh_kos(
        &mut self,
        mover: Colour,
        mut pass: impl FnMut(&mut Self, PerColour<Surprise>, KoThreats) -> Option<Proof>,
    ) -> Verdict {
        let mut threats = KoThreats::default();
        let Some(plain) = self.widen(|search, allowance| pass(search, allowance, threats)) else {
            return Verdict::Unknown;
        };
        let mut contested = plain;
        if plain.depends_on_ko {
            threats[plain.winner.opponent()] = KO_THREATS;
            match self.widen(|search, allowance| pass(search, allowance, threats)) {
                Some(proof) => contested = proof,
                None => return Verdict::Unknown,
            }
        }
        match (plain.winner == mover, contested.winner == mover) {
            (true, true) => Verdict::Win(contested.chosen),
            (true, false) => Verdict::GoodKo(plain.chosen),
            (false, true) => Verdict::BadKo(contested.chosen),
            (false, false) => Verdict::Loss,
        }
    }

    fn widen(
        &mut self,
        mut pass: impl FnMut(&mut Self, PerColour<Surprise>) -> Option<Proof>,
    ) -> Option<Proof> {
        self.visits_left = i64::from(self.budget.node_count()) * VISITS_PER_NODE;
        let mut allowance = 0;
        let mut convincing = None;
        while let Some(proof) = pass(self, PerColour([allowance; 2])) {
            if proof.holds_below > self.thoroughness {
                return Some(proof);
            }
            convincing = Some(proof).filter(|proof| proof.holds_below > CONVINCING);
            allowance = proof
                .holds_below
                .max(allowance + (tune(2, 0.75) * 64.0) as Surprise)
                .min(self.thoroughness);
        }
        convincing
    }

    /// Returns nothing once the budget has ended.
    fn visit(
        &mut self,
        board: &mut Board,
        mover: Colour,
        allowance: PerColour<Surprise>,
        threats: KoThreats,
    ) -> Option<Proof> {
        let key = position_key(board, mover);
        if self.memory.path.len() >= LONGEST_LINE || self.memory.path.contains(&key) {
            let depends_on_ko = true;
            return Some(Proof {
                depends_on_ko,
                ..Proof::certain(self.fight.defender(), Move::Pass)
            });
        }
        let mut node = match self.memory.get(key) {
            Some(node) => node.clone(),
            None => self.expand(board, mover)?,
        };
        let mut earlier_win = None;
        if let Some((proof, proved_with)) = node.proof {
            if allowance[proof.winner.opponent()] < proof.holds_below
                && (!proof.depends_on_ko || proved_with == threats)
            {
                self.memory.set(key, node);
                return Some(proof);
            }
            earlier_win = (proof.winner == mover).then_some(proof.chosen);
        }
        self.spend(1)?;
        self.memory.path.push(key);
        let proof = self.try_candidates(board, mover, &node, earlier_win, allowance, threats);
        self.memory.path.pop();
        node.proof = Some((proof?, threats));
        self.memory.set(key, node);
        proof
    }

    fn try_candidates(
        &mut self,
        board: &mut Board,
        mover: Colour,
        node: &Node,
        earlier_win: Option<Move>,
        allowance: PerColour<Surprise>,
        threats: KoThreats,
    ) -> Option<Proof> {
        let places = node.candidates.start as usize..node.candidates.end as usize;
        let ranked = &mut self.memory.ranked[places.clone()];
        if let Some(nth) = ranked.iter().position(|known| Some(known.candidate) == earlier_win) {
            ranked[..=nth].rotate_right(1);
        }
        let mut loss = Proof::certain(mover.opponent(), Move::Pass);
        for place in places {
            let Ranked { candidate, surprise } = self.memory.ranked[place];
            let mut left = allowance;
            left[mover] -= surprise;
            if left[mover] < 0 {
                loss.holds_below = loss.holds_below.min(surprise);
                continue;
            }
            let proof = self.try_move(board, mover, candidate, left, threats)?;
            if proof.winner == mover {
                return Some(proof);
            }
            loss.holds_below = loss.holds_below.min(proof.holds_below.saturating_add(surprise));
            loss.depends_on_ko |= proof.depends_on_ko;
        }
        Some(loss)
    }

    fn try_move(
        &mut self,
        board: &mut Board,
        mover: Colour,
        chosen: Move,
        allowance: PerColour<Surprise>,
        mut threats: KoThreats,
    ) -> Option<Proof> {
        let retakes =
            chosen.point().is_some_and(|point| board.ko() == Some(Ko { point, banned: mover }));
        let mut played = chosen;
        if retakes {
            // With no threat left, the player can only wait a turn for the ban to lift.
            match threats[mover].checked_sub(1) {
                Some(left) => threats[mover] = left,
                None => played = Move::Pass,
            }
        }
        let reply = after(board, mover, played, |board| {
            self.visit(board, mover.opponent(), allowance, threats)
        })?;
        Some(Proof { chosen: played, depends_on_ko: reply.depends_on_ko | retakes, ..reply })
    }

    fn expand(&mut self, board: &mut Board, mover: Colour) -> Option<Node> {
        self.spend(VISITS_PER_NODE)?;
        *self.nodes += 1;
        if let Some(decision) = self.fight.decide(board, mover) {
            let proof = Proof::certain(decision.winner, decision.chosen);
            return Some(Node { candidates: 0..0, proof: Some((proof, KoThreats::default())) });
        }
        let mut plausible = Plausible::new(self.side(mover));
        self.fight.list(board, mover, &mut plausible);
        plausible.moves.sort_unstable_by_key(|&(log_odds, _)| -log_odds);
        let start = self.memory.ranked.len() as u32;
        let ranked = plausible.moves.iter().enumerate();
        self.memory.ranked.extend(ranked.map(|(rank, &(log_odds, candidate))| Ranked {
            candidate,
            surprise: surprise(log_odds, rank),
        }));
        Some(Node { candidates: start..self.memory.ranked.len() as u32, proof: None })
    }

    fn spend(&mut self, visits: i64) -> Option<()> {
        self.visits_left -= visits;
        (self.visits_left >= 0).then_some(())
    }
}

/// Each move that has failed before this one is evidence that the model is too hopeful here.
fn surprise(log_odds: i32, rank: usize) -> Surprise {
    let unlikely = (-log_odds - (tune(3, 1.0) * 64.0) as i32).clamp(0, 24 * Model::NAT);
    // The model is least to be trusted where it is surest.
    let unlikely =
        unlikely.min((tune(5, 1.0) * 64.0 + unlikely as f32 * tune(6, 0.6)) as i32) as Surprise;
    unlikely + (tune(4, 0.35) * 64.0) as Surprise * super::bucket(rank) as Surprise
}

fn position_key(board: &Board, mover: Colour) -> u64 {
    let ban = board.ko().filter(|ko| ko.banned == mover).map_or(0, |ko| ko.point.index() + 1);
    board.hash() ^ scramble(!(2 * ban as u64 + mover as u64) - 1)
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

/// Candidates with their estimated log-odds of winning.
struct Plausible<'a> {
    side: Side<'a>,
    position: Hidden,
    moves: arrayvec::ArrayVec<(i32, Move), { super::MOST_CANDIDATES }>,
}

impl<'a> Plausible<'a> {
    #[inline]
    fn new(side: Side<'a>) -> Self {
        Plausible { side, position: [0; _], moves: Default::default() }
    }
}

impl Candidates for Plausible<'_> {
    #[inline]
    fn describe(&mut self, position: &[Feature]) {
        self.position = self.side.add(self.position, position);
    }

    #[inline]
    fn offer(&mut self, candidate: Move, features: &[Feature]) {
        self.moves.push((self.side.log_odds(self.side.add(self.position, features)), candidate));
    }
}
