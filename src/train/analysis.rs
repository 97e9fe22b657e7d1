//! Fits the analysis's weights to labelled ownership, and measures its verdicts against labels.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;

use super::adam::Adam;
use super::labels::{Error, Labelled, Store, draw};
use super::{progress, read_each, readers};
use crate::analysis::perceptron::{self, INPUTS, Inputs, NARROW, Perceptron, WIDE, add_scaled};
use crate::analysis::territory::Landscape;
use crate::analysis::{Analysis, Effort, Facts, Fate, Weights, strength};
use crate::board::{Cell, Colour, PointMap};
use crate::read::Reader;

/// The efforts that positions are read with, and how often, so that the weights suit any of them.
const EFFORTS: [(Effort, u32); 6] = [
    (Effort::QUICK, 74),
    (Effort::nodes(25, 4, 12), 12),
    (Effort::nodes(60, 12, 120), 2),
    (Effort::nodes(12, 2, 0), 5),
    (Effort::nodes(12, 0, 2), 3),
    (Effort::nodes(0, 0, 0), 4),
];
/// The empty points of each position that are learned from.
const POINTS: usize = 40;
const EPOCHS: usize = 4;
const STEP_EXAMPLES: usize = 256;
const PEAK_RATE: f32 = 0.004;
/// A label is taken for the truth beyond this.
const CLEAR: f32 = 0.8;

struct Position {
    facts: Facts,
    first: Colour,
    ownership: PointMap<f32>,
}

/// Inputs, and the chance that they should give.
type Example = (Box<[f32]>, f32);

/// Reads up to `positions` of the stores' positions and fits to them.
pub fn fit_analysis(stores: &[Store], positions: usize, seed: u64) -> Result<Weights, Error> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let drawn: Vec<_> = draw(stores, positions, &mut random)?
        .into_iter()
        .map(|place| (place, random.random()))
        .collect();
    let bar = progress("Reading", drawn.len());
    let read = |reader: &mut Reader, &((store, index), seed): &((&Store, usize), u64)| {
        let effort = EFFORTS
            .choose_weighted(&mut Xoshiro256PlusPlus::seed_from_u64(seed), |effort| effort.1);
        bar.inc(1);
        Some(store.get(index).map(|Labelled { game, labels, .. }| {
            let facts = Facts::afresh(game.board(), reader, effort.expect("there are efforts").0);
            Position { facts, first: game.to_move(), ownership: labels.ownership }
        }))
    };
    let positions: Vec<Position> =
        read_each(&drawn, &mut readers(), read).into_iter().collect::<Result<_, _>>()?;
    let mut weights = Weights(Vec::new());
    for round in 0..=Weights::STRING_ROUNDS {
        let examples = |(nth, position): (usize, &Position)| match round {
            Weights::STRING_ROUNDS => position.points(&weights, seed ^ nth as u64),
            _ => position.strings(&weights),
        };
        let mut examples: Vec<Example> =
            positions.par_iter().enumerate().flat_map_iter(examples).collect();
        weights.0.extend(fit(&mut examples, &mut random));
    }
    Ok(weights)
}

impl Position {
    fn example(&self, inputs: &Inputs, owner: Colour, at: crate::board::Point) -> Example {
        (inputs.as_slice().into(), 0.5 + 0.5 * owner.sign() as f32 * self.ownership[at])
    }

    fn strings(&self, weights: &Weights) -> Vec<Example> {
        let (survival, mut examples) = (weights.survival(&self.facts, self.first), Vec::new());
        strength::describe(&self.facts, self.first, &survival, |string, inputs| {
            examples.extend(
                self.facts.board.colour(string).map(|owner| self.example(inputs, owner, string)),
            );
        });
        examples
    }

    fn points(&self, weights: &Weights, seed: u64) -> Vec<Example> {
        let survival = weights.survival(&self.facts, self.first);
        let landscape = Landscape::new(&self.facts, self.first, &survival);
        let empty = self.facts.board.all(Cell::Empty);
        let count = POINTS.min(empty.len().div_ceil(3));
        let drawn = empty.iter().sample(&mut Xoshiro256PlusPlus::seed_from_u64(seed), count);
        drawn.into_iter().map(|at| self.example(&landscape.describe(at), self.first, at)).collect()
    }
}

