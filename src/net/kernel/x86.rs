//! AVX2 and AVX-512 VNNI.
//!
//! The instructions are unsafe only because a processor may lack them; none here touches memory.
//! The types that use them are private, and leave this file only through [`avx2`] and [`vnni`],
//! which ask the processor first.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;
use std::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast};

use super::{Loader, Simd, Words, load};

pub fn avx2() -> Option<Loader> {
    is_x86_feature_detected!("avx2").then_some(load::<Avx2>)
}

pub fn vnni() -> Option<Loader> {
    let is_there = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vnni");
    is_there.then_some(load::<Vnni>)
}

/// One register of 16-bit lanes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct One<Register>(Register);

/// As many 32-bit lanes, which take two registers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Two<Register>([Register; 2]);

macro_rules! operators {
    ($register:ty: $($operator:ident $method:ident $($one:ident)?, $two:ident;)*) => {$(
        operators!(@one $register, $operator, $method $(, $one)?);

        impl $operator for Two<$register> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Two(other): Self) -> Self {
                unsafe { Two([$two(self.0[0], other[0]), $two(self.0[1], other[1])]) }
            }
        }
    )*};
    (@one $register:ty, $operator:ident, $method:ident) => {};
    (@one $register:ty, $operator:ident, $method:ident, $one:ident) => {
        impl $operator for One<$register> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                unsafe { One($one(self.0, other.0)) }
            }
        }
    };
}

operators!(__m256i:
    Add add _mm256_add_epi16, _mm256_add_epi32;
    Sub sub _mm256_sub_epi16, _mm256_sub_epi32;
    Mul mul _mm256_mullo_epi16, _mm256_mullo_epi32;
);
operators!(__m512i:
    Add add _mm512_add_epi16, _mm512_add_epi32;
    Sub sub _mm512_sub_epi16, _mm512_sub_epi32;
    Mul mul _mm512_mullo_epi16, _mm512_mullo_epi32;
);
operators!(__m256: Add add, _mm256_add_ps; Mul mul, _mm256_mul_ps;);
operators!(__m512: Add add, _mm512_add_ps; Mul mul, _mm512_mul_ps;);

macro_rules! times_a_number {
    ($register:ty: $shorts:ident, $ints:ident) => {
        impl Mul<i32> for One<$register> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: i32) -> Self {
                self * One(unsafe { $shorts(factor as i16) })
            }
        }

        impl Mul<i32> for Two<$register> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: i32) -> Self {
                let factor = unsafe { $ints(factor) };
                self * Two([factor, factor])
            }
        }
    };
}
times_a_number!(__m256i: _mm256_set1_epi16, _mm256_set1_epi32);
times_a_number!(__m512i: _mm512_set1_epi16, _mm512_set1_epi32);

struct Avx2;

impl Simd for Avx2 {
    const WIDTH: usize = 16;
    const ROWS: usize = 5;

    type Bytes = __m128i;
    type Shorts = One<__m256i>;
    type Ints = Two<__m256i>;
    type Floats = Two<__m256>;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn dot_bytes(sums: Self::Ints, inputs: u32, [low, high]: Words<Self>) -> Self::Ints {
        unsafe {
            // Two products of at most 127 * 127 cannot saturate 16 bits.
            let (inputs, ones) = (_mm256_set1_epi32(inputs as i32), _mm256_set1_epi16(1));
            let low = _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, low.0), ones);
            let high = _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, high.0), ones);
            accumulate(sums, [low, high])
        }
    }

    #[inline(always)]
    fn dot_shorts(sums: Self::Ints, inputs: u32, [low, high]: Words<Self>) -> Self::Ints {
        unsafe {
            let inputs = _mm256_set1_epi32(inputs as i32);
            accumulate(sums, [_mm256_madd_epi16(inputs, low.0), _mm256_madd_epi16(inputs, high.0)])
        }
    }

    #[inline(always)]
    fn max(first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        unsafe { _mm_max_epu8(first, second) }
    }

    #[inline(always)]
    fn to_shorts(bytes: Self::Bytes) -> Self::Shorts {
        unsafe { One(_mm256_cvtepu8_epi16(bytes)) }
    }

    #[inline(always)]
    fn to_ints(shorts: Self::Shorts) -> Self::Ints {
        let [low, high]: [__m128i; 2] = cast(shorts);
        unsafe { Two([_mm256_cvtepi16_epi32(low), _mm256_cvtepi16_epi32(high)]) }
    }

    #[inline(always)]
    fn to_floats(Two([low, high]): Self::Ints) -> Self::Floats {
        unsafe { Two([_mm256_cvtepi32_ps(low), _mm256_cvtepi32_ps(high)]) }
    }

    #[inline(always)]
    fn activate(Two([low, high]): Self::Floats) -> Self::Bytes {
        unsafe {
            let top = _mm256_set1_ps(127.0);
            let low = _mm256_cvtps_epi32(_mm256_min_ps(low, top));
            let high = _mm256_cvtps_epi32(_mm256_min_ps(high, top));
            // Packing clamps at zero, but interleaves groups of four lanes.
            let [first, second]: [__m128i; 2] = cast(_mm256_packs_epi32(low, high));
            _mm_shuffle_epi32::<0b11_01_10_00>(_mm_packus_epi16(first, second))
        }
    }

    #[inline(always)]
    fn prefetch(address: *const Words<Self>) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}

