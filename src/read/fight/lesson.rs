//! Examples for fitting: a long search labels every candidate along one line of a fight.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::search::after;
use super::{Candidates, Feature, Fight, Model, Search};
use crate::board::{Board, Colour, Move};

/// How often the winner plays a move other than its best, so that mistakes are seen too.
const EXPLORATION: f64 = 0.15;
const LONGEST_LESSON: usize = 16;

/// A move in a fight, and how it turned out.
#[derive(Clone, Debug)]
pub struct Example {
    /// Whether the defender played it, and so which half of the model it belongs to.
    pub defending: bool,
    /// The rows of that half which describe the position and the move.
    pub features: Box<[u16]>,
    /// 1 for a win and 0 for a loss, with kos between.
    pub result: f32,
}

#[derive(Default)]
struct Described {
    position: Vec<Feature>,
    moves: Vec<(Move, Box<[Feature]>)>,
}

impl Candidates for Described {
    fn describe(&mut self, position: &[Feature]) {
        self.position.extend(position);
    }

    fn offer(&mut self, candidate: Move, features: &[Feature]) {
        self.moves.push((candidate, [&self.position, features].concat().into()));
    }
}

impl<F: Fight> Search<'_, F> {
    /// Follows a line such as a search would visit, in which the winner mostly plays well and the
    /// loser tries what looks hopeful.
    pub fn teach(&mut self, board: &mut Board, mover: Colour, rng: &mut impl Rng) -> Vec<Example> {
        let mut examples = Vec::new();
        self.teach_from(board, mover, LONGEST_LESSON, rng, &mut examples);
        examples
    }

    fn teach_from(
        &mut self,
        board: &mut Board,
        mover: Colour,
        moves_left: usize,
        rng: &mut impl Rng,
        examples: &mut Vec<Example>,
    ) {
        if moves_left == 0 || self.fight.decide(board, mover).is_some() {
            return;
        }
        let mut described = Described::default();
        self.fight.list(board, mover, &mut described);
        let side = self.side(mover);
        let defending = mover == self.fight.defender();
        let mut tried = Vec::new();
        for (candidate, features) in described.moves {
            let log_odds = side.log_odds(side.add([0; _], &features)) as f32 / Model::NAT as f32;
            // Unbanned, because the model rates a ko capture for whenever it can be played.
            let verdict =
                after(board, mover, candidate, |board| self.solve(board, mover.opponent()));
            if let Some(rank) = verdict.for_opponent(candidate).rank() {
                let result = [0.0, 0.4, 0.7, 1.0][usize::from(rank)];
                tried.push((candidate, 1.0 / (1.0 + (-log_odds).exp()), result));
                examples.push(Example { defending, features, result });
            }
        }
        let best = tried.iter().max_by(|a, b| (a.2 * (1.0 + a.1)).total_cmp(&(b.2 * (1.0 + b.1))));
        let next = match best {
            Some(best) if best.2 > 0.0 && !rng.random_bool(EXPLORATION) => Some(best),
            _ => tried.choose_weighted(rng, |(_, chance, _)| *chance).ok(),
        };
        // Searches seldom go down a line that is hopeless, so lessons seldom do.
        if let Some(&(chosen, chance, result)) = next
            && rng.random::<f32>() < (4.0 * chance).sqrt() + result
        {
            after(board, mover, chosen, |board| {
                self.teach_from(board, mover.opponent(), moves_left - 1, rng, examples);
            });
        }
    }
}
