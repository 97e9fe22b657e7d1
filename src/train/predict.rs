//! How often the valuator agrees with the players of some games.

use std::fmt;
use std::num::NonZero;

use super::{Record, progress, read_each, readers};
use crate::read::Reader;
use crate::valuation::{Care, Valuator};

/// The valuator's record over some positions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prediction {
    /// The positions in which a stone was played.
    pub positions: usize,
    /// Those where it was the valuator's first choice.
    pub first: usize,
    /// Those where it was among the first five.
    pub in_first_five: usize,
    /// Those where it was not considered: it fills an eye or repeats a position.
    pub unlisted: usize,
    log_likelihood: f64,
}

impl Prediction {
    /// The share of positions in which the first choice was played.
    pub fn rate(&self) -> f64 {
        self.first as f64 / self.positions.max(1) as f64
    }

    fn plus(self, other: Prediction) -> Prediction {
        Prediction {
            positions: self.positions + other.positions,
            first: self.first + other.first,
            in_first_five: self.in_first_five + other.in_first_five,
            unlisted: self.unlisted + other.unlisted,
            log_likelihood: self.log_likelihood + other.log_likelihood,
        }
    }
}

impl fmt::Display for Prediction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} positions: first choice {:.2}%, first five {:.2}%, log-likelihood {:.3}",
            self.positions,
            100.0 * self.rate(),
            100.0 * self.in_first_five as f64 / self.positions.max(1) as f64,
            self.log_likelihood / (self.positions - self.unlisted).max(1) as f64,
        )
    }
}

/// Values one in `every` of the positions of `records` in which a stone was played; with no
/// `care`, at a glance.
pub fn predict(
    valuator: &Valuator,
    records: &[Record],
    care: Option<Care>,
    every: NonZero<u64>,
) -> Prediction {
    let bar = progress("Predicting", records.len());
    let predict_game = |reader: &mut Reader, record: &Record| {
        let mut tally = Prediction::default();
        record.replay(|game, by, played| {
            if (record.digest() + game.moves().len() as u64) % every != 0 {
                return;
            }
            let valuation = match care {
                Some(care) => valuator.value(game, by, reader, care),
                None => valuator.glance(game, by),
            };
            tally.positions += 1;
            match valuation.moves().iter().enumerate().find(|(_, valued)| valued.at == played) {
                Some((rank, valued)) => {
                    tally.first += usize::from(rank == 0);
                    tally.in_first_five += usize::from(rank < 5);
                    tally.log_likelihood += f64::from(valued.log_probability);
                }
                None => tally.unlisted += 1,
            }
        });
        bar.inc(1);
        [tally]
    };
    let tallies = read_each(records, &mut readers(), predict_game);
    tallies.into_iter().fold(Prediction::default(), Prediction::plus)
}
