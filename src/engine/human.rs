//! Playing like a person of some rank: moves are drawn as the net expects such a person to play
//! them, and a strong rank searches a little among several draws.

use std::fmt;
use std::str::FromStr;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Engine;
use super::generate::Turn;
use crate::board::Move;
use crate::net::Rank;
use crate::search::{Roots, chances};

/// A move this much less likely than the favourite is never drawn: it would be no human mistake.
const LEAST_ODDS: f32 = 0.003;
/// For each step below the strongest rank, the opponent is expected to throw this much more away.
const PATIENCE_PER_STEP: f64 = 0.25;

/// How a rank chooses.
#[derive(Clone, Copy)]
struct Manner {
    /// Divides the logits.
    temperature: f32,
    /// The mean number of moves that are drawn.
    draws: f32,
    /// The evaluations for each of them, if they differ.
    depth: f32,
}

/// By the steps above 20 kyu. The ranks between are interpolated.
const MANNERS: [(u8, Manner); 7] = [
    (0, Manner { temperature: 3.0, draws: 1.0, depth: 1.0 }),
    (3, Manner { temperature: 1.85, draws: 1.0, depth: 1.0 }),
    (6, Manner { temperature: 1.4, draws: 1.0, depth: 1.0 }),
    (10, Manner { temperature: 1.0, draws: 1.0, depth: 1.0 }),
    (13, Manner { temperature: 0.6, draws: 1.0, depth: 1.5 }),
    (17, Manner { temperature: 0.8, draws: 2.5, depth: 2.0 }),
    (24, Manner { temperature: 0.9, draws: 8.0, depth: 10.0 }),
];

/// A rank that the engine can play at, from 20 kyu to 5 dan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayingRank {
    steps_above_weakest: u8,
}

impl PlayingRank {
    const KYU_RANKS: u8 = 20;
    const STEPS: u8 = 24;
    /// The net's code for 20 kyu.
    const WEAKEST_CODE: u8 = 11;

    fn imitated(self) -> Rank {
        let code = PlayingRank::WEAKEST_CODE + self.steps_above_weakest;
        Rank::from_code(code).expect("the net knows every playing rank")
    }

    fn manner(self) -> Manner {
        let steps = self.steps_above_weakest;
        let nth = MANNERS[1..].iter().take_while(|&&(known, _)| known < steps).count();
        let ((from, weaker), (to, stronger)) = (MANNERS[nth], MANNERS[nth + 1]);
        let mix = |weaker: f32, stronger: f32| {
            weaker + (stronger - weaker) * f32::from(steps - from) / f32::from(to - from)
        };
        Manner {
            temperature: mix(weaker.temperature, stronger.temperature),
            draws: mix(weaker.draws, stronger.draws),
            depth: mix(weaker.depth, stronger.depth),
        }
    }

    /// How many times further behind than the best play it must be to resign.
    pub(super) fn patience(self) -> f64 {
        1.0 + PATIENCE_PER_STEP * f64::from(PlayingRank::STEPS - self.steps_above_weakest)
    }
}

/// Text that names no rank that the engine can play at.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid rank `{0}`: expected 20k to 1k, or 1d to 5d")]
pub struct PlayingRankError(String);

impl FromStr for PlayingRank {
    type Err = PlayingRankError;

    fn from_str(text: &str) -> Result<PlayingRank, PlayingRankError> {
        let code = text.parse().ok().map(Rank::code);
        let steps = code.and_then(|code| code.checked_sub(PlayingRank::WEAKEST_CODE));
        let steps = steps.filter(|&steps| steps <= PlayingRank::STEPS);
        let rank = steps.map(|steps_above_weakest| PlayingRank { steps_above_weakest });
        rank.ok_or_else(|| PlayingRankError(text.to_owned()))
    }
}

impl fmt::Display for PlayingRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.steps_above_weakest.checked_sub(PlayingRank::KYU_RANKS) {
            Some(steps) => write!(f, "{}d", steps + 1),
            None => write!(f, "{}k", PlayingRank::KYU_RANKS - self.steps_above_weakest),
        }
    }
}

impl Engine {
    /// Only worthwhile moves are drawn, so every rank ends a game as the scorer does.
    pub(super) fn human_move(&mut self, turn: &mut Turn, rank: PlayingRank) -> Move {
        let (manner, outputs) = (rank.manner(), self.outputs(turn.by, rank.imitated(), turn.salt));
        let moves = self.choice_by_net(turn, &outputs).0.worthwhile.iter().map(Move::Play);
        let mut moves = chances(moves.map(|played| (played, outputs.human_policy[played])));
        let least = moves.first().map_or(0.0, |&(_, favourite)| LEAST_ODDS * favourite);
        moves.retain(|&(_, chance)| chance >= least);

        let random = &mut StdRng::seed_from_u64(turn.draw_seed() ^ self.board().hash());
        let mut drawn = Vec::new();
        for _ in 0..(manner.draws + random.random::<f32>()) as usize {
            let draw = moves
                .choose_weighted(random, |(_, chance)| chance.powf(manner.temperature.recip()));
            let played = draw.map_or(Move::Pass, |&(played, _)| played);
            drawn.extend((!drawn.contains(&played)).then_some(played));
        }

        // Even a single move is evaluated, for the report and for resigning.
        let count = drawn.len() as f32;
        turn.effort.fix_at(if drawn.len() == 1 { 1 } else { (count * manner.depth) as u64 });
        let priors = drawn.iter().map(|&played| (played, count.recip())).collect();
        let roots = Roots { priors, assured: drawn };
        self.tree.clear();
        self.unvalued = Some(self.position_for(turn.by));
        let best = self.search_turn(turn, &roots).and_then(|report| report.candidates.first());
        best.map_or(roots.priors[0].0, |best| best.played)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rank_reads_back_imitates_itself_and_has_a_manner() {
        for name in
            (1..=20).map(|kyu| format!("{kyu}k")).chain((1..=5).map(|dan| format!("{dan}d")))
        {
            let rank: PlayingRank = name.parse().unwrap();
            assert_eq!((rank.to_string(), rank.imitated()), (name.clone(), name.parse().unwrap()));
            assert!(rank.manner().draws >= 1.0 && rank.manner().depth >= 1.0);
        }
        for name in ["21k", "6d", "1p", "strong"] {
            assert!(name.parse::<PlayingRank>().is_err(), "{name}");
        }
    }
}
