//! Loading a game from a record.

use std::path::Path;

use super::Engine;
use crate::game::Komi;
use crate::sgf::{self, Defaults, GameTree, Until};

/// Text that names no place in a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is neither a move number nor a vertex")]
pub struct UntilError(String);

/// Reads the number or the vertex of the move before which loading stops. No move has number 0.
pub fn parse_until(text: &str) -> Result<Until, UntilError> {
    let number = text.parse().map(Until::BeforeMove);
    number
        .or_else(|_| text.parse().map(Until::BeforePoint))
        .map_err(|_| UntilError(text.to_owned()))
}

impl Engine {
    /// Replaces the game by the first one in an SGF file. Its komi stays for later games, and its
    /// rules do not. After an error the game is as it was.
    pub fn load(&mut self, file: &Path, until: Until) -> Result<(), sgf::Error> {
        let mut record = sgf::read_file(file)?.swap_remove(0);
        let mut defaults = Defaults { rules: self.options.rules, komi: self.game.komi };
        if self.options.loads_like_gnu_go {
            record.root_mut().remove("RU");
            defaults.komi = komi_that_gnu_go_assumes(&record);
        }
        self.start(record.replay(defaults, until)?);
        Ok(())
    }
}

fn komi_that_gnu_go_assumes(record: &GameTree) -> Komi {
    let handicap = record.root().get("HA").and_then(|stones| stones.trim().parse::<u32>().ok());
    Komi::new(if handicap > Some(0) { 0.5 } else { 5.5 }).expect("both are a komi")
}
