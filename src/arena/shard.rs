//! Dividing a batch of work among machines.

use std::fmt;
use std::str::FromStr;

/// Part `I/N` of a list: every Nth item, starting with the Ith. `I-J/N` is parts I to J together.
///
/// ```
/// let shard: yomikiri::arena::Shard = "2/3".parse()?;
/// assert_eq!((0..7).filter(|&index| shard.contains(index)).collect::<Vec<_>>(), [1, 4]);
/// # Ok::<(), yomikiri::arena::ShardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    first: usize,
    last: usize,
    parts: usize,
}

impl Shard {
    /// Everything.
    pub const WHOLE: Shard = Shard { first: 1, last: 1, parts: 1 };

    /// Whether the item at `index`, counted from zero, belongs here.
    pub fn contains(self, index: usize) -> bool {
        (self.first..=self.last).contains(&(index % self.parts + 1))
    }
}

impl Default for Shard {
    fn default() -> Shard {
        Shard::WHOLE
    }
}

/// Text that names no shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid shard `{0}`: expected I/N or I-J/N, with I and J from 1 to N")]
pub struct ShardError(String);

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Shard, ShardError> {
        let parse = || {
            let (range, parts) = text.split_once('/')?;
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let [first, last, parts] = [first, last, parts].map(|number| number.parse().ok());
            let shard = Shard { first: first?, last: last?, parts: parts? };
            [1, shard.first, shard.last, shard.parts].is_sorted().then_some(shard)
        };
        parse().ok_or_else(|| ShardError(text.to_owned()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first != self.last {
            write!(f, "{}-", self.first)?;
        }
        write!(f, "{}/{}", self.last, self.parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_the_complement_of_the_remaining_part() {
        let [seen, unseen] = ["1-3/4", "4/4"].map(|text| text.parse::<Shard>().unwrap());
        assert!((0..20).all(|index| seen.contains(index) != unseen.contains(index)));
        assert_eq!(format!("{seen} {unseen}"), "1-3/4 4/4");
    }

    #[test]
    fn parts_outside_the_whole_are_refused() {
        for text in ["0/4", "5/4", "1/0", "3-2/4", "1", "a/b", "-1/2"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
