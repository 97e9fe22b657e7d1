//! The likely result of a game that may not be over.

use super::forecast::Forecast;
use super::stage;
use crate::analysis::{Analysis, Effort};
use crate::board::{Colour, Symmetry};
use crate::game::{Game, Score, tenths};
use crate::net::{Inputs, Network, Rank, Weights};
use crate::read::Reader;

/// The likely result, and what it would be if every doubtful point went to one player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// Black's likely lead, to a tenth of a point.
    pub score: Score,
    /// Black's lead if White gets every doubtful point.
    pub lower: Score,
    /// Black's lead if Black gets every doubtful point.
    pub upper: Score,
}

impl Estimate {
    /// Whether `player` loses even with every doubtful point, so that resigning gives up nothing.
    pub fn is_hopeless_for(&self, player: Colour) -> bool {
        self.lower.lead_of(player) < 0.0 && self.upper.lead_of(player) < 0.0
    }

    /// Playouts, the readers and the net go wrong in different ways, so the middle one of their
    /// opinions is better than any one of them.
    pub(super) fn of(game: &Game, forecast: &Forecast) -> Estimate {
        let [upper, lower] = Colour::BOTH.map(|player| forecast.best_for(game, player));
        let mut leads = [forecast.score.0, lead_by_analysis(game), lead_by_net(game)];
        leads.sort_by(f64::total_cmp);
        let score = Score(tenths(leads[1]).clamp(lower.0, upper.0));
        Estimate { score, lower, upper }
    }
}

/// Estimates the result by the game's rules.
pub fn estimate(game: &Game) -> Estimate {
    Estimate::of(game, &Forecast::new(game))
}

/// The bound of an [`estimate`] that favours `player`, in a fraction of its time.
pub fn best_result(game: &Game, player: Colour) -> Score {
    Forecast::new(game).best_for(game, player)
}

/// The count if the game is over or has nothing left to play; otherwise the estimate, with the
/// board's points rounded to a whole number.
pub fn final_score(game: &Game) -> Score {
    if let Some(settlement) = stage::if_ready_to_count(game) {
        return settlement.count.score;
    }
    let bonus = game.white_bonus();
    Score((estimate(game).score.0 + bonus).round() - bonus)
}

/// The result that an analysis of the game's position expects if `first` moves next.
pub(in crate::engine) fn expected_score(analysis: &Analysis, game: &Game, first: Colour) -> Score {
    Score(f64::from(analysis.outlook(first).area_lead(Colour::Black)) + game.area_adjustment())
}

fn lead_by_analysis(game: &Game) -> f64 {
    let analysis = Analysis::new(game.board(), &mut Reader::new(), Effort::STANDARD);
    expected_score(&analysis, game, game.to_move()).0
}

fn lead_by_net(game: &Game) -> f64 {
    let inputs = Inputs::new(game, game.to_move(), Rank::PROFESSIONAL);
    let outputs = Network::new(Weights::embedded().into()).evaluate(&inputs, Symmetry::ALL[0]);
    f64::from(outputs.score) * f64::from(game.to_move().sign())
}
