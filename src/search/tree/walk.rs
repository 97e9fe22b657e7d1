//! One simulation: down the tree to a leaf, and back up with its value.

use super::evaluator::share_of;
use super::memory::Room;
use super::node::Mean;
use super::{Evaluator, Node, Outcome, Sequel};
use crate::board::{Colour, Move};

/// Beyond so many visits, a node's children take all-moves-as-first samples from only one
/// simulation in [`THINNING`]. They have enough, and every thread would be writing to them.
const BUSY: u32 = 8192;
const THINNING: u32 = 16;

/// What one thread needs to walk a tree.
pub(crate) struct Walker<'a> {
    root: &'a Node,
    to_move: Colour,
    room: &'a Room,
    path: Vec<&'a Node>,
    line: Vec<Move>,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(root: &'a Node, to_move: Colour, room: &'a Room) -> Walker<'a> {
        Walker { root, to_move, room, path: Vec::new(), line: Vec::new() }
    }

    /// Adds one evaluation to the tree, and returns the number of nodes on its way. `utility` says
    /// what an outcome is worth to Black, from 0 to 1.
    pub(crate) fn simulate(
        &mut self,
        evaluator: &mut impl Evaluator,
        utility: impl Fn(Outcome) -> f32,
    ) -> usize {
        self.descend(evaluator);
        let mut sequel = Sequel::starting_at(self.line.len());
        let outcome = evaluator.evaluate(&self.line, &mut sequel);
        let utility = utility(outcome);
        for (turn, node) in self.path.iter().enumerate().rev() {
            let next = if turn % 2 == 0 { self.to_move } else { self.to_move.opponent() };
            node.record(share_of(next.opponent(), utility), outcome.seen_by(next.opponent()));
            if node.visits() < BUSY || node.visits() % THINNING == 0 {
                let (value, relevance) = (share_of(next, utility), sequel.relevance(turn));
                for child in node.children() {
                    child.record_amaf(Mean { value, weight: relevance(child.played) });
                }
            }
            sequel.prepend(turn.saturating_sub(1), node.played);
        }
        self.path.len()
    }

    fn descend(&mut self, evaluator: &mut impl Evaluator) {
        self.path.clear();
        self.line.clear();
        let mut node = self.root;
        while !node.children().is_empty() {
            let child = evaluator.select(node, &self.line);
            node.enter();
            self.path.push(node);
            self.line.push(child.played);
            node = child;
        }
        self.path.push(node);
        if node.enter() >= evaluator.expands_after()
            && !self.line.ends_with(&[Move::Pass, Move::Pass])
            && !self.room.is_full()
            && node.claim()
        {
            let priors = evaluator.priors(&self.line, &self.path).into_iter();
            self.room
                .expand(node, priors.map(|(played, prior)| Node::new(played, prior)).collect());
        }
    }
}
