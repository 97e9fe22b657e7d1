//! The moves that the latest choice considered, and why, whichever player made it.

use super::{Engine, Player};
use crate::board::{Colour, Move, Point};
use crate::search::Candidate;

/// Still positive when printed with two decimals.
const LEAST_VALUE: f32 = 0.01;

impl Engine {
    /// Weighs the moves of `by` afresh, for [`ranking`](Self::ranking) to tell.
    pub fn consider(&mut self, by: Colour) {
        if matches!(self.player(), Player::Uct | Player::Neural) {
            self.suggest(by, None);
        } else {
            self.report = None;
            self.value_moves(by);
        }
    }

    /// The move that a thinking player last played or suggested, unless another question about
    /// moves has been asked since.
    pub fn chosen(&self) -> Option<Move> {
        self.chosen
    }

    /// The points of the latest choice, best first, each with a value out of 100: its share of the
    /// visits after a search, and otherwise the valuator's.
    pub fn ranking(&self) -> Vec<(Point, f32)> {
        let Some(report) = &self.report else {
            return self.valuation.moves().iter().map(|valued| (valued.at, valued.value)).collect();
        };
        let total: f32 = report.candidates.iter().map(|tried| tried.visits as f32).sum();
        let share = |tried: &Candidate| (100.0 * tried.visits as f32 / total).max(LEAST_VALUE);
        // The best move need not be the most visited, but it must have the highest value.
        let mut shares: Vec<f32> = report.candidates.iter().map(share).collect();
        shares.sort_by(|one, other| other.total_cmp(one));
        let tried = report.candidates.iter().zip(shares);
        tried.filter_map(|(tried, share)| Some((tried.played.point()?, share))).collect()
    }

    /// What spoke for and against a point in the latest choice. Each text completes a sentence such
    /// as "Move at D4 …".
    pub fn reasons(&mut self, at: Point) -> Vec<String> {
        self.valuation();
        let valued = self.valuation.get(at).into_iter().flat_map(|valued| &valued.reasons);
        let tried = self.report.iter().flat_map(|report| &report.candidates);
        let searched = tried.filter(|tried| tried.played == at.into()).map(Candidate::to_string);
        valued.map(ToString::to_string).chain(searched).collect()
    }
}
