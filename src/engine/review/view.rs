//! A position as a short search sees it.

use std::ops::ControlFlow;

use crate::board::{Colour, Move, PointMap, PointSet};
use crate::engine::Engine;
use crate::game::{Game, Score};

/// The search has seldom looked twice at moves deeper than this.
const LONGEST_LINE: usize = 7;

pub(super) struct View {
    pub(super) game: Game,
    pub(super) score: Score,
    /// The expected play, up to the first pass after its first move.
    pub(super) line: Vec<Move>,
    ownership: PointMap<f32>,
}

impl View {
    pub(super) fn new(engine: &mut Engine, game: &Game, playouts: u32) -> View {
        let mut game = game.clone();
        if game.is_over() {
            // As if play resumed, since a search cannot start from the end.
            game.set_up(game.board().clone(), game.to_move());
        }
        engine.start(game.clone());
        let report = engine.analyse(game.to_move(), &mut |progress| {
            if progress.playouts() < playouts.into() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let expected = report.candidates.first().map_or(&[][..], |best| &best.variation);
        let line = expected.iter().take(LONGEST_LINE).enumerate();
        let line = line.take_while(|&(nth, &played)| nth == 0 || played != Move::Pass);
        View {
            game,
            score: report.score,
            line: line.map(|(_, &played)| played).collect(),
            ownership: report.ownership.clone(),
        }
    }

    pub(super) fn best(&self) -> Move {
        self.line.first().copied().unwrap_or(Move::Pass)
    }

    /// From 1 if the points will all be `owner`'s to -1 if they will be the opponent's.
    pub(super) fn lean(&self, owner: Colour, points: &PointSet) -> f32 {
        let sum: f32 = points.iter().map(|at| self.ownership[at]).sum();
        owner.sign() as f32 * sum / points.len().max(1) as f32
    }
}
