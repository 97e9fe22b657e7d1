//! The network's first weights, and the gradient of its loss.

use rand::{Rng, RngExt};

use super::sample::Sample;
use crate::analysis::perceptron::add_scaled;
use crate::valuation::features::{self, Family};
use crate::valuation::network::{self, EMBEDDING_WEIGHTS, HIDDEN, Head, Trace, WEIGHTS, WIDTH};

/// A move whose probability is this close to its target teaches too little to be worth the time.
const NEGLIGIBLE_ERROR: f32 = 0.001;

/// Random weights, in which the features of a graded family lie along a line: the fit then starts
/// out knowing that neighbouring grades are alike.
pub fn first_weights(random: &mut impl Rng) -> Vec<f32> {
    let mut noise = |spread: f32| random.random_range(-spread..spread);
    let mut weights = Vec::with_capacity(WEIGHTS);
    for family in Family::ALL {
        let grades = family.grades();
        for _ in 0..family.len() / grades {
            let direction: [f32; WIDTH] = std::array::from_fn(|_| noise(0.4));
            for grade in 0..grades {
                let along = (grade as f32 + 0.5) / grades as f32 - 0.5;
                weights.extend(direction.map(|weight| along * weight + noise(0.04)));
            }
        }
    }
    debug_assert_eq!(weights.len(), features::COUNT * WIDTH);
    weights.resize_with(WEIGHTS, || noise(0.2));
    weights
}

/// The sum of the gradients of some samples' losses, laid out like the weights.
pub struct Gradient(Vec<f32>);

impl Gradient {
    pub fn new() -> Gradient {
        Gradient(vec![0.0; WEIGHTS])
    }

    /// Adds the samples' gradients, and returns the sum of their losses.
    pub fn add(&mut self, weights: &[f32], samples: &[&Sample]) -> f32 {
        let (embeddings, head) = weights.split_at(EMBEDDING_WEIGHTS);
        let (embeddings, head) = (embeddings.as_chunks::<WIDTH>().0, Head::new(head));
        let (mut traces, mut scores, mut loss) = (Vec::new(), Vec::new(), 0.0);
        for sample in samples {
            traces.clear();
            scores.clear();
            for (features, choice) in sample.moves() {
                traces.push(head.run(&embed(embeddings, features)));
                scores.extend(traces.last().map(|trace| trace.score + choice.bias));
            }
            network::log_softmax(&mut scores);
            for (nth, ((features, choice), trace)) in sample.moves().zip(&traces).enumerate() {
                loss -= choice.target * scores[nth];
                let error = scores[nth].exp() - choice.target;
                if error.abs() > NEGLIGIBLE_ERROR {
                    self.propagate(head, features, trace, error);
                }
            }
        }
        loss
    }

    /// Adds another gradient, and clears that.
    pub fn absorb(&mut self, other: &mut Gradient) {
        self.0.iter_mut().zip(&mut other.0).for_each(|(sum, part)| *sum += std::mem::take(part));
    }

    fn propagate(&mut self, head: Head, features: &[u16], trace: &Trace, error: f32) {
        let (embeddings, rest) = self.0.split_at_mut(EMBEDDING_WEIGHTS);
        let [links @ .., biases, outputs] = rest.as_chunks_mut::<HIDDEN>().0 else { return };
        let at_hidden: [f32; HIDDEN] = std::array::from_fn(|unit| {
            if trace.hidden[unit] > 0.0 { error * head.outputs[unit] } else { 0.0 }
        });
        add_scaled(outputs, &trace.hidden, error);
        add_scaled(biases, &at_hidden, 1.0);
        let mut at_sum = [0.0; WIDTH];
        for (unit, activation) in trace.active() {
            at_sum[unit] = dot(&head.links[unit], &at_hidden);
            add_scaled(&mut links[unit], &at_hidden, activation);
        }
        let embeddings = embeddings.as_chunks_mut().0;
        for &feature in features {
            add_scaled(&mut embeddings[usize::from(feature)], &at_sum, 1.0);
        }
    }
}

impl AsMut<[f32]> for Gradient {
    fn as_mut(&mut self) -> &mut [f32] {
        &mut self.0
    }
}

/// Summed a strip at a time, which stays in registers.
fn embed(embeddings: &[[f32; WIDTH]], features: &[u16]) -> [f32; WIDTH] {
    const STRIP: usize = 32;
    let mut sum = [0.0; WIDTH];
    for (nth, strip) in sum.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
        let mut total = [0.0; STRIP];
        for &feature in features {
            add_scaled(&mut total, &embeddings[usize::from(feature)].as_chunks().0[nth], 1.0);
        }
        *strip = total;
    }
    sum
}

/// Summed in lanes, because the compiler may not reorder one long sum to vectorise it.
fn dot(one: &[f32; HIDDEN], other: &[f32; HIDDEN]) -> f32 {
    let mut lanes = [0.0; 4];
    for (one, other) in one.as_chunks::<4>().0.iter().zip(other.as_chunks::<4>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + one[lane] * other[lane]);
    }
    lanes.iter().sum()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::super::sample::Choice;
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let weights = first_weights(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        let mut sample = Sample::default();
        sample.push(&[3, 50, 700], Choice { bias: 0.0, target: 0.8 });
        sample.push(&[3, 90, 200, 900], Choice { bias: 0.5, target: 0.2 });
        let mut gradient = Gradient::new();
        gradient.add(&weights, &[&sample]);
        let step = 0.002;
        let loss_with = |nth: usize, change: f32| {
            let mut weights = weights.clone();
            weights[nth] += change;
            Gradient::new().add(&weights, &[&sample])
        };
        let biases = WEIGHTS - 2 * HIDDEN;
        for layer in [0..EMBEDDING_WEIGHTS, EMBEDDING_WEIGHTS..biases, biases..WEIGHTS] {
            let steepness = |&nth: &usize| gradient.0[nth].abs();
            let nth = layer.max_by(|a, b| steepness(a).total_cmp(&steepness(b))).unwrap();
            let slope = (loss_with(nth, step) - loss_with(nth, -step)) / (2.0 * step);
            assert!((slope / gradient.0[nth] - 1.0).abs() < 0.05, "weight {nth}: {slope}");
        }
    }
}
