//! What speaks for and against a move.

use std::fmt;

use crate::board::{Board, Colour, Point};

/// A string that a [`Reason`] is about.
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
    /// It makes a known shape; this is the largest.
    Shape {
        /// The number of points around the move that the shape covers.
        points: usize,
        /// The chance that a strong player who sees the shape plays there at once.
        probability: f32,
    },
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