/// A perceptron's weights, by descent on the cross-entropy.
fn fit(examples: &mut [Example], random: &mut impl Rng) -> Vec<f32> {
    let mut adam =
        Adam::new((0..perceptron::WEIGHTS).map(|_| random.random_range(-0.2..0.2)).collect());
    let mut gradient = vec![0.0; perceptron::WEIGHTS];
    let steps = EPOCHS * examples.len().div_ceil(STEP_EXAMPLES);
    for epoch in 1..=EPOCHS {
        examples.shuffle(random);
        let mut squares = 0.0;
        for step in examples.chunks(STEP_EXAMPLES) {
            let model = Perceptron::new(adam.weights());
            squares += step
                .iter()
                .map(|example| propagate(model, example, &mut gradient).powi(2))
                .sum::<f32>();
            adam.step(&mut gradient, PEAK_RATE * (1.0 - adam.steps() as f32 / steps as f32));
        }
        log::info!(
            "epoch {epoch}: squared error {:.5} on {} examples",
            squares / examples.len() as f32,
            examples.len()
        );
    }
    adam.weights().to_vec()
}

/// Adds one example's gradient, and returns its error.
fn propagate(model: Perceptron, (inputs, target): &Example, gradient: &mut [f32]) -> f32 {
    let (first, rest) = gradient.split_at_mut(INPUTS * WIDE);
    let [second @ .., biases, outputs] = rest.as_chunks_mut::<NARROW>().0 else { unreachable!() };
    let trace = model.run(inputs);
    let error = trace.chance - target;
    let at_narrow = std::array::from_fn(|unit| {
        if trace.narrow[unit] > 0.0 { error * model.outputs[unit] } else { 0.0 }
    });
    add_scaled(outputs, &trace.narrow, error);
    add_scaled(biases, &at_narrow, 1.0);
    let mut at_wide = [0.0; WIDE];
    for (unit, &activation) in
        trace.wide.iter().enumerate().filter(|&(_, &activation)| activation > 0.0)
    {
        at_wide[unit] =
            model.second[unit].iter().zip(at_narrow).map(|(weight, slope)| weight * slope).sum();
        add_scaled(&mut second[unit], &at_narrow, activation);
    }
    first
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(inputs)
        .for_each(|(row, &input)| add_scaled(row, &at_wide, input));
    error
}

/// How the analysis compares with some labels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Agreement {
    /// The positions analysed.
    pub positions: usize,
    /// The strings whose labels are clear.
    pub strings: usize,
    /// Those of them that are called alive and labelled dead, or the reverse.
    pub wrong: usize,
    /// Those of them that are called critical.
    pub critical: usize,
    lead_error: f32,
}

impl Agreement {
    /// Analyses every position of the stores.
    pub fn measure(stores: &[Store], effort: Effort) -> Result<Agreement, Error> {
        let (mut total, mut reader) = (Agreement::default(), Reader::new());
        for position in stores.iter().flat_map(Store::iter) {
            let Labelled { game, labels, .. } = position?;
            let (board, analysis) =
                (game.board(), Analysis::new(game.board(), &mut reader, effort));
            for dragon in analysis.dragons() {
                let strings = dragon.stones.iter().filter(|&stone| board.anchor(stone) == stone);
                let leans = strings.map(|string| {
                    let sum: f32 = board.stones(string).map(|stone| labels.ownership[stone]).sum();
                    dragon.owner.sign() as f32 * sum / board.stone_count(string) as f32
                });
                for lean in leans.filter(|lean| lean.abs() > CLEAR) {
                    total.strings += 1;
                    match dragon.fate {
                        Fate::Critical { .. } => total.critical += 1,
                        fate => total.wrong += usize::from((fate == Fate::Alive) != (lean > 0.0)),
                    }
                }
            }
            let lead: f32 = board.points().map(|at| labels.ownership[at]).sum();
            total.lead_error +=
                (analysis.outlook(game.to_move()).area_lead(Colour::Black) - lead).abs();
            total.positions += 1;
        }
        Ok(total)
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Agreement { positions, strings, wrong, critical, lead_error } = *self;
        write!(
            f,
            "{positions} positions: of {strings} strings, {wrong} wrong and {critical} called critical; "
        )?;
        write!(
            f,
            "the lead is off by {:.1} points on average",
            lead_error / positions.max(1) as f32
        )
    }
}
