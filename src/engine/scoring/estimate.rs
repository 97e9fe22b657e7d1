//! The likely result of a game that may not be over.

use super::forecast::Forecast;
use super::stage;
use crate::board::Colour;
use crate::game::{Game, Score};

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

    pub(super) fn of(game: &Game, forecast: &Forecast) -> Estimate {
        let area = game.board().size().area() as f64;
        let least_lead = |owner| 2.0 * forecast.secure[owner].len() as f64 - area;
        let lower = game.area_adjustment() + least_lead(Colour::Black);
        let upper = game.area_adjustment() - least_lead(Colour::White);
        let likely = ((10.0 * forecast.score.0).round() / 10.0).clamp(lower, upper);
        Estimate { score: Score(likely), lower: Score(lower), upper: Score(upper) }
    }
}

/// Estimates the result by the game's rules.
pub fn estimate(game: &Game) -> Estimate {
    Estimate::of(game, &Forecast::new(game))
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
