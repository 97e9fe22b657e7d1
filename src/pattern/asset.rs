//! The header that fitted files share: a magic number, a version, and little-endian words.

/// Why some bytes are not a usable fitted file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AssetError {
    /// The magic number is wrong.
    #[error("it is not a {0} file")]
    Kind(&'static str),
    /// The file is of another version of the format.
    #[error("its format is version {found}, and this program reads version {expected}")]
    Version {
        /// The file's version.
        found: u32,
        /// This program's version.
        expected: u32,
    },
    /// The length is not what the header says.
    #[error("it is cut short or damaged")]
    Damaged,
    /// The file belongs with other inputs than those at hand.
    #[error("it was fitted with other {0}")]
    FittedWithOther(&'static str),
}

/// A kind of fitted file, whose header holds `WORDS` numbers after the version.
pub(crate) struct Format<const WORDS: usize> {
    pub name: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
}

impl<const WORDS: usize> Format<WORDS> {
    pub const HEADER_BYTES: usize = 12 + 4 * WORDS;

    pub fn header(&self, words: [u32; WORDS]) -> Vec<u8> {
        let numbers = [self.version].into_iter().chain(words);
        self.magic.into_iter().chain(numbers.flat_map(u32::to_le_bytes)).collect()
    }

    /// The header's words, and the rest of the file.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<([u32; WORDS], &'a [u8]), AssetError> {
        let mut rest = bytes.strip_prefix(&self.magic).ok_or(AssetError::Kind(self.name))?;
        let mut next_word = || {
            let word;
            (word, rest) = rest.split_first_chunk().ok_or(AssetError::Damaged)?;
            Ok(u32::from_le_bytes(*word))
        };
        let found = next_word()?;
        if found != self.version {
            return Err(AssetError::Version { found, expected: self.version });
        }
        let mut words = [0; WORDS];
        for word in &mut words {
            *word = next_word()?;
        }
        Ok((words, rest))
    }
}

/// The little-endian floats in `bytes`.
pub(crate) fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float))
}

/// A digest that tells apart the inputs that files are fitted with, the same on every machine.
pub(crate) fn fingerprint(numbers: impl IntoIterator<Item = impl Into<u64>>) -> u32 {
    numbers.into_iter().fold(0, |hash, number| crate::board::scramble(hash ^ number.into())) as u32
}
