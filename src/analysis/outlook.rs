//! Who will own each point: the fitted weights, and what they make of the readers' facts.

use std::sync::LazyLock;

use super::Facts;
use super::perceptron::{self, Perceptron};
use super::strength::{self, Survival};
use super::territory::Landscape;
use crate::board::{Cell, Colour, PerColour, Point, PointMap, PointSet};
use crate::pattern::AssetError;
use crate::pattern::asset::{self, Format};

/// The header holds the number of floats that follow.
const FORMAT: Format<1> = Format { name: "analysis", magic: *b"YOMIANAL", version: 1 };

/// The weights of each round of judging the strings, and then those for the empty points.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub(crate) Vec<f32>);

impl Weights {
    /// A string's strength depends on its neighbours', so each round sees the one before.
    pub(crate) const STRING_ROUNDS: usize = 2;
    const COUNT: usize = (Weights::STRING_ROUNDS + 1) * perceptron::WEIGHTS;

    /// The weights that are built into the program.
    pub fn embedded() -> &'static Weights {
        static EMBEDDED: LazyLock<Weights> = LazyLock::new(|| {
            // Refitting needs a working binary, so a stale asset counts as one that knows nothing.
            let stored = Weights::from_bytes(include_bytes!("../../assets/analysis.bin"));
            stored.unwrap_or_else(|_| Weights(vec![0.0; Weights::COUNT]))
        });
        &EMBEDDED
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, AssetError> {
        let ([count], body) = FORMAT.open(bytes)?;
        if count as usize != Weights::COUNT {
            Err(AssetError::FittedWithOther("layers"))
        } else if body.len() != 4 * Weights::COUNT {
            Err(AssetError::Damaged)
        } else {
            Ok(Weights(asset::floats(body).collect()))
        }
    }

    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        let floats = self.0.iter().flat_map(|weight| weight.to_le_bytes());
        FORMAT.header([self.0.len() as u32]).into_iter().chain(floats).collect()
    }

    fn perceptrons(&self) -> impl DoubleEndedIterator<Item = Perceptron<'_>> {
        self.0.chunks(perceptron::WEIGHTS).map(Perceptron::new)
    }

    /// The stones' chances after the rounds that have been fitted so far.
    pub(crate) fn survival(&self, facts: &Facts, first: Colour) -> Survival {
        self.perceptrons().take(Weights::STRING_ROUNDS).fold(
            strength::as_read(facts, first),
            |before, round| {
                let mut after = before.clone();
                strength::describe(facts, first, &before, |string, inputs| {
                    let chance = round.run(inputs.as_slice()).chance;
                    facts.board.stones(string).for_each(|stone| after[stone] = chance);
                });
                after
            },
        )
    }
}

/// How firmly an empty point is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Region {
    /// It leans to its holder.
    Area,
    /// It is likely to become territory.
    Moyo,
    /// It is all but certain.
    Territory,
}

/// The expected end of the game, with one player moving first.
#[derive(Clone)]
pub struct Outlook {
    /// From 1 for Black to -1 for White.
    ownership: PointMap<f32>,
    area_lead: f32,
}

impl Outlook {
    pub(super) fn new(facts: &Facts, first: Colour, weights: &Weights) -> Outlook {
        let (board, survival) = (&facts.board, weights.survival(facts, first));
        let lean = |owner: Colour, chance: f32| owner.sign() as f32 * (2.0 * chance - 1.0);
        let mut ownership = PointMap::default();
        for owner in Colour::BOTH {
            board
                .all(owner)
                .iter()
                .for_each(|stone| ownership[stone] = lean(owner, survival[stone]));
        }
        let landscape = Landscape::new(facts, first, &survival);
        let for_points = weights.perceptrons().next_back().expect("there are weights");
        for at in board.all(Cell::Empty) {
            ownership[at] = lean(first, for_points.run(landscape.describe(at).as_slice()).chance);
        }
        for owner in Colour::BOTH {
            facts.proven[owner].iter().for_each(|at| ownership[at] = lean(owner, 1.0));
        }
        Outlook { area_lead: board.points().map(|at| ownership[at]).sum(), ownership }
    }

    /// From 1 for a point that will be `owner`'s to -1 for one that will be the opponent's.
    #[inline]
    pub fn lean(&self, owner: Colour, at: Point) -> f32 {
        owner.sign() as f32 * self.ownership[at]
    }

    /// The share of some points that `owner` can expect.
    pub fn share(&self, owner: Colour, points: &PointSet) -> f32 {
        let lean: f32 = points.iter().map(|at| self.lean(owner, at)).sum();
        0.5 + 0.5 * lean / points.len().max(1) as f32
    }

    /// By how many points `owner`'s area will exceed the opponent's, before komi.
    pub fn area_lead(&self, owner: Colour) -> f32 {
        owner.sign() as f32 * self.area_lead
    }

    /// Who holds a point, and how firmly.
    pub fn region(&self, at: Point) -> Option<(Colour, Region)> {
        let holder = if self.ownership[at] > 0.0 { Colour::Black } else { Colour::White };
        match self.ownership[at].abs() {
            0.7.. => Some((holder, Region::Territory)),
            0.4.. => Some((holder, Region::Moyo)),
            0.15.. => Some((holder, Region::Area)),
            _ => None,
        }
    }

    /// The points among `points` that each player holds at least as firmly as `region`.
    pub fn held(&self, points: PointSet, region: Region) -> PerColour<PointSet> {
        let is_held = |owner, at| {
            self.region(at).is_some_and(|(holder, firmness)| holder == owner && firmness >= region)
        };
        PerColour::from_fn(|owner| points.iter().filter(|&at| is_held(owner, at)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_weights_fit_the_layers_and_a_cut_file_is_refused() {
        let bytes = include_bytes!("../../assets/analysis.bin");
        assert_eq!(Weights::from_bytes(bytes).map(|weights| weights.to_bytes() == bytes), Ok(true));
        assert_eq!(Weights::from_bytes(&bytes[..bytes.len() - 4]), Err(AssetError::Damaged));
    }
}
