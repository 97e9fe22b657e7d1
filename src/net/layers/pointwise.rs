//! 1x1 convolutions.

use bytemuck::{Zeroable, cast_slice_mut};

use super::product::Product;
use super::{Affine, Features, STEPS, Target};
use crate::net::kernel::{Simd, Words, vectorised};
use crate::net::weights::Convolution;

pub struct Pointwise<V: Simd> {
    /// By panel of outputs and word of inputs.
    weights: Vec<Words<V>>,
    depth: usize,
    affine: Affine<V>,
}

impl<V: Simd> Pointwise<V> {
    pub fn new(convolution: &Convolution) -> Self {
        let depth = convolution.inputs.next_multiple_of(V::WIDTH) / 4;
        let panels = convolution.outputs().div_ceil(V::WIDTH);
        let mut weights = vec![Words::<V>::zeroed(); panels * depth];
        let lanes: &mut [[i8; 4]] = cast_slice_mut(&mut weights);
        for (output, filter) in convolution.filters().enumerate() {
            let (panel, lane) = (output / V::WIDTH, output % V::WIDTH);
            for (word, &four) in filter.as_chunks().0.iter().enumerate() {
                lanes[(panel * depth + word) * V::WIDTH + lane] = four;
            }
        }
        Pointwise { weights, depth, affine: Affine::new(convolution, STEPS) }
    }

    pub fn apply(&self, source: &Features<V>, mut target: Target<V>) {
        vectorised!(V, {
            let (inputs, area) = (source.activations(), source.area());
            for (panel, weights) in self.weights.chunks_exact(self.depth).enumerate() {
                let mut target = target.panel(panel, &self.affine);
                Product::<V, _> {
                    inputs,
                    stride: area + 1,
                    rows: 0..area,
                    weights,
                    upcoming: None,
                }
                .compute(
                    #[inline(always)]
                    |point, sums| target.put(point, sums),
                );
            }
        })
    }
}
