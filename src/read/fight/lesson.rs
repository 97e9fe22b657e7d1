//! Examples for fitting: after a search, each move that was read is labelled with its new odds,
//! and a fight that was played out with how it ended.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::memory::{Edge, KoThreats, NodeId, chance};
use super::search::{KO_THREATS, after, spend_threat};
use super::{Candidates, Feature, Fight, Model, Search, Strategy};
use crate::board::{Board, Colour, Move, Point};

/// A position that was read this much has labels worth learning.
const WELL_READ: u32 = 10;
/// The unread moves tried in each such position, so that a move the model scorns can prove itself.
const LONG_SHOTS: usize = 2;

/// A fight whose loser has less chance than this is soon left.
const DECIDED: f32 = 0.02;
/// With less chance than this, a fight is lost whatever is played.
const HOPELESS: f32 = 0.15;
/// The likeliest moves that such a fight counts against.
const REFUTED: usize = 4;
/// How much of a move's label comes from how the fight went on, and not from the search.
const HINDSIGHT: f32 = 0.8;
/// The share of a fight's moves that are drawn from the policy, so that it also sees mistakes.
const EXPERIMENTS: f64 = 0.08;

/// What a stronger player thinks of a position in a fight.
#[derive(Clone, Copy, Debug)]
pub struct Opinion<'a> {
    /// Who is to move.
    pub mover: Colour,
    /// The opponent's latest stone.
    pub last: Option<Point>,
    /// The moves that it would choose, with their shares.
    pub policy: &'a [(Move, f32)],
}

/// A position in a fight, and how some of its moves turned out.
#[derive(Clone, Debug, Default)]
pub struct Example {
    /// Whether the defender is to move, and so which half of the model it belongs to.
    pub defending: bool,
    /// The rows of that half which describe the position.
    pub position: Vec<u16>,
    /// Each move's count of rows, followed by those rows.
    moves: Vec<u16>,
    /// The place of each move that was read, and its chance of winning as reading found it.
    pub results: Vec<(usize, f32)>,
    /// The places of the moves that deserve reading, with shares that sum to one; or none.
    pub policy: Vec<(usize, f32)>,
}

impl Example {
    /// The rows that describe each move.
    pub fn moves(&self) -> impl Iterator<Item = &[u16]> {
        let mut rest = self.moves.as_slice();
        std::iter::from_fn(move || {
            let count = *rest.split_off_first()?;
            rest.split_off(..usize::from(count))
        })
    }
}

impl Candidates for Example {
    fn describe(&mut self, position: &[Feature]) {
        self.position.extend(position);
    }

    fn offer(&mut self, _: Move, features: &[Feature]) {
        self.moves.push(features.len() as u16);
        self.moves.extend(features);
    }
}

struct Lesson<'a, R> {
    rng: &'a mut R,
    taught: Vec<NodeId>,
    examples: Vec<Example>,
}

