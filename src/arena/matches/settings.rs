//! What decides how the games of a match are played.

use std::time::Duration;

use serde_json::{Value, json};

use super::{MatchError, Openings, Side, TimeControl};
use crate::arena::CommandLine;
use crate::board::{Size, scramble};
use crate::game::{Game, Komi, Rules, fixed_handicap};

/// The conditions of a match. A match resumes only under the same ones.
#[derive(Clone, Debug)]
pub struct Settings {
    /// A and B. In each, `{seed}` stands for a number that differs from game to game.
    pub engines: [CommandLine; 2],
    /// The engine that counts the games. Without one, the players must agree.
    pub referee: Option<CommandLine>,
    /// The board.
    pub size: Size,
    /// The komi.
    pub komi: Komi,
    /// The rules by which moves are checked and games counted.
    pub rules: Rules,
    /// The number of fixed handicap stones, or zero.
    pub handicap: usize,
    /// Whether games come in pairs with the colours exchanged. If not, A always has Black.
    pub alternate: bool,
    /// The clock, if any.
    pub time: Option<TimeControl>,
    /// The moves that are played for the engines at the start.
    pub openings: Openings,
    /// Decides the openings, and `{seed}`.
    pub seed: u64,
    /// A game is counted once it has this many moves.
    pub move_limit: usize,
    /// The longest wait for a reply that no clock limits.
    pub timeout: Duration,
}

impl Settings {
    /// How many games in a row share an opening.
    pub(super) fn games_per_round(&self) -> usize {
        1 + usize::from(self.alternate)
    }

    /// The round, counted from zero, of a game, counted from one.
    pub(super) fn round(&self, number: usize) -> usize {
        (number - 1) / self.games_per_round()
    }

    pub(super) fn black(&self, number: usize) -> Side {
        Side::BOTH[(number - 1) % self.games_per_round()]
    }

    pub(super) fn command_line(&self, side: Side, number: usize) -> CommandLine {
        let mixed = scramble(scramble(self.seed) ^ (2 * number + side as usize) as u64);
        // Engines read a seed as a C `int`, and some take zero for none.
        let seed = 1 + mixed % i32::MAX as u64;
        self.engines[side as usize].replace("{seed}", &seed.to_string())
    }

    /// The position from which the engines take over.
    pub(super) fn start(&self, number: usize) -> Result<Game, MatchError> {
        let mut game = Game::new(self.size, self.rules, self.komi);
        if self.handicap > 0 {
            game.place_handicap(&fixed_handicap(self.size, self.handicap)?)?;
        }
        self.openings.play(&mut game, self.seed, self.round(number))?;
        Ok(game)
    }

    pub(super) fn to_json(&self) -> Value {
        json!({
            "a": self.engines[0].to_string(),
            "b": self.engines[1].to_string(),
            "referee": self.referee.as_ref().map(ToString::to_string),
            "size": self.size.to_string(),
            "komi": self.komi.to_string(),
            "rules": self.rules.name(),
            "handicap": self.handicap,
            "alternate": self.alternate,
            "time": self.time.map(|time| time.to_string()),
            "openings": self.openings.to_string(),
            "seed": self.seed,
            "move_limit": self.move_limit,
            "timeout_ms": u64::try_from(self.timeout.as_millis()).unwrap_or(u64::MAX),
        })
    }
}
