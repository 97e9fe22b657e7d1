//! Giving up, which happens only when the game has looked lost for several turns running.

use std::time::Duration;

use super::deadline::Deadline;
use super::scoring;
use crate::board::{Cell, Colour, PerColour};
use crate::game::Game;
use crate::search::Report;

/// About the longest that an estimate takes; resigning is never worth an overrun.
const ESTIMATE_TIME: Duration = Duration::from_millis(250);
/// Playouts misjudge an unsettled fight now and then, but seldom for long.
const HOPELESS_TURNS: usize = 3;
/// An estimate costs more than a move, so while there is hope it is made once in so many turns.
const TURNS_BETWEEN_LOOKS: usize = 4;
/// Until stones stand on this share of the board, nothing is decided.
const LEAST_FILLED: f64 = 0.3;
/// The share of the board that the opponent may yet throw away.
const BLUNDER: f64 = 0.03;
/// A search sees no hope below this chance of winning.
const HOPELESS_WIN_RATE: f32 = 0.05;
/// A player who needs a handicap is expected to give back about so many points for each stone,
/// evenly until stones stand on this share of the board.
const POINTS_PER_HANDICAP_STONE: f64 = 14.0;
const FILLED_AT_THE_END: f64 = 0.7;

/// For each player, the move numbers of the latest unbroken run of hopeless turns. They are
/// numbers, not a count, so that asking twice or undoing does not lengthen the run.
#[derive(Clone, Debug, Default)]
pub struct Morale(PerColour<Vec<usize>>);

impl Morale {
    /// Looks at the game on `player`'s turn, and says whether to resign it.
    pub fn gives_up(&mut self, game: &Game, player: Colour, deadline: &Deadline) -> bool {
        let now = game.moves().len();
        let is_due = self.0[player].first().is_some_and(|&earlier| earlier < now)
            || (now / 2).is_multiple_of(TURNS_BETWEEN_LOOKS);
        is_due && deadline.has_leisure_for(ESTIMATE_TIME) && {
            // The player must lose even with every doubtful point.
            let best_lead = || scoring::best_result(game, player).lead_of(player);
            self.note(game, player, is_far_behind(game, player, 1.0, best_lead))
        }
    }

    /// The same, going by a search of the position. With more `patience` than 1, the opponent is
    /// expected to throw more away.
    pub fn gives_up_after(
        &mut self,
        game: &Game,
        report: &Report,
        patience: f64,
        deadline: &Deadline,
    ) -> bool {
        let player = report.to_move;
        let is_hopeless = report.win_rate < HOPELESS_WIN_RATE
            && is_far_behind(game, player, patience, || report.score.lead_of(player));
        // A search can be wrong about one group for many turns, so a second opinion is heard.
        let is_disputed = || {
            deadline.has_leisure_for(ESTIMATE_TIME)
                && scoring::estimate(game).score.lead_of(player) > 0.0
        };
        self.note(game, player, is_hopeless) && !is_disputed()
    }

    fn note(&mut self, game: &Game, player: Colour, is_hopeless: bool) -> bool {
        let (run, now) = (&mut self.0[player], game.moves().len());
        run.retain(|&earlier| is_hopeless && earlier < now);
        run.extend(is_hopeless.then_some(now));
        run.len() >= HOPELESS_TURNS
    }
}

/// Whether the game is advanced, and the opponent's likely mistakes cannot make up the `lead`.
fn is_far_behind(game: &Game, player: Colour, patience: f64, lead: impl FnOnce() -> f64) -> bool {
    let area = game.board().size().area() as f64;
    let filled = 1.0 - game.board().all(Cell::Empty).len() as f64 / area;
    let handicap = if player == Colour::White { handicap(game) } else { 0 };
    let to_come = (1.0 - filled / FILLED_AT_THE_END).max(0.0);
    let gifts = patience * BLUNDER * area + POINTS_PER_HANDICAP_STONE * handicap as f64 * to_come;
    filled >= LEAST_FILLED && lead() + gifts < 0.0
}

/// Some clients send handicap stones as ordinary moves.
fn handicap(game: &Game) -> usize {
    let blacks_run = game.moves().take_while(|&(by, _)| by == Colour::Black).count();
    game.handicap().max(if blacks_run >= 2 { blacks_run } else { 0 })
}
