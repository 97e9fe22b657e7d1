//! The few weights that turn a move's arguments into its value.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Argument, Reason};

/// The kinds of argument that share a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Term {
    /// Each natural unit of log-odds by which strong players prefer it to their favourite.
    Shape,
    /// Each point of territory.
    Territory,
    /// Each point from capturing or saving a string.
    Tactics,
    /// Each point from killing, living or winning a race.
    Life,
    /// Each point from attacking, defending, cutting or connecting.
    Strategy,
    /// Each point of harm to the player's stones, or of help to the opponent's.
    Harm,
    /// The square root of the points that it threatens.
    Threat,
    /// Each point of a ko that it lets the player retake.
    Ko,
    /// Each point behind a break-in or a block.
    BreakIn,
    /// Each point of a combination that it starts or stops.
    Combination,
    /// The square root of its share in the book.
    Book,
    /// Adding a stone to dead ones.
    Waste,
}

/// A number for each [`Term`].
pub type Terms = [f32; Term::ALL.len()];

impl Term {
    /// Every term, in the order of [`Terms`].
    pub const ALL: [Term; 12] = {
        use Term::*;
        [
            Shape,
            Territory,
            Tactics,
            Life,
            Strategy,
            Harm,
            Threat,
            Ko,
            BreakIn,
            Combination,
            Book,
            Waste,
        ]
    };

    fn of(&Argument { reason, points }: &Argument) -> (Term, f32) {
        use Reason::*;
        match reason {
            Kills(_) | Lives(_) | WinsRace { .. } => (Term::Life, points),
            Attacks(_) | Defends(_) | Cuts(..) | Connects(..) => (Term::Strategy, points),
            KillsOwn(_) | Weakens(_) | Strengthens(_) => (Term::Harm, points),
            KoThreat => (Term::Ko, points),
            BreaksIn(_) | Blocks(_) => (Term::BreakIn, points),
            Combination(_) | StopsCombination(_) => (Term::Combination, points),
            Opening { share } | Joseki { share } => (Term::Book, share.sqrt()),
            AddsToDead(_) => (Term::Waste, -1.0),
            GainsGround | LosesGround => (Term::Territory, points),
            _ if reason.is_threat() => (Term::Threat, points.max(0.0).sqrt()),
            _ => (Term::Tactics, points),
        }
    }

    /// The sums of a move's arguments. `log_odds` is against the move that strong players like best.
    pub fn sums(arguments: &[Argument], log_odds: f32) -> Terms {
        let mut sums = Terms::default();
        sums[Term::Shape as usize] = log_odds;
        arguments.iter().map(Term::of).for_each(|(term, amount)| sums[term as usize] += amount);
        sums
    }
}

/// The points that one unit of each [`Term`] is worth. As JSON, it is an object with their names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Term, f32>", into = "BTreeMap<Term, f32>")]
pub struct Scales(pub Terms);

impl Scales {
    /// The weights of `assets/scales.json`.
    pub fn embedded() -> Scales {
        static EMBEDDED: LazyLock<Scales> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../assets/scales.json"))
                .expect("assets/scales.json is valid")
        });
        *EMBEDDED
    }

    /// The same to two decimals, for people to read.
    pub fn rounded(self) -> Scales {
        Scales(self.0.map(|weight| (100.0 * weight).round() / 100.0))
    }

    /// The points that some sums come to.
    pub fn weigh(&self, sums: &Terms) -> f32 {
        self.0.iter().zip(sums).map(|(weight, sum)| weight * sum).sum()
    }
}

impl From<BTreeMap<Term, f32>> for Scales {
    fn from(named: BTreeMap<Term, f32>) -> Scales {
        Scales(Term::ALL.map(|term| named.get(&term).copied().unwrap_or(0.0)))
    }
}

impl From<Scales> for BTreeMap<Term, f32> {
    fn from(scales: Scales) -> Self {
        Term::ALL.into_iter().zip(scales.0).collect()
    }
}
