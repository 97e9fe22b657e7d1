//! The fixed random keys that positions are hashed with.

use super::point::GRID;
use super::{Colour, Point};

/// Spreads a number over all 64 bits (the SplitMix64 function). Hashes that are stored in fitted
/// assets are built from it, so it must never change.
#[inline]
pub const fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

static STONE_KEYS: [u64; 2 * GRID] = {
    let mut keys = [0; 2 * GRID];
    let mut nth = 0;
    while nth < keys.len() {
        keys[nth] = scramble(nth as u64);
        nth += 1;
    }
    keys
};

#[inline]
pub(super) fn stone(colour: Colour, at: Point) -> u64 {
    STONE_KEYS[2 * at.index() + colour as usize]
}
