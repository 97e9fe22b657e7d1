//! How a search picks the next move to read, and what it concludes from the moves that it has read.

use super::memory::{Edge, Odds, chance, odds};

/// How much a move's share in the policy counts against its chance, when the next is picked.
const CURIOSITY: f32 = 0.6;

/// The two ways of searching. Both take a move that is read out at its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// A position is worth its best move, and the move with the best odds is read next. For short
    /// fights, in which one line decides.
    Minimax,
    /// A position is worth the mean of its moves, weighted by their reading, which the model's
    /// policy shares out. For long fights: there the loser can always reach some position that the
    /// model misjudges, and minimax would believe each one.
    Averaging,
}

impl Strategy {
    /// The place of the move to read next; of equals, the first.
    #[inline]
    pub(super) fn next(self, edges: &[Edge]) -> usize {
        let places = edges.iter().enumerate().rev();
        let best = match self {
            Strategy::Minimax => places.max_by_key(|(_, edge)| edge.urgency),
            Strategy::Averaging => {
                let visits: u32 = edges.iter().map(|edge| edge.visits).sum();
                let curiosity = CURIOSITY * ((1 + visits) as f32).sqrt();
                let scored = places.map(|(nth, edge)| match edge.is_read_out() {
                    true => (f32::from(edge.odds), (nth, edge)),
                    false => (
                        chance(edge.odds) + curiosity * edge.share / (1 + edge.visits) as f32,
                        (nth, edge),
                    ),
                });
                scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, place)| place)
            }
        };
        best.expect("a node has edges").0
    }

    /// The odds for the player who has these moves, of which `best` has the best.
    #[inline]
    pub(super) fn conclude(self, edges: &[Edge], best: &Edge) -> Odds {
        if self == Strategy::Minimax || best.is_read_out() {
            return best.odds;
        }
        // The model's opinion counts as one visit, shared among the moves by its policy. Weights
        // grow faster than visits, so that a refuted move soon stops counting.
        let (mut sum, mut total) = (0.0, 0.0);
        for edge in edges.iter().filter(|edge| !edge.is_read_out()) {
            let visits = edge.visits as f32;
            let weight = edge.share + visits * visits.sqrt();
            sum += weight * chance(edge.odds);
            total += weight;
        }
        odds(sum / total)
    }
}
