//! What a reader answers, and how much it may spend on the answer.

use crate::board::{Move, Orientation, Turn, turn_fields};

/// What the player who moves first achieves, and with which move. The move is a pass where none
/// is needed.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Succeeds whoever wins the kos.
    Win(Move),
    /// Succeeds by a ko in which the opponent must find the first threat.
    GoodKo(Move),
    /// Succeeds by a ko in which the player must find the first threat.
    BadKo(Move),
    /// Fails whoever wins the kos.
    Loss,
    /// The budget ended before the answer was clear.
    Unknown,
}

impl Verdict {
    /// The move that succeeds, outright or by ko.
    pub fn chosen(self) -> Option<Move> {
        match self {
            Verdict::Win(chosen) | Verdict::GoodKo(chosen) | Verdict::BadKo(chosen) => Some(chosen),
            Verdict::Loss | Verdict::Unknown => None,
        }
    }

    /// Whether it succeeds outright.
    pub fn is_win(self) -> bool {
        matches!(self, Verdict::Win(_))
    }

    /// Whether a ko decides it.
    pub fn is_ko(self) -> bool {
        matches!(self, Verdict::GoodKo(_) | Verdict::BadKo(_))
    }

    /// Whether it succeeds, outright or by ko.
    pub fn succeeds(self) -> bool {
        self.chosen().is_some()
    }

    /// Orders known verdicts from 0, a loss, to 3, a win.
    pub fn rank(self) -> Option<u8> {
        match self {
            Verdict::Win(_) => Some(3),
            Verdict::GoodKo(_) => Some(2),
            Verdict::BadKo(_) => Some(1),
            Verdict::Loss => Some(0),
            Verdict::Unknown => None,
        }
    }

    /// The same result by another move.
    pub fn with_move(self, chosen: Move) -> Verdict {
        self.for_opponent(chosen).for_opponent(chosen)
    }

    /// The same result, as it is for the opponent who led here by playing `chosen`.
    pub fn for_opponent(self, chosen: Move) -> Verdict {
        match self {
            Verdict::Win(_) => Verdict::Loss,
            Verdict::GoodKo(_) => Verdict::BadKo(chosen),
            Verdict::BadKo(_) => Verdict::GoodKo(chosen),
            Verdict::Loss => Verdict::Win(chosen),
            Verdict::Unknown => Verdict::Unknown,
        }
    }
}

impl Turn for Verdict {
    fn turned(self, by: Orientation) -> Verdict {
        self.chosen().map_or(self, |chosen| self.with_move(by.of(chosen)))
    }
}

/// How a reader's latest question came out, in more detail than its verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The likeliest verdict, even where the budget ended too soon for one. Never `Unknown`.
    pub guess: Verdict,
    /// The estimated chance that the first player succeeds when neither side has ko threats.
    pub chance: f32,
    /// Whether every candidate of the loser was read to the end of the fight.
    pub is_exhaustive: bool,
}

turn_fields!(Reading: guess);

impl Reading {
    /// For a question that needs no search.
    pub(super) fn evident(guess: Verdict) -> Reading {
        Reading { guess, chance: f32::from(guess.succeeds()), is_exhaustive: true }
    }
}

impl Default for Reading {
    fn default() -> Reading {
        Reading::evident(Verdict::Loss)
    }
}

/// Where a goal stands once both sides have been given the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The attack fails.
    Safe,
    /// Whoever moves first succeeds, perhaps by ko.
    Critical,
    /// The defence fails.
    Lost,
    /// A budget ended first.
    Unread,
}

impl Status {
    /// Combines the verdicts of an attack and of a defence.
    pub fn of(attack: Verdict, defence: Verdict) -> Status {
        match (attack, defence) {
            (Verdict::Loss, _) => Status::Safe,
            (_, Verdict::Loss) => Status::Lost,
            (Verdict::Unknown, _) | (_, Verdict::Unknown) => Status::Unread,
            _ => Status::Critical,
        }
    }
}

/// The most positions that one question may examine. It counts nodes, not time, so answers repeat
/// exactly. A larger budget also makes a reader try less likely moves before it is satisfied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(u32);

impl Budget {
    /// No reading at all.
    pub const NONE: Budget = Budget(0);
    /// Enough for ladders, nets and other short sequences; for questions asked of every string.
    pub const QUICK: Budget = Budget(100);
    /// The effort for a question that a user asks.
    pub const STANDARD: Budget = Budget(2_000);

    /// A budget of so many nodes.
    pub const fn nodes(nodes: u32) -> Budget {
        Budget(nodes)
    }

    /// Whether it allows no reading at all.
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    /// The number of nodes.
    pub const fn node_count(self) -> u32 {
        self.0
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::STANDARD
    }
}
