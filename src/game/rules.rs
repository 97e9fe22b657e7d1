//! The rule sets, and komi.

use std::fmt;
use std::str::FromStr;

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KoRule {
    /// Only retaking a ko at once.
    Simple,
    /// Any earlier arrangement of the stones.
    Positional,
    /// Any earlier arrangement with the same player to move.
    Situational,
}

/// What a player's score is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Stones on the board and surrounded points.
    Area,
    /// Surrounded points, except in seki, and prisoners.
    Territory,
}

/// The points that White receives for Black's handicap stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compensation {
    /// No points.
    None,
    /// One for each stone.
    EachStone,
    /// One for each stone but the first.
    EachStoneButOne,
}

/// A rule set. The named ones are constants, and any field of them may be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Which repetitions are forbidden.
    pub ko: KoRule,
    /// Whether a string of two or more stones may be played into having no liberties.
    pub allows_suicide: bool,
    /// What the score is made of.
    pub counting: Counting,
    /// What White receives in a handicap game.
    pub compensation: Compensation,
    /// Whether dead stones are taken off by agreement. If not, every stone on the board counts.
    pub removes_dead_stones: bool,
}

impl Rules {
    /// Area counting and positional superko; the default.
    pub const CHINESE: Rules = Rules {
        ko: KoRule::Positional,
        allows_suicide: false,
        counting: Counting::Area,
        compensation: Compensation::EachStone,
        removes_dead_stones: true,
    };
    /// Territory counting and simple ko. Korean rules count the same way.
    pub const JAPANESE: Rules = Rules {
        ko: KoRule::Simple,
        counting: Counting::Territory,
        compensation: Compensation::None,
        ..Rules::CHINESE
    };
    /// Situational superko, counted by area, which pass stones make equal to the territory count.
    pub const AGA: Rules = Rules {
        ko: KoRule::Situational,
        compensation: Compensation::EachStoneButOne,
        ..Rules::CHINESE
    };
    /// Area counting, situational superko and suicide.
    pub const NEW_ZEALAND: Rules =
        Rules { allows_suicide: true, compensation: Compensation::None, ..Rules::AGA };
    /// Area counting of the board as it stands, positional superko and suicide.
    pub const TROMP_TAYLOR: Rules =
        Rules { ko: KoRule::Positional, removes_dead_stones: false, ..Rules::NEW_ZEALAND };

    /// The rule sets that have a name.
    pub const NAMED: [(&str, Rules); 6] = [
        ("chinese", Rules::CHINESE),
        ("japanese", Rules::JAPANESE),
        ("korean", Rules::JAPANESE),
        ("aga", Rules::AGA),
        ("new-zealand", Rules::NEW_ZEALAND),
        ("tromp-taylor", Rules::TROMP_TAYLOR),
    ];

    /// The name of the rule set that counts as these rules do, and is otherwise closest to them.
    pub fn name(self) -> &'static str {
        let differences = |other: Rules| {
            (
                other.counting != self.counting,
                other.removes_dead_stones != self.removes_dead_stones,
                other.compensation != self.compensation,
            )
        };
        let closest = Rules::NAMED.into_iter().min_by_key(|&(_, rules)| differences(rules));
        closest.expect("there are named rules").0
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CHINESE
    }
}

/// Text that names no rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rules `{0}`: expected one of {names}", names = Rules::NAMED.map(|(name, _)| name).join(", "))]
pub struct UnknownRules(String);

impl FromStr for Rules {
    type Err = UnknownRules;

    /// Reads a name in any case and punctuation, or the short form that servers write.
    fn from_str(text: &str) -> Result<Rules, UnknownRules> {
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let given = letters(text);
        let name = match given.trim_end_matches("rules") {
            "cn" | "china" => "chinese",
            "jp" | "jpn" | "japan" => "japanese",
            "kr" | "ko" | "korea" => "korean",
            "bga" | "british" | "french" => "aga",
            "nz" => "newzealand",
            "tt" => "tromptaylor",
            name => name,
        };
        let named = Rules::NAMED.into_iter().find(|(known, _)| letters(known) == name);
        named.map(|(_, rules)| rules).ok_or_else(|| UnknownRules(text.to_owned()))
    }
}

/// The points added to White's score. It may be negative or any fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Komi(f64);

/// A value that is no komi.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid komi `{0}`: expected a number from -{limit} to {limit}", limit = Komi::LIMIT)]
pub struct KomiError(String);

impl Komi {
    /// Far more than any board has points.
    pub const LIMIT: f64 = 100_000.0;

    /// Checks that `points` is a number within the limit.
    pub fn new(points: f64) -> Result<Komi, KomiError> {
        // Adding zero turns -0 into 0.
        (points.abs() <= Komi::LIMIT)
            .then_some(Komi(points + 0.0))
            .ok_or_else(|| KomiError(points.to_string()))
    }

    /// The number of points.
    pub const fn points(self) -> f64 {
        self.0
    }
}

impl FromStr for Komi {
    type Err = KomiError;

    fn from_str(text: &str) -> Result<Komi, KomiError> {
        let komi = text.parse().ok().and_then(|points| Komi::new(points).ok());
        komi.ok_or_else(|| KomiError(text.to_owned()))
    }
}

impl fmt::Display for Komi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_points(f, self.0)
    }
}

/// Writes one decimal, as clients expect, or more where a komi such as 3.75 needs them.
pub(super) fn write_points(f: &mut fmt::Formatter<'_>, points: f64) -> fmt::Result {
    let rounded = (points * 1e4).round() / 1e4;
    if rounded.fract() == 0.0 { write!(f, "{rounded:.1}") } else { write!(f, "{rounded}") }
}
