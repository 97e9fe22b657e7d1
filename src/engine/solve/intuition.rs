//! Which moves look good before any reading.

use crate::board::{Colour, Move, PointSet, Symmetry};
use crate::game::{Game, Komi};
use crate::net::{Inputs, Network, Outputs, Rank};
use crate::valuation::Valuator;

pub(super) struct Intuition {
    valuator: Valuator,
    network: Network,
}

impl Intuition {
    pub fn new(network: Network) -> Intuition {
        Intuition { valuator: Valuator::embedded(), network }
    }

    /// The chances of the moves in `region` by the valuator, which takes as long as a playout or two.
    pub fn glance(&self, game: &Game, region: &PointSet) -> Vec<(Move, f32)> {
        let moves = self.valuator.glance_at(game, region).into_iter();
        moves.map(|valued| (valued.at.into(), valued.log_probability.exp())).collect()
    }

    /// The chances of all moves by the net, which takes as long as some dozens.
    pub fn look(&mut self, game: &Game) -> Vec<(Move, f32)> {
        self.evaluate(game, game.to_move()).policy.softmax()
    }

    /// A komi between the results with either player first. The net plays best in a close game.
    pub fn even_komi(&mut self, game: &Game) -> Komi {
        let [black, white] = Colour::BOTH.map(|mover| {
            let ownership = self.evaluate(game, mover).ownership;
            game.board().points().map(|at| f64::from(ownership[at])).sum::<f64>()
        });
        Komi::new(((black - white) / 2.0).floor() + 0.5).unwrap_or_default()
    }

    fn evaluate(&mut self, game: &Game, mover: Colour) -> Outputs {
        let symmetry = Symmetry::ALL[game.board().hash() as usize % Symmetry::ALL.len()];
        self.network.evaluate(&Inputs::new(game, mover, Rank::PROFESSIONAL), symmetry)
    }
}
