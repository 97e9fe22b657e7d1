//! The library's front door: a game, and an engine that plays it and answers questions about it.
//!
//! ```
//! use yomikiri::board::{Colour, Size};
//! use yomikiri::engine::{Decision, Engine, Options};
//!
//! let mut engine = Engine::new(Options { size: Size::square(9)?, ..Options::default() });
//! engine.play(Colour::Black, "E5".parse()?)?;
//! let Decision::Move(answer) = engine.generate(Colour::White)? else { panic!("resigned") };
//! assert_eq!(engine.game().moves().last(), Some((Colour::White, answer)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advisers;
mod analysis;
mod choice;
mod classic;
mod clock;
mod connections;
mod deadline;
mod diagram;
mod effort;
mod generate;
mod human;
mod interrupt;
mod life;
mod minimal;
mod moves;
mod net;
mod neural;
mod options;
mod outcome;
mod questions;
mod ranking;
mod records;
mod resign;
pub mod review;
pub mod scoring;
mod search;
mod setup;
pub mod solve;
mod tactics;
mod trace;
mod uct;

use std::cell::OnceCell;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;

use clock::Clock;
pub use clock::{Overtime, TimeControl};
pub use generate::Decision;
pub use human::{PlayingRank, PlayingRankError};
pub use interrupt::Interrupt;
pub use options::{Level, LevelError, Memory, MemoryError, Options, Player, UnknownPlayer};
pub use records::{UntilError, parse_until};
use resign::Morale;
use scoring::Settlement;
pub use search::Watch;
pub use trace::{Question, Trace};

use crate::analysis::Analysis;
use crate::board::{Board, Colour, Illegal, Move, Point, Size};
use crate::game::{Game, HandicapError, Komi, Rules};
use crate::read::Reader;
use crate::search::{NetPool, Report, Tree};
use crate::valuation::{Valuation, Valuator};

/// Why the engine left the game as it was. Where GTP has words for it, these are they.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The rules forbid the move.
    #[error("illegal move")]
    Illegal(#[from] Illegal),
    /// The stones cannot be placed.
    #[error(transparent)]
    Handicap(#[from] HandicapError),
    /// There are not so many moves.
    #[error("cannot undo")]
    CannotUndo,
    /// A set-up stone has no liberties, or shares its point.
    #[error("the stone at {0} has no liberties or is given both colors")]
    CannotStand(Point),
    /// Moves have been played.
    #[error("the game has begun")]
    GameHasBegun,
    /// The real game cannot change under a trial move.
    #[error("a trial move is pending")]
    TrialMovePending,
    /// There is no trial move to take back.
    #[error("no trial move is pending")]
    NoTrialMove,
}

/// A Go engine. It shares no state with any other.
pub struct Engine {
    options: Options,
    /// Changed only through [`game_mut`](Self::game_mut).
    game: Game,
    /// Kept, because clients ask for it a point or a status at a time.
    settlement: OnceCell<Settlement>,
    /// Kept for the same reason.
    analysis: Option<Analysis>,
    /// How many of the game's latest moves are trial moves.
    trial_moves: usize,
    clock: Clock,
    interrupt: Interrupt,
    seed: u64,
    rng: StdRng,
    reader: Reader,
    valuator: Valuator,
    valuation: Valuation,
    /// The position of the latest choice, if its moves are yet to be valued in full.
    unvalued: Option<Game>,
    /// The move of the latest choice, which need not have been played.
    chosen: Option<Move>,
    /// Made when the net is first needed.
    nets: Option<NetPool>,
    morale: Morale,
    tree: Tree,
    report: Option<Report>,
    /// Whether the game is as the engine's own move left it.
    awaits_answer: bool,
}

impl Engine {
    /// An engine with an empty board and no clock.
    pub fn new(options: Options) -> Engine {
        let seed = options.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let game = Game::new(options.size, options.rules, options.komi);
        Engine {
            tree: Tree::new(&game, options.memory.tree_bytes()),
            report: None,
            awaits_answer: false,
            game,
            settlement: OnceCell::new(),
            analysis: None,
            options,
            trial_moves: 0,
            clock: Clock::default(),
            interrupt: Interrupt::default(),
            seed,
            rng: StdRng::seed_from_u64(seed),
            reader: Reader::new(),
            valuator: Valuator::embedded(),
            valuation: Valuation::default(),
            unvalued: None,
            chosen: None,
            nets: None,
            morale: Morale::default(),
        }
    }

    /// The game, with any trial moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position, with any trial moves.
    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// Empties the board and restarts the clocks. The komi and the time control stay.
    pub fn new_game(&mut self, size: Size) {
        self.start(Game::new(size, self.options.rules, self.game.komi));
    }

    /// Goes on from any game, with the clocks restarted.
    pub fn start(&mut self, game: Game) {
        *self.game_mut() = game;
        self.trial_moves = 0;
        self.clock.restart();
        self.valuation = Valuation::default();
        (self.unvalued, self.chosen) = (None, None);
        self.morale = Morale::default();
        self.tree.clear();
        self.nets.iter_mut().for_each(NetPool::forget);
        self.report = None;
    }

    /// Changes the komi of this game and later ones.
    pub fn set_komi(&mut self, komi: Komi) {
        self.game_mut().komi = komi;
    }

    /// Changes the rules of this game and later ones.
    pub fn set_rules(&mut self, rules: Rules) {
        self.options.rules = rules;
        self.game_mut().rules = rules;
    }

    /// Changes the effort spent on reading.
    pub fn set_level(&mut self, level: Level) {
        self.options.level = level;
    }

    /// The rank that the engine plays at, unless it plays its best.
    pub fn rank(&self) -> Option<PlayingRank> {
        self.options.rank
    }

    /// Plays like a person of this rank from now on, or with `None` as the options' player.
    pub fn set_rank(&mut self, rank: Option<PlayingRank>) {
        self.options.rank = rank;
        self.tree.clear();
    }

    /// The seed that the random choices started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Starts the random choices afresh.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.rng = StdRng::seed_from_u64(seed);
    }

    /// Sets both clocks to their starting time; `None` is no limit.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        self.clock = Clock::new(control);
    }

    /// Corrects a player's clock. `count` is zero in main time; after that it is the stones left
    /// in a Canadian period, or the Japanese periods left.
    pub fn set_time_left(&mut self, colour: Colour, time: Duration, count: u32) {
        self.clock.set(colour, time, count);
    }

    /// A handle by which another thread can hurry this engine.
    pub fn interrupt(&self) -> Interrupt {
        self.interrupt.clone()
    }

    /// Ranks are played with the net.
    fn player(&self) -> Player {
        if self.options.rank.is_some() { Player::Neural } else { self.options.player }
    }

    fn game_mut(&mut self) -> &mut Game {
        self.settlement.take();
        self.analysis = None;
        self.awaits_answer = false;
        &mut self.game
    }
}
