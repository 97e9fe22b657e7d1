//! The fitted estimate of whether each move wins a fight.
//!
//! A move's feature rows are summed with the position's. The rectified sums of all the moves are
//! pooled and mixed into a context, so that each move is judged knowing what else can be played:
//! `log-odds = a · relu(sum + context) + b · relu(context)`. The policy, which says how much
//! reading a move deserves, is the softmax of `c · relu(sum + context)`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::Feature;
use crate::pattern::AssetError;
use crate::pattern::asset::Format;

/// The header holds the subject and the number of rows, and is padded to a row.
const FORMAT: Format<2> = Format { name: "reader model", magic: *b"yomiread", version: 1 };
const ROW_BYTES: usize = 2 * Model::WIDTH;

/// The readers that have a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Capturing and saving a string.
    Tactics,
    /// Joining and cutting strings, and breaking into an area.
    Connection,
    /// Killing and saving a group, alone or in a race.
    Life,
}

impl Subject {
    /// Every subject.
    pub const ALL: [Subject; 3] = [Subject::Tactics, Subject::Connection, Subject::Life];

    /// The number of feature rows for one side of the fight.
    pub const fn features(self) -> usize {
        match self {
            Subject::Tactics => crate::read::tactics::FEATURES,
            Subject::Connection => crate::read::connection::FEATURES,
            Subject::Life => crate::read::life::FEATURES,
        }
    }

    /// The number of rows in a model. The attacker has the first half, the defender the second,
    /// and each half is its features, then the mixing matrix, then `a`, `b` and `c`.
    pub const fn rows(self) -> usize {
        2 * (self.features() + Model::HEAD_ROWS)
    }

    fn embedded(self) -> &'static [u8] {
        match self {
            Subject::Tactics => include_bytes!("../../../assets/tactics.bin"),
            Subject::Connection => include_bytes!("../../../assets/connection.bin"),
            Subject::Life => include_bytes!("../../../assets/life.bin"),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Text that names no subject.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown reader `{0}`: expected tactics, connection or life")]
pub struct UnknownSubject(String);

impl FromStr for Subject {
    type Err = UnknownSubject;

    fn from_str(text: &str) -> Result<Subject, UnknownSubject> {
        let named = Subject::ALL.into_iter().find(|subject| subject.to_string() == text);
        named.ok_or_else(|| UnknownSubject(text.to_owned()))
    }
}

/// One reader's weights, used in place: a header row, then rows of little-endian 16-bit numbers.
/// Integers make every sum exact, so that turning the board cannot change an estimate.
#[derive(Clone)]
pub struct Model {
    subject: Subject,
    bytes: Cow<'static, [u8]>,
}

/// The sum of some feature rows.
pub(super) type Hidden = [i16; Model::WIDTH];

impl Model {
    /// The numbers in a row.
    pub const WIDTH: usize = 32;
    /// The rows after a side's features.
    pub const HEAD_ROWS: usize = Model::WIDTH + 3;
    /// What the pooled sums are divided by.
    pub const POOL_DIVISOR: u16 = 8;
    /// What a weight of 1.0 is stored as.
    const ONE: f32 = 256.0;
    /// The units of log-odds in one natural unit.
    pub(super) const NAT: i32 = 64;

    /// Checks a stored model.
    pub fn from_bytes(
        subject: Subject,
        bytes: impl Into<Cow<'static, [u8]>>,
    ) -> Result<Model, AssetError> {
        let bytes = bytes.into();
        if FORMAT.open(&bytes)?.0 != [subject as u32, subject.rows() as u32] {
            Err(AssetError::FittedWithOther("features, or for another reader"))
        } else if bytes.len() != (subject.rows() + 1) * ROW_BYTES {
            Err(AssetError::Damaged)
        } else {
            Ok(Model { subject, bytes })
        }
    }

    /// Rounds fitted weights, [`Subject::rows`] of them.
    pub fn from_weights(subject: Subject, rows: &[[f32; Model::WIDTH]]) -> Model {
        assert_eq!(rows.len(), subject.rows());
        let weights = rows.as_flattened().iter().map(|weight| (weight * Model::ONE).round() as i16);
        let mut header = FORMAT.header([subject as u32, subject.rows() as u32]);
        header.resize(ROW_BYTES, 0);
        let bytes = header.into_iter().chain(weights.flat_map(i16::to_le_bytes));
        Model { subject, bytes: bytes.collect() }
    }

    /// The weights as [`from_weights`](Self::from_weights) takes them.
    pub fn weights(&self) -> Vec<[f32; Model::WIDTH]> {
        self.rows()
            .iter()
            .map(|row| decode(row).map(|weight| f32::from(weight) / Model::ONE))
            .collect()
    }

    /// The stored form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    fn rows(&self) -> &[[u8; ROW_BYTES]] {
        self.bytes[ROW_BYTES..].as_chunks().0
    }

    #[inline]
    pub(super) fn side(&self, defending: bool) -> Side<'_> {
        let (attack, defence) = self.rows().split_at(self.subject.rows() / 2);
        let (features, head) =
            if defending { defence } else { attack }.split_last_chunk().expect("has a head");
        Side { features, head }
    }
}

