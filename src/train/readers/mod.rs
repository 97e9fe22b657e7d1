//! Fits a reader's model to the reader's own longer searches. Each round labels fresh fights with
//! the model so far, so better ordering gives better labels in turn.

mod network;

use std::collections::VecDeque;

use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::Record;
use super::labels::{Labelled, Store};
use crate::board::{Board, Move, Point};
use crate::game::Game;
use crate::read::{Budget, Example, Model, Models, Opinion, Reader, Subject};

use network::{Network, Row};

/// The examples kept from earlier rounds, which bounds the memory.
const REMEMBERED: usize = 1_500_000;

/// For this share of its positions, the life reader also gets a labelled one and some players' moves.
const TAUGHT_SHARE: f64 = 0.3;
/// The moves in a row that are imitated.
const IMITATED: usize = 40;
/// The share of positions that are seen without the last move, as a question's first one is.
const NO_HISTORY: f64 = 0.25;

/// How one round went.
#[derive(Clone, Copy, Debug)]
pub struct ReaderRound {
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
    readers: Vec<Reader>,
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
            readers: super::readers(),
        }
    }

    /// The model so far.
    pub fn model(&self) -> &Model {
        self.models.of(self.subject)
    }

    /// Draws so many `positions` from `records`, reads a fight in each with `budget`, and refits.
    /// The life reader also learns from the players' moves, and from `labelled` positions.
    pub fn round(
        &mut self,
        records: &[Record],
        labelled: &[Store],
        positions: usize,
        budget: Budget,
    ) -> ReaderRound {
        let seeds: Vec<u64> = (0..positions).map(|_| self.rng.random()).collect();
        let lessons = |reader: &mut Reader, &seed: &u64| {
            let mut rng = SmallRng::seed_from_u64(seed);
            let mut board = any_position(records, &mut rng);
            let mut examples = reader.lesson(self.subject, &mut board, budget, &mut rng);
            if self.subject == Subject::Life && rng.random_bool(TAUGHT_SHARE) {
                examples.extend(imitations(reader, records, &mut rng));
                examples.extend(opinions(reader, labelled, &mut rng));
            }
            examples
        };
        self.readers.iter_mut().for_each(|reader| reader.set_models(self.models.clone()));
        let fresh = super::read_each(&seeds, &mut self.readers, lessons);
        let loss = fresh.iter().map(|example| self.network.loss(example)).sum::<f32>();
        let round = ReaderRound { examples: fresh.len(), loss: loss / fresh.len().max(1) as f32 };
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

/// Later positions are likelier, since they have more fights.
fn any_position(records: &[Record], rng: &mut SmallRng) -> Board {
    let record = records.choose(rng).expect("a corpus has games");
    let moves = rng.random::<f32>().sqrt() * record.move_count() as f32;
    record.replay_first(moves.round() as usize, |_, _, _| {}).board().clone()
}

fn imitations(reader: &mut Reader, records: &[Record], rng: &mut SmallRng) -> Vec<Example> {
    let (record, mut examples) = (records.choose(rng).expect("a corpus has games"), Vec::new());
    let end = rng.random_range(..=record.move_count()) + IMITATED / 2;
    record.replay_first(end, |game, mover, at| {
        if game.moves().len() + IMITATED >= end {
            let opinion =
                Opinion { mover, last: last_stone(game, rng), policy: &[(Move::Play(at), 1.0)] };
            examples.extend(reader.life_imitation(&mut game.board().clone(), opinion, rng));
        }
    });
    examples
}

fn opinions(reader: &mut Reader, stores: &[Store], rng: &mut SmallRng) -> Vec<Example> {
    let Ok(store) = stores.choose_weighted(rng, Store::len) else { return Vec::new() };
    let Ok(Labelled { game, labels, .. }) = store.get(rng.random_range(..store.len())) else {
        return Vec::new();
    };
    let opinion =
        Opinion { mover: game.to_move(), last: last_stone(&game, rng), policy: &labels.policy };
    reader.life_outcomes(&mut game.board().clone(), opinion, &labels.ownership, rng)
}

fn last_stone(game: &Game, rng: &mut SmallRng) -> Option<Point> {
    game.moves().next_back()?.1.point().filter(|_| !rng.random_bool(NO_HISTORY))
}
