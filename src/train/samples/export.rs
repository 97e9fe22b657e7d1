//! The stream: samples are made in parallel rounds, sorted by side, and packed into batches.

use std::collections::BTreeMap;
use std::num::NonZero;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::batch::pack;
use super::pool::{Pool, SAMPLES_A_DRAW};
use super::sample::Sample;
use crate::board::scramble;
use crate::train::labels::Error;

/// The batches that are shuffled together. With this many, few samples in one share a game.
const BATCHES_A_ROUND: usize = 32;
/// The games that a round takes when it takes all their moves.
const GAMES_A_ROUND: usize = 256;

/// Which samples are exported, and in what order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Every position once, as it was played, for measuring. The last batches are not full.
    Once,
    /// Random positions in random symmetries, without end, for training.
    Random {
        /// Decides the stream.
        seed: u64,
        /// The share of labelled positions, from 0 to 1, where there are both those and games.
        label_share: f64,
    },
}

/// The packed batches of a pool, a round of them at a time.
pub struct Export<'a> {
    pool: &'a Pool,
    order: Order,
    batch_size: usize,
    /// The draws made, or the games and positions taken.
    done: usize,
    /// By side, the samples that do not yet fill a batch.
    waiting: BTreeMap<usize, Vec<Sample>>,
}

impl Export<'_> {
    /// Starts a stream.
    pub fn new(pool: &Pool, order: Order, batch_size: NonZero<usize>) -> Export<'_> {
        Export { pool, order, batch_size: batch_size.get(), done: 0, waiting: BTreeMap::new() }
    }

    fn is_finished(&self) -> bool {
        self.order == Order::Once && self.done == self.pool.len()
    }

    fn round(&mut self) -> Result<Vec<Vec<u8>>, Error> {
        let (pool, start) = (self.pool, self.done);
        let mut batches = match self.order {
            Order::Once => {
                self.done = pool.len().min(start + GAMES_A_ROUND);
                let samples = self.make(start, |index| pool.plain(index))?;
                self.sort(samples)
            }
            Order::Random { seed, label_share } => {
                let rng = |n: usize| Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ n as u64);
                self.done += self.batch_size * BATCHES_A_ROUND / SAMPLES_A_DRAW;
                let mut samples = self.make(start, |n| pool.draw(label_share, &mut rng(n)))?;
                samples.shuffle(&mut rng(!start));
                self.sort(samples)
            }
        };
        if self.is_finished() {
            batches
                .extend(std::mem::take(&mut self.waiting).into_values().filter(|b| !b.is_empty()));
        }
        Ok(batches.into_par_iter().map(|batch| pack(&batch)).collect())
    }

    fn make(
        &self,
        start: usize,
        samples: impl Fn(usize) -> Result<Vec<Sample>, Error> + Send + Sync,
    ) -> Result<Vec<Sample>, Error> {
        let groups: Vec<_> =
            (start..self.done).into_par_iter().map(samples).collect::<Result<_, _>>()?;
        Ok(groups.into_iter().flatten().collect())
    }

    /// Returns the batches that the samples fill.
    fn sort(&mut self, samples: Vec<Sample>) -> Vec<Vec<Sample>> {
        let mut batches = Vec::new();
        for sample in samples {
            let batch = self.waiting.entry(sample.side).or_default();
            batch.push(sample);
            if batch.len() == self.batch_size {
                batches.push(std::mem::take(batch));
            }
        }
        batches
    }
}

impl Iterator for Export<'_> {
    type Item = Result<Vec<Vec<u8>>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.is_finished()).then(|| self.round())
    }
}
