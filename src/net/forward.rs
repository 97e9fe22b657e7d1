//! How the layers are wired, from the inputs to the outputs.

use std::sync::Arc;

use super::kernel::{Simd, Words, vectorised};
use super::layers::Residual::{Add, Bypass, Start};
use super::layers::{
    Arena, Dense, Features, Patterns, Pointwise, STEPS, Stem, Tiles, Winograd, pool,
};
use super::weights::{BOARD_OUTPUTS, Block, HEAD_CHANNELS, HEAD_UNITS, POINT_OUTPUTS};
use super::{Inputs, Logits, Outputs, Plane, Weights};
use crate::board::{Move, PointMap, Size, Symmetry};

/// An [`Evaluator`] for any instruction set.
pub trait Forward: Send + Sync {
    /// `weights` are those that the evaluator's convolutions were packed from.
    fn evaluate(&mut self, weights: &Weights, inputs: &Inputs, symmetry: Symmetry) -> Outputs;
}

/// A net's convolutions, laid out for one instruction set.
pub struct Packed<V: Simd> {
    stem: Stem<V>,
    blocks: Vec<PackedBlock<V>>,
    head: Pointwise<V>,
    channels: usize,
    arena: Arena<Words<V>>,
}

struct PackedBlock<V: Simd> {
    down: Pointwise<V>,
    first1: Winograd<V>,
    second1: Winograd<V>,
    first2: Winograd<V>,
    second2: Winograd<V>,
    up: Pointwise<V>,
}

impl<V: Simd> Packed<V> {
    pub fn new(weights: &Weights) -> Self {
        let channels = weights.channels();
        let mut arena = Arena::new(4 * weights.blocks() * Winograd::<V>::length(channels / 2));
        let pack = |block: &Block| PackedBlock {
            down: Pointwise::new(&block.down),
            first1: Winograd::new(&block.first1, &mut arena),
            second1: Winograd::new(&block.second1, &mut arena),
            first2: Winograd::new(&block.first2, &mut arena),
            second2: Winograd::new(&block.second2, &mut arena),
            up: Pointwise::new(&block.up),
        };
        Packed {
            stem: Stem::new(&weights.stem),
            blocks: weights.blocks.iter().map(pack).collect(),
            head: Pointwise::new(&weights.head),
            channels,
            arena,
        }
    }
}

/// One thread's working memory.
pub struct Evaluator<V: Simd> {
    packed: Arc<Packed<V>>,
    /// The turned board that the buffers are laid out for.
    size: Option<Size>,
    patterns: Patterns<V>,
    tiles: Tiles<V>,
    trunk: Features<V>,
    inner: Features<V>,
    head: Features<V>,
    statistics: Vec<f32>,
}

impl<V: Simd> Evaluator<V> {
    pub fn new(packed: Arc<Packed<V>>) -> Self {
        Evaluator {
            size: None,
            patterns: Patterns::new(),
            tiles: Tiles::new(),
            trunk: Features::new(packed.channels),
            inner: Features::new(packed.channels / 2),
            head: Features::new(HEAD_CHANNELS),
            statistics: Vec::new(),
            packed,
        }
    }

    fn resize(&mut self, size: Size) {
        if self.size.replace(size) != Some(size) {
            self.tiles.resize(size, self.inner.panels());
            for features in [&mut self.trunk, &mut self.inner, &mut self.head] {
                features.resize(size.area());
            }
        }
    }

    fn run_trunk(&mut self, weights: &Weights, globals: &[f32]) {
        let Evaluator { packed, patterns, tiles, trunk, inner, statistics, .. } = self;
        let shifts = &mut [0.0; Weights::MAX_CHANNELS][..trunk.channels()];
        weights.stem_globals.apply(globals, shifts);
        packed.stem.apply(patterns, trunk.target(Start).shifted(shifts));
        let shifts = &mut shifts[..inner.channels()];
        let arena = &packed.arena;
        for (block, Block { pooled, .. }) in packed.blocks.iter().zip(&weights.blocks) {
            block.down.apply(trunk, inner.target(Start));
            block.first1.apply(arena, tiles, inner.target(Bypass));
            block.second1.apply(arena, tiles, inner.target(Add));
            apply_pooled(pooled, inner, statistics, shifts);
            block.first2.apply(arena, tiles, inner.target(Bypass).shifted(shifts));
            block.second2.apply(arena, tiles, inner.target(Add));
            block.up.apply(inner, trunk.target(Add));
        }
    }

    fn run_heads(&mut self, weights: &Weights, inputs: &Inputs, symmetry: Symmetry) -> Outputs {
        let mut pooled = [0.0; HEAD_CHANNELS + HEAD_UNITS];
        apply_pooled(&weights.head_pooled, &self.trunk, &mut self.statistics, &mut pooled);
        let (shifts, units) = pooled.split_at_mut(HEAD_CHANNELS);
        self.packed.head.apply(&self.trunk, self.head.target(Start).shifted(shifts));

        let size = inputs.size();
        let [pass, human_pass, win, score, doubt] =
            apply_rectified::<BOARD_OUTPUTS>(&weights.by_board, units, 1.0);
        let mut outputs = Outputs {
            policy: Logits::new(size, pass),
            human_policy: Logits::new(size, human_pass),
            win: sigmoid(win),
            score: score * (size.area() as f32).sqrt(),
            doubt: sigmoid(doubt),
            ownership: PointMap::default(),
        };
        vectorised!(V, {
            for at in size.points() {
                let (turned, mut sums) = (symmetry.point(size, at), [0.0; HEAD_CHANNELS]);
                let number = turned.row() * symmetry.size(size).width() + turned.column();
                self.head.read_sums(number, &mut sums);
                let [policy, human_policy, own] =
                    apply_rectified::<POINT_OUTPUTS>(&weights.by_point, &mut sums, 1.0 / STEPS);
                if inputs.at(at) & Plane::Legal.bit() != 0 {
                    outputs.policy[Move::Play(at)] = policy;
                    outputs.human_policy[Move::Play(at)] = human_policy;
                }
                // This is tanh(own / 2), and cheaper.
                outputs.ownership[at] = 2.0 * sigmoid(own) - 1.0;
            }
        });
        outputs
    }
}

impl<V: Simd> Forward for Evaluator<V> {
    fn evaluate(&mut self, weights: &Weights, inputs: &Inputs, symmetry: Symmetry) -> Outputs {
        self.resize(symmetry.size(inputs.size()));
        self.patterns.read(inputs, symmetry);
        self.run_trunk(weights, inputs.globals());
        self.run_heads(weights, inputs, symmetry)
    }
}

fn apply_pooled<V: Simd>(
    layer: &Dense,
    features: &Features<V>,
    statistics: &mut Vec<f32>,
    outputs: &mut [f32],
) {
    vectorised!(V, {
        pool(features, statistics);
        layer.apply(statistics, outputs);
    })
}

/// Applies a layer to the positive parts of `inputs`, each of which counts `unit`.
#[inline(always)]
fn apply_rectified<const N: usize>(layer: &Dense, inputs: &mut [f32], unit: f32) -> [f32; N] {
    for input in inputs.iter_mut() {
        *input = if *input > 0.0 { *input * unit } else { 0.0 };
    }
    let mut outputs = [0.0; N];
    layer.apply(inputs, &mut outputs);
    outputs
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
