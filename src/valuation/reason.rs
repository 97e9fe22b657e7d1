//! What speaks for and against a move.

use std::fmt;

use crate::analysis::Dragon;
use crate::board::{Board, Colour, Point};

/// A string or a group that a [`Reason`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// Its owner.
    pub colour: Colour,
    /// One of its stones.
    pub at: Point,
    /// How many stones it has.
    pub stones: usize,
}

impl Target {
    pub(super) fn new(board: &Board, at: Point) -> Target {
        let colour = board.colour(at).expect("a target is a stone");
        Target { colour, at, stones: board.stone_count(at) }
    }

    pub(super) fn group(dragon: &Dragon) -> Target {
        Target { colour: dragon.owner, at: dragon.heart, stones: dragon.stones.len() }
    }

    pub(crate) fn as_group(self) -> String {
        if self.stones == 1 {
            self.to_string()
        } else {
            format!("the {} group at {}", self.colour, self.at)
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target { colour, at, stones: 1 } => write!(f, "the {colour} stone at {at}"),
            Target { colour, at, stones } => write!(f, "the {stones} {colour} stones at {at}"),
        }
    }
}

/// A fact about a move. Its text completes a sentence such as "Move at D4 …".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// It takes off the board a string that was not known to be lost.
    Takes(Target),
    /// It takes off the board a string that could not have escaped.
    TakesLost(Target),
    /// It takes a ko.
    TakesKo,
    /// It leaves no escape to a string that had one.
    Captures(Target),
    /// It does so if the player wins a ko.
    CapturesByKo(Target),
    /// It makes safe a string that could have been captured.
    Saves(Target),
    /// It does so if the player wins a ko.
    SavesByKo(Target),
    /// It leaves a string one liberty.
    Atari(Target),
    /// It leaves a string two liberties, and a ladder would catch it.
    ThreatensLadder(Target),
    /// It adds a stone to a string that cannot be saved.
    AddsToLost(Target),
    /// It runs out of atari into a ladder that catches the string.
    RunsLostLadder(Target),
    /// It leaves the new stone, and those it joins, in atari.
    SelfAtari(Target),
    /// The new stone, and those it joins, can be captured.
    Capturable(Target),
    /// It kills a group that would have lived.
    Kills(Target),
    /// It gives life to a group that would have died.
    Lives(Target),
    /// It does both.
    WinsRace {
        /// The group that lives.
        own: Target,
        /// The group that dies.
        rival: Target,
    },
    /// It makes a hostile group less likely to live.
    Attacks(Target),
    /// It makes one of the player's groups likelier to live.
    Defends(Target),
    /// It joins two groups that could have been cut.
    Connects(Point, Point),
    /// It parts two groups that could have joined.
    Cuts(Point, Point),
    /// It puts one of the player's living groups to death.
    KillsOwn(Target),
    /// It makes one of the player's groups less likely to live.
    Weakens(Target),
    /// It makes a hostile group likelier to live.
    Strengthens(Target),
    /// It adds a stone to a group that stays dead.
    AddsToDead(Target),
    /// It gains on the points that no other reason accounts for.
    GainsGround,
    /// It loses on them.
    LosesGround,
    /// It leads into the opponent's territory around a point.
    BreaksIn(Point),
    /// It keeps the opponent out of the territory around a point.
    Blocks(Point),
    /// It starts a run of threats that captures something.
    Combination(Target),
    /// It forestalls such a run by the opponent.
    StopsCombination(Target),
    /// A second move would capture a string.
    ThreatensToCapture(Target),
    /// A second move would save a string.
    ThreatensToSave(Target),
    /// A second move would kill a group.
    ThreatensToKill(Target),
    /// A second move would give life to a group.
    ThreatensToLive(Target),
    /// A second move would join a group to a friend.
    ThreatensToConnect(Point, Point),
    /// A second move would cut a group off.
    ThreatensToCut(Point, Point),
    /// A second move would lead into the opponent's territory around a point.
    ThreatensToBreakIn(Point),
    /// A second move would start a run of threats that captures something.
    ThreatensCombination(Target),
    /// What it threatens is worth as much as the ko that the player may not yet retake.
    KoThreat,
    /// It is in the book for the whole position.
    Opening {
        /// The share of players who chose it.
        share: f32,
    },
    /// It is in the book for its corner.
    Joseki {
        /// The share of the players who played in that corner who chose it.
        share: f32,
    },
    /// It makes a known shape; this is the largest.
    Shape {
        /// The number of points around the move that the shape covers.
        points: usize,
        /// The chance that a strong player who sees the shape plays there at once.
        probability: f32,
    },
}

impl Reason {
    /// The string that the move takes, captures or saves.
    pub(super) fn settled_string(self) -> Option<Target> {
        use Reason::*;
        match self {
            Takes(string) | Captures(string) | CapturesByKo(string) | Saves(string)
            | SavesByKo(string) => Some(string),
            _ => None,
        }
    }

