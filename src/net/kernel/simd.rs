//! The vector operations that the layers are written in.

use std::ops::{Add, Mul, Sub};

use bytemuck::Pod;

/// Lanes of integers, whose arithmetic wraps.
pub trait Integers:
    Pod + Send + Sync + Add<Output = Self> + Sub<Output = Self> + Mul<i32, Output = Self>
{
}

impl<T> Integers for T where
    T: Pod + Send + Sync + Add<Output = T> + Sub<Output = T> + Mul<i32, Output = T>
{
}

/// 32 bits of weights for each lane: those of four inputs as bytes, or of two as shorts.
pub type Words<V> = [<V as Simd>::Shorts; 2];

/// An instruction set. Each of its vectors holds one *panel*: [`Simd::WIDTH`] adjacent channels.
///
/// Multiplying and adding floats are separate steps, so that every set rounds alike.
pub trait Simd: 'static {
    /// The lanes in a vector: a power of two from 4 to 32.
    const WIDTH: usize;
    /// How many [`Simd::Ints`] a matrix product can keep in registers.
    const ROWS: usize;

    /// Activations: `u8` lanes from 0 to 127.
    type Bytes: Pod + Send + Sync;
    /// `i16` lanes.
    type Shorts: Integers;
    /// `i32` lanes.
    type Ints: Integers;
    /// `f32` lanes.
    type Floats: Pod + Send + Sync + Add<Output = Self::Floats> + Mul<Output = Self::Floats>;

    /// Runs `work` in a function that is compiled for this set. See [`vectorised`].
    fn enable<R>(work: impl FnOnce() -> R) -> R;

    /// Adds to each lane the products of its four weights with the four activations in `inputs`.
    fn dot_bytes(sums: Self::Ints, inputs: u32, weights: Words<Self>) -> Self::Ints;
    /// Adds to each lane the products of its two weights with the two shorts in `inputs`.
    fn dot_shorts(sums: Self::Ints, inputs: u32, weights: Words<Self>) -> Self::Ints;

    fn max(first: Self::Bytes, second: Self::Bytes) -> Self::Bytes;
    fn to_shorts(bytes: Self::Bytes) -> Self::Shorts;
    fn to_ints(shorts: Self::Shorts) -> Self::Ints;
    fn to_floats(ints: Self::Ints) -> Self::Floats;
    /// Clamps to 0..=127 and rounds, ties to even.
    fn activate(floats: Self::Floats) -> Self::Bytes;

    /// Hints that the weights at `address`, which need not be valid, are wanted soon.
    #[inline(always)]
    fn prefetch(_address: *const Words<Self>) {}
}

/// Compiles a block for the instruction set `$simd`.
///
/// That reaches only the code that is inlined into the block, which is why all that the layers
/// call is `#[inline(always)]`, and why they prefer loops to iterator adaptors with closures.
macro_rules! vectorised {
    ($simd:ty, $work:block) => {
        <$simd>::enable(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorised;
