//! The matrix product, where most of the time goes.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice};

use crate::net::kernel::{Simd, Words};

/// Rows of inputs, which are [`Simd::Bytes`] or [`Simd::Shorts`], times one panel of weights.
pub struct Product<'a, V: Simd, Input> {
    /// By panel and row.
    pub inputs: &'a [Input],
    /// The length of a panel of `inputs`.
    pub stride: usize,
    pub rows: Range<usize>,
    /// One for each 32-bit word in a row of `inputs`.
    pub weights: &'a [Words<V>],
    /// The weights of the next product, to fetch meanwhile.
    pub upcoming: Option<*const Words<V>>,
}

impl<V: Simd, Input: Pod> Product<'_, V, Input> {
    const WORDS: usize = size_of::<Input>() / size_of::<u32>();
    const HAS_BYTES: bool = size_of::<Input>() == V::WIDTH;

    /// Gives `put` each row's number and sums.
    #[inline(always)]
    pub fn compute(mut self, mut put: impl FnMut(usize, V::Ints)) {
        // These heights leave few single rows among the tiles of the usual boards.
        self.strips::<10>(&mut put);
        self.strips::<9>(&mut put);
        self.strips::<6>(&mut put);
        self.strips::<5>(&mut put);
        self.strips::<4>(&mut put);
        self.strips::<1>(&mut put);
    }

    /// Takes `HEIGHT` rows at a time for as long as there are so many.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "indices keep the sums in registers")]
    #[allow(clippy::chunks_exact_to_as_chunks, reason = "the size depends on a type parameter")]
    fn strips<const HEIGHT: usize>(&mut self, put: &mut impl FnMut(usize, V::Ints)) {
        while const { HEIGHT <= V::ROWS } && self.rows.len() >= HEIGHT {
            let mut sums = [V::Ints::zeroed(); HEIGHT];
            for (panel, weights) in self.weights.chunks_exact(Self::WORDS).enumerate() {
                let strip = &self.inputs[panel * self.stride + self.rows.start..][..HEIGHT];
                let strip: &[u32] = cast_slice(strip);
                for word in 0..Self::WORDS {
                    if let Some(upcoming) = self.upcoming {
                        V::prefetch(upcoming.wrapping_add(panel * Self::WORDS + word));
                    }
                    for row in 0..HEIGHT {
                        let inputs = strip[row * Self::WORDS + word];
                        sums[row] = if Self::HAS_BYTES {
                            V::dot_bytes(sums[row], inputs, weights[word])
                        } else {
                            V::dot_shorts(sums[row], inputs, weights[word])
                        };
                    }
                }
            }
            for row in 0..HEIGHT {
                put(self.rows.start + row, sums[row]);
            }
            self.rows.start += HEIGHT;
        }
    }
}
