//! The latest search as a tree of moves, for people to look at.

use std::cmp::Reverse;

use super::Memory;
use super::memory::{Edge, KoThreats, NodeId, chance};
use super::search::{after, spend_threat};
use crate::board::{Board, Colour, Move, turn_fields};

/// A move that a reader tried, and all that it read after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// The player.
    pub by: Colour,
    /// The move.
    pub played: Move,
    /// The estimated chance that it wins the fight.
    pub chance: f32,
    /// How much reading it has had.
    pub visits: u32,
    /// Whether it was read to the end of the fight.
    pub is_read_out: bool,
    /// Whether its replies are left out because an earlier variation has the same position.
    pub is_transposition: bool,
    /// The main line first.
    pub replies: Vec<Variation>,
}

turn_fields!(Variation: by, played, replies);

impl Memory {
    /// What was read with no ko threats, from `board` with `mover` first.
    pub fn variations(&self, board: &mut Board, mover: Colour) -> Vec<Variation> {
        let root = self.find(board, mover, KoThreats::default());
        root.map_or(Vec::new(), |root| {
            self.unfold(root, board, mover, &mut vec![false; self.nodes.len()])
        })
    }

    fn unfold(
        &self,
        id: NodeId,
        board: &mut Board,
        by: Colour,
        met: &mut [bool],
    ) -> Vec<Variation> {
        met[id as usize] = true;
        let main = self.main_edge(id).chosen;
        let was_read =
            |edge: &&Edge| edge.visits > 0 || (edge.chosen == main && main != Move::Pass);
        let mut edges: Vec<_> = self.edges_of(id).iter().filter(was_read).collect();
        edges.sort_by_key(|edge| Reverse((edge.chosen == main, edge.visits)));
        let describe = |edge: &Edge| {
            let (played, _) = spend_threat(board, by, edge.chosen, KoThreats::default());
            let unmet = edge.child.filter(|&child| !met[child as usize]);
            Variation {
                by,
                played,
                chance: chance(edge.odds),
                visits: edge.visits,
                is_read_out: edge.is_read_out(),
                is_transposition: unmet != edge.child,
                replies: unmet.map_or(Vec::new(), |child| {
                    after(board, by, played, |board| self.unfold(child, board, by.opponent(), met))
                }),
            }
        };
        edges.into_iter().map(describe).collect()
    }
}
