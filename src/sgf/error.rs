//! What can be wrong with a record, and where.

use std::{fmt, io};

/// A position in the input. Both numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: u32,
    /// The character within the line; the byte, in encodings other than Unicode.
    pub column: u32,
}

impl Place {
    pub(super) const START: Place = Place { line: 1, column: 1 };

    /// The place that follows `passed`.
    pub(super) fn after(mut self, passed: &[u8], is_utf8: bool) -> Place {
        for (index, &byte) in passed.iter().enumerate() {
            if byte == b'\n' || byte == b'\r' && passed.get(index + 1) != Some(&b'\n') {
                self = Place { line: self.line + 1, column: 1 };
            } else {
                let continues_a_character = is_utf8 && byte & 0xc0 == 0x80;
                self.column += u32::from(!continues_a_character);
            }
        }
        self
    }

    pub(super) fn error(self, cause: impl fmt::Display) -> Error {
        Error::Invalid { place: self, cause: cause.to_string() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Why a record cannot be read or replayed. Every message is a single line.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is longer than [`MAX_BYTES`](super::MAX_BYTES).
    #[error("the record is larger than the limit of {} MiB", super::MAX_BYTES >> 20)]
    TooLarge,
    /// Nothing in the input starts a game.
    #[error("no SGF game found: a game starts with `(;`")]
    NoGame,
    /// The syntax or a value is wrong.
    #[error("{place}: {cause}")]
    Invalid {
        /// Where the fault is; for a bad value, where its node starts.
        place: Place,
        /// What is wrong.
        cause: String,
    },
}
