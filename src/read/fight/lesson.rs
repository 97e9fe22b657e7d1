//! Examples for fitting: after a search, each move that was read is labelled with its new odds.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::memory::{Edge, KoThreats, NodeId, chance};
use super::search::{KO_THREATS, after, spend_threat};
use super::{Candidates, Feature, Fight, Search};
use crate::board::{Board, Colour, Move};

/// A position that was read this much has labels worth learning.
const WELL_READ: u32 = 6;
/// The unread moves tried in each such position, so that a move the model scorns can prove itself.
const LONG_SHOTS: usize = 2;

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
        self.read(board, mover, None, threats);
        let mut lesson = Lesson { rng, taught: Vec::new(), examples: Vec::new() };
        if let Some(root) = self.memory.find(board, mover, threats) {
            self.label(board, mover, threats, root, &mut lesson);
        }
        lesson.examples
    }

    fn label(
        &mut self,
        board: &mut Board,
        mover: Colour,
        threats: KoThreats,
        id: NodeId,
        lesson: &mut Lesson<impl Rng>,
    ) {
        if lesson.taught.contains(&id) || self.fight.decide(board, mover).is_some() {
            return;
        }
        lesson.taught.push(id);
        let mut example =
            Example { defending: mover == self.fight.defender(), ..Example::default() };
        self.fight.list(board, mover, &mut example);
        if example.moves.is_empty() {
            return;
        }
        example.moves.shrink_to_fit();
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
        let read = edges.iter().enumerate().filter(|(_, edge)| edge.visits > 0);
        example.results = read.map(|(place, edge)| (place, chance(edge.odds))).collect();
        lesson.examples.push(example);
        for edge in edges {
            // Some short lines too, or the positions at the end of a fight would never be seen.
            if let Some(child) = edge.child
                && lesson.rng.random_range(0..WELL_READ * WELL_READ) < edge.visits.saturating_pow(2)
            {
                let (played, left) = spend_threat(board, mover, edge.chosen, threats);
                after(board, mover, played, |board| {
                    self.label(board, mover.opponent(), left, child, lesson)
                });
            }
        }
    }
}