/// The attacker's or the defender's half of a model.
pub(super) struct Side<'a> {
    features: &'a [[u8; ROW_BYTES]],
    head: &'a [[u8; ROW_BYTES]; Model::HEAD_ROWS],
}

impl Side<'_> {
    #[inline]
    pub fn add(&self, mut hidden: Hidden, features: &[Feature]) -> Hidden {
        for &feature in features {
            let row = decode(&self.features[usize::from(feature)]);
            for lane in 0..Model::WIDTH {
                hidden[lane] = hidden[lane].wrapping_add(row[lane]);
            }
        }
        hidden
    }

    /// What the moves of a position have in common.
    #[inline]
    pub fn context(&self, moves: &[Hidden]) -> Hidden {
        let mut pool = [0u16; Model::WIDTH];
        for hidden in moves {
            for lane in 0..Model::WIDTH {
                pool[lane] = pool[lane].saturating_add(hidden[lane].max(0) as u16);
            }
        }
        let pool = pool.map(|sum| (sum / Model::POOL_DIVISOR) as i16);
        let mut context = [0; Model::WIDTH];
        for (lane, mixing) in context.iter_mut().zip(self.head) {
            *lane = (rectified_dot(&pool, &decode(mixing)) / Model::ONE as i32) as i16;
        }
        context
    }

    /// The log-odds that each move wins, in [`Model::NAT`]s.
    #[inline]
    pub fn log_odds(&self, moves: &[Hidden], context: Hidden) -> impl Iterator<Item = i32> {
        let of_position = rectified_dot(&context, &decode(&self.head[Model::WIDTH + 1]));
        outputs(moves, context, decode(&self.head[Model::WIDTH]), of_position)
    }

    /// The logarithm of each move's share in the policy, but for a constant, in [`Model::NAT`]s.
    #[inline]
    pub fn preferences(&self, moves: &[Hidden], context: Hidden) -> impl Iterator<Item = i32> {
        outputs(moves, context, decode(&self.head[Model::WIDTH + 2]), 0)
    }
}

#[inline]
fn outputs(
    moves: &[Hidden],
    context: Hidden,
    weights: Hidden,
    bias: i32,
) -> impl Iterator<Item = i32> {
    moves.iter().map(move |hidden| {
        let mut informed = context;
        for lane in 0..Model::WIDTH {
            informed[lane] = informed[lane].saturating_add(hidden[lane]);
        }
        rectified_dot(&informed, &weights).wrapping_add(bias)
            / ((Model::ONE * Model::ONE) as i32 / Model::NAT)
    })
}

#[inline]
fn rectified_dot(hidden: &Hidden, weights: &Hidden) -> i32 {
    let mut sum = 0i32;
    for lane in 0..Model::WIDTH {
        sum = sum.wrapping_add(i32::from(hidden[lane].max(0)) * i32::from(weights[lane]));
    }
    sum
}

#[inline]
fn decode(row: &[u8; ROW_BYTES]) -> Hidden {
    bytemuck::cast::<_, Hidden>(*row).map(i16::from_le)
}

/// A model for every subject. The default is the set embedded in the binary.
#[derive(Clone)]
pub struct Models(Arc<[Model; Subject::ALL.len()]>);

impl Models {
    /// The model of one subject.
    #[inline]
    pub fn of(&self, subject: Subject) -> &Model {
        &self.0[subject as usize]
    }

    /// Swaps in another model for its subject.
    pub fn replace(&mut self, model: Model) {
        let nth = model.subject as usize;
        Arc::make_mut(&mut self.0)[nth] = model;
    }
}

impl Default for Models {
    fn default() -> Models {
        // Whoever changes a reader's features needs a working binary to refit them with, so a
        // stale asset counts as a model that knows nothing. A test keeps that from shipping.
        let blank =
            |subject: Subject| Model::from_weights(subject, &vec![[0.0; _]; subject.rows()]);
        let load = |subject: Subject| Model::from_bytes(subject, subject.embedded());
        Models(Arc::new(
            Subject::ALL.map(|subject| load(subject).unwrap_or_else(|_| blank(subject))),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_models_match_the_readers() {
        for subject in Subject::ALL {
            assert_eq!(Model::from_bytes(subject, subject.embedded()).err(), None);
        }
    }

    #[test]
    fn weights_survive_storage_and_a_cut_file_is_refused() {
        let model = Models::default().of(Subject::Tactics).clone();
        let again = Model::from_weights(Subject::Tactics, &model.weights());
        assert!(again.as_bytes() == model.as_bytes());
        assert!(Model::from_bytes(Subject::Tactics, model.as_bytes()[..4096].to_vec()).is_err());
    }
}
