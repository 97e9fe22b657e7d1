//! The cache of one search: each position's ordered candidates and latest result.

use std::ops::Range;

use super::search::{KoThreats, Proof, Surprise};
use crate::board::{Move, scramble};

const MOST_SLOTS: usize = 1 << 20;

/// A candidate, with how unlikely it is to work.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub candidate: Move,
    pub surprise: Surprise,
}

/// What is known of a position.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// Where its candidates are in [`Memory::ranked`].
    pub candidates: Range<u32>,
    pub proof: Option<(Proof, KoThreats)>,
}

/// Storage that searches reuse. No search sees what an earlier one left, so an answer never
/// depends on which questions came before it.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    slots: Vec<(u64, Node)>,
    mask: usize,
    /// Mixed into every key, which empties the table without touching it.
    salt: u64,
    pub(super) ranked: Vec<Ranked>,
    /// The keys of the positions that lead to the current one.
    pub(super) path: Vec<u64>,
}

impl Memory {
    /// Forgets everything, and makes room for about `nodes` positions.
    pub(super) fn reset(&mut self, nodes: usize) {
        let slots = nodes.saturating_mul(2).clamp(64, MOST_SLOTS).next_power_of_two();
        if self.slots.len() < slots {
            self.slots.resize(slots, Default::default());
        }
        self.mask = slots - 1;
        self.salt = scramble(self.salt);
        self.ranked.clear();
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<&Node> {
        let (salted, node) = &self.slots[key as usize & self.mask];
        (*salted == key ^ self.salt).then_some(node)
    }

    #[inline]
    pub(super) fn set(&mut self, key: u64, node: Node) {
        self.slots[key as usize & self.mask] = (key ^ self.salt, node);
    }
}
