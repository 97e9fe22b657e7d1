//! Positions labelled by an engine's net: policy, win rate, score and ownership.
//!
//! ```no_run
//! use yomikiri::train::labels::Store;
//!
//! for position in Store::open("pro19.labels".as_ref())?.iter() {
//!     let position = position?;
//!     for string in position.game.board().strings() {
//!         println!("{string} is Black's by {}", position.labels.ownership[string]);
//!     }
//! }
//! # Ok::<(), yomikiri::train::labels::Error>(())
//! ```

mod codec;
mod games;
mod job;
mod position;
mod store;
mod teacher;
mod tour;

use std::io;
use std::path::PathBuf;

use rand::Rng;
use rand::seq::IteratorRandom;

pub use games::Games;
pub(super) use games::Played;
pub use job::{Job, Summary};
pub(super) use position::abridged;
pub use position::{Labelled, Labels};
pub use store::Store;
pub(super) use teacher::Teacher;
pub use tour::Sampling;

use crate::arena::Fault;

/// Why positions cannot be labelled, read or exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be read or written.
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    /// A file is no usable store, for the reason given.
    #[error("{0}: {1}")]
    Store(PathBuf, String),
    /// The labelling engine failed at this command.
    #[error("asked `{0}`, the engine {1}")]
    Engine(String, Fault),
    /// The sources yield nothing, for the reason given.
    #[error("no usable positions: {0}")]
    NoPositions(String),
}

/// Up to `count` of the stores' positions, at random.
pub(super) fn draw<'a>(
    stores: &'a [Store],
    count: usize,
    random: &mut impl Rng,
) -> Result<Vec<(&'a Store, usize)>, Error> {
    let all = stores.iter().flat_map(|store| (0..store.len()).map(move |index| (store, index)));
    let drawn = all.sample(random, count.min(stores.iter().map(Store::len).sum()));
    if drawn.is_empty() {
        Err(Error::NoPositions("the stores are empty".to_owned()))
    } else {
        Ok(drawn)
    }
}
