//! Random sizes, rules, handicaps and komi, for the positions that game records lack.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::board::{Move, Size};
use crate::game::{Game, Komi, Rules, fixed_handicap, max_fixed_handicap};

/// The share of a record's positions that get other rules and another komi.
pub(super) const VARIED: f64 = 0.4;
/// The longest side that the teachers have seen.
pub(super) const LONGEST_SIDE: usize = 19;
/// The share of fresh games with a handicap.
const HANDICAPS: f64 = 0.25;

/// An empty board, or one with a handicap, under any rules.
pub(super) fn fresh_game(size: Size, random: &mut impl Rng) -> Game {
    let mut game = Game::new(size, any_rules(random), Komi::default());
    let most = max_fixed_handicap(size).min(size.area() / 25 + 1);
    if most >= 2 && random.random_bool(HANDICAPS) {
        let stones = fixed_handicap(size, random.random_range(2..=most));
        stones.and_then(|stones| game.place_handicap(&stones)).expect("the stones fit");
    }
    game
}

pub(super) fn vary_terms(game: &mut Game, random: &mut impl Rng) {
    game.rules = any_rules(random);
    shake_komi(game, 0.0, random);
}

/// Adds `points` to the komi, give or take a few, and now and then many.
pub(super) fn shake_komi(game: &mut Game, points: f64, random: &mut impl Rng) {
    let reach = (game.board().size().area() as f64).sqrt();
    let noise = random.random_range(-1.0..1.0f64).powi(3) * reach;
    // Far beyond this the teacher has seen no games, and then it refuses the komi.
    let limit = 5.0 * reach;
    let bonus = game.white_bonus();
    add_komi(game, (bonus + points + noise).clamp(-limit, limit) - bonus);
}

/// Gives White more komi, and rounds it to half points.
pub(super) fn add_komi(game: &mut Game, points: f64) {
    game.komi = Komi::new((2.0 * (game.komi.points() + points)).round() / 2.0).unwrap_or(game.komi);
}

pub(super) fn any_stone(game: &Game, random: &mut impl Rng) -> Option<Move> {
    let stones = game.board().points().map(Move::Play);
    stones.filter(|&stone| game.is_legal(game.to_move(), stone)).choose(random)
}

pub(super) fn any_size(random: &mut impl Rng) -> Size {
    let [side, other] = [(); 2].map(|()| random.random_range(Size::MIN..=LONGEST_SIDE));
    let size = match random.random_range(0..16) {
        0..4 => Size::square(9),
        4..6 => Size::square(13),
        6..10 => Size::square(19),
        10..14 => Size::square(side),
        _ => Size::new(side, other),
    };
    size.expect("the sides are within the limits")
}

fn any_rules(random: &mut impl Rng) -> Rules {
    Rules::NAMED[random.random_range(..Rules::NAMED.len())].1
}