    pub(super) fn is_threat(self) -> bool {
        use Reason::*;
        matches!(
            self,
            ThreatensToCapture(_)
                | ThreatensToSave(_)
                | ThreatensToKill(_)
                | ThreatensToLive(_)
                | ThreatensToConnect(..)
                | ThreatensToCut(..)
                | ThreatensToBreakIn(_)
                | ThreatensCombination(_)
        )
    }

    /// Whether its points come only after further moves.
    pub(super) fn is_promise(self) -> bool {
        use Reason::*;
        matches!(self, BreaksIn(_) | Blocks(_) | Combination(_) | StopsCombination(_))
    }
}

/// A reason, and the points that go with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Argument {
    /// The fact.
    pub reason: Reason,
    /// What the move gains by it, or for a threat what a second move would. Zero if it has not
    /// been counted, or if another argument has its points.
    pub points: f32,
}

impl From<Reason> for Argument {
    fn from(reason: Reason) -> Argument {
        Argument { reason, points: 0.0 }
    }
}

/// `kills the white group at C3 (12.5 points)`
impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.fmt(f)?;
        if self.points.abs() < 0.05 { Ok(()) } else { write!(f, " ({:.1} points)", self.points) }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Takes(target) => write!(f, "takes {target}"),
            Reason::TakesLost(target) => write!(f, "takes {target}, which could not escape"),
            Reason::TakesKo => write!(f, "takes a ko"),
            Reason::Captures(target) => write!(f, "captures {target}"),
            Reason::CapturesByKo(target) => write!(f, "captures {target} by ko"),
            Reason::Saves(target) => write!(f, "saves {target}"),
            Reason::SavesByKo(target) => write!(f, "saves {target} by ko"),
            Reason::Atari(target) => write!(f, "puts {target} in atari"),
            Reason::ThreatensLadder(target) => write!(f, "threatens to catch {target} in a ladder"),
            Reason::AddsToLost(target) => write!(f, "adds to {target}, which cannot be saved"),
            Reason::RunsLostLadder(target) => write!(f, "runs a lost ladder with {target}"),
            Reason::SelfAtari(target) => write!(f, "is self-atari for {target}"),
            Reason::Capturable(target) => write!(f, "leaves {target} open to capture"),
            Reason::Kills(group) => write!(f, "kills {}", group.as_group()),
            Reason::Lives(group) => write!(f, "gives life to {}", group.as_group()),
            Reason::WinsRace { own, rival } => {
                write!(f, "wins the race of {} against {}", own.as_group(), rival.as_group())
            }
            Reason::Attacks(group) => write!(f, "attacks {}", group.as_group()),
            Reason::Defends(group) => write!(f, "defends {}", group.as_group()),
            Reason::Connects(one, other) => write!(f, "connects {one} and {other}"),
            Reason::Cuts(one, other) => write!(f, "cuts {one} from {other}"),
            Reason::KillsOwn(group) => write!(f, "puts {} to death", group.as_group()),
            Reason::Weakens(group) => write!(f, "weakens {}", group.as_group()),
            Reason::Strengthens(group) => write!(f, "strengthens {}", group.as_group()),
            Reason::AddsToDead(group) => {
                write!(f, "adds to {}, which stays dead", group.as_group())
            }
            Reason::GainsGround => write!(f, "gains territory"),
            Reason::LosesGround => write!(f, "gives up territory"),
            Reason::BreaksIn(at) => write!(f, "breaks into the territory around {at}"),
            Reason::Blocks(at) => write!(f, "blocks the way into the territory around {at}"),
            Reason::Combination(prey) => write!(f, "starts a combination against {prey}"),
            Reason::StopsCombination(prey) => write!(f, "stops a combination against {prey}"),
            Reason::ThreatensToCapture(target) => write!(f, "threatens to capture {target}"),
            Reason::ThreatensToSave(target) => write!(f, "threatens to save {target}"),
            Reason::ThreatensToKill(group) => write!(f, "threatens to kill {}", group.as_group()),
            Reason::ThreatensToLive(group) => {
                write!(f, "threatens to give life to {}", group.as_group())
            }
            Reason::ThreatensToConnect(one, other) => {
                write!(f, "threatens to connect {one} and {other}")
            }
            Reason::ThreatensToCut(one, other) => write!(f, "threatens to cut {one} from {other}"),
            Reason::ThreatensToBreakIn(at) => {
                write!(f, "threatens to break into the territory around {at}")
            }
            Reason::ThreatensCombination(prey) => {
                write!(f, "threatens a combination against {prey}")
            }
            Reason::KoThreat => write!(f, "is a large enough ko threat"),
            Reason::Opening { share } => {
                write!(f, "is the opening move of {:.0}% of strong players", 100.0 * share)
            }
            Reason::Joseki { share } => {
                write!(f, "is the joseki move of {:.0}% of strong players", 100.0 * share)
            }
            Reason::Shape { points, probability } => {
                write!(f, "makes a shape of {points} points that strong players choose ")?;
                match probability {
                    0.1.. => write!(f, "{:.0}% of the time", 100.0 * probability),
                    _ => write!(f, "one time in {:.0}", probability.recip()),
                }
            }
        }
    }
}
