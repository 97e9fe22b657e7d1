//! Vectors as arrays, for the compiler to map onto whatever the processor has.

use std::array::from_fn;
use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast, cast_slice};

use super::{Simd, Words};

/// Ten sums of two 128-bit registers each leave room among ARM's 32.
pub type Portable = Arrays<8, 5>;

pub struct Arrays<const WIDTH: usize, const ROWS: usize>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Lanes<T, const WIDTH: usize>([T; WIDTH]);

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Copy + $operator<Output = T>, const WIDTH: usize> $operator for Lanes<T, WIDTH> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Lanes(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
lanewise!(Add add, Sub sub, Mul mul);

macro_rules! times_a_number {
    ($($lane:ty),*) => {$(
        impl<const WIDTH: usize> Mul<i32> for Lanes<Wrapping<$lane>, WIDTH> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: i32) -> Self {
                self * Lanes([Wrapping(factor as $lane); WIDTH])
            }
        }
    )*};
}
times_a_number!(i16, i32);

impl<const WIDTH: usize, const ROWS: usize> Simd for Arrays<WIDTH, ROWS> {
    const WIDTH: usize = WIDTH;
    const ROWS: usize = ROWS;

    type Bytes = Lanes<u8, WIDTH>;
    type Shorts = Lanes<Wrapping<i16>, WIDTH>;
    type Ints = Lanes<Wrapping<i32>, WIDTH>;
    type Floats = Lanes<f32, WIDTH>;

    #[inline(never)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn dot_bytes(sums: Self::Ints, inputs: u32, weights: Words<Self>) -> Self::Ints {
        let (inputs, weights): ([u8; 4], &[[i8; 4]]) = (cast(inputs), cast_slice(&weights));
        let product = |lane: usize, i: usize| i32::from(weights[lane][i]) * i32::from(inputs[i]);
        sums + Lanes(from_fn(|lane| Wrapping((0..4).map(|i| product(lane, i)).sum())))
    }

    #[inline(always)]
    fn dot_shorts(sums: Self::Ints, inputs: u32, weights: Words<Self>) -> Self::Ints {
        let (inputs, weights): ([i16; 2], &[[i16; 2]]) = (cast(inputs), cast_slice(&weights));
        let product = |lane: usize, i: usize| i32::from(weights[lane][i]) * i32::from(inputs[i]);
        sums + Lanes(from_fn(|lane| Wrapping(product(lane, 0) + product(lane, 1))))
    }

    #[inline(always)]
    fn to_shorts(bytes: Self::Bytes) -> Self::Shorts {
        Lanes(from_fn(|lane| Wrapping(bytes.0[lane].into())))
    }

    #[inline(always)]
    fn to_ints(shorts: Self::Shorts) -> Self::Ints {
        Lanes(from_fn(|lane| Wrapping(shorts.0[lane].0.into())))
    }

    #[inline(always)]
    fn to_floats(ints: Self::Ints) -> Self::Floats {
        Lanes(from_fn(|lane| ints.0[lane].0 as f32))
    }

    #[inline(always)]
    fn activate(floats: Self::Floats) -> Self::Bytes {
        // Adding this rounds a float and leaves the integer in its lowest bits. Unlike
        // `round_ties_even` and a cast, it is vectorised on every processor.
        const ROUNDER: f32 = (1 << 23) as f32;
        Lanes(from_fn(|lane| (floats.0[lane].clamp(0.0, 127.0) + ROUNDER).to_bits() as u8))
    }
}
