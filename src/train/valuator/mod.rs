//! Fits the valuator's weights, so that the moves that were played get the highest values.
//!
//! Positions are described a batch of games at a time, learned from for a few rounds, and dropped,
//! so memory does not grow with the length of the fit.

mod gradient;
mod sample;

use std::collections::VecDeque;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::adam::Adam;
use super::{Error, Record, load, progress, read_each, save};
use crate::board::scramble;
use crate::pattern::AssetError;
use crate::pattern::asset::{self, Format};
use crate::read::Reader;
use crate::valuation::{Valuator, features, network};
use gradient::Gradient;
pub use sample::Material;
use sample::{Sample, Slice};

/// The header holds the fit's fingerprint, and the rounds and steps done. Adam's floats follow.
const CHECKPOINT: Format<3> = Format { name: "checkpoint", magic: *b"YOMICKPT", version: 1 };
/// The positions behind one step of the optimiser.
const STEP_POSITIONS: usize = 256;
/// A step's gradient is summed in so many pieces, however many threads there are.
const SHARDS: usize = 4;
const MAX_ROUND_POSITIONS: usize = 100_000;
/// Even a short fit has this many rounds, so that it can be resumed.
const MIN_BATCHES: usize = 8;
const PEAK_RATE: f32 = 0.003;
/// For going on from fitted weights, which a full rate would shake loose.
const REFINING_RATE: f32 = 0.001;
const WARM_UP_STEPS: u32 = 100;

/// How much to fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// About how many positions to draw from the games. If they have fewer, some are drawn again.
    pub positions: usize,
    /// The share of those that are analysed. That is most of the cost, and shapes are learned as
    /// well without it.
    pub analysed: f64,
    /// How often each position drawn is learned from.
    pub repeats: usize,
    /// Decides the first weights, the positions and their order.
    pub seed: u64,
}

/// What one round of a fit did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// Counted from 1.
    pub number: usize,
    /// The mean cross-entropy of the moves played, against the moves sampled as their rivals.
    pub loss: f32,
}

/// A fit in progress.
pub struct Fit<'a> {
    material: Material<'a>,
    rate: f32,
    readers: Vec<Reader>,
    settings: Settings,
    batches: Vec<Vec<Slice>>,
    /// The samples of the batches now being learned from, by batch number.
    window: VecDeque<(usize, Vec<Sample>)>,
    adam: Adam,
    rounds_done: usize,
}

