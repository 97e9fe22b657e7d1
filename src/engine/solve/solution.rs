//! What the solver answers.

use std::fmt;

use serde_json::{Value, json};

use crate::board::{Colour, Move, PointSet};
use crate::game::Score;
use crate::read::proof::KO_THREATS;

/// What the player to move is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To kill the target group.
    Kill,
    /// To make the target group live.
    Live,
    /// To capture the target stones, in a race, a ladder, a net or the like.
    Capture,
    /// To join the target stones to safe ones.
    Connect,
    /// To gain points, with no stones at stake.
    Gain,
    /// The best score on the whole board.
    Score,
}

/// What a line comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The target lives.
    Lives,
    /// The target dies.
    Dies,
    /// The target lives, but only in seki.
    Seki,
    /// A ko decides.
    Ko {
        /// Who must find the first ko threat.
        first_threat: Colour,
    },
    /// The target is captured.
    Captures,
    /// The target is connected.
    Connects,
    /// Points are gained.
    Gains,
    /// The capture, the connection or the gain fails.
    Fails,
    /// The game's result lies between these, komi included.
    Score {
        /// What Black can be sure of.
        least: Score,
        /// What White can hold Black to.
        most: Score,
    },
}

impl Outcome {
    /// Who must find the first ko threat, if it is a ko.
    pub fn first_threat(self) -> Option<Colour> {
        if let Outcome::Ko { first_threat } = self { Some(first_threat) } else { None }
    }
}

/// A first move and what follows.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// At least one, the players taking turns. Two passes before a ko is retaken stand for a
    /// threat and its answer.
    pub moves: Vec<Move>,
    /// What it comes to.
    pub outcome: Outcome,
    /// Whether the outcome is proved and, for a solution's best line, also that none is better.
    pub is_proven: bool,
}

impl Variation {
    fn to_json(&self) -> Value {
        json!({
            "move": self.moves[0].to_string(),
            "result": self.outcome.to_string(),
            "first_threat": self.outcome.first_threat().map(|by| by.to_string()),
            "proven": self.is_proven,
            "line": spelled(&self.moves),
        })
    }
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// Who plays first.
    pub to_move: Colour,
    /// What that player is after.
    pub goal: Goal,
    /// The stones at stake.
    pub target: PointSet,
    /// The points on which play was considered.
    pub region: PointSet,
    /// The main line.
    pub best: Variation,
    /// Other tempting first moves, each with its best answer.
    pub others: Vec<Variation>,
}

impl Solution {
    /// The best move.
    pub fn first_move(&self) -> Move {
        self.best.moves[0]
    }

    /// The fields that `docs/solving.md` lists.
    pub fn to_json(&self) -> Value {
        let mut fields = self.best.to_json();
        fields["to_play"] = self.to_move.to_string().into();
        fields["goal"] = self.goal.to_string().into();
        fields["target"] = spelled(self.target).into();
        fields["region"] = spelled(self.region).into();
        fields["assumes"] = self.assumptions().into();
        fields["others"] = self.others.iter().map(Variation::to_json).collect();
        fields
    }

    /// What a proof takes for granted, if the solution has one.
    pub fn assumptions(&self) -> Option<String> {
        let attacker = if self.goal == Goal::Kill { self.to_move } else { self.to_move.opponent() };
        self.best.is_proven.then(|| match self.goal {
            Goal::Score => "area scoring, no suicide, and natural situational superko".to_owned(),
            _ => format!(
                "play stays in the region, all around it is safely {attacker}'s, \
                 and {KO_THREATS} threats win any ko"
            ),
        })
    }
}

/// One line, such as `black to kill: S1, dies (proven)`. With `{:#}` the details follow.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}: {}, {}", self.to_move, self.goal, self.first_move(), self.best)?;
        if !f.alternate() {
            return Ok(());
        }
        write!(f, "\n  line: {}", spelled(&self.best.moves).join(" "))?;
        if !self.target.is_empty() {
            write!(f, "\n  target: {}", self.target)?;
        }
        if let Some(assumptions) = self.assumptions() {
            if self.goal != Goal::Score {
                write!(f, "\n  region: {}", self.region)?;
            }
            write!(f, "\n  assumes: {assumptions}")?;
        }
        self.others
            .iter()
            .try_for_each(|other| write!(f, "\n  if {}: {other}", spelled(&other.moves).join(" ")))
    }
}

fn spelled(items: impl IntoIterator<Item: fmt::Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// The outcome, and how sure it is.
impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.outcome)?;
        if let Outcome::Ko { first_threat } = self.outcome {
            write!(f, " in which {first_threat} needs the first threat")?;
        }
        f.write_str(if self.is_proven { " (proven)" } else { " (not proven)" })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["kill", "live", "capture", "connect", "gain", "score"][*self as usize])
    }
}

/// One word: `lives`, `ko`, `B+9`, or `W+3..B+25` for bounds.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Outcome::Lives => "lives",
            Outcome::Dies => "dies",
            Outcome::Seki => "seki",
            Outcome::Ko { .. } => "ko",
            Outcome::Captures => "captures",
            Outcome::Connects => "connects",
            Outcome::Gains => "gains",
            Outcome::Fails => "fails",
            Outcome::Score { least, most } if least == most => return least.fmt(f),
            Outcome::Score { least, most } => return write!(f, "{least}..{most}"),
        })
    }
}
