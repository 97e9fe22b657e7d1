//! The fitted estimate of whether each move wins a fight.
//!
//! A move's feature rows are summed with the position's. The rectified sums of all the moves are
//! pooled and mixed into a context, so that each move is judged knowing what else can be played:
//! `log-odds = a · relu(sum + context) + b · relu(context)`.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::Feature;

const MAGIC: &[u8; 8] = b"yomiread";
const VERSION: u32 = 1;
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
    /// and each half is its features, then the mixing matrix, then `a` and `b`.
    pub const fn rows(self) -> usize {
        2 * (self.features() + Model::WIDTH + 2)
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

/// Bytes that are not a model of the subject in this version of the format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a version {VERSION} {0} model, or one fitted to other features")]
pub struct ModelError(Subject);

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
    ) -> Result<Model, ModelError> {
        let bytes = bytes.into();
        let fits =
            bytes.starts_with(&header(subject)) && bytes.len() == (subject.rows() + 1) * ROW_BYTES;
        fits.then_some(Model { subject, bytes }).ok_or(ModelError(subject))
    }

    /// Rounds fitted weights, [`Subject::rows`] of them.
    pub fn from_weights(subject: Subject, rows: &[[f32; Model::WIDTH]]) -> Model {
        assert_eq!(rows.len(), subject.rows());
        let weights = rows.as_flattened().iter().map(|weight| (weight * Model::ONE).round() as i16);
        let bytes = header(subject).into_iter().chain(weights.flat_map(i16::to_le_bytes));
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
    head: &'a [[u8; ROW_BYTES]; Model::WIDTH + 2],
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

    /// The log-odds that each move wins, in [`Model::NAT`]s.
    #[inline]
    pub fn log_odds(&self, moves: &[Hidden]) -> impl Iterator<Item = i32> {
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
        let of_move = decode(&self.head[Model::WIDTH]);
        let of_position = rectified_dot(&context, &decode(&self.head[Model::WIDTH + 1]));
        moves.iter().map(move |hidden| {
            let mut informed = context;
            for lane in 0..Model::WIDTH {
                informed[lane] = informed[lane].saturating_add(hidden[lane]);
            }
            rectified_dot(&informed, &of_move).wrapping_add(of_position)
                / ((Model::ONE * Model::ONE) as i32 / Model::NAT)
        })
    }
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

fn header(subject: Subject) -> [u8; ROW_BYTES] {
    let mut header = [0; ROW_BYTES];
    let numbers = [VERSION, subject as u32, subject.rows() as u32].map(u32::to_le_bytes);
    header[..8].copy_from_slice(MAGIC);
    header[8..20].copy_from_slice(numbers.as_flattened());
    header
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