impl<'a> Fit<'a> {
    /// Starts from the weights of a valuator with the same shapes, or else from random ones.
    pub fn new(material: Material<'a>, start: Option<&Valuator>, settings: Settings) -> Fit<'a> {
        let settings = Settings { repeats: settings.repeats.max(1), ..settings };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        let (weights, rate) = match start {
            Some(valuator) => (valuator.network.weights(), REFINING_RATE),
            None => (gradient::first_weights(&mut random), PEAK_RATE),
        };
        let slices = Slice::draw(material, settings.positions, &mut random);
        let batches = settings.positions.div_ceil(MAX_ROUND_POSITIONS).max(MIN_BATCHES);
        let batches = slices.chunks(slices.len().div_ceil(batches).max(1)).map(Vec::from).collect();
        let readers = super::readers();
        Fit {
            material,
            rate,
            readers,
            settings,
            batches,
            window: VecDeque::new(),
            adam: Adam::new(weights),
            rounds_done: 0,
        }
    }

    /// Runs the rounds that are left and returns the weights' file. It resumes from `checkpoint`
    /// if that exists, and writes it after each round; the result is that of an unbroken fit.
    pub fn run(mut self, checkpoint: &Path) -> Result<Vec<u8>, Error> {
        if checkpoint.exists() {
            load(checkpoint, |bytes| self.resume(&bytes))?;
        }
        let bar = progress("Fitting", self.rounds()).with_position(self.rounds_done as u64);
        save(checkpoint, &self.checkpoint())?;
        while let Some(Round { number, loss }) = self.next_round() {
            save(checkpoint, &self.checkpoint())?;
            log::info!("round {number} of {}: loss {loss:.4}", self.rounds());
            bar.set_message(format!("loss {loss:.3}"));
            bar.inc(1);
        }
        Ok(network::encode(self.adam.weights(), self.material.shapes))
    }

    /// Learns from one more batch and the few before it, unless the fit is over.
    pub fn next_round(&mut self) -> Option<Round> {
        let (round, rounds) = (self.rounds_done, self.rounds());
        if round >= rounds {
            return None;
        }
        self.slide_window();
        let mut samples: Vec<&Sample> = self.window.iter().flat_map(|(_, batch)| batch).collect();
        let order = scramble(self.settings.seed) ^ round as u64;
        samples.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(order));
        let mut shards: [Gradient; SHARDS] = std::array::from_fn(|_| Gradient::new());
        let mut loss = 0.0;
        for (nth, step) in samples.chunks(STEP_POSITIONS).enumerate() {
            let weights = self.adam.weights();
            let pieces = step.par_chunks(STEP_POSITIONS / SHARDS).zip(&mut shards);
            let losses: Vec<_> = pieces.map(|(piece, shard)| shard.add(weights, piece)).collect();
            loss += losses.iter().sum::<f32>();
            let [total, others @ ..] = &mut shards;
            others.iter_mut().for_each(|other| total.absorb(other));
            let done = round as f32 + (nth * STEP_POSITIONS) as f32 / samples.len() as f32;
            let warmth = ((self.adam.steps() + 1) as f32 / WARM_UP_STEPS as f32).min(1.0);
            self.adam.step(total.as_mut(), self.rate * warmth * (1.0 - done / rounds as f32));
        }
        self.rounds_done += 1;
        Some(Round { number: self.rounds_done, loss: loss / samples.len().max(1) as f32 })
    }

    /// The file from which [`run`](Self::run) would carry on.
    pub fn checkpoint(&self) -> Vec<u8> {
        let words = [self.fingerprint(), self.rounds_done as u32, self.adam.steps()];
        let mut bytes = CHECKPOINT.header(words);
        bytes.extend(self.adam.state().flat_map(f32::to_le_bytes));
        bytes
    }

    fn resume(&mut self, checkpoint: &[u8]) -> Result<(), AssetError> {
        let ([fingerprint, rounds, steps], body) = CHECKPOINT.open(checkpoint)?;
        if fingerprint != self.fingerprint() {
            return Err(AssetError::FittedWithOther("games or settings; delete it to start anew"));
        }
        self.adam.restore(steps, &asset::floats(body).collect::<Vec<_>>())?;
        self.rounds_done = rounds as usize;
        Ok(())
    }

    fn rounds(&self) -> usize {
        self.batches.len() + self.settings.repeats - 1
    }

    fn slide_window(&mut self) {
        let oldest = (self.rounds_done + 1).saturating_sub(self.settings.repeats);
        self.window.retain(|&(number, _)| number >= oldest);
        let missing = self.window.back().map_or(oldest, |(newest, _)| newest + 1);
        for (number, batch) in self.batches.iter().enumerate().take(self.rounds_done + 1) {
            if number >= missing {
                let describe = |reader: &mut Reader, slice: &Slice| {
                    slice.samples(self.material, self.settings.analysed, reader)
                };
                self.window.push_back((number, read_each(batch, &mut self.readers, describe)));
            }
        }
    }

    fn fingerprint(&self) -> u32 {
        let Settings { positions, analysed, repeats, seed } = self.settings;
        let inputs =
            [features::fingerprint(), self.material.shapes.fingerprint(), self.rate.to_bits()]
                .map(u64::from);
        let settings =
            [positions as u64, analysed.to_bits(), repeats as u64, seed].into_iter().chain(inputs);
        let stores = self.material.stores.iter().map(|store| store.len() as u64);
        asset::fingerprint(
            settings.chain(stores).chain(self.material.records.iter().map(Record::digest)),
        )
    }
}