impl<F: Fight> Search<'_, F> {
    /// Reads the fight and returns what the model could learn from it. Either side or neither
    /// has ko threats, so the model learns that a ko is worth something to both.
    pub fn teach(&mut self, board: &mut Board, mover: Colour, rng: &mut impl Rng) -> Vec<Example> {
        let mut threats = KoThreats::default();
        if rng.random() {
            threats[*Colour::BOTH.choose(rng).expect("there are two colours")] = KO_THREATS;
        }
        let mut lesson = Lesson { rng, taught: Vec::new(), examples: Vec::new() };
        self.pursue(board, mover, threats, &mut lesson);
        lesson.examples
    }

    /// Plays the fight out, reading at each step, and labels it from the end backwards. A search
    /// alone stops many moves short of a group's death, in positions that nothing has taught.
    /// Returns `mover`'s chance, unless the line has come round to an earlier position.
    fn pursue(
        &mut self,
        board: &mut Board,
        mover: Colour,
        threats: KoThreats,
        lesson: &mut Lesson<impl Rng>,
    ) -> Option<f32> {
        self.read(board, mover, None, threats);
        let id = self
            .memory
            .find(board, mover, threats)
            .filter(|&id| !self.memory.nodes[id as usize].on_path)?;
        let best = *self.memory.most_trusted(id);
        let is_decided = chance(-best.odds.abs()) < DECIDED;
        let mut outcome = None;
        if !best.is_read_out() && !lesson.rng.random_bool(if is_decided { 0.3 } else { 0.01 }) {
            let drawn =
                self.memory.edges_of(id).choose_weighted(lesson.rng, |edge| edge.share).ok();
            let edge = *drawn.filter(|_| lesson.rng.random_bool(EXPERIMENTS)).unwrap_or(&best);
            let (played, left) = spend_threat(board, mover, edge.chosen, threats);
            self.follow(board, mover, threats, &mut { edge }, 1);
            self.memory.nodes[id as usize].on_path = true;
            let reply = after(board, mover, played, |board| {
                self.pursue(board, mover.opponent(), left, lesson)
            });
            self.memory.nodes[id as usize].on_path = false;
            outcome = reply.map(|reply| {
                (edge.chosen, HINDSIGHT * (1.0 - reply) + (1.0 - HINDSIGHT) * chance(edge.odds))
            });
        }
        self.label(board, mover, threats, id, outcome, lesson);
        Some(
            outcome
                .filter(|&(chosen, _)| chosen == best.chosen)
                .map_or(chance(best.odds), |(_, result)| result),
        )
    }

    /// What the model could learn from an opinion, and from the mover's `chance` if that is known.
    pub fn teach_opinion(
        &mut self,
        board: &mut Board,
        opinion: Opinion,
        chance: Option<f32>,
    ) -> Option<Example> {
        let Opinion { mover, last, policy } = opinion;
        let mut example = self.example(board, mover, last)?;
        let mut edges = Vec::new();
        self.list(board, mover, last, &mut edges);
        let place = |chosen: Move| edges.iter().position(|edge| edge.chosen == chosen);
        let known: Vec<_> =
            policy.iter().filter_map(|&(chosen, share)| Some((place(chosen)?, share))).collect();
        let total: f32 = known.iter().map(|&(_, share)| share).sum();
        // Otherwise the player's mind is on another part of the board.
        if total > 0.5 {
            example.policy = known.iter().map(|&(place, share)| (place, share / total)).collect();
        }
        if let Some(chance) = chance {
            let favourite = example.policy.first().map(|&(place, _)| place);
            let mut places: Vec<usize> = (0..edges.len()).collect();
            places.sort_by_key(|&place| (Some(place) != favourite, -edges[place].odds));
            // No move does better than the best, so a lost fight refutes many, and a won one proves one.
            places.truncate(if chance < HOPELESS { REFUTED } else { 1 });
            example.results = places.into_iter().map(|place| (place, chance)).collect();
        }
        (chance.is_some() || !example.policy.is_empty()).then_some(example)
    }

    /// The position's features, unless the fight is over.
    fn example(
        &mut self,
        board: &mut Board,
        mover: Colour,
        last: Option<Point>,
    ) -> Option<Example> {
        if self.fight.decide(board, mover).is_some() {
            return None;
        }
        let mut example =
            Example { defending: mover == self.fight.defender(), ..Example::default() };
        self.fight.list(board, mover, last, &mut example);
        example.moves.shrink_to_fit();
        (!example.moves.is_empty()).then_some(example)
    }

    /// `outcome` is a move that was played out, with its chance.
    fn label(
        &mut self,
        board: &mut Board,
        mover: Colour,
        threats: KoThreats,
        id: NodeId,
        outcome: Option<(Move, f32)>,
        lesson: &mut Lesson<impl Rng>,
    ) {
        if lesson.taught.contains(&id) {
            return;
        }
        lesson.taught.push(id);
        let Some(mut example) = self.example(board, mover, self.memory.nodes[id as usize].last)
        else {
            return;
        };
        let mut edges: Vec<Edge> = self.memory.edges_of(id).into();
        let mut unread: Vec<&mut Edge> = edges.iter_mut().filter(|edge| edge.visits == 0).collect();
        unread.sort_by_key(|edge| -edge.prior);
        for _ in 0..LONG_SHOTS.min(unread.len()) {
            // The square favours the likelier ones.
            let edge =
                unread.remove((lesson.rng.random::<f32>().powi(2) * unread.len() as f32) as usize);
            self.follow(board, mover, threats, edge, 1);
            self.follow(board, mover, threats, edge, 2);
        }
        let result = |edge: &Edge| match outcome {
            Some((chosen, result)) if chosen == edge.chosen => Some(result),
            _ => (edge.visits > 0).then(|| chance(edge.odds)),
        };
        example.results = edges
            .iter()
            .enumerate()
            .filter_map(|(place, edge)| Some((place, result(edge)?)))
            .collect();
        if F::STRATEGY == Strategy::Averaging {
            example.policy = improved_policy(&edges);
        }
        lesson.examples.push(example);
        for edge in edges {
            // Some short lines too, or the positions at the end of a fight would never be seen.
            if let Some(child) = edge.child
                && lesson.rng.random_range(0..WELL_READ * WELL_READ) < edge.visits.saturating_pow(2)
            {
                let (played, left) = spend_threat(board, mover, edge.chosen, threats);
                after(board, mover, played, |board| {
                    self.label(board, mover.opponent(), left, child, None, lesson)
                });
            }
        }
    }
}

/// The policy, moved towards the moves that reading has found better. An unread move is taken to
/// be no better than those that were read.
fn improved_policy(edges: &[Edge]) -> Vec<(usize, f32)> {
    let nats = |edge: &Edge| (f32::from(edge.odds) / Model::NAT as f32).clamp(-6.0, 6.0);
    let read = || edges.iter().filter(|edge| edge.visits > 0);
    let mean = read().map(|edge| edge.share * nats(edge)).sum::<f32>()
        / read().map(|edge| edge.share).sum::<f32>();
    let merit = |edge: &Edge| if edge.visits > 0 { nats(edge) } else { nats(edge).min(mean) };
    let weights: Vec<f32> =
        edges.iter().map(|edge| edge.share.powf(0.75) * (0.8 * merit(edge)).exp()).collect();
    let total: f32 = weights.iter().sum();
    weights
        .into_iter()
        .map(|weight| weight / total)
        .enumerate()
        .filter(|&(_, share)| share > 0.002)
        .collect()
}
