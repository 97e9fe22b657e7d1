//! Which child to visit: PUCT, exploring less where the evaluations agree.

use crate::board::Move;
use crate::search::tree::Node;

/// Exploration and first-play urgency are measured in this much utility, plus the node's spread.
const LEAST_SCALE: f32 = 0.025;
const EXPLORATION: f32 = 2.2;
/// Exploration grows with the logarithm of a node's weight in these units, by this much.
const LONG_SEARCH: f32 = 500.0;
const EXPLORATION_GROWTH: f32 = 0.9;
/// An untried move is taken to be this much worse than its parent, once likelier ones are tried.
const FIRST_PLAY_LOSS: f32 = 0.6;
/// An assured move gets this many visits for each unit of the square root of the root's.
const ASSURED_VISITS: f32 = 0.3;

pub(super) fn select(parent: &Node) -> &Node {
    let (mut weight, mut tried_prior) = (0.0, 0.0);
    for child in parent.children().iter().filter(|child| child.visits() > 0) {
        weight += child.weight_with_pending();
        tried_prior += child.prior;
    }
    let scale = LEAST_SCALE + parent.utility_spread();
    let exploration = EXPLORATION + EXPLORATION_GROWTH * (weight / LONG_SEARCH).ln_1p();
    let bonus = scale * exploration * (weight + 0.01).sqrt();
    let untried = 1.0 - parent.utility() - scale * FIRST_PLAY_LOSS * tried_prior.sqrt();
    parent.most_urgent(usize::MAX, |child| {
        let weight = child.weight_with_pending();
        let utility = if weight > 0.0 { child.total_utility() / weight } else { untried };
        utility + bonus * child.prior / (1.0 + weight)
    })
}

/// One of the `assured` moves that has had too few visits.
pub(super) fn owed_a_visit<'n>(root: &'n Node, assured: &[Move]) -> Option<&'n Node> {
    let due = ASSURED_VISITS * (root.visits() as f32).sqrt();
    let mut short = root.children().iter().filter(|child| (child.visits() as f32) < due);
    short.find(|child| assured.contains(&child.played))
}
