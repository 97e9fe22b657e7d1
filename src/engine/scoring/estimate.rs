//! The likely result of a game that may not be over.

use super::{Survey, settle, stage};
use crate::board::{Colour, PerColour};
use crate::game::{Game, Score};

const PLAYOUTS: usize = 128;
/// A point that leans this far to a player is theirs even at the pessimistic bound.
const SECURE: f32 = 0.7;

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
}

/// Estimates the result by the game's rules, from playouts.
pub fn estimate(game: &Game) -> Estimate {
    let mut survey = Survey::brief(game);
    survey.extend_to(PLAYOUTS);
    survey.search_fights();
    let mut likely = 0.0;
    let mut secure = PerColour([0.0; 2]);
    for at in game.board().points() {
        let ownership = survey.evidence(game.to_move(), at);
        // Random play loses a little of even the safest area, which real play does not.
        likely += f64::from((ownership.lean(Colour::Black, at) / SECURE).clamp(-1.0, 1.0));
        for owner in Colour::BOTH {
            // The point must hold even if the opponent moves first.
            let holds = survey.evidence(owner.opponent(), at).lean(owner, at) >= SECURE;
            secure[owner] += f64::from(holds && ownership.lean(owner, at) >= SECURE);
        }
    }
    let area = game.board().size().area() as f64;
    let score = |area_lead: f64| Score(area_lead + game.area_adjustment());
    Estimate {
        score: score((likely * 10.0).round() / 10.0),
        lower: score(2.0 * secure[Colour::Black] - area),
        upper: score(area - 2.0 * secure[Colour::White]),
    }
}

/// The count if the game is over or has nothing left to play; otherwise the estimate, with the
/// board's points rounded to a whole number.
pub fn final_score(game: &Game) -> Score {
    if game.is_over() {
        return settle(game).count.score;
    }
    if let Some(survey) = stage::if_ready_to_count(game) {
        return survey.settlement().count.score;
    }
    let bonus = game.white_bonus();
    Score((estimate(game).score.0 + bonus).round() - bonus)
}
