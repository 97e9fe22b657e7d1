//! Finding the texts of games in files and folders.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use lzma_rust2::XzReader;

use crate::game::Game;
use crate::sgf::{self, Defaults, GameTree, Until};

/// Where games come from: an `.sgf` file, an `.sgfs` file of one game a line, the same compressed
/// as `.sgfs.xz`, or a folder that holds such files at any depth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The file or folder.
    pub path: PathBuf,
    /// The most games to take from it, from its start.
    pub limit: Option<usize>,
}

impl FromStr for Source {
    type Err = Infallible;

    /// Reads `PATH` or `PATH:LIMIT`.
    fn from_str(text: &str) -> Result<Source, Infallible> {
        let split = text.rsplit_once(':').and_then(|(path, n)| Some((path, n.parse().ok()?)));
        let (path, limit) = split.map_or((text, None), |(path, limit)| (path, Some(limit)));
        Ok(Source { path: path.into(), limit })
    }
}

impl Source {
    /// Gives `receive` each game in order, until it has had enough; it applies the limit. A file
    /// that cannot be read to its end is an error, and a fault within a game is not.
    pub(super) fn each(
        &self,
        mut receive: impl FnMut(GameText) -> ControlFlow<()>,
    ) -> Result<(), (PathBuf, io::Error)> {
        visit(&self.path, &mut receive).map(drop)
    }
}

/// One game, not yet parsed.
pub(super) struct GameText {
    file: Arc<Path>,
    /// Its line, or its place in a collection, counted from 1.
    number: usize,
    text: Result<Vec<u8>, String>,
}

impl GameText {
    /// The record, and the game at the end of its main line. An error names the place and the fault.
    pub fn replay(&self) -> Result<(GameTree, Game), String> {
        let placed = |fault: &dyn ToString| {
            format!("{}:{}: {}", self.file.display(), self.number, fault.to_string())
        };
        let text = self.text.as_ref().map_err(|fault| placed(fault))?;
        let tree = sgf::parse(text).map_err(|fault| placed(&fault))?.swap_remove(0);
        let game = tree.replay(Defaults::default(), Until::End).map_err(|fault| placed(&fault))?;
        Ok((tree, game))
    }
}

fn visit(
    path: &Path,
    receive: &mut impl FnMut(GameText) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, (PathBuf, io::Error)> {
    let named = |error| (path.to_owned(), error);
    if !path.is_dir() {
        return visit_file(path, receive).map_err(named);
    }
    for entry in entries(path).map_err(named)? {
        if visit(&entry, receive)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn visit_file(
    path: &Path,
    receive: &mut impl FnMut(GameText) -> ControlFlow<()>,
) -> io::Result<ControlFlow<()>> {
    let (contents, file) = (open(path)?, Arc::<Path>::from(path));
    let mut give = |number, text| receive(GameText { file: file.clone(), number, text });
    if !has_suffix(path, ".sgfs") && !has_suffix(path, ".sgfs.xz") {
        return Ok(match sgf::read_file(path) {
            Ok(trees) => (1..)
                .zip(trees)
                .try_for_each(|(number, tree)| give(number, Ok(tree.to_string().into_bytes()))),
            Err(fault) => give(1, Err(fault.to_string())),
        });
    }
    for (line, number) in contents.split(b'\n').zip(1..) {
        let line = line?;
        if !line.trim_ascii().is_empty() && give(number, Ok(line)).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Opens a file, and unpacks it if its name ends in `.xz`.
pub(super) fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let file = BufReader::new(File::open(path)?);
    Ok(if has_suffix(path, ".xz") {
        Box::new(BufReader::new(XzReader::new(file, true)))
    } else {
        Box::new(file)
    })
}

/// The game files and folders in a folder, by name. Links to folders may loop, and are left out.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let holds_games = [".sgf", ".sgfs", ".sgfs.xz"].iter().any(|end| has_suffix(&path, end));
        if entry.file_type()?.is_dir() || holds_games && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.to_string_lossy().to_ascii_lowercase().ends_with(suffix)
}
