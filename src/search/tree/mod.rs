//! The search tree. It knows nothing of playouts or the net: an [`Evaluator`] selects, expands and judges.

mod evaluator;
mod memory;
mod node;
mod report;
mod run;
mod tally;
mod utility;
mod walk;

pub(crate) use evaluator::{Evaluator, GameEvaluator, Outcome, Sequel};
use memory::Litter;
pub(crate) use memory::Room;
pub(crate) use node::Node;
pub(crate) use report::Contest;
pub use report::{Candidate, Progress, Report};
pub(crate) use run::Limits;
use utility::Utility;
pub(crate) use walk::Walker;

use crate::board::Move;
use crate::game::Game;

/// A tree that lasts from move to move.
pub(crate) struct Tree {
    /// The position at the root.
    game: Game,
    root: Node,
    utility: Utility,
    room: Room,
    litter: Litter,
}

impl Tree {
    /// An empty tree that will take about so many bytes at most.
    pub(crate) fn new(game: &Game, bytes: usize) -> Tree {
        Tree {
            game: game.clone(),
            root: Node::new(Move::Pass, 1.0),
            utility: Utility::new(game.board().size()),
            room: Room::new(bytes),
            litter: Litter::default(),
        }
    }

    /// Forgets all that was found.
    pub(crate) fn clear(&mut self) {
        self.replace_root(Node::new(Move::Pass, 1.0));
        self.utility = Utility::new(self.game.board().size());
    }

    /// Moves the root to `game`, where the search will choose among `priors`, which must not be
    /// empty. If the game went on from the old root, what is known about it is kept.
    pub(crate) fn move_to(&mut self, game: &Game, priors: &[(Move, f32)]) {
        let line = self.line_to(game);
        self.game = game.clone();
        match line {
            Some(line) => line.into_iter().for_each(|played| {
                let child = self.take_child(played);
                self.replace_root(child);
            }),
            None => self.clear(),
        }
        let reweighed = |&(played, prior): &(Move, f32)| {
            let mut child = self.take_child(played);
            child.set_prior(prior);
            child
        };
        let children = priors.iter().map(reweighed).collect();
        self.litter.cut_below(&mut self.root);
        self.room.expand(&self.root, children);
    }

    /// The moves from the root to `game`, if it is the same game and the players took turns.
    fn line_to(&self, game: &Game) -> Option<Vec<Move>> {
        let (mut earlier, mut line, mut to_move) = (game.clone(), Vec::new(), game.to_move());
        while earlier.moves().len() > self.game.moves().len() {
            to_move = to_move.opponent();
            line.push(earlier.undo().filter(|&(by, _)| by == to_move)?.1);
        }
        line.reverse();
        let terms = |game: &Game| (game.rules, game.area_adjustment());
        let is_same = to_move == self.game.to_move()
            && terms(&earlier) == terms(&self.game)
            && earlier.board() == self.game.board()
            && earlier.moves().eq(self.game.moves());
        is_same.then_some(line)
    }

    /// The root's child for a move with all that is below it, or else a new one.
    fn take_child(&mut self, played: Move) -> Node {
        let mut taken = Node::new(played, 1.0);
        if let Some(child) =
            self.root.children_mut().iter_mut().find(|child| child.played == played)
        {
            std::mem::swap(child, &mut taken);
        }
        taken
    }

    fn replace_root(&mut self, root: Node) {
        self.litter.cut_below(&mut self.root);
        self.root = root;
    }

    /// Starts afresh if the game has become too one-sided, or too even, for the utility in use.
    fn revise_utility(&mut self) {
        let expected = Outcome { win: self.root.win_rate(), lead: self.root.lead(), weight: 1.0 };
        let expected = expected.seen_by(self.game.to_move().opponent());
        if let Some(utility) = self.utility.revised(expected) {
            let fresh = |child: &Node| Node::new(child.played, child.prior);
            let children = self.root.children().iter().map(fresh).collect();
            self.clear();
            self.room.expand(&self.root, children);
            self.utility = utility;
        }
    }
}