/// An addition that the compiler cannot regroup with those after it, which spills registers.
#[inline]
#[target_feature(enable = "avx2")]
fn accumulate(Two(mut sums): Two<__m256i>, terms: [__m256i; 2]) -> Two<__m256i> {
    for (sum, term) in sums.iter_mut().zip(terms) {
        unsafe {
            asm!("vpaddd {0}, {0}, {1}", inout(ymm_reg) *sum, in(ymm_reg) term,
                options(nomem, nostack, preserves_flags));
        }
    }
    Two(sums)
}

/// `_mm512_dpwssd_epi32`, which the compiler would split into two instructions.
#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
fn dpwssd(mut sums: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
    unsafe {
        asm!("vpdpwssd {}, {}, {}", inout(zmm_reg) sums, in(zmm_reg) inputs, in(zmm_reg) weights,
            options(nomem, nostack, preserves_flags));
    }
    sums
}

struct Vnni;

impl Simd for Vnni {
    const WIDTH: usize = 32;
    const ROWS: usize = 10;

    type Bytes = __m256i;
    type Shorts = One<__m512i>;
    type Ints = Two<__m512i>;
    type Floats = Two<__m512>;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
        fn with_vnni<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        unsafe { with_vnni(work) }
    }

    #[inline(always)]
    fn dot_bytes(Two(sums): Self::Ints, inputs: u32, [low, high]: Words<Self>) -> Self::Ints {
        unsafe {
            let inputs = _mm512_set1_epi32(inputs as i32);
            let low = _mm512_dpbusd_epi32(sums[0], inputs, low.0);
            Two([low, _mm512_dpbusd_epi32(sums[1], inputs, high.0)])
        }
    }

    #[inline(always)]
    fn dot_shorts(Two(sums): Self::Ints, inputs: u32, [low, high]: Words<Self>) -> Self::Ints {
        unsafe {
            let inputs = _mm512_set1_epi32(inputs as i32);
            let low = dpwssd(sums[0], inputs, low.0);
            Two([low, dpwssd(sums[1], inputs, high.0)])
        }
    }

    #[inline(always)]
    fn max(first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        unsafe { _mm256_max_epu8(first, second) }
    }

    #[inline(always)]
    fn to_shorts(bytes: Self::Bytes) -> Self::Shorts {
        unsafe { One(_mm512_cvtepu8_epi16(bytes)) }
    }

    #[inline(always)]
    fn to_ints(shorts: Self::Shorts) -> Self::Ints {
        let [low, high]: [__m256i; 2] = cast(shorts);
        unsafe { Two([_mm512_cvtepi16_epi32(low), _mm512_cvtepi16_epi32(high)]) }
    }

    #[inline(always)]
    fn to_floats(Two([low, high]): Self::Ints) -> Self::Floats {
        unsafe { Two([_mm512_cvtepi32_ps(low), _mm512_cvtepi32_ps(high)]) }
    }

    #[inline(always)]
    fn activate(Two([low, high]): Self::Floats) -> Self::Bytes {
        unsafe {
            let top = _mm512_set1_ps(127.0);
            let low = _mm512_cvtps_epi32(_mm512_min_ps(low, top));
            let high = _mm512_cvtps_epi32(_mm512_min_ps(high, top));
            // Packing clamps at zero, and starts each quarter of the register with four lanes of
            // `low` and four of `high`.
            let shorts = _mm512_packs_epi32(low, high);
            let order = _mm512_zextsi256_si512(_mm256_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13));
            let bytes = _mm512_permutexvar_epi32(order, _mm512_packus_epi16(shorts, shorts));
            _mm512_castsi512_si256(bytes)
        }
    }

    #[inline(always)]
    fn prefetch(address: *const Words<Self>) {
        let lines = address.cast::<Words<Avx2>>();
        Avx2::prefetch(lines);
        Avx2::prefetch(lines.wrapping_add(1));
    }
}
