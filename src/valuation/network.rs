//! From a move's features to its score, and the file that holds the weights.
//!
//! Each feature has a vector. Their sum goes through a rectifier, a small rectified hidden layer
//! and a weighted sum. Scores are log-probabilities, but for a constant of the position.

use std::borrow::Cow;

use super::features;
use crate::analysis::perceptron::add_scaled;
use crate::pattern::asset::{self, Format};
use crate::pattern::{AssetError, Shapes};

/// The length of a feature's vector.
pub const WIDTH: usize = 128;
pub const HIDDEN: usize = 32;
/// The weights begin with the features' vectors, and end with those of the [`Head`].
pub const EMBEDDING_WEIGHTS: usize = features::COUNT * WIDTH;
const HEAD_WEIGHTS: usize = (WIDTH + 2) * HIDDEN;
pub const WEIGHTS: usize = EMBEDDING_WEIGHTS + HEAD_WEIGHTS;

/// The header holds fingerprints of the features and of the shapes, and a float: the unit of the
/// vectors. These follow as bytes that are offset by [`ZERO`], and then the head as floats.
const FORMAT: Format<3> = Format { name: "valuator", magic: *b"YOMIVALU", version: 1 };
/// Unsigned bytes are quicker to widen than signed ones on the oldest vector units.
const ZERO: u8 = 128;

/// The layers after the sum.
#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub links: &'a [[f32; HIDDEN]],
    biases: &'a [f32; HIDDEN],
    pub outputs: &'a [f32; HIDDEN],
}

/// A score, with the activations that fitting needs.
pub struct Trace {
    sum: [f32; WIDTH],
    /// One bit for each positive unit of `sum`.
    active: u128,
    pub hidden: [f32; HIDDEN],
    pub score: f32,
}

impl Trace {
    /// The units of the sum that pass the rectifier, with their values.
    #[inline]
    pub fn active(&self) -> impl Iterator<Item = (usize, f32)> {
        let mut left = self.active;
        (0..left.count_ones()).map(move |_| {
            let unit = left.trailing_zeros() as usize % WIDTH;
            left &= left - 1;
            (unit, self.sum[unit])
        })
    }
}

impl<'a> Head<'a> {
    pub fn new(weights: &'a [f32]) -> Head<'a> {
        let rows = weights.as_chunks().0;
        Head { links: &rows[..WIDTH], biases: &rows[WIDTH], outputs: &rows[WIDTH + 1] }
    }

    pub fn run(self, sum: &[f32; WIDTH]) -> Trace {
        let signs = |units: &[f32; 32]| {
            (0..32).fold(0, |bits, unit| bits | u32::from(units[unit] > 0.0) << unit)
        };
        let words = sum.as_chunks().0.iter().map(signs);
        let active = words.rfold(0, |bits, word| bits << 32 | u128::from(word));
        let mut trace = Trace { sum: *sum, active, hidden: [0.0; HIDDEN], score: 0.0 };
        let mut hidden = *self.biases;
        for (unit, value) in trace.active() {
            add_scaled(&mut hidden, &self.links[unit], value);
        }
        trace.hidden = hidden.map(|value| value.max(0.0));
        trace.score = trace.hidden.iter().zip(self.outputs).map(|(value, by)| value * by).sum();
        trace
    }
}

/// Fitted weights. The vectors, which are nearly all of them, are used in place.
#[derive(Clone)]
pub struct Network {
    bytes: Cow<'static, [u8]>,
    unit: f32,
    head: Vec<f32>,
}

impl Network {
    pub fn new(bytes: Cow<'static, [u8]>, shapes: &Shapes) -> Result<Network, AssetError> {
        let ([fitted_features, fitted_shapes, unit], body) = FORMAT.open(&bytes)?;
        if fitted_features != features::fingerprint() {
            return Err(AssetError::FittedWithOther("features"));
        } else if fitted_shapes != shapes.fingerprint() {
            return Err(AssetError::FittedWithOther("shapes"));
        } else if body.len() != EMBEDDING_WEIGHTS + 4 * HEAD_WEIGHTS {
            return Err(AssetError::Damaged);
        }
        let head = asset::floats(&body[EMBEDDING_WEIGHTS..]).collect();
        Ok(Network { bytes, unit: f32::from_bits(unit), head })
    }

    /// The weights as [`encode`] takes them.
    pub fn weights(&self) -> Vec<f32> {
        let vectors = self.bytes[Format::<3>::HEADER_BYTES..][..EMBEDDING_WEIGHTS].iter();
        let vectors = vectors.map(|&byte| (f32::from(byte) - f32::from(ZERO)) * self.unit);
        vectors.chain(self.head.iter().copied()).collect()
    }

    pub fn score(&self, features: &[u16]) -> f32 {
        const STRIP: usize = 64;
        const _: () = assert!(features::MAX_PER_MOVE * 255 <= u16::MAX as usize);
        let vectors = self.bytes[Format::<3>::HEADER_BYTES..].as_chunks::<WIDTH>().0;
        let offset = features.len() as f32 * f32::from(ZERO);
        let mut sum = [0.0; WIDTH];
        // A strip at a time, which stays in registers.
        for (nth, strip) in sum.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let mut total = [0u16; STRIP];
            for &feature in features {
                let bytes = &vectors[usize::from(feature)].as_chunks::<STRIP>().0[nth];
                total.iter_mut().zip(bytes).for_each(|(total, &byte)| *total += u16::from(byte));
            }
            *strip = total.map(|total| (f32::from(total) - offset) * self.unit);
        }
        Head::new(&self.head).run(&sum).score
    }
}

/// The file for weights that were fitted with `shapes`.
pub fn encode(weights: &[f32], shapes: &Shapes) -> Vec<u8> {
    let (vectors, head) = weights.split_at(EMBEDDING_WEIGHTS);
    let largest = vectors.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs()));
    let unit = largest / f32::from(ZERO - 1);
    let mut bytes = FORMAT.header([features::fingerprint(), shapes.fingerprint(), unit.to_bits()]);
    bytes.extend(vectors.iter().map(|weight| ((weight / unit).round() + f32::from(ZERO)) as u8));
    bytes.extend(head.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes
}

/// Turns the scores of a position's moves into log-probabilities.
pub fn log_softmax(scores: &mut [f32]) {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let total = scores.iter().map(|score| (score - best).exp()).sum::<f32>().ln();
    scores.iter_mut().for_each(|score| *score -= best + total);
}
