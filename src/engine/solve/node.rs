//! What the probe knows of one position: which move to read next, and what the position is worth.

use crate::board::Move;
use crate::read::proof::Line;

/// A ko is worth this share of the way from losing it to winning it, to the player who needs the
/// first threat.
const WORTH_OF_A_KO: f32 = 0.45;
/// Keeps a player from starting a ko that changes nothing.
const COST_OF_A_THREAT: f32 = 0.02;
const PRIOR_OF_A_RETAKE: f32 = 0.3;
const PRIOR_OF_A_PASS: f32 = 0.005;
/// Chances are raised to this power, and so much more is shared evenly among all moves, since a
/// tesuji often looks absurd.
const FLATTENING: f32 = 0.55;
const SPREAD_PRIOR: f32 = 0.3;
/// The weight of a move's prior against its value.
const CURIOSITY: f32 = 0.8;
const CURIOSITY_AT_THE_ROOT: f32 = 2.0;
/// The most visits that a move's all-moves-as-first results can be worth.
const AMAF_EQUIVALENCE: f32 = 50.0;
/// A move starts with so many visits at its parent's value.
const VIRTUAL_VISITS: f32 = 3.0;
/// How much faster than its visits a move's weight in its parent's value grows.
const SHARPNESS: f32 = 0.3;
/// A move needs this share of the leader's visits to be chosen instead.
const RIVAL_SHARE: f32 = 0.25;

/// Values are for the player to move, in units of the usual difference between success and failure.
#[derive(Default)]
pub(super) struct Node {
    pub value: f32,
    pub visits: u32,
    /// The mean of the playouts that it had as a leaf.
    first_impression: f32,
    /// None while it is a leaf.
    pub edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub played: Move,
    pub prior: f32,
    pub visits: u32,
    pub value: f32,
    /// The sum and the weight of the results in which the player got this point at any time.
    amaf: (f32, f32),
    starts_ko_fight: bool,
}

impl Node {
    /// Priors cost as much as a playout or two, so a leaf that is seldom visited does without.
    pub const EXPANDS_AFTER: u32 = 6;

    pub fn add_sample(&mut self, sample: f32) {
        self.visits += 1;
        self.value += (sample - self.value) / self.visits as f32;
        self.first_impression = self.value;
    }

    /// Gives a leaf an edge for each of the `moves`.
    pub fn expand(&mut self, line: &Line, moves: impl Iterator<Item = Move>) {
        let edge = |played| {
            let starts_ko_fight = line.starts_ko_fight(played);
            Edge { played, prior: 0.0, visits: 0, value: 0.0, amaf: (0.0, 0.0), starts_ko_fight }
        };
        self.edges = moves.map(edge).collect();
    }

    /// Moves the priors a `share` of the way to a flattened form of the `chances`.
    pub fn hear(&mut self, line: &Line, chances: &[(Move, f32)], share: f32) {
        let appeal = |edge: &Edge| {
            let chance = chances.iter().find(|&&(played, _)| played == edge.played);
            chance.filter(|_| edge.played != Move::Pass).map_or(0.0, |(_, it)| it.powf(FLATTENING))
        };
        let appeals: Vec<f32> = self.edges.iter().map(appeal).collect();
        let total = appeals.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let floor = SPREAD_PRIOR / self.edges.len() as f32;
        for (edge, appeal) in self.edges.iter_mut().zip(appeals) {
            let prior = match edge.played {
                Move::Pass => PRIOR_OF_A_PASS,
                played if line.retakes(played) => PRIOR_OF_A_RETAKE,
                _ => appeal / total + floor,
            };
            edge.prior += share * (prior - edge.prior);
        }
    }

    /// The place of the edge to read next.
    pub fn most_urgent(&self, is_root: bool) -> usize {
        let curiosity =
            if is_root { CURIOSITY_AT_THE_ROOT } else { CURIOSITY } * (self.visits as f32).sqrt();
        let urgency = |edge: &Edge| {
            let (own, (amaf_sum, amaf_weight)) = (edge.visits as f32, edge.amaf);
            let trust = AMAF_EQUIVALENCE / (amaf_weight + AMAF_EQUIVALENCE);
            let evidence = own * edge.value + trust * amaf_sum + VIRTUAL_VISITS * self.value;
            evidence / (own + trust * amaf_weight + VIRTUAL_VISITS)
                + curiosity * edge.prior / (VIRTUAL_VISITS + own)
        };
        let urgencies = self.edges.iter().map(urgency).enumerate();
        urgencies.max_by(|one, other| one.1.total_cmp(&other.1)).expect("there is a pass").0
    }

    /// Takes in a visit to an edge, which is now worth `value`. The `sample` that it ended in also
    /// counts for each other move, by its `relevance`.
    pub fn update(
        &mut self,
        nth: usize,
        mut value: f32,
        sample: f32,
        relevance: impl Fn(Move) -> f32,
    ) {
        if self.edges[nth].starts_ko_fight {
            let others = self.edges.iter().filter(|edge| !edge.starts_ko_fight && edge.visits > 0);
            let lost = others
                .max_by_key(|edge| edge.visits)
                .map_or(self.first_impression, |edge| edge.value);
            value = value.min(lost + WORTH_OF_A_KO * (value - lost)) - COST_OF_A_THREAT;
        }
        self.visits += 1;
        self.edges[nth].visits += 1;
        self.edges[nth].value = value;
        // A mean is steadier than a maximum. Its weights grow faster than the visits, so that a
        // refuted move soon stops counting.
        let mut weights = Node::EXPANDS_AFTER as f32;
        let mut sum = weights * self.first_impression;
        for edge in &mut self.edges {
            let visits = edge.visits as f32;
            let weight = visits * (1.0 + SHARPNESS * visits.sqrt());
            (sum, weights) = (sum + weight * edge.value, weights + weight);
            let relevance = if edge.starts_ko_fight { 0.0 } else { relevance(edge.played) };
            edge.amaf = (edge.amaf.0 + relevance * sample, edge.amaf.1 + relevance);
        }
        self.value = sum / weights;
    }

    pub fn edge(&self, played: Move) -> Option<usize> {
        self.edges.iter().position(|edge| edge.played == played)
    }
}

/// The best of the edges that were read nearly as much as any.
pub(super) fn most_trusted<'a>(edges: impl Iterator<Item = &'a Edge> + Clone) -> Option<&'a Edge> {
    let most = edges.clone().map(|edge| edge.visits).max().filter(|&most| most > 0)?;
    let bound = |edge: &Edge| edge.value - 1.0 / (edge.visits as f32).sqrt();
    let rivals = edges.filter(|edge| edge.visits as f32 >= RIVAL_SHARE * most as f32);
    rivals.max_by(|one, other| bound(one).total_cmp(&bound(other)))
}
