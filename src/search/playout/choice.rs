//! Choosing a playout's move: a reply by its odds, or else a random point that looks playable.

use rand::Rng;

use super::eye_space::wastes_eye_space;
use super::menu::{Menu, fraction};
use super::policy::{Context, Features, Policy, Sight};
use super::{Playout, prepared};
use crate::board::{Board, Colour, Point};

/// After so many random points are turned down for their looks, any harmless one will do.
const MOST_LOOKS: usize = 8;

/// Is told of every option in every draw: the point that the draw is about, the option's features,
/// and 1 if it was taken, less its chance. Summed by feature, that is the gradient of the
/// logarithm of the playout's probability.
pub(crate) trait Witness: FnMut(Point, Features, f32) {}

impl<F: FnMut(Point, Features, f32)> Witness for F {}

impl Playout {
    /// A legal move that does no plain harm, if there is one.
    #[inline]
    pub(super) fn choose(
        &mut self,
        policy: Policy,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) -> Option<Point> {
        self.reply(policy, rng, witness)
            .or_else(|| self.likely_move(policy, rng, witness))
            .or_else(|| self.any_move(rng))
    }

    #[inline]
    fn reply(
        &self,
        policy: Policy,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) -> Option<Point> {
        let mut menu = Menu::new(policy);
        let stone = self.offer_replies(&mut menu)?;
        loop {
            let drawn = menu.draw(rng);
            for (place, offer) in menu.offers.iter().enumerate() {
                witness(stone, offer.features, f32::from(place == drawn) - offer.odds / menu.total);
            }
            if drawn == 0 {
                return None;
            }
            let offer = menu.offers[drawn];
            if self.vacancies.contains(offer.at)
                && let Some(at) = harmless(&self.board, self.to_move, offer.at, offer.is_idle)
            {
                return Some(at);
            }
            menu.withdraw(drawn);
        }
    }

    /// Draws points at random, and takes each with the odds of its pattern.
    #[inline]
    fn likely_move(
        &mut self,
        policy: Policy,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) -> Option<Point> {
        let (board, by) = (&self.board, self.to_move);
        for _ in 0..MOST_LOOKS.min(2 * self.vacancies.len()) {
            let at = self.vacancies.draw(rng)?;
            let sight = Sight::new(board, by, at, 0);
            if sight.is_walled_in() && is_idle_eye(board, at) {
                self.vacancies.remove(at);
                continue;
            }
            let features = sight.features(Context::Elsewhere);
            let odds = policy.odds(features);
            let is_taken = fraction(rng) * (1.0 + odds) < odds;
            witness(at, features, f32::from(is_taken) - odds / (1.0 + odds));
            if is_taken && let Some(at) = harmless(board, by, at, true) {
                return Some(at);
            }
        }
        None
    }

    fn any_move(&mut self, rng: &mut impl Rng) -> Option<Point> {
        let (board, by) = (&self.board, self.to_move);
        self.vacancies.find_at_random(rng, |at| harmless(board, by, at, true))
    }
}

/// `at` or the approach move that it needs, unless it throws stones or eye space away.
#[inline]
fn harmless(board: &Board, by: Colour, at: Point, spares_eyes: bool) -> Option<Point> {
    if spares_eyes && wastes_eye_space(board, by, at) {
        return None;
    }
    prepared(board, by, at)
}

/// Whether a point is an eye, where nobody plays until a string around it is in atari.
#[inline]
fn is_idle_eye(board: &Board, at: Point) -> bool {
    at.neighbours().into_iter().all(|next| board.liberty_count(next) != 1)
        && Colour::BOTH.into_iter().any(|owner| board.is_eye(owner, at))
}
