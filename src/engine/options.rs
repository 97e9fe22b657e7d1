//! What an engine is told when it starts.

use std::str::FromStr;
use std::time::Duration;

use crate::board::Size;
use crate::game::{Komi, Rules};
use crate::read::Budget;

/// How an engine plays, and the game that it starts with.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Who chooses the moves.
    pub player: Player,
    /// How hard the readers try.
    pub level: Level,
    /// The longest that a move should take. A clock may shorten it.
    pub move_time: Option<Duration>,
    /// Makes games repeat; without one, each engine draws its own.
    pub seed: Option<u64>,
    /// Whether a lost game is resigned.
    pub resigns: bool,
    /// Whether dead enemy stones are captured before passing, whatever the rules say.
    pub captures_all_dead: bool,
    /// The first game's board.
    pub size: Size,
    /// The first game's komi.
    pub komi: Komi,
    /// The rules of every game, except one loaded from a record that names others.
    pub rules: Rules,
    /// Whether records are loaded as by GNU Go, which ignores their rules and takes a missing komi
    /// for 5.5, or 0.5 with a handicap. Otherwise a missing komi leaves the komi as it is.
    pub loads_like_gnu_go: bool,
}

impl Options {
    /// GNU Go's defaults: territory counting, simple ko and no komi.
    pub fn gnu_go() -> Options {
        Options {
            komi: Komi::default(),
            rules: Rules::JAPANESE,
            loads_like_gnu_go: true,
            ..Options::default()
        }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            player: Player::default(),
            level: Level::MAX,
            move_time: None,
            seed: None,
            resigns: true,
            captures_all_dead: false,
            size: Size::STANDARD,
            komi: Komi::new(7.5).expect("7.5 is a komi"),
            rules: Rules::default(),
            loads_like_gnu_go: false,
        }
    }
}

/// A way of choosing moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Player {
    /// Random moves that fill no eye of a single string.
    Minimal,
    /// The readers and the valuator, with no whole-board search.
    #[default]
    Classic,
}

/// Text that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown player `{0}`: expected classic or minimal")]
pub struct UnknownPlayer(String);

impl FromStr for Player {
    type Err = UnknownPlayer;

    fn from_str(text: &str) -> Result<Player, UnknownPlayer> {
        match text {
            "minimal" => Ok(Player::Minimal),
            "classic" => Ok(Player::Classic),
            _ => Err(UnknownPlayer(text.to_owned())),
        }
    }
}

/// The effort spent on reading, from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// The greatest effort, and the default.
    pub const MAX: Level = Level(10);

    /// A level above 10, which GNU Go accepts, is 10.
    pub fn new(level: u32) -> Level {
        Level(level.min(Level::MAX.0.into()) as u8)
    }

    /// What this level spends where the highest spends `full`: a tenth of it at level 0.
    pub(super) fn scale(self, full: Budget) -> Budget {
        let share = 10_f64.powf(f64::from(self.0) / f64::from(Level::MAX.0) - 1.0);
        Budget::nodes((f64::from(full.node_count()) * share).round() as u32)
    }
}

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid level `{0}`: expected a number from 0 to 10")]
pub struct LevelError(String);

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        text.parse().map(Level::new).map_err(|_| LevelError(text.to_owned()))
    }
}
