//! The game files and folders that a fit is given.

use std::convert::Infallible;
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::str::FromStr;

use crate::game::Game;
use crate::sgf::{self, Defaults, Found, GameTree, Unreadable, Until};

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
        let ended = sgf::find_games(&self.path, &mut |found| match found {
            Ok(found) => receive(GameText(found.compacted())).map_break(Ok),
            Err(Unreadable { path, cause }) => ControlFlow::Break(Err((path, cause))),
        });
        ended.break_value().unwrap_or(Ok(()))
    }
}

/// One game, not yet parsed.
pub(super) struct GameText(Found);

impl GameText {
    /// The record, and the game at the end of its main line. An error names the place and the fault.
    pub fn replay(&self) -> Result<(GameTree, Game), String> {
        let placed = |fault| format!("{}:{}: {fault}", self.0.file.display(), self.0.number);
        let tree = self.0.tree().map_err(placed)?;
        let game = tree.replay(Defaults::default(), Until::End);
        Ok((tree, game.map_err(|fault| placed(fault.to_string()))?))
    }
}
