//! Giving up, which happens only when the game has looked lost for several turns running.

use std::time::Duration;

use super::deadline::Deadline;
use super::scoring;
use crate::board::{Cell, Colour, PerColour};
use crate::game::Game;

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

/// For each player, the move numbers of the latest unbroken run of hopeless turns. They are
/// numbers, not a count, so that asking twice or undoing does not lengthen the run.
#[derive(Clone, Debug, Default)]
pub struct Morale(PerColour<Vec<usize>>);

impl Morale {
    /// Looks at the game on `player`'s turn, and says whether to resign it.
    pub fn gives_up(&mut self, game: &Game, player: Colour, deadline: &Deadline) -> bool {
        let (run, now) = (&mut self.0[player], game.moves().len());
        run.retain(|&earlier| earlier < now);
        let is_due = !run.is_empty() || (now / 2).is_multiple_of(TURNS_BETWEEN_LOOKS);
        if !is_due || !deadline.has_leisure_for(ESTIMATE_TIME) {
            return false;
        }
        if is_hopeless(game, player) {
            run.push(now);
        } else {
            run.clear();
        }
        run.len() >= HOPELESS_TURNS
    }
}

/// Whether `player` loses clearly even with every doubtful point.
fn is_hopeless(game: &Game, player: Colour) -> bool {
    let area = game.board().size().area() as f64;
    let stones = area - game.board().all(Cell::Empty).len() as f64;
    stones >= LEAST_FILLED * area && {
        let estimate = scoring::estimate(game);
        estimate.lower.lead_of(player).max(estimate.upper.lead_of(player)) < -BLUNDER * area
    }
}
