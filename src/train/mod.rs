//! Fitting the embedded assets to game records.
//!
//! The work is spread over rayon's current thread pool, and the results do not depend on its size.

mod adam;
mod analysis;
mod book;
mod corpus;
pub mod labels;
mod matches;
mod playouts;
mod predict;
mod readers;
mod referee;
pub mod samples;
mod shapes;
mod source;
mod valuator;
mod variety;

use std::io;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use crate::pattern::AssetError;
use crate::read::Reader;
pub use analysis::{Agreement, fit_analysis};
pub use book::build_book;
pub use corpus::{Corpus, Part, Record};
pub use matches::refine_scales;
pub use playouts::{PlayoutFit, held_out, ownership_error};
pub use predict::{Prediction, predict};
pub use readers::{ReaderFit, ReaderRound};
pub use referee::{Docket, Regret};
pub use shapes::count_shapes;
pub use source::Source;
pub use valuator::{Fit, Material, Round, Settings};

/// Why a fit cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be read or written.
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    /// A fitted file or a checkpoint is not usable.
    #[error("{0}: {1}")]
    Asset(PathBuf, AssetError),
    /// There is nothing to learn from.
    #[error("no usable games{}", .0.as_ref().map(|why| format!(": {why}")).unwrap_or_default())]
    NoGames(Option<String>),
}

/// Reads a fitted file with `parse`, naming it in any error.
pub fn load<T>(
    path: &Path,
    parse: impl FnOnce(Vec<u8>) -> Result<T, AssetError>,
) -> Result<T, Error> {
    let bytes = std::fs::read(path).map_err(|error| Error::File(path.into(), error))?;
    parse(bytes).map_err(|error| Error::Asset(path.into(), error))
}

/// Replaces a file in one step, so that an interruption leaves the old one whole.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    crate::disk::replace(path, bytes).map_err(|error| Error::File(path.into(), error))
}

/// The results for all `items` in order, with each reader taking a share on a thread of its own.
/// Readers are kept, not made for each item, because of the eye shapes that they have solved.
fn read_each<T: Sync, R: IntoIterator<Item: Send>>(
    items: &[T],
    readers: &mut [Reader],
    read: impl Fn(&mut Reader, &T) -> R + Sync,
) -> Vec<R::Item> {
    let shares = items.par_chunks(items.len().div_ceil(readers.len()).max(1)).zip(readers);
    shares
        .flat_map_iter(|(share, reader)| {
            share.iter().flat_map(|item| read(reader, item)).collect::<Vec<_>>()
        })
        .collect()
}

fn readers() -> Vec<Reader> {
    vec![Reader::new(); rayon::current_num_threads()]
}

/// A bar on standard error, drawn only if that is a terminal.
fn progress(task: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent}% {eta} {msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(steps as u64).with_style(style).with_prefix(task);
    bar.with_finish(ProgressFinish::AndClear)
}
