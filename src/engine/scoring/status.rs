//! What a point counts as at the end, and the names that GTP has for that.

use std::fmt;
use std::str::FromStr;

use crate::board::Colour;

/// What a point counts as once the game is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointStatus {
    /// A stone that stays, and is not in seki.
    Alive,
    /// A stone that is taken off.
    Dead,
    /// A stone that lives in seki.
    Seki,
    /// An empty point that a player scores.
    Territory(Colour),
    /// An empty point that nobody scores.
    Dame,
}

const NAMES: [(PointStatus, &str); 6] = [
    (PointStatus::Alive, "alive"),
    (PointStatus::Dead, "dead"),
    (PointStatus::Seki, "seki"),
    (PointStatus::Territory(Colour::Black), "black_territory"),
    (PointStatus::Territory(Colour::White), "white_territory"),
    (PointStatus::Dame, "dame"),
];

impl fmt::Display for PointStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = NAMES.iter().find(|(status, _)| status == self);
        f.pad(named.expect("every status has a name").1)
    }
}

/// Text that names no status.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid status `{0}`: expected one of {names}", names = NAMES.map(|(_, name)| name).join(", "))]
pub struct ParseStatusError(String);

impl FromStr for PointStatus {
    type Err = ParseStatusError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        named.map(|&(status, _)| status).ok_or_else(|| ParseStatusError(text.to_owned()))
    }
}
