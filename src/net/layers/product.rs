//! The matrix product, where most of the time goes.

use bytemuck::Zeroable;

use crate::net::kernel::{Simd, Words};

/// What a word of inputs or of weights holds.
#[derive(Clone, Copy)]
pub enum Operands {
    FourBytes,
    TwoShorts,
}

/// Rows of inputs times one panel of weights.
pub struct Product<'a, V: Simd> {
    pub operands: Operands,
    /// By row, with as many words in each as there are `weights`.
    pub inputs: &'a [u32],
    pub rows: usize,
    pub weights: &'a [Words<V>],
    /// The weights of the next product, to fetch meanwhile.
    pub upcoming: Option<*const Words<V>>,
}

impl<V: Simd> Product<'_, V> {
    /// Gives `put` each row's number and sums.
    #[inline(always)]
    pub fn compute(&self, mut put: impl FnMut(usize, V::Ints)) {
        // These heights divide the 9, 16 and 25 tiles of the usual boards with little left over.
        let mut row = self.strips::<9>(0, &mut put);
        row = self.strips::<7>(row, &mut put);
        row = self.strips::<5>(row, &mut put);
        row = self.strips::<4>(row, &mut put);
        self.strips::<1>(row, &mut put);
    }

    /// Computes `HEIGHT` rows at a time from `first` on, and returns the first that is left.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "indices keep the sums in registers")]
    fn strips<const HEIGHT: usize>(
        &self,
        mut first: usize,
        put: &mut impl FnMut(usize, V::Ints),
    ) -> usize {
        let depth = self.weights.len();
        while HEIGHT <= V::ROWS && first + HEIGHT <= self.rows {
            let mut inputs: [&[u32]; HEIGHT] = [&[]; HEIGHT];
            for (row, inputs) in inputs.iter_mut().enumerate() {
                *inputs = &self.inputs[(first + row) * depth..][..depth];
            }
            let mut sums = [V::Ints::zeroed(); HEIGHT];
            for word in 0..depth {
                if let Some(upcoming) = self.upcoming {
                    V::prefetch(upcoming.wrapping_add(word));
                }
                let weights = self.weights[word];
                for row in 0..HEIGHT {
                    sums[row] = match self.operands {
                        Operands::FourBytes => V::dot_bytes(sums[row], inputs[row][word], weights),
                        Operands::TwoShorts => V::dot_shorts(sums[row], inputs[row][word], weights),
                    };
                }
            }
            for row in 0..HEIGHT {
                put(first + row, sums[row]);
            }
            first += HEIGHT;
        }
        first
    }
}
