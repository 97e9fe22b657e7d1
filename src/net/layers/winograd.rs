//! 3x3 convolutions by Winograd's method, with exactly the sums of the definition.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice_mut};

use super::transforms::{self, GAIN, NODES, Square, transform_square};
use super::{Affine, Arena, STEPS, Target, Tiles};
use crate::net::Weights;
use crate::net::kernel::{Simd, Words, vectorised};
use crate::net::weights::Convolution;

const _: () = assert!(9 * (Weights::MAX_CHANNELS / 2) * 127 * 127 <= (i32::MAX / GAIN) as usize);

pub struct Winograd<V: Simd> {
    /// Where the arena has the weights: by panel of outputs, pair of nodes and word of inputs.
    place: Range<usize>,
    affine: Affine<V>,
}

impl<V: Simd> Winograd<V> {
    /// What a convolution takes of an arena, if it has so many inputs and outputs.
    pub fn length(channels: usize) -> usize {
        let panels = channels.div_ceil(V::WIDTH);
        panels * NODES * NODES * panels * V::WIDTH / 2
    }

    pub fn new(convolution: &Convolution, arena: &mut Arena<Words<V>>) -> Self {
        let (weights, place) = arena.allocate(Self::length(convolution.inputs));
        let depth = convolution.inputs.next_multiple_of(V::WIDTH) / 2;
        let mut filters = convolution.filters();
        for panel in weights.chunks_exact_mut(NODES * NODES * depth) {
            let taps = Self::interleave(filters.by_ref().take(V::WIDTH), depth);
            let (taps, panel, stride) = (taps.as_flattened(), panel.as_flattened_mut(), 2 * depth);
            vectorised!(V, {
                let mut scratch = Square::<V::Shorts>::zeroed();
                for vector in 0..stride {
                    transform_square!(
                        transforms::weights, 3 => NODES, scratch,
                        |row, column| taps[(row * 3 + column) * stride + vector],
                        |weight| panel[(row * NODES + column) * stride + vector] = weight
                    );
                }
            });
        }
        Winograd { place, affine: Affine::new(convolution, STEPS * GAIN as f32) }
    }

    /// Gives each filter a lane, by tap and word of inputs.
    fn interleave<'a>(filters: impl Iterator<Item = &'a [i8]>, depth: usize) -> Vec<Words<V>> {
        let mut taps = vec![Words::<V>::zeroed(); 9 * depth];
        for (lane, filter) in filters.enumerate() {
            for (tap, words) in
                filter.chunks_exact(filter.len() / 9).zip(taps.chunks_exact_mut(depth))
            {
                for (pair, words) in tap.as_chunks::<2>().0.iter().zip(words) {
                    cast_slice_mut(words)[lane] = pair.map(i16::from);
                }
            }
        }
        taps
    }

    /// Reads the target's activations, and replaces them.
    pub fn apply(&self, arena: &Arena<Words<V>>, tiles: &mut Tiles<V>, mut target: Target<V>) {
        let weights = arena.get(&self.place);
        tiles.transform(target.features);
        // A panel at a time, so that its products stay in the cache.
        for (panel, weights) in weights.chunks(weights.len() / target.features.panels()).enumerate()
        {
            tiles.multiply(weights);
            tiles.finish(target.panel(panel, &self.affine));
        }
    }
}
