//! Fitting the playouts: first to choose the moves of game records, then to leave each point to
//! the owner that labels name. Playouts that only imitate leave dead stones alive, as people do.

mod balance;
mod weights;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::labels::{self, Labelled, Store};
use super::{Record, progress};
use crate::search::playout::{Playout, Policy};
use balance::Trials;
use weights::{Gradient, Stride, Weights};

/// A step's work comes in so many parts, whatever the number of threads.
const PARTS: usize = 8;
const GAMES_PER_PART: usize = 4;
const POSITIONS_PER_PART: usize = 6;
const MOST_HELD_OUT: usize = 500;
const IMITATION: Stride = Stride { rate: 0.4, patience: 1.0 };
const BALANCING: Stride = Stride { rate: 0.15, patience: 300.0 };

/// The playouts' weights, in the course of being fitted.
pub struct PlayoutFit {
    weights: Weights,
    rng: Xoshiro256PlusPlus,
}

impl PlayoutFit {
    /// Starts from weights that favour no move.
    pub fn new(seed: u64) -> PlayoutFit {
        PlayoutFit { weights: Weights::neutral(), rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// The weights so far.
    pub fn policy(&self) -> Policy<'_> {
        self.weights.policy()
    }

    /// Makes the moves of the games likelier.
    pub fn imitate(&mut self, records: &[Record]) {
        let mut records: Vec<_> = records.iter().collect();
        records.shuffle(&mut self.rng);
        self.weights.restart();
        let batches = records.chunks(PARTS * GAMES_PER_PART);
        for batch in progress("Imitating games", batches.len()).wrap_iter(batches) {
            self.step(batch, IMITATION, |record, weights, gradient, rng| {
                let mut witness =
                    |_, features, surprise| weights.credit(gradient, features, surprise);
                record.replay(|game, _, played| {
                    Playout::continuing(game).imitate(weights.policy(), played, rng, &mut witness);
                });
            });
        }
    }

    /// Brings the playouts' mean ownership closer to the labels of about so many random positions,
    /// an equal number from each store. The [`held_out`] positions are not among them.
    pub fn balance(&mut self, stores: &[Store], positions: usize) -> Result<(), labels::Error> {
        let stores: Vec<_> = stores.iter().filter(|store| !store.is_empty()).collect();
        let steps = positions.div_ceil(PARTS * POSITIONS_PER_PART);
        self.weights.restart();
        for _ in progress("Balancing playouts", steps).wrap_iter(0..steps) {
            let draw = |_| {
                let store = stores.choose(&mut self.rng)?;
                Some(store.get(self.rng.next_u64() as usize % first_held_out(store)))
            };
            let batch: Vec<_> =
                (0..PARTS * POSITIONS_PER_PART).filter_map(draw).collect::<Result<_, _>>()?;
            self.balance_on(&batch);
        }
        Ok(())
    }

    /// The weights to play with, in which the tactics that decide a group's life are urgent.
    pub fn finish(mut self) -> Vec<u8> {
        self.weights.insist();
        self.policy().0.to_vec()
    }

    fn balance_on(&mut self, batch: &[Labelled]) {
        self.step(batch, BALANCING, |position, weights, gradient, rng| {
            Trials::run(position, weights.policy(), rng).credit(weights, gradient);
        });
    }

    fn step<T: Sync>(
        &mut self,
        batch: &[T],
        stride: Stride,
        learn: impl Fn(&T, &Weights, &mut Gradient, &mut Xoshiro256PlusPlus) + Sync,
    ) {
        let (weights, seed) = (&self.weights, self.rng.next_u64());
        let learn_part = |(nth, part): (usize, &[T])| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ nth as u64);
            let mut gradient = weights.zero_gradient();
            part.iter().for_each(|lesson| learn(lesson, weights, &mut gradient, &mut rng));
            gradient
        };
        let parts = batch.par_chunks(batch.len().div_ceil(PARTS).max(1));
        let gradients: Vec<_> = parts.enumerate().map(learn_part).collect();
        self.weights.step(&gradients, stride);
    }
}

/// The last twentieth of a store, up to a few hundred positions, on which nothing is balanced.
pub fn held_out(store: &Store) -> Result<Vec<Labelled>, labels::Error> {
    (first_held_out(store)..store.len()).map(|nth| store.get(nth)).collect()
}

fn first_held_out(store: &Store) -> usize {
    store.len() - (store.len() / 20).min(MOST_HELD_OUT)
}

/// The mean squared difference between the labels' ownership, which runs from -1 to 1, and the mean
/// of endlessly many playouts.
pub fn ownership_error(policy: Policy, positions: &[Labelled]) -> f32 {
    const REPEATS: usize = 3;
    let error = |nth: usize| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(nth as u64);
        Trials::run(&positions[nth / REPEATS], policy, &mut rng).error()
    };
    let errors: Vec<_> = (0..REPEATS * positions.len()).into_par_iter().map(error).collect();
    errors.iter().sum::<f32>() / errors.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Colour, PerColour, PointMap};
    use crate::game::{Game, Komi, Rules, Score};
    use crate::net::Rank;
    use crate::train::labels::Labels;

    #[test]
    fn balancing_teaches_that_a_short_string_loses_its_race() {
        let board = ". O . O X . X .
                     O O O O X X X X
                     O . X X O O X X
                     O . X X O O . X
                     O . X X O O . X";
        let game = Game::from_position(
            board.parse().unwrap(),
            Colour::White,
            Rules::CHINESE,
            Komi::default(),
        );
        let mut ownership = PointMap::default();
        for at in game.board().points() {
            ownership[at] =
                if at.column() < 2 || (at.column() < 4 && at.row() > 2) { -1.0 } else { 1.0 };
        }
        let labels = Labels { policy: Vec::new(), win_rate: 1.0, score: Score(12.0), ownership };
        let ranks = PerColour([Rank::UNKNOWN; 2]);
        let position =
            Labelled { game, game_id: 0, move_number: 1, ranks, human_move: None, labels };
        let (batch, mut fit) = (vec![position; 16], PlayoutFit::new(1));
        let before = ownership_error(fit.policy(), &batch);
        (0..40).for_each(|_| fit.balance_on(&batch));
        let after = ownership_error(fit.policy(), &batch);
        assert!(after < before / 2.0, "from {before} to {after}");
    }
}
