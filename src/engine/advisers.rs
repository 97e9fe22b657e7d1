//! The readers and the valuator at the root of the net's search, as far as its effort affords them.
//!
//! Ladders need no adviser: they are read for every evaluation, as inputs of the net.

use std::time::Duration;

use super::Engine;
use super::classic::ANALYSIS_TIME;
use super::generate::Turn;
use crate::board::PointSet;
use crate::search::Roots;
use crate::valuation::{Care, Reason, Valuation, ValuedMove};

/// The searches that cost some ten times as much as a quick valuation, and as a full one.
const AFFORDS_QUICK_CARE: Duration = Duration::from_millis(400);
const AFFORDS_FULL_CARE: Duration = Duration::from_secs(3);
/// The most moves that are advised for deciding a fight, beside the valuator's favourite.
const MOST_CRITICAL: usize = 3;
/// A fight over fewer stones is left to the net.
const FEWEST_STONES: usize = 3;
const LEAST_PRIOR: f32 = 0.02;

impl Engine {
    pub(super) fn consult_advisers(&mut self, turn: &Turn, among: &PointSet, roots: &mut Roots) {
        let has_time = || turn.deadline.has_leisure_for(ANALYSIS_TIME);
        let [is_enough, is_ample] = [AFFORDS_QUICK_CARE, AFFORDS_FULL_CARE]
            .map(|time| turn.effort.allows((self.evaluations_in(time) as u64, time)));
        if is_enough && has_time() {
            let care = if is_ample { self.care() } else { Care::QUICK };
            let reader = &mut self.reader;
            heed(
                &self.valuator.value_among(&self.game, turn.by, reader, care, among, has_time),
                roots,
            );
        }
    }
}

/// Makes sure that the search tries the valuator's favourite, and the moves that decide fights.
pub(super) fn heed(valuation: &Valuation, roots: &mut Roots) {
    let critical = valuation.moves().iter().skip(1).filter(|valued| decides_a_fight(valued));
    for valued in valuation.moves().first().into_iter().chain(critical.take(MOST_CRITICAL)) {
        roots.assure(valued.at.into(), LEAST_PRIOR);
    }
}

fn decides_a_fight(valued: &ValuedMove) -> bool {
    use Reason::{Captures, Combination, Kills, Lives, Saves, WinsRace};
    valued.reasons.iter().any(|argument| match argument.reason {
        Captures(target) | Saves(target) | Kills(target) | Lives(target) | Combination(target) => {
            target.stones >= FEWEST_STONES
        }
        WinsRace { .. } => true,
        _ => false,
    })
}
