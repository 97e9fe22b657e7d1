//! What playouts expect of a game that goes on.

use super::Survey;
use crate::board::{Colour, PerColour, PointSet};
use crate::game::{Game, Score};

const PLAYOUTS: usize = 128;
/// A point that leans this far to a player, whoever moves first, is theirs.
const SECURE: f32 = 0.7;

pub(super) struct Forecast {
    /// The points that each player keeps whoever moves first.
    pub(super) secure: PerColour<PointSet>,
    /// With the game's own player to move.
    pub(super) score: Score,
}

impl Forecast {
    pub(super) fn new(game: &Game) -> Forecast {
        let mut survey = Survey::brief(game);
        survey.extend_to(PLAYOUTS);
        survey.search_fights();
        let points = game.board().points();
        let lean = |first, owner, at| survey.evidence(first, at).lean(owner, at);
        let secure = PerColour::from_fn(|owner| {
            let firsts = [game.to_move(), owner.opponent()];
            let holds = |&at: &_| firsts.iter().all(|&first| lean(first, owner, at) >= SECURE);
            points.clone().filter(holds).collect()
        });
        // Random play loses a little of even the safest area, which real play does not.
        let likely = |at| (lean(game.to_move(), Colour::Black, at) / SECURE).clamp(-1.0, 1.0);
        let area_lead: f32 = points.map(likely).sum();
        Forecast { secure, score: Score(f64::from(area_lead) + game.area_adjustment()) }
    }

    /// The result if `player` gets every doubtful point.
    pub(super) fn best_for(&self, game: &Game, player: Colour) -> Score {
        let area = game.board().size().area() as f64;
        let area_lead = area - 2.0 * self.secure[player.opponent()].len() as f64;
        Score(f64::from(player.sign()) * area_lead + game.area_adjustment())
    }
}
