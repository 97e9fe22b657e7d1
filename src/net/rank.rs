//! The strength of the player whom the net imitates.

use std::str::FromStr;

/// A rank from 30 kyu to 9 dan, or a professional's, or an unknown one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank(u8);

impl Rank {
    /// A player whose record gives no rank.
    pub const UNKNOWN: Rank = Rank(0);
    /// Any professional rank. It also stands for a labelling engine, and so for the best play.
    pub const PROFESSIONAL: Rank = Rank(40);
    const FIRST_DAN: u8 = 31;

    /// A number below 41 that rises with the rank, from 1 for 30 kyu.
    pub(crate) fn code(self) -> u8 {
        self.0
    }

    pub(crate) fn from_code(code: u8) -> Option<Rank> {
        (code <= Rank::PROFESSIONAL.0).then_some(Rank(code))
    }

    /// All zero for the best play. Ramps let ranks with few games learn from their neighbours.
    pub(super) fn inputs(self) -> [f32; 5] {
        let ramp = |from: f32, to: f32| ((to - f32::from(self.0)) / (to - from)).clamp(0.0, 1.0);
        match self {
            Rank::PROFESSIONAL => [0.0; 5],
            Rank::UNKNOWN => [1.0, 0.0, 0.0, 0.0, 0.0],
            _ => [0.0, 1.0, ramp(31.0, 39.0), ramp(21.0, 31.0), ramp(1.0, 21.0)],
        }
    }
}

/// Text that names no rank.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid rank `{0}`: expected 30k to 1k, 1d to 9d, or 1p to 9p")]
pub struct RankError(String);

impl FromStr for Rank {
    type Err = RankError;

    /// Reads `12k`, `3 dan` or `9p`, with or without a server's mark of doubt.
    fn from_str(text: &str) -> Result<Rank, RankError> {
        let parse = || {
            let (number, class) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
            let class = class.trim_matches([' ', '?', '*']).to_ascii_lowercase();
            match (number.parse().ok()?, class.as_str()) {
                (kyu @ 1..=30, "k" | "kyu") => Some(Rank(Rank::FIRST_DAN - kyu)),
                (dan @ 1..=9, "d" | "dan") => Some(Rank(Rank::FIRST_DAN + dan - 1)),
                (1..=9, "p" | "pro") => Some(Rank::PROFESSIONAL),
                _ => None,
            }
        };
        parse().ok_or_else(|| RankError(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_are_read_in_order() {
        let codes = ["30k", "1 kyu", "1D?", "9d", "1p"].map(|r| r.parse::<Rank>().unwrap().code());
        assert_eq!(codes, [1, 30, 31, 39, 40]);
        for text in ["", "k", "0k", "31k", "10d", "2245", "5x", "九段"] {
            assert!(text.parse::<Rank>().is_err(), "{text}");
        }
    }
}
