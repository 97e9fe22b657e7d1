//! The options for one move, and the draw among them.

use arrayvec::ArrayVec;
use rand::Rng;

use super::policy::{Features, Policy};
use crate::board::Point;

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub(super) at: Point,
    /// Whether only its pattern speaks for it, so that it may not fill the player's eye space.
    pub(super) is_idle: bool,
    pub(super) odds: f32,
    pub(super) features: Features,
}

/// The first offer is always to play elsewhere. Offers beyond the capacity are dropped.
pub(super) struct Menu<'a> {
    policy: Policy<'a>,
    pub(super) offers: ArrayVec<Offer, 32>,
    pub(super) total: f32,
}

impl<'a> Menu<'a> {
    #[inline]
    pub(super) fn new(policy: Policy<'a>) -> Menu<'a> {
        Menu { policy, offers: ArrayVec::new(), total: 0.0 }
    }

    #[inline]
    pub(super) fn offer(&mut self, at: Point, is_idle: bool, features: Features) {
        let odds = self.policy.odds(features);
        if self.offers.try_push(Offer { at, is_idle, odds, features }).is_ok() {
            self.total += odds;
        }
    }

    /// The place of an offer, drawn in proportion to the odds.
    #[inline]
    pub(super) fn draw(&self, rng: &mut impl Rng) -> usize {
        let mut left = self.total * fraction(rng);
        let is_drawn = |offer: &Offer| {
            left -= offer.odds;
            left < 0.0
        };
        self.offers.iter().position(is_drawn).unwrap_or(0)
    }

    /// Takes off an offer other than the first.
    #[inline]
    pub(super) fn withdraw(&mut self, place: usize) {
        self.offers.swap_remove(place);
        // Summed afresh, because one offer can outweigh the rest beyond a float's precision.
        self.total = self.offers.iter().map(|offer| offer.odds).sum();
    }
}

/// A number from 0 to just below 1.
#[inline]
pub(super) fn fraction(rng: &mut impl Rng) -> f32 {
    (rng.next_u32() >> 8) as f32 / (1 << 24) as f32
}
