//! Vectors for any processor, through the `wide` crate: NEON, SSE2, or arrays if there is neither.
//!
//! Left to itself with plain arrays, the compiler vectorises the products along the wrong axis.

use std::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast, cast_slice};
use wide::{f32x4, f32x8, i16x8, i32x4, i32x8, u8x16};

use super::{Simd, Words};

pub type Portable = Eights<1, 5>;

/// Vectors of `N` times eight lanes. Tests use more than one, to stand in for the wider kernels.
pub struct Eights<const N: usize, const ROWS: usize>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Parts<T, const N: usize>([T; N]);

impl<T: Copy, const N: usize> Parts<T, N> {
    #[inline(always)]
    fn map<U: Zeroable>(self, operation: impl Fn(T) -> U) -> Parts<U, N> {
        self.zip(self, |part, _| operation(part))
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "`from_fn` is not always inlined")]
    fn zip<U: Zeroable>(self, other: Self, operation: impl Fn(T, T) -> U) -> Parts<U, N> {
        let mut results: [U; N] = Zeroable::zeroed();
        for part in 0..N {
            results[part] = operation(self.0[part], other.0[part]);
        }
        Parts(results)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Pod + $operator<Output = T>, const N: usize> $operator for Parts<T, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, T::$method)
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul);

macro_rules! times_a_number {
    ($($part:ty: $lane:ty),*) => {$(
        impl<const N: usize> Mul<i32> for Parts<$part, N> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: i32) -> Self {
                self.map(|part| part * splat::<$lane, $part>(factor as $lane))
            }
        }
    )*};
}
times_a_number!(i16x8: i16, i32x8: i32);

impl<const N: usize, const ROWS: usize> Simd for Eights<N, ROWS> {
    const WIDTH: usize = 8 * N;
    const ROWS: usize = ROWS;

    type Bytes = Parts<[u8; 8], N>;
    type Shorts = Parts<i16x8, N>;
    type Ints = Parts<i32x8, N>;
    type Floats = Parts<f32x8, N>;

    #[inline(never)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn dot_bytes(sums: Self::Ints, inputs: u32, weights: Words<Self>) -> Self::Ints {
        let Parts(low) = Parts(weights).map(|half| half.map(|bytes| (bytes << 8) >> 8));
        let Parts(high) = Parts(weights).map(|half| half.map(|bytes| bytes >> 8));
        let sums = Self::dot_shorts(sums, inputs & 0x00ff_00ff, low);
        Self::dot_shorts(sums, inputs >> 8 & 0x00ff_00ff, high)
    }

    #[inline(always)]
    fn dot_shorts(mut sums: Self::Ints, inputs: u32, weights: Words<Self>) -> Self::Ints {
        for (sums, &weights) in sums.0.iter_mut().zip(cast_slice(&weights)) {
            *sums = if cfg!(target_feature = "sse2") {
                add_by_pairs(*sums, inputs, weights)
            } else {
                add_by_widening(*sums, inputs, weights)
            };
        }
        sums
    }

    #[inline(always)]
    fn max(first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        first.zip(second, |first, second| lower(doubled(first).max(doubled(second))))
    }

    #[inline(always)]
    fn to_shorts(bytes: Self::Bytes) -> Self::Shorts {
        bytes.map(|bytes| i16x8::from_u8x16_low(doubled(bytes)))
    }

    #[inline(always)]
    fn to_ints(shorts: Self::Shorts) -> Self::Ints {
        shorts.map(i32x8::from_i16x8)
    }

    #[inline(always)]
    fn to_floats(ints: Self::Ints) -> Self::Floats {
        // By halves, because `wide` would convert eight lanes one by one.
        ints.map(|ints| cast(cast::<_, [i32x4; 2]>(ints).map(f32x4::from_i32x4)))
    }

    #[inline(always)]
    fn activate(floats: Self::Floats) -> Self::Bytes {
        floats.map(|floats| {
            let (top, low_byte) = const { (f32x8::splat(127.0), i32x8::splat(0xff)) };
            // Adding this rounds alike on every processor, and leaves the integer in the low bits.
            let rounder = const { f32x8::splat((1 << 23) as f32) };
            let rounded = floats.fast_max(f32x8::ZERO).fast_min(top) + rounder;
            let shorts = i16x8::from_i32x8_saturate(cast::<_, i32x8>(rounded) & low_byte);
            lower(u8x16::narrow_i16x8(shorts, shorts))
        })
    }
}

/// For a processor with an instruction that multiplies pairs and adds them.
#[inline(always)]
fn add_by_pairs(sums: i32x8, inputs: u32, [low, high]: [i16x8; 2]) -> i32x8 {
    let inputs: i16x8 = cast([inputs, inputs, inputs, inputs]);
    sums + cast::<_, i32x8>([low.dot(inputs), high.dot(inputs)])
}

/// For one that multiplies, widens and adds in one step. All rows share the parting of the weights.
#[inline(always)]
fn add_by_widening(sums: i32x8, inputs: u32, weights: [i16x8; 2]) -> i32x8 {
    let words: i32x8 = cast(weights);
    let (low, high) = (i16x8::from_i32x8_truncate(words), i16x8::from_i32x8_truncate(words >> 16));
    sums + low.widening_mul(splat(inputs as i16)) + high.widening_mul(splat((inputs >> 16) as i16))
}

/// Written out, because on Apple's systems `wide` would fill a constant with a library call.
#[inline(always)]
fn splat<Lane: Pod, Vector: Pod>(lane: Lane) -> Vector {
    cast([lane, lane, lane, lane, lane, lane, lane, lane])
}

#[inline(always)]
fn doubled(bytes: [u8; 8]) -> u8x16 {
    cast([bytes; 2])
}

#[inline(always)]
fn lower(bytes: u8x16) -> [u8; 8] {
    cast::<_, [[u8; 8]; 2]>(bytes)[0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_multiply_agree() {
        let weights: [i16; 16] = std::array::from_fn(|lane| 1250 * lane as i16 - 9000);
        let (sums, inputs) = (i32x8::splat(i32::MAX), cast([-25_400_i16, 301]));
        let by_pairs = add_by_pairs(sums, inputs, cast(weights));
        assert_eq!(by_pairs, add_by_widening(sums, inputs, cast(weights)));
    }
}
