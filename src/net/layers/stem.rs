//! The first convolution, whose inputs are bits.
//!
//! A position has only some dozens of different patterns of planes. So each pattern's effect on
//! its nine neighbours is summed once, and a point adds up nine of those with no multiplication.

use bytemuck::{Zeroable, cast_slice_mut};

use super::{Affine, Target};
use crate::board::{Size, Symmetry};
use crate::net::kernel::{Simd, vectorised};
use crate::net::weights::Convolution;
use crate::net::{Inputs, Plane};

const TAPS: usize = 9;
const _: () = assert!(TAPS * Plane::COUNT * 127 <= i16::MAX as usize);
/// The side of the largest board with a border.
const STRIDE: usize = Size::MAX + 2;

/// The turned board, as the stem reads it.
pub struct Patterns<V: Simd> {
    size: Size,
    /// Each different set of planes, the empty one first.
    distinct: Vec<u32>,
    /// Indices into `distinct`, by row and column, with a border.
    board: [[u16; STRIDE]; STRIDE],
    /// For one panel, by pattern and tap.
    effects: Vec<[V::Shorts; TAPS]>,
}

impl<V: Simd> Patterns<V> {
    pub fn new() -> Self {
        Patterns {
            size: Size::STANDARD,
            distinct: Vec::with_capacity(Size::MAX_AREA + 1),
            board: [[0; STRIDE]; STRIDE],
            effects: Vec::with_capacity(Size::MAX_AREA + 1),
        }
    }

    pub fn read(&mut self, inputs: &Inputs, symmetry: Symmetry) {
        self.size = symmetry.size(inputs.size());
        self.board = [[0; STRIDE]; STRIDE];
        self.distinct.clear();
        self.distinct.push(0);
        inputs.size().points().for_each(|at| {
            let (planes, turned) = (inputs.at(at), symmetry.point(inputs.size(), at));
            let known = self.distinct.iter().position(|&known| known == planes);
            let index = known.unwrap_or_else(|| {
                self.distinct.push(planes);
                self.distinct.len() - 1
            });
            self.board[turned.row() + 1][turned.column() + 1] = index as u16;
        });
        self.effects.resize(self.distinct.len(), Zeroable::zeroed());
    }
}

pub struct Stem<V: Simd> {
    /// By panel, plane and tap.
    weights: Vec<[[V::Shorts; TAPS]; Plane::COUNT]>,
    affine: Affine<V>,
}

impl<V: Simd> Stem<V> {
    pub fn new(convolution: &Convolution) -> Self {
        let mut weights = vec![Zeroable::zeroed(); convolution.outputs() / V::WIDTH];
        let lanes: &mut [i16] = cast_slice_mut(&mut weights);
        for (output, filter) in convolution.filters().enumerate() {
            let (panel, lane) = (output / V::WIDTH, output % V::WIDTH);
            for (index, &weight) in filter.iter().enumerate() {
                let (tap, plane) = (index / Plane::COUNT, index % Plane::COUNT);
                let vector = (panel * Plane::COUNT + plane) * TAPS + tap;
                lanes[vector * V::WIDTH + lane] = weight.into();
            }
        }
        Stem { weights, affine: Affine::new(convolution, 1.0) }
    }

    pub fn apply(&self, patterns: &mut Patterns<V>, mut target: Target<V>) {
        vectorised!(V, {
            let (width, height) = (patterns.size.width(), patterns.size.height());
            let effects = &mut patterns.effects[..];
            for (panel, weights) in self.weights.iter().enumerate() {
                for (effect, &planes) in effects.iter_mut().zip(&patterns.distinct) {
                    *effect = Self::effect(weights, planes);
                }
                let mut target = target.panel(panel, &self.affine);
                for (row, lines) in patterns.board[..height + 2].windows(3).enumerate() {
                    for column in 0..width {
                        let mut sum = V::Shorts::zeroed();
                        for tap in 0..TAPS {
                            sum = sum + effects[usize::from(lines[tap / 3][column + tap % 3])][tap];
                        }
                        target.put(row * width + column, V::to_ints(sum));
                    }
                }
            }
        })
    }

    #[inline(always)]
    fn effect(weights: &[[V::Shorts; TAPS]], mut planes: u32) -> [V::Shorts; TAPS] {
        let mut sums = [V::Shorts::zeroed(); TAPS];
        while planes != 0 {
            for (sum, &weight) in sums.iter_mut().zip(&weights[planes.trailing_zeros() as usize]) {
                *sum = *sum + weight;
            }
            planes &= planes - 1;
        }
        sums
    }
}
