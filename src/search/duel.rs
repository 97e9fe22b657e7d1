//! A small Monte Carlo tree search for one local fight. Playouts alone average over good and bad
//! first moves; this finds the good ones, and reports who owns what after them.

use std::ops::Range;

use rand::Rng;

use super::Ownership;
use super::playout::{Playout, is_reckless};
use crate::board::{Colour, Move, PerColour, PointSet};

/// A leaf gets children once it has been visited this often.
const EXPAND_AFTER: f32 = 2.0;
/// The visits at which a move's own results and its all-moves-as-first results weigh the same.
const AMAF_EQUIVALENCE: f32 = 100.0;
const EXPLORATION: f32 = 0.12;

/// How a fight ends with the best play found.
pub(crate) struct Duel {
    /// The first player's best move.
    pub(crate) best: Move,
    /// Over the last third of the playouts, by when the tree has settled on its line.
    pub(crate) ownership: Ownership,
}

impl Duel {
    /// Searches from `start`, each player trying to own the most of `stake`.
    pub(crate) fn fight(
        start: &Playout,
        stake: PointSet,
        playouts: u32,
        rng: &mut impl Rng,
    ) -> Duel {
        let mut tree = Tree { nodes: vec![Node::new(Move::Pass)], path: Vec::new(), stake };
        tree.expand(0, start);
        let mut ownership = Ownership::default();
        for nth in 0..playouts {
            let mut playout = start.clone();
            tree.simulate(&mut playout, rng);
            if 3 * nth >= 2 * playouts {
                ownership.record(&playout);
            }
        }
        Duel { best: tree.nodes[tree.best_child(0, |node| node.own.count)].played, ownership }
    }
}

/// Rewards from 0 to 1, for the player who makes a move.
#[derive(Clone, Copy)]
struct Results {
    count: f32,
    sum: f32,
}

impl Results {
    fn add(&mut self, reward: f32) {
        self.count += 1.0;
        self.sum += reward;
    }

    fn mean(self) -> f32 {
        self.sum / self.count
    }
}

struct Node {
    played: Move,
    own: Results,
    /// Of the playouts in which the player was the first to take this point, at any time.
    amaf: Results,
    children: Range<usize>,
}

impl Node {
    fn new(played: Move) -> Node {
        let even = Results { count: 1.0, sum: 0.5 };
        Node { played, own: even, amaf: even, children: 0..0 }
    }

    fn urgency(&self, log_parent_visits: f32) -> f32 {
        let trust = (AMAF_EQUIVALENCE / (3.0 * self.own.count + AMAF_EQUIVALENCE)).sqrt();
        trust * self.amaf.mean()
            + (1.0 - trust) * self.own.mean()
            + EXPLORATION * (log_parent_visits / self.own.count).sqrt()
    }
}

struct Tree {
    nodes: Vec<Node>,
    /// The nodes of the current simulation, each with the player to move there.
    path: Vec<(usize, Colour)>,
    stake: PointSet,
}

impl Tree {
    fn simulate(&mut self, playout: &mut Playout, rng: &mut impl Rng) {
        self.descend(playout);
        let mut taken = PerColour([PointSet::EMPTY; 2]);
        playout.finish_watched(rng, |by, played| {
            let fresh = played.point().filter(|&at| !taken[by.opponent()].contains(at));
            taken[by].extend(fresh);
        });
        let [black, white] = playout.areas().0.map(|area| (area & self.stake).len() as f32);
        let lead = (black - white) / self.stake.len() as f32;
        let reward = |player: Colour| 0.5 + 0.5 * lead * player.sign() as f32;
        while let Some((index, to_move)) = self.path.pop() {
            for child in self.nodes[index].children.clone() {
                let child = &mut self.nodes[child];
                if child.played.point().is_some_and(|at| taken[to_move].contains(at)) {
                    child.amaf.add(reward(to_move));
                }
            }
            let (node, mover) = (&mut self.nodes[index], to_move.opponent());
            node.own.add(reward(mover));
            if let Move::Play(at) = node.played {
                taken[mover].insert(at);
                taken[to_move].remove(at);
            } else {
                node.amaf.add(reward(mover));
            }
        }
    }

    fn descend(&mut self, playout: &mut Playout) {
        let (mut index, mut passes) = (0, 0);
        loop {
            self.path.push((index, playout.to_move()));
            let node = &self.nodes[index];
            let log_visits = node.own.count.ln();
            if node.children.is_empty() {
                if node.own.count <= EXPAND_AFTER || passes == 2 {
                    return;
                }
                self.expand(index, playout);
            }
            index = self.best_child(index, |child| child.urgency(log_visits));
            let played = self.nodes[index].played;
            passes = if played == Move::Pass { passes + 1 } else { 0 };
            playout.play(played);
        }
    }

    fn expand(&mut self, index: usize, playout: &Playout) {
        let (board, by) = (playout.board(), playout.to_move());
        let points = playout.vacancies().iter().copied();
        let is_lone = |at| board.count_neighbours(at, by.into()) == 0 && board.is_legal(by, at);
        let moves = points
            .filter(|&at| !board.is_eye(by, at) && (is_lone(at) || !is_reckless(board, by, at)));
        let first = self.nodes.len();
        self.nodes.extend(moves.map(Move::Play).chain([Move::Pass]).map(Node::new));
        self.nodes[index].children = first..self.nodes.len();
    }

    fn best_child(&self, index: usize, value: impl Fn(&Node) -> f32) -> usize {
        let valued = self.nodes[index].children.clone().map(|i| (i, value(&self.nodes[i])));
        valued.max_by(|a, b| a.1.total_cmp(&b.1)).expect("passing is always a child").0
    }
}
