//! What the fit learns from: the move that was played in a position, and some of its rivals.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::board::{Point, scramble};
use crate::pattern::{Frequency, Matches, Shapes, ring_distance};
use crate::read::Reader;
use crate::train::Record;
use crate::valuation::Valuator;
use crate::valuation::features::{History, Position};

/// A game's positions are dealt into so many slices, so that a batch draws on many games.
const SLICES_PER_GAME: u64 = 8;
/// About how many of the moves that were not played are described.
const RIVALS: f32 = 20.0;
/// The share of positions that are seen without the moves that led to them, as when set up.
const NO_HISTORY_SHARE: f64 = 0.05;

/// Some positions of one game.
#[derive(Clone, Copy)]
pub struct Slice {
    record: usize,
    part: u64,
    seed: u64,
}

impl Slice {
    /// Slices with about so many positions in all, using every position once before any twice.
    pub fn draw(records: &[Record], positions: usize, random: &mut impl Rng) -> Vec<Slice> {
        let mut all: Vec<_> = (0..records.len())
            .filter(|&record| records[record].move_count() > 0)
            .flat_map(|record| (0..SLICES_PER_GAME).map(move |part| (record, part)))
            .collect();
        all.shuffle(random);
        let mut moves_left = positions.saturating_mul(SLICES_PER_GAME as usize);
        let take = |&(record, part): &(usize, u64)| {
            let wanted = moves_left > 0;
            moves_left = moves_left.saturating_sub(records[record].move_count());
            wanted.then(|| Slice { record, part, seed: random.random() })
        };
        all.iter().cycle().map_while(take).collect()
    }

    /// The reader is asked in `read_share` of the positions; the rest are seen at a glance.
    pub fn samples(self, records: &[Record], shapes: &Shapes, read_share: f64) -> Vec<Sample> {
        let record = &records[self.record];
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let (mut samples, mut reader) = (Vec::new(), Reader::new());
        record.replay(|game, by, played| {
            if scramble(record.digest() + game.moves().len() as u64) % SLICES_PER_GAME == self.part
            {
                let reads = random.random_bool(read_share);
                let forgets = random.random_bool(NO_HISTORY_SHARE);
                let history = if forgets { History::NONE } else { History::of(game, by) };
                let reading = reads.then_some((&mut reader, Valuator::BUDGET));
                let position = Position::new(game, by, history, shapes, reading);
                samples.extend(Sample::new(position, played, &mut random));
            }
        });
        samples
    }
}

/// The features of some moves in one position, the one that was played first.
#[derive(Default)]
pub struct Sample {
    features: Vec<u16>,
    /// How many features each move has, and what to add to its score.
    moves: Vec<(u16, f32)>,
}

impl Sample {
    /// Plausible rivals are kept more often than absurd ones. Each score is raised by the log of
    /// the number of moves that its move stands for, so the fit still learns the softmax over all.
    fn new(mut position: Position, played: Point, random: &mut impl Rng) -> Option<Sample> {
        let weigh = |at| {
            let matches = position.matches(at);
            (at, plausibility(&position, at, &matches), matches)
        };
        let mut moves: Vec<_> = position.candidates().map(weigh).collect();
        let place = moves.iter().position(|&(at, ..)| at == played)?;
        moves.swap(0, place);
        let total: f32 = moves.iter().map(|(_, weight, _)| weight).sum();
        let mut sample = Sample::default();
        for (at, weight, matches) in moves {
            let chance = (RIVALS * weight / total).min(1.0);
            if at == played || random.random::<f32>() < chance {
                sample.push(position.describe(at, &matches).features.as_slice(), -chance.ln());
            }
        }
        sample.features.shrink_to_fit();
        Some(sample)
    }

    pub fn push(&mut self, features: &[u16], bias: f32) {
        self.features.extend_from_slice(features);
        self.moves.push((features.len() as u16, bias));
    }

    /// Each move's features, and what to add to its score.
    pub fn moves(&self) -> impl Iterator<Item = (&[u16], f32)> {
        let mut rest = self.features.as_slice();
        let take = move |&(count, bias): &(u16, f32)| Some((rest.split_off(..count.into())?, bias));
        self.moves.iter().map_while(take)
    }
}

/// A rough and flattened guess at a move's chance. It affects the fit's speed, not its goal.
fn plausibility(position: &Position, at: Point, matches: &Matches) -> f32 {
    let log_odds = matches.last().map_or(Frequency::MIN_LOG_ODDS / 2.0, |shape| shape.log_odds());
    let nearness = match position.view().last.map(|last| ring_distance(at.steps_to(last))) {
        Some(..=6) => 2.5,
        Some(7..=10) => 1.7,
        _ => 1.0,
    };
    let urgency = if position.settles_a_string(at) { 2.5 } else { 1.0 };
    (0.65 * log_odds.min(-2.0)).exp() * nearness * urgency
}
