//! The tree's memory: counting it, freeing it a little at a time, and pruning to stay under the cap.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Node;

/// What the allocator is taken to add to each block.
const BLOCK_OVERHEAD: usize = 32;
/// Pruning starts with the branches that have fewer visits than this.
const FIRST_CUT: u32 = 16;

/// The bytes that nodes take, those not yet freed included, and the most that they may.
pub(crate) struct Room {
    used: AtomicUsize,
    cap: usize,
}

impl Room {
    pub(crate) fn new(cap: usize) -> Room {
        Room { used: AtomicUsize::new(0), cap }
    }

    pub(super) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub(super) fn is_full(&self) -> bool {
        self.used() >= self.cap
    }

    /// Gives a leaf its children, and counts them.
    pub(super) fn expand(&self, leaf: &Node, children: Box<[Node]>) {
        self.used.fetch_add(footprint(&children), Relaxed);
        leaf.adopt(children);
    }
}

fn footprint(block: &[Node]) -> usize {
    size_of_val(block) + BLOCK_OVERHEAD
}

/// Branches that are no longer wanted. Freeing a large one at once would stall the clock.
#[derive(Default)]
pub(super) struct Litter(Vec<Box<[Node]>>);

impl Litter {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes all that is below a node.
    pub(super) fn cut_below(&mut self, node: &mut Node) {
        self.0.extend(node.take_children());
    }

    /// Frees up to so many blocks of children.
    pub(super) fn sweep(&mut self, room: &Room, blocks: usize) {
        for _ in 0..blocks {
            let Some(mut block) = self.0.pop() else { return };
            block.iter_mut().for_each(|node| self.cut_below(node));
            room.used.fetch_sub(footprint(&block), Relaxed);
        }
    }

    /// Frees the least visited branches until half the room is free, or until `halt` says so. Their
    /// first moves keep their statistics.
    pub(super) fn prune(&mut self, root: &mut Node, room: &Room, halt: &dyn Fn() -> bool) {
        let mut least = FIRST_CUT;
        while room.used() > room.cap / 2 && least / 2 <= root.visits() && !halt() {
            let mut pending = vec![&mut *root];
            while let Some(parent) = pending.pop().filter(|_| !halt()) {
                for child in parent.children_mut().iter_mut().filter(|c| !c.children().is_empty()) {
                    if child.visits() < least {
                        self.cut_below(child);
                    } else {
                        pending.push(child);
                    }
                }
                self.sweep(room, usize::MAX);
            }
            least = least.saturating_add(least / 2);
        }
    }
}
