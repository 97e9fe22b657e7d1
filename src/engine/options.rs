//! What an engine is told when it starts.

use std::num::NonZero;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::PlayingRank;
use crate::board::Size;
use crate::game::{Komi, Rules};
use crate::net::Weights;
use crate::read::Budget;

/// How an engine plays, and the game that it starts with.
#[derive(Clone, Debug)]
pub struct Options {
    /// Who chooses the moves.
    pub player: Player,
    /// Plays like a person of this rank, whatever the player and the effort.
    pub rank: Option<PlayingRank>,
    /// The net's weights, in place of the embedded ones.
    pub weights: Option<Arc<Weights>>,
    /// How hard the readers try, and how long a search is if nothing else says.
    pub level: Level,
    /// How long a search takes, and the longest for any move. A clock may shorten it.
    pub move_time: Option<Duration>,
    /// The new playouts or evaluations for each move, unless time runs out first.
    pub playouts: Option<NonZero<u32>>,
    /// The threads that search.
    pub threads: NonZero<usize>,
    /// The most memory that the engine takes.
    pub memory: Memory,
    /// Whether [`Engine::wants_to_ponder`](super::Engine::wants_to_ponder) after its moves.
    pub ponders: bool,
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

    /// The weights that were given, or else the embedded ones.
    pub(super) fn net(&self) -> Arc<Weights> {
        self.weights.clone().unwrap_or_else(|| Arc::new(Weights::embedded()))
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            player: Player::default(),
            rank: None,
            weights: None,
            level: Level::MAX,
            move_time: None,
            playouts: None,
            threads: NonZero::<usize>::MIN,
            memory: Memory::default(),
            ponders: false,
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
    Classic,
    /// A tree search with playouts, led by the valuator.
    Uct,
    /// The same tree search, led and judged by the net.
    #[default]
    Neural,
}

/// Text that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown player `{0}`: expected neural, uct, classic or minimal")]
pub struct UnknownPlayer(String);

impl FromStr for Player {
    type Err = UnknownPlayer;

    fn from_str(text: &str) -> Result<Player, UnknownPlayer> {
        match text {
            "minimal" => Ok(Player::Minimal),
            "classic" => Ok(Player::Classic),
            "uct" => Ok(Player::Uct),
            "neural" => Ok(Player::Neural),
            _ => Err(UnknownPlayer(text.to_owned())),
        }
    }
}

/// The effort spent on reading and searching, from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// The greatest effort, and the default.
    pub const MAX: Level = Level(10);

    /// A level above 10, which GNU Go accepts, is 10.
    pub fn new(level: u32) -> Level {
        Level(level.min(Level::MAX.0.into()) as u8)
    }

    /// What this level spends where the highest spends `full`.
    pub(super) fn scale(self, full: Budget) -> Budget {
        Budget::nodes((f64::from(full.node_count()) * self.share()).round() as u32)
    }

    /// From a tenth at level 0 to the whole at level 10.
    pub(super) fn share(self) -> f64 {
        10_f64.powf(f64::from(self.0) / f64::from(Level::MAX.0) - 1.0)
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

/// A limit on an engine's memory, in megabytes of 2²⁰ bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory(u32);

impl Memory {
    /// For the program, its assets and the readers' caches.
    const OUTSIDE_THE_TREE: u32 = 44;
    /// The smallest limit that leaves room for a tree.
    pub const LEAST_MEGABYTES: u32 = Memory::OUTSIDE_THE_TREE + 4;

    /// Checks that the limit leaves room for a tree.
    pub fn megabytes(count: u32) -> Result<Memory, MemoryError> {
        (count >= Memory::LEAST_MEGABYTES)
            .then_some(Memory(count))
            .ok_or_else(|| MemoryError(count.to_string()))
    }

    pub(super) fn tree_bytes(self) -> usize {
        6 * self.eighth()
    }

    /// For the net's evaluations.
    pub(super) fn cache_bytes(self) -> usize {
        self.eighth()
    }

    /// Of what a search may take. The last is left for the gaps between the allocator's blocks.
    fn eighth(self) -> usize {
        ((self.0 - Memory::OUTSIDE_THE_TREE) as usize).saturating_mul(1 << 20) / 8
    }
}

impl Default for Memory {
    fn default() -> Memory {
        Memory(256)
    }
}

/// Text that names no usable limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid memory `{0}`: expected a number of megabytes, {least} or more", least = Memory::LEAST_MEGABYTES)]
pub struct MemoryError(String);

impl FromStr for Memory {
    type Err = MemoryError;

    fn from_str(text: &str) -> Result<Memory, MemoryError> {
        text.parse().map_err(|_| MemoryError(text.to_owned())).and_then(Memory::megabytes)
    }
}
