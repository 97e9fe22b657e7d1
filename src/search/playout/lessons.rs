//! What fitting needs of the playouts: gradients, and which weights stand for the same thing.

use rand::Rng;

use super::Playout;
use super::choice::Witness;
use super::menu::Menu;
use super::policy::{
    Context, FIRST_SURROUND, FIRST_TACTIC, NEIGHBOUR_STATES, PATTERNS, Policy, SURROUNDS, Sight,
    TRAITS, Tactic,
};
use crate::board::Point;

/// A move played elsewhere is compared with so many random points. More would make playouts
/// choosier and slower.
const RIVALS: usize = 2;

impl Playout {
    /// Tells `witness` of the draws that would have led to `played`.
    pub(crate) fn imitate(
        &self,
        policy: Policy,
        played: Point,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) {
        let mut menu = Menu::new(policy);
        let Some(stone) = self.offer_replies(&mut menu) else { return };
        let is_reply = menu.offers.iter().any(|offer| offer.at == played);
        let taken = || if is_reply { played } else { stone };
        let matching = menu.offers.iter().filter(|offer| offer.at == taken());
        let odds_taken: f32 = matching.map(|offer| offer.odds).sum();
        for offer in &menu.offers {
            let credit = f32::from(offer.at == taken()) / odds_taken;
            witness(stone, offer.features, offer.odds * (credit - 1.0 / menu.total));
        }
        if is_reply {
            return;
        }
        let rivals = (0..RIVALS).filter_map(|_| self.vacancies.draw(rng)).map(|at| (at, 0.0));
        for (at, is_taken) in rivals.chain([(played, 1.0)]) {
            let features =
                Sight::new(&self.board, self.to_move, at, 0).features(Context::Elsewhere);
            let odds = policy.odds(features);
            witness(at, features, is_taken - odds / (1.0 + odds));
        }
    }
}

impl Policy<'_> {
    /// The first of the features that are this one turned or mirrored.
    pub(crate) fn representative(feature: usize) -> usize {
        if feature < FIRST_SURROUND {
            let (context, code) = (feature / PATTERNS, feature % PATTERNS);
            feature - code + least_image(context, code, 4, 1)
        } else if feature < FIRST_TACTIC {
            let place = feature - FIRST_SURROUND;
            let (context, code) = (place / SURROUNDS, place % SURROUNDS);
            feature - code + least_image(context, code, NEIGHBOUR_STATES, 2)
        } else {
            feature
        }
    }

    /// Features with what is added to their fitted weights, in natural units. Vital points and
    /// races of large strings seldom matter, so a fit neglects them; but then groups hang on them.
    pub(crate) fn insistence() -> impl Iterator<Item = (u32, f32)> {
        let race = |nth: usize| (Tactic::RaceOutside.feature([3, nth / 4, nth % 4, 3]), 2.0);
        (0..16).map(race).chain([(Tactic::SpoilEyes.feature([0; 4]), 3.0)])
    }

    /// The first of the features that are of a kind with this one: the patterns or surrounds of
    /// one context, or a tactic with its first two traits.
    pub(crate) fn family(feature: usize) -> usize {
        let (first, members) = match feature {
            ..FIRST_SURROUND => (0, PATTERNS),
            FIRST_SURROUND..FIRST_TACTIC => (FIRST_SURROUND, SURROUNDS),
            _ => (FIRST_TACTIC, TRAITS / 16),
        };
        feature - (feature - first) % members
    }
}

/// Over the symmetries that leave the last stone where it is, of a code that has a digit in `base`
/// for every `stride`th slot.
fn least_image(context: usize, code: usize, base: usize, stride: usize) -> usize {
    let digits = 8 / stride;
    let digit = |slot: usize| code / base.pow((digits - 1 - slot % 8 / stride) as u32) % base;
    let image = |start: usize, way: usize| {
        (0..8).step_by(stride).fold(0, |image, slot| image * base + digit(start + way * slot))
    };
    let (forwards, backwards) = (1, 7);
    if context == Context::Beside as usize {
        code.min(image(0, backwards))
    } else if context == Context::Diagonal as usize {
        code.min(image(2, backwards))
    } else {
        let images =
            (0..8).step_by(2).map(|start| image(start, forwards).min(image(start, backwards)));
        images.fold(code, usize::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Colour, Symmetry};

    #[test]
    fn a_turned_position_with_the_colours_exchanged_has_the_same_representatives() {
        let board: Board = ". . X O . .
                            . X . X O .
                            . O X O . .
                            . . . O X ."
            .parse()
            .unwrap();
        let offers = |board: &Board, by: Colour, last: Point| {
            let mut playout = Playout::new(board, by);
            playout.recall(by.opponent(), last);
            let mut menu = Menu::new(Policy::EMBEDDED);
            playout.offer_replies(&mut menu).unwrap();
            let represented = |feature| Policy::representative(feature as usize);
            let mut all: Vec<_> = menu.offers.iter().map(|o| o.features.map(represented)).collect();
            all.sort_unstable();
            all
        };
        let last = "B2".parse().unwrap();
        let expected = offers(&board, Colour::Black, last);
        assert!(expected.len() > 6);
        for symmetry in Symmetry::ALL {
            let turned = board.transformed(symmetry, true);
            assert_eq!(
                offers(&turned, Colour::White, symmetry.point(board.size(), last)),
                expected
            );
        }
    }
}
