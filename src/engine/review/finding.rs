//! What separates a mistake from the better move.

use super::player_name;
use crate::board::{Colour, Move, Point};
use crate::valuation::Target;

/// A difference between the position after a mistake and the one after the better move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The player's group is killed, and would have lived.
    Dies(Target),
    /// The opponent's group lives, and would have died.
    Survives(Target),
    /// The player's string is captured, and would have been safe.
    IsCaptured(Target),
    /// The opponent's string gets away, and would have been captured.
    Escapes(Target),
    /// The move adds to stones that die with it or without it.
    AddsToDead(Target),
    /// The move attacks stones that die without it.
    AttacksDead(Target),
    /// The opponent can take the new stone, with the string that it makes.
    Capturable(Target),
    /// The player's strings are cut apart, and would have held together.
    IsCut(Point, Point),
    /// The opponent's strings join, and would have been kept apart.
    Joins(Point, Point),
    /// The player's group is likelier to die.
    Weakens(Target),
    /// The opponent's group is likelier to live.
    Relieves(Target),
    /// The better move gains most in the part of the board that has this name.
    Ground(&'static str),
    /// The better move is close by, and the difference is spread out.
    Shape,
    /// Any stone loses points, since there is nothing left to play.
    Needless,
}

/// Who vouches for a finding. The search's ownership always agrees with the readers' findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Backing {
    /// The life-and-death reader.
    Life,
    /// The tactical reader.
    Tactics,
    /// The connection reader.
    Connection,
    /// The search alone.
    Search,
}

impl Finding {
    /// Its name in JSON, and who vouches for it.
    pub fn kind(self) -> (&'static str, Backing) {
        match self {
            Finding::Dies(_) => ("dies", Backing::Life),
            Finding::Survives(_) => ("survives", Backing::Life),
            Finding::IsCaptured(_) => ("is_captured", Backing::Tactics),
            Finding::Escapes(_) => ("escapes", Backing::Tactics),
            Finding::AddsToDead(_) => ("adds_to_dead", Backing::Life),
            Finding::AttacksDead(_) => ("attacks_dead", Backing::Life),
            Finding::Capturable(_) => ("capturable", Backing::Tactics),
            Finding::IsCut(..) => ("is_cut", Backing::Connection),
            Finding::Joins(..) => ("joins", Backing::Connection),
            Finding::Weakens(_) => ("weakens", Backing::Search),
            Finding::Relieves(_) => ("relieves", Backing::Search),
            Finding::Ground(_) => ("ground", Backing::Search),
            Finding::Shape => ("shape", Backing::Search),
            Finding::Needless => ("needless", Backing::Search),
        }
    }

    /// The points of the stones that it names.
    pub fn stones(self) -> Vec<Point> {
        use Finding::*;
        match self {
            Dies(stones) | Survives(stones) | IsCaptured(stones) | Escapes(stones)
            | AddsToDead(stones) | AttacksDead(stones) | Capturable(stones) | Weakens(stones)
            | Relieves(stones) => vec![stones.at],
            IsCut(one, other) | Joins(one, other) => vec![one, other],
            Ground(_) | Shape | Needless => Vec::new(),
        }
    }

    /// With no full stop.
    pub(super) fn sentence(self, by: Colour, better: Move) -> String {
        let opponent = player_name(by.opponent());
        let better = better.point().map_or("a pass".to_owned(), |at| at.to_string());
        let them = |string: Target| if string.stones == 1 { "it" } else { "them" };
        match self {
            Finding::Dies(group) => {
                format!("This leaves {} dead; {better} lives", group.as_group())
            }
            Finding::Survives(group) => {
                format!("This lets {} live; {better} kills it", group.as_group())
            }
            Finding::IsCaptured(string) => {
                format!("This lets {opponent} capture {string}; {better} saves {}", them(string))
            }
            Finding::Escapes(string) => {
                format!("This lets {string} escape; {better} captures {}", them(string))
            }
            Finding::AddsToDead(group) => {
                format!("This adds to {}, which stays dead; {better} is better", group.as_group())
            }
            Finding::AttacksDead(group) => {
                format!(
                    "This attacks {}, which is dead already; {better} is better",
                    group.as_group()
                )
            }
            Finding::Capturable(string) => {
                format!("{opponent} can now capture {string}; {better} is better")
            }
            Finding::IsCut(one, other) => {
                format!(
                    "This lets {opponent} cut {one} from {other}; {better} keeps them connected"
                )
            }
            Finding::Joins(one, other) => {
                format!("This lets {opponent} connect {one} and {other}; {better} keeps them apart")
            }
            Finding::Weakens(group) => {
                format!("This leaves {} in more danger than {better} does", group.as_group())
            }
            Finding::Relieves(group) => {
                format!("This puts less pressure on {} than {better} does", group.as_group())
            }
            Finding::Ground(place) => {
                format!("{better} is larger; the difference shows most {place}")
            }
            Finding::Shape => format!("{better} is the better point here"),
            Finding::Needless => "Nothing is left to gain here, and a pass is better".to_owned(),
        }
    }
}
