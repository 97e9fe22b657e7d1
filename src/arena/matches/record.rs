//! What is kept of each game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Colour;
use crate::game::Score;

/// One of the two engines, whatever its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// The first, from whose view results are given.
    A,
    /// The second.
    B,
}

impl Side {
    /// A, then B.
    pub const BOTH: [Side; 2] = [Side::A, Side::B];

    pub(super) fn other(self) -> Side {
        Side::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// How play stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Both passed, and the game was counted.
    Passes,
    /// The game reached the move limit, and was counted.
    MoveLimit,
    /// The loser resigned.
    Resignation,
    /// The loser's clock ran out.
    Time,
    /// The loser crashed, hung, broke the protocol, played an illegal move or refused a legal one.
    Forfeit,
}

/// Who decided a counted game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counter {
    /// The rules leave every stone on the board, so nobody was asked.
    Rules,
    /// The referee.
    Referee,
    /// The players agreed on the dead stones, or on the winner.
    Players,
    /// They did not, so only the stones that neither calls alive were taken off.
    Fallback,
}

/// What one engine spent, on one game or many.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    /// The engine's name and version.
    pub name: String,
    /// How often it was asked for a move.
    pub moves: usize,
    /// CPU time of all its threads, start-up included.
    pub cpu_seconds: f64,
    /// Real time from `genmove` to the reply.
    pub thinking_seconds: f64,
}

/// A finished game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    /// Counted from 1.
    pub number: usize,
    /// Who had Black.
    pub black: Side,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// As in SGF: `B+3.5`, `W+R`, `B+T`, `W+F`, `0`, or `B+` if the margin is unknown.
    pub result: String,
    /// How play stopped.
    pub ending: Ending,
    /// Who counted, if anyone.
    pub counter: Option<Counter>,
    /// What went wrong, if anything.
    pub incident: Option<String>,
    /// The game's length, opening and passes included.
    pub moves: usize,
    /// Equal for games with the same moves.
    pub fingerprint: String,
    /// A's and B's.
    pub efforts: [Effort; 2],
}

/// A result, by colour.
pub(super) struct Outcome {
    pub winner: Option<Colour>,
    pub result: String,
    pub counter: Option<Counter>,
    pub incident: Option<String>,
}

impl Outcome {
    /// A win with no score. `mark` is SGF's letter for the reason, if there is one.
    pub fn win(winner: Colour, mark: &str) -> Outcome {
        let result = format!("{}+{mark}", winner.letter());
        Outcome { winner: Some(winner), result, counter: None, incident: None }
    }

    pub fn counted(score: Score, counter: Counter) -> Outcome {
        let (winner, result) = (score.winner(), score.to_string());
        Outcome { winner, result, counter: Some(counter), incident: None }
    }
}
