//! Fitting the embedded assets to game records.
//!
//! The work is spread over rayon's current thread pool, and the results do not depend on its size.

mod corpus;
pub mod labels;
mod predict;
pub mod samples;
mod shapes;
mod valuator;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::pattern::AssetError;
pub use corpus::{Corpus, Part, Record, Source};
pub use predict::{Prediction, predict};
pub use shapes::count_shapes;
pub use valuator::{Fit, Round, Settings};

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
    let write = || {
        let folder = path.parent().unwrap_or(path);
        // Made by `File`, because tempfile's own files can be read only by their owner.
        let mut file =
            tempfile::Builder::new().make_in(folder, |to| std::fs::File::create_new(to))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| Error::File(path.into(), error))
}

/// A bar on standard error, drawn only if that is a terminal.
fn progress(task: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent}% {eta} {msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(steps as u64).with_style(style).with_prefix(task);
    bar.with_finish(ProgressFinish::AndClear)
}
