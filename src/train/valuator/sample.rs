//! What the fit learns from: the right moves in a position, and some of their rivals.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::analysis::{Analysis, Effort};
use crate::board::{Colour, Point, scramble};
use crate::game::Game;
use crate::pattern::{Frequency, Matches, Shapes, ring_distance};
use crate::read::Reader;
use crate::train::Record;
use crate::train::labels::{Labelled, Store};
use crate::valuation::features::{History, Position};

/// A game's positions are dealt into so many slices, so that a batch draws on many games.
const SLICES_PER_GAME: u64 = 8;
/// About how many of the moves that were not played are described.
const RIVALS: f32 = 20.0;
/// The share of positions that are seen without the moves that led to them, as when set up.
const NO_HISTORY_SHARE: f64 = 0.05;
/// A label's move with less probability than this is treated as any other rival.
const LEAST_TARGET: f32 = 0.01;
/// The labelled positions in one slice, about as many as a game's slice has.
const LABELLED_PER_SLICE: usize = 24;

/// What a fit draws its positions from.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    /// Games, whose moves are the targets. They should not be those that `shapes` were counted on.
    pub records: &'a [Record],
    /// Positions whose labelled policy is the target. All are used, and all are analysed.
    pub stores: &'a [Store],
    /// The table that the weights will be used with.
    pub shapes: &'a Shapes,
}

/// Some positions of one game, or of one store.
#[derive(Clone, Copy)]
pub struct Slice {
    source: Origin,
    seed: u64,
}

#[derive(Clone, Copy)]
enum Origin {
    Game { record: usize, part: u64 },
    Store { store: usize, part: usize },
}

impl Slice {
    /// Slices with about so many of the games' positions, using every one once before any twice,
    /// shuffled among slices with all the labelled ones.
    pub fn draw(material: Material, positions: usize, random: &mut impl Rng) -> Vec<Slice> {
        let Material { records, stores, .. } = material;
        let mut all: Vec<_> = (0..records.len())
            .filter(|&record| records[record].move_count() > 0)
            .flat_map(|record| (0..SLICES_PER_GAME).map(move |part| (record, part)))
            .collect();
        all.shuffle(random);
        let mut moves_left = positions.saturating_mul(SLICES_PER_GAME as usize);
        let take = |&(record, part): &(usize, u64)| {
            let wanted = moves_left > 0;
            moves_left = moves_left.saturating_sub(records[record].move_count());
            wanted.then_some(Origin::Game { record, part })
        };
        let labelled = (0..stores.len()).flat_map(|store| {
            (0..parts(&stores[store])).map(move |part| Origin::Store { store, part })
        });
        let origins = all.iter().cycle().map_while(take).chain(labelled);
        let mut slices: Vec<_> =
            origins.map(|source| Slice { source, seed: random.random() }).collect();
        slices.shuffle(random);
        slices
    }

    /// `analysed` is the share of a game's positions that are; the rest are seen at a glance.
    pub fn samples(self, material: Material, analysed: f64, reader: &mut Reader) -> Vec<Sample> {
        let (mut samples, mut random) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(self.seed));
        let mut add = |game: &Game, by: Colour, targets: &[(Point, f32)], analysed: f64| {
            let analysis = random
                .random_bool(analysed)
                .then(|| Analysis::new(game.board(), reader, Effort::QUICK));
            let history = if random.random_bool(NO_HISTORY_SHARE) {
                History::NONE
            } else {
                History::of(game, by)
            };
            let reading = analysis.as_ref().map(|analysis| (analysis, &mut *reader));
            let position = Position::new(game, by, history, material.shapes, reading);
            samples.extend(Sample::new(position, targets, &mut random));
        };
        match self.source {
            Origin::Game { record, part } => material.records[record].replay(|game, by, played| {
                if scramble(material.records[record].digest() + game.moves().len() as u64)
                    % SLICES_PER_GAME
                    == part
                {
                    add(game, by, &[(played, 1.0)], analysed);
                }
            }),
            Origin::Store { store, part } => {
                let store = &material.stores[store];
                let positions = (part..store.len())
                    .step_by(parts(store))
                    .filter_map(|index| store.get(index).ok());
                for Labelled { game, labels, .. } in positions {
                    let stones = labels
                        .policy
                        .iter()
                        .filter_map(|&(chosen, share)| Some((chosen.point()?, share)));
                    let targets: Vec<_> =
                        stones.filter(|&(_, share)| share >= LEAST_TARGET).collect();
                    add(&game, game.to_move(), &targets, 1.0);
                }
            }
        }
        samples
    }
}

fn parts(store: &Store) -> usize {
    store.len().div_ceil(LABELLED_PER_SLICE)
}

/// One of a sample's moves.
#[derive(Clone, Copy)]
pub struct Choice {
    /// What to add to its score.
    pub bias: f32,
    /// The probability that it should get.
    pub target: f32,
}

/// The features of some moves in one position.
#[derive(Default)]
pub struct Sample {
    features: Vec<u16>,
    /// With how many features each move has.
    moves: Vec<(u16, Choice)>,
}

impl Sample {
    /// Plausible rivals are kept more often than absurd ones. Each score is raised by the log of
    /// the number of moves that its move stands for, so the fit still learns the softmax over all.
    /// There is no sample if the targets are mostly a pass, or moves that are never considered.
    fn new(
        mut position: Position,
        targets: &[(Point, f32)],
        random: &mut impl Rng,
    ) -> Option<Sample> {
        let weigh = |at| {
            let (matches, target) =
                (position.matches(at), targets.iter().find(|target| target.0 == at));
            (
                at,
                plausibility(&position, at, &matches),
                target.map_or(0.0, |target| target.1),
                matches,
            )
        };
        let moves: Vec<_> = position.candidates().map(weigh).collect();
        let total_weight: f32 = moves.iter().map(|(_, weight, ..)| weight).sum();
        let total_target = Some(moves.iter().map(|(_, _, target, _)| target).sum::<f32>())
            .filter(|&total| total > 0.5)?;
        let mut sample = Sample::default();
        for (at, weight, target, matches) in moves {
            let chance = (RIVALS * weight / total_weight).min(1.0);
            // One played move is sampled like its rivals, but a label's many moves are simply added.
            let bias = if target > 0.0 && targets.len() > 1 { 0.0 } else { -chance.ln() };
            if target > 0.0 || random.random::<f32>() < chance {
                let features = position.describe(at, &matches).features;
                sample.push(features.as_slice(), Choice { bias, target: target / total_target });
            }
        }
        sample.features.shrink_to_fit();
        Some(sample)
    }

    pub fn push(&mut self, features: &[u16], choice: Choice) {
        self.features.extend_from_slice(features);
        self.moves.push((features.len() as u16, choice));
    }

    /// Each move's features.
    pub fn moves(&self) -> impl Iterator<Item = (&[u16], Choice)> {
        let mut rest = self.features.as_slice();
        let take =
            move |&(count, choice): &(u16, Choice)| Some((rest.split_off(..count.into())?, choice));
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
    let urgency = if position.is_decisive(at) { 2.5 } else { 1.0 };
    (0.65 * log_odds.min(-2.0)).exp() * nearness * urgency
}
