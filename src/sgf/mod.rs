//! Game records in the Smart Game Format, read and written.
//!
//! ```
//! use yomikiri::board::Colour;
//! use yomikiri::sgf::{self, Defaults, GameTree, Until};
//!
//! let games = sgf::parse(b"(;SZ[9]KM[6.5]RE[B+R];B[ee];W[cc];B[gc])")?;
//! assert_eq!(games[0].root().get("RE"), Some("B+R"));
//! let game = games[0].replay(Defaults::default(), Until::BeforeMove(2))?;
//! assert_eq!(game.to_move(), Colour::White);
//!
//! let mut record = GameTree::from_game(&game);
//! record.root_mut().set("PB", "Shusaku [4d]");
//! assert!(record.to_string().contains(r"PB[Shusaku [4d\]]"));
//! # Ok::<(), sgf::Error>(())
//! ```

mod charset;
mod error;
mod find;
mod moves;
mod parse;
mod record;
mod replay;
mod tree;
mod value;
mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use error::{Error, Place};
pub use find::{Found, Unreadable, find_games};
pub use moves::RecordedMove;
pub use parse::parse;
pub use replay::{Defaults, Overrides, Until};
pub use tree::{GameTree, Node, NodeId, NodeMut};

/// The longest input that is read.
pub const MAX_BYTES: usize = 64 << 20;
/// The most nodes and values, taken together, in one game.
pub const MAX_GAME_ITEMS: usize = 1_000_000;
/// The most games in one collection.
pub const MAX_GAMES: usize = 1_000_000;

/// Reads the games of a file; there is at least one. The error does not repeat the path.
pub fn read_file(path: &Path) -> Result<Vec<GameTree>, Error> {
    parse(&read_bytes(File::open(path)?)?)
}

/// Reads no more than it takes to see that the input is too long.
fn read_bytes(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
