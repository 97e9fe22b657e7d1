//! Dragons: stones that live or die together.

use std::fmt;

use super::Outlook;
use crate::board::{Colour, Move, PerColour, Point, PointSet, turn_fields};
use crate::read::{Contest, StringTactics, Verdict};

/// A reader's killing or saving move is believed if the fitted chances give it this much.
const DOUBT: f32 = 0.25;

/// Whether a dragon lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It lives, perhaps in seki, even if the opponent moves first.
    Alive,
    /// Whoever moves first decides it, perhaps by ko.
    Critical {
        /// The opponent's move.
        kill: Move,
        /// The owner's move.
        save: Move,
    },
    /// It dies even if its owner moves first.
    Dead,
}

/// `alive`, `critical` or `dead`.
impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fate::Alive => "alive",
            Fate::Critical { .. } => "critical",
            Fate::Dead => "dead",
        })
    }
}

/// Strings that cannot be cut apart. A string that is tactically lost is a dragon by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Dragon {
    /// Whose it is.
    pub owner: Colour,
    /// Its stones.
    pub stones: PointSet,
    /// A stone of its main string, which stands for it in questions to the readers.
    pub heart: Point,
    /// The points of its eye spaces.
    pub inside: PointSet,
    /// The open points that it can run to.
    pub open_air: PointSet,
    /// Its eyes if the opponent moves first.
    pub least_eyes: usize,
    /// Its eyes if its owner moves first.
    pub most_eyes: usize,
    /// What the life reader found, unless the dragon is plainly alive or tactically lost.
    pub life: Option<Contest>,
    /// Its fitted chance of surviving the game, by the player who moves first.
    pub survival: PerColour<f32>,
    /// The readers' findings and `survival`, in a word.
    pub fate: Fate,
}

/// The connection between two nearby groups.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// A stone of each.
    pub ends: (Point, Point),
    /// The attack cuts and the defence connects.
    pub contest: Contest,
}

turn_fields!(Dragon: owner, stones, heart, inside, open_air, life);
turn_fields!(Link: ends, contest);

impl Link {
    /// A cut with less chance than this does not work.
    const HOLDS: f32 = 0.3;

    /// Whether the groups stay connected even if the opponent moves first.
    pub fn holds(&self) -> bool {
        !self.contest.attack.guess().succeeds() && self.contest.attack.chance() < Link::HOLDS
    }
}

impl Dragon {
    /// Its chance of surviving if it is not known who moves first.
    pub fn strength(&self) -> f32 {
        (self.survival[Colour::Black] + self.survival[Colour::White]) / 2.0
    }

    /// How much that chance depends on who moves first.
    pub fn swing(&self) -> f32 {
        self.survival[self.owner] - self.survival[self.owner.opponent()]
    }

    /// The points that go with its life: its stones, liberties and eye spaces.
    pub fn ground(&self) -> PointSet {
        self.stones.grown() | self.inside
    }

    pub(super) fn judge(&mut self, outlooks: &PerColour<Outlook>, weak: &[StringTactics]) {
        self.survival = PerColour::from_fn(|first| outlooks[first].share(self.owner, &self.stones));
        let tactical = weak.iter().find(|string| string.string == self.heart);
        let tactical = tactical.and_then(|string| decisive(string.attack, string.defence));
        let vital =
            self.life.as_ref().and_then(|life| decisive(life.attack.guess(), life.defence.guess()));
        let is_open =
            self.survival[self.owner.opponent()] < 1.0 - DOUBT && self.survival[self.owner] > DOUBT;
        self.fate = match vital.or(tactical) {
            Some(critical) if is_open => critical,
            _ if self.strength() > 0.5 => Fate::Alive,
            _ => Fate::Dead,
        };
    }
}

fn decisive(attack: Verdict, defence: Verdict) -> Option<Fate> {
    Some(Fate::Critical { kill: attack.chosen()?, save: defence.chosen()? })
}
