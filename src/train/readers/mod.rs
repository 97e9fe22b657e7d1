//! Fits a reader's model to the reader's own longer searches. Each round labels fresh fights with
//! the model so far, so better ordering gives better labels in turn.

mod network;

use std::collections::VecDeque;

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::board::Board;
use crate::read::{Budget, Example, Model, Models, Reader, Subject};

use network::{Network, Row};

/// The examples kept from earlier rounds, which bounds the memory.
const REMEMBERED: usize = 1_500_000;

/// How one round went.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// The positions labelled.
    pub examples: usize,
    /// How far their labels were, on average, from the model that had not yet seen them.
    pub loss: f32,
}

/// A reader's model being fitted.
pub struct ReaderFit {
    subject: Subject,
    models: Models,
    network: Network,
    examples: VecDeque<Example>,
    rng: SmallRng,
}

impl ReaderFit {
    /// Goes on from the subject's model among `models`.
    pub fn new(subject: Subject, models: Models, seed: u64) -> ReaderFit {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut weights: Vec<Row> = models.of(subject).weights();
        if weights.as_flattened().iter().all(|&weight| weight == 0.0) {
            weights.as_flattened_mut().fill_with(|| rng.random_range(-0.1..0.1));
        }
        ReaderFit {
            subject,
            models,
            network: Network::new(weights),
            examples: VecDeque::new(),
            rng,
        }
    }

    /// The model so far.
    pub fn model(&self) -> &Model {
        self.models.of(self.subject)
    }

    /// Takes a lesson from each position, reading every move with `budget`, then refits.
    pub fn round(&mut self, positions: Vec<Board>, budget: Budget) -> Round {
        let seed: u64 = self.rng.random();
        let fresh: Vec<Example> = positions
            .into_par_iter()
            .enumerate()
            .map_init(
                || Reader::with_models(self.models.clone()),
                |reader, (nth, mut board)| {
                    let mut rng = SmallRng::seed_from_u64(seed.wrapping_add(nth as u64));
                    reader.lesson(self.subject, &mut board, budget, &mut rng)
                },
            )
            .flatten()
            .collect();
        let loss = fresh.iter().map(|example| self.network.loss(example)).sum::<f32>();
        let round = Round { examples: fresh.len(), loss: loss / fresh.len().max(1) as f32 };
        self.examples.extend(fresh);
        self.examples.drain(..self.examples.len().saturating_sub(REMEMBERED));
        self.refit(round.examples);
        round
    }

    /// Studies the newest examples once, among a few times as many of any age.
    fn refit(&mut self, newest: usize) {
        let known = self.examples.len();
        let mut order: Vec<usize> = (known.saturating_sub(newest)..known).collect();
        // The later of two draws, because later labels come from a better reader.
        order.extend(
            (0..4 * newest)
                .map(|_| self.rng.random_range(0..known).max(self.rng.random_range(0..known))),
        );
        order.shuffle(&mut self.rng);
        for nth in order {
            self.network.learn(&self.examples[nth]);
        }
        self.models.replace(Model::from_weights(self.subject, self.network.weights()));
    }
}
