//! Finding the games in files and folders, one at a time.

use std::fs;
use std::io::{self, BufRead};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Error, GameTree, parse, read_bytes};
use crate::disk::{self, has_suffix};

/// The endings of files that hold one game a line.
const LINE_FILES: [&str; 2] = [".sgfs", ".sgfs.xz"];

/// A game, and where it was found.
#[derive(Debug)]
pub struct Found {
    /// The file.
    pub file: Arc<Path>,
    /// Its line, or its place in a collection, counted from 1.
    pub number: usize,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Text(Vec<u8>),
    Tree(GameTree),
    Fault(String),
}

/// A file or folder that cannot be read to its end.
#[derive(Debug)]
pub struct Unreadable {
    /// The file or folder.
    pub path: PathBuf,
    /// Why not.
    pub cause: io::Error,
}

impl Found {
    /// The record, or what is wrong with it.
    pub fn tree(&self) -> Result<GameTree, String> {
        match &self.content {
            Content::Text(text) => {
                parse(text).map(|mut trees| trees.swap_remove(0)).map_err(|why| why.to_string())
            }
            Content::Tree(tree) => Ok(tree.clone()),
            Content::Fault(fault) => Err(fault.clone()),
        }
    }

    /// The same in a tenth of the memory. Errors then give no true line and column.
    pub fn compacted(mut self) -> Found {
        if let Content::Tree(tree) = &self.content {
            self.content = Content::Text(tree.to_string().into_bytes());
        }
        self
    }
}

/// Gives `receive` each game at `path` in order, until it breaks. The path is an SGF file, an
/// `.sgfs` file of one game a line, the same compressed as `.sgfs.xz`, or a folder that holds such
/// files at any depth. A syntax error ends a collection, as its last game.
pub fn find_games<B>(
    path: &Path,
    receive: &mut impl FnMut(Result<Found, Unreadable>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let visited = if path.is_dir() {
        entries(path).map(|paths| paths.iter().try_for_each(|entry| find_games(entry, receive)))
    } else {
        let file = Arc::<Path>::from(path);
        visit_file(path, |number, content| {
            receive(Ok(Found { file: file.clone(), number, content }))
        })
    };
    visited.unwrap_or_else(|cause| receive(Err(Unreadable { path: path.to_owned(), cause })))
}

fn visit_file<B>(
    path: &Path,
    mut give: impl FnMut(usize, Content) -> ControlFlow<B>,
) -> io::Result<ControlFlow<B>> {
    if !LINE_FILES.iter().any(|end| has_suffix(path, end)) {
        let mut number = 0;
        let fault = |why: Error| Content::Fault(why.to_string());
        return Ok(parse::each_game(&read_bytes(disk::open(path)?)?, |tree| {
            number += 1;
            give(number, tree.map_or_else(fault, Content::Tree))
        }));
    }
    for (line, number) in disk::open(path)?.split(b'\n').zip(1..) {
        let line = line?;
        if !line.trim_ascii().is_empty()
            && let stop @ ControlFlow::Break(_) = give(number, Content::Text(line))
        {
            return Ok(stop);
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// The game files and folders in a folder, by name. Links to folders may loop, and are left out.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let holds_games = LINE_FILES.iter().chain(&[".sgf"]).any(|end| has_suffix(&path, end));
        if entry.file_type()?.is_dir() || holds_games && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
