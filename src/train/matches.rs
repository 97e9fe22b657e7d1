//! Refines the classic player's scales by the results of its games against itself.
//!
//! Each pair of games sets the scales, nudged at random, against the same nudged the other way,
//! and the scales move towards the winner (simultaneous perturbation).

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::progress;
use crate::board::{Colour, PerColour, Size};
use crate::engine::{Engine, Options, Player};
use crate::valuation::{Scales, Terms};

/// The logarithm of the factor by which a weight is nudged.
const NUDGE: f32 = 0.4;
/// The share of a nudge that a clear win keeps.
const RATE: f32 = 0.06;
/// A margin beyond this share of the board says no more about the winner.
const CLEAR_WIN: f32 = 0.1;
/// The pairs that are played before the scales move, so that the result does not depend on the threads.
const BATCH: usize = 8;

/// The scales after so many `pairs` of games on a board of `size`.
pub fn refine_scales(start: Scales, size: Size, pairs: usize, seed: u64) -> Scales {
    let (mut random, bar) = (StdRng::seed_from_u64(seed), progress("Playing", pairs));
    let trials: Vec<(Terms, u64)> = (0..pairs)
        .map(|_| (start.0.map(|_| if random.random() { NUDGE } else { -NUDGE }), random.random()))
        .collect();
    let refined = trials.chunks(BATCH).fold(start, |scales, batch| {
        let edge = |&(nudge, seed): &(Terms, u64)| {
            let [up, down] = [1.0, -1.0].map(|sign| nudged(scales, &nudge, sign));
            bar.inc(1);
            (black_result(PerColour([up, down]), size, seed)
                - black_result(PerColour([down, up]), size, seed))
                / 2.0
        };
        let edges: Vec<f32> = batch.par_iter().map(edge).collect();
        batch
            .iter()
            .zip(edges)
            .fold(scales, |scales, ((nudge, _), edge)| nudged(scales, nudge, RATE * edge))
    });
    refined.rounded()
}

fn nudged(scales: Scales, nudge: &Terms, amount: f32) -> Scales {
    Scales(std::array::from_fn(|nth| scales.0[nth] * (amount * nudge[nth]).exp()))
}

/// From 1 for a clear win to -1 for a clear loss.
fn black_result(scales: PerColour<Scales>, size: Size, seed: u64) -> f32 {
    let mut engine = Engine::new(Options {
        player: Player::Classic,
        size,
        seed: Some(seed),
        resigns: false,
        ..Options::default()
    });
    // Two moves at random, or all games would be the same.
    let (mut random, middle) =
        (StdRng::seed_from_u64(seed), size.points().filter(|&at| size.lines(at).0 >= 3));
    for (by, at) in Colour::BOTH.into_iter().zip(middle.sample(&mut random, 2)) {
        engine.play(by, at.into()).expect("the point is empty");
    }
    while !engine.game().is_over() {
        let by = engine.game().to_move();
        engine.set_scales(scales[by]);
        engine.generate(by).expect("no trial move is pending");
    }
    (engine.final_score().0 as f32 / (CLEAR_WIN * size.area() as f32)).clamp(-1.0, 1.0)
}
