//! The table of frequent shapes, read in place from its file.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::asset::{self, AssetError, Format};
use super::rings::{RINGS, SIZES, View};
use crate::board::Point;

/// The header holds the number of shapes and a fingerprint of them. Then come the index of each
/// bucket's first entry, with one more for the end, and the entries.
const FORMAT: Format<2> = Format { name: "shapes", magic: *b"YOMISHAP", version: 1 };
/// On average: half a cache line to scan, for half a byte of index a shape.
const SHAPES_PER_BUCKET: usize = 8;
/// An entry's low bits are its [`Frequency`], and the rest are bits of its key.
const FREQUENCY_BITS: u32 = 10;

/// How often a shape is played when it is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frequency(u16);

impl Frequency {
    /// The least value of [`log_odds`](Self::log_odds).
    pub const MIN_LOG_ODDS: f32 = -11.0;
    const STEPS_PER_UNIT: f32 = 8.0;

    /// The frequency of a shape that was chosen in `played` positions and passed over in `ignored`.
    pub fn new(played: u64, ignored: u64) -> Frequency {
        let log_odds = (played as f32 / (ignored as f32 + 1.0)).ln();
        let step = ((log_odds - Self::MIN_LOG_ODDS) * Self::STEPS_PER_UNIT).round().min(127.0);
        let evidence = (played / 8).max(1).ilog2().min(7);
        Frequency((step as u16) << 3 | evidence as u16)
    }

    /// The natural logarithm of the odds that the shape is played at once.
    #[inline]
    pub fn log_odds(self) -> f32 {
        f32::from(self.0 >> 3) / Self::STEPS_PER_UNIT + Self::MIN_LOG_ODDS
    }

    /// The chance that the shape is played at once.
    pub fn probability(self) -> f32 {
        1.0 / (1.0 + (-self.log_odds()).exp())
    }

    /// From 0 for a shape played fewer than 16 times, up by one for each doubling, to 7.
    #[inline]
    pub fn evidence(self) -> usize {
        usize::from(self.0 & 7)
    }
}

/// The known shapes around a point, one for each size from the smallest up.
pub type Matches = ArrayVec<Frequency, RINGS>;

/// The shapes that strong players choose often, each with its [`Frequency`].
#[derive(Clone)]
pub struct Shapes {
    bytes: Cow<'static, [u8]>,
    count: usize,
    fingerprint: u32,
}

impl Shapes {
    /// How many points the shape of each size has, the centre apart.
    pub const SIZES: [usize; RINGS] = SIZES;

    /// The table that is built into the program. This copies nothing.
    pub fn embedded() -> Shapes {
        Shapes::from_bytes(&include_bytes!("../../assets/shapes.bin")[..])
            .expect("assets/shapes.bin is written by `yomikiri train shapes`")
    }

    /// Reads what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Shapes, AssetError> {
        let bytes = bytes.into();
        let ([count, fingerprint], body) = FORMAT.open(&bytes)?;
        let count = count as usize;
        if body.len() as u64 != 4 * (bucket_count(count) as u64 + 1 + count as u64) {
            return Err(AssetError::Damaged);
        }
        Ok(Shapes { bytes, count, fingerprint })
    }

    /// A table of the shapes with these [`keys`](View::keys).
    pub fn new(shapes: impl IntoIterator<Item = (u64, Frequency)>) -> Shapes {
        let mut shapes: Vec<_> = shapes.into_iter().collect();
        shapes.sort_unstable_by_key(|&(key, _)| key);
        let (count, buckets) = (shapes.len(), bucket_count(shapes.len()));
        let start = |bucket| shapes.partition_point(|&(key, _)| bucket_of(key, buckets) < bucket);
        let entry = |&(key, frequency): &(u64, Frequency)| {
            (key as u32) << FREQUENCY_BITS | u32::from(frequency.0)
        };
        let starts = (0..=buckets).map(|bucket| start(bucket) as u32);
        let words: Vec<u32> = starts.chain(shapes.iter().map(entry)).collect();
        let fingerprint = asset::fingerprint(words.iter().copied());
        let mut bytes = FORMAT.header([count as u32, fingerprint]);
        bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
        Shapes { bytes: bytes.into(), count, fingerprint }
    }

    /// The table's file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of shapes.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The known shapes around a point. A shape is known only if all those inside it are.
    #[inline]
    pub fn matches(&self, view: View, at: Point) -> Matches {
        view.keys(at).map_while(|key| Some(self.find(key)?.1)).collect()
    }

    pub(crate) fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// A shape's place in the table, which is less than the count, and its frequency.
    #[inline(always)]
    pub(crate) fn find(&self, key: u64) -> Option<(usize, Frequency)> {
        let buckets = bucket_count(self.count);
        let words = self.bytes[Format::<2>::HEADER_BYTES..].as_chunks().0;
        let (starts, entries) = words.split_at(buckets + 1);
        let bucket = bucket_of(key, buckets);
        let [start, end] = [bucket, bucket + 1].map(|nth| u32::from_le_bytes(starts[nth]) as usize);
        entries.get(start..end)?.iter().zip(start..).find_map(|(&entry, place)| {
            let rest = u32::from_le_bytes(entry) ^ (key as u32) << FREQUENCY_BITS;
            (rest >> FREQUENCY_BITS == 0).then_some((place, Frequency(rest as u16)))
        })
    }
}

#[inline]
fn bucket_count(shapes: usize) -> usize {
    shapes / SHAPES_PER_BUCKET + 1
}

/// Taken from the key's high bits, so that sorting by key sorts by bucket.
#[inline]
fn bucket_of(key: u64, buckets: usize) -> usize {
    (((key >> 32) * buckets as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::scramble;

    fn table() -> Shapes {
        Shapes::new((1..=1000).map(|nth| (scramble(nth), Frequency::new(nth, 500))))
    }

    #[test]
    fn a_table_read_back_finds_its_shapes_and_no_others() {
        let shapes = Shapes::from_bytes(table().as_bytes().to_vec()).unwrap();
        for nth in 1..=2000 {
            let found = shapes.find(scramble(nth)).map(|(_, frequency)| frequency);
            assert_eq!(found, (nth <= 1000).then(|| Frequency::new(nth, 500)));
        }
        assert_eq!(Shapes::new([]).find(1), None);
    }

    #[test]
    fn frequencies_keep_the_odds_and_the_evidence() {
        let frequency = Frequency::new(100, 299);
        assert!((frequency.probability() - 0.25).abs() < 0.01);
        assert_eq!(frequency.evidence(), 3);
        assert_eq!(Frequency::new(1, u64::MAX).log_odds(), Frequency::MIN_LOG_ODDS);
    }

    #[test]
    fn damaged_files_are_refused_with_the_cause() {
        let refusal = |damage: fn(&mut Vec<u8>)| {
            let mut bytes = table().as_bytes().to_vec();
            damage(&mut bytes);
            Shapes::from_bytes(bytes).err()
        };
        assert_eq!(refusal(|bytes| bytes[0] = 0), Some(AssetError::Kind("shapes")));
        let version = AssetError::Version { found: 9, expected: FORMAT.version };
        assert_eq!(refusal(|bytes| bytes[8] = 9), Some(version));
        assert_eq!(refusal(|bytes| bytes.truncate(14)), Some(AssetError::Damaged));
        assert_eq!(refusal(|bytes| bytes.truncate(100)), Some(AssetError::Damaged));
    }
}
