//! The uct player: a tree search among the valuator's moves, which passes as the classic one does.

use std::time::Duration;

use super::Engine;
use super::choice::{Choice, wins_more_often};
use super::generate::Turn;
use crate::board::Move;
use crate::search::{Candidate, Roots};
use crate::valuation::{Care, Valuation};

/// The share of the prior that is left for moves that the scorer finds pointless.
const DISSENT: f32 = 0.05;
/// Some ten times what the valuator's full care costs.
const AMPLE: (u64, Duration) = (20_000, Duration::from_secs(3));

impl Engine {
    pub(super) fn uct_move(&mut self, turn: &mut Turn) -> Move {
        let care = if turn.effort.allows(AMPLE) { self.care() } else { Care::QUICK };
        let choice = Choice { among: turn.among, worthwhile: self.think(turn, care) };
        let roots = Roots::new(choice.priors(&self.valuation));
        let best =
            self.search_turn(turn, &roots).and_then(|report| choice.best(&report.candidates));
        best.unwrap_or(roots.priors[0].0)
    }
}

impl Choice {
    /// The best of the usual moves comes first.
    fn priors(&self, valuation: &Valuation) -> Vec<(Move, f32)> {
        let allowed = valuation.moves().iter().filter(|valued| self.among.contains(valued.at));
        let (mut usual, others): (Vec<_>, Vec<_>) = allowed
            .map(|valued| (valued.at.into(), valued.log_probability.exp().max(f32::EPSILON)))
            .partition(|&(played, _)| self.is_usual(played));
        if usual.is_empty() {
            usual.push((Move::Pass, 1.0));
        }
        let dissent = DISSENT * others.iter().map(|&(_, prior)| prior).sum::<f32>();
        let scale = (1.0 - dissent) / usual.iter().map(|&(_, prior)| prior).sum::<f32>();
        let others = others.into_iter().map(|(played, prior)| (played, DISSENT * prior));
        usual.into_iter().map(|(played, prior)| (played, scale * prior)).chain(others).collect()
    }

    fn best(&self, candidates: &[Candidate]) -> Option<Move> {
        let usual = self.best_usual(candidates)?;
        let ends_well = usual.played == Move::Pass && usual.win_rate > 0.5;
        let overrules = !ends_well && wins_more_often(&candidates[0], usual);
        Some(if overrules { candidates[0].played } else { usual.played })
    }
}
