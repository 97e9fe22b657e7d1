//! Playing over GTP, with our own flags and those of GNU Go.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::{ArgAction, Args, ValueEnum};
use yomikiri::board::{Colour, PerColour, Size};
use yomikiri::engine::{
    Engine, Level, Memory, Options, Player, PlayingRank, TimeControl, parse_until,
};
use yomikiri::game::{KoRule, Komi, Rules};
use yomikiri::gtp::Session;
use yomikiri::net::Weights;
use yomikiri::sgf::Until;

const GNU_GO: &str = "GNU Go's options";
const MOST_THREADS: usize = 256;

#[derive(Args)]
pub struct PlayArgs {
    /// Who chooses the moves: neural (the default), uct, classic or minimal
    #[arg(long, value_name = "NAME")]
    player: Option<Player>,
    /// Play like a person of this rank, from 20k to 5d
    #[arg(long, value_name = "RANK", conflicts_with_all = ["player", "playouts"])]
    rank: Option<PlayingRank>,
    /// Use the net in this file instead of the built-in one
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Effort spent on reading and searching, from 0 to 10 (the default)
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Search exactly N new playouts or evaluations a move, unless a clock leaves too little time
    #[arg(long, value_name = "N")]
    playouts: Option<NonZero<u32>>,
    /// Search this long for each move, unless a clock leaves too little time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,
    /// Threads that search [default: 1]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZero<usize>>,
    /// The most memory to use, in megabytes [default: 256]
    #[arg(long, value_name = "MB")]
    memory: Option<Memory>,
    /// Go on searching while the opponent thinks
    #[arg(long)]
    ponder: bool,
    /// Make games repeat, given one thread and no time limit
    #[arg(long, short = 'r', value_name = "N")]
    seed: Option<u64>,
    /// chinese (the default), japanese, korean, aga, new-zealand or tromp-taylor
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// The first game's board, as 19 or 19x9
    #[arg(long, value_name = "SIZE")]
    boardsize: Option<Size>,
    /// The first game's komi [default: 7.5]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Komi>,
    /// Play every game to its end
    #[arg(long, visible_alias = "never-resign", overrides_with = "resign_allowed")]
    no_resign: bool,
    /// Capture dead stones before passing, as servers without a dead-stone query need
    #[arg(long, visible_alias = "play-out-aftermath")]
    capture_all_dead: bool,
    /// Start from this SGF file
    #[arg(long, short = 'l', value_name = "FILE")]
    infile: Option<PathBuf>,
    /// Stop loading before this move number or vertex
    #[arg(long, short = 'L', value_name = "MOVE", value_parser = parse_until)]
    until: Option<Until>,
    /// What `name` answers
    #[arg(long, value_name = "TEXT")]
    gtp_name: Option<String>,
    /// What `version` answers
    #[arg(long, value_name = "TEXT")]
    gtp_version: Option<String>,
    #[command(flatten)]
    gnu_go: GnuGoArgs,
}

#[derive(Args)]
#[command(next_help_heading = GNU_GO)]
struct GnuGoArgs {
    /// Take GNU Go's defaults: territory counting, simple ko and no komi
    #[arg(long)]
    mode: Option<Mode>,
    /// Print the result of the game in --infile, and exit
    #[arg(long, value_name = "METHOD", requires = "infile")]
    score: Option<ScoreMethod>,
    /// Read commands from this file
    #[arg(long, value_name = "FILE")]
    gtp_input: Option<PathBuf>,
    /// Count area, and give White a point for each handicap stone
    #[arg(long, overrides_with = "japanese_rules")]
    chinese_rules: bool,
    /// Count territory
    #[arg(long)]
    japanese_rules: bool,
    /// Forbid only retaking a ko at once
    #[arg(long, overrides_with_all = ["positional_superko", "situational_superko"])]
    simple_ko: bool,
    /// Forbid any earlier position
    #[arg(long, overrides_with = "situational_superko")]
    positional_superko: bool,
    /// Forbid any earlier position with the same player to move
    #[arg(long)]
    situational_superko: bool,
    /// Allow the suicide of two or more stones
    #[arg(long, overrides_with = "forbid_suicide")]
    allow_suicide: bool,
    /// Forbid suicide
    #[arg(long)]
    forbid_suicide: bool,
    /// Resign lost games (the default)
    #[arg(long)]
    resign_allowed: bool,
    /// Main time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    clock: Option<Duration>,
    /// The length of a Canadian period
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    byo_time: Option<Duration>,
    /// The stones in a Canadian period
    #[arg(long, value_name = "STONES", default_value_t = 1)]
    byo_period: u32,
    #[command(flatten)]
    _ignored: IgnoredArgs,
    #[arg(short = 'v', action = ArgAction::Version, hide = true)]
    _short_version: (),
}

/// Front ends pass these, and over GTP they make no difference to the replies.
#[derive(Args)]
struct IgnoredArgs {
    #[arg(long, alias = "silent", hide = true)]
    quiet: bool,
    #[arg(long, hide = true)]
    handicap: Option<u32>,
    #[arg(long, hide = true)]
    color: Option<Colour>,
    #[arg(long, short = 'M', hide = true)]
    cache_size: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    Gtp,
}

#[derive(Clone, Copy, ValueEnum)]
enum ScoreMethod {
    /// Judge the position as it stands
    Estimate,
    /// Play the game to its end first
    #[value(alias = "aftermath")]
    Finish,
}

impl PlayArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut engine =
            Engine::new(Options { weights: weights(self.weights.as_deref())?, ..self.options() });
        engine.set_time_control(self.gnu_go.time_control());
        if let Some(file) = &self.infile {
            engine
                .load(file, self.until.unwrap_or(Until::End))
                .with_context(|| format!("cannot load {}", file.display()))?;
        }
        if let Some(method) = self.gnu_go.score {
            return print_score(engine, method);
        }
        let mut session = Session::new(engine);
        session.name = self.gtp_name.unwrap_or(session.name);
        session.version = self.gtp_version.unwrap_or(session.version);
        match &self.gnu_go.gtp_input {
            Some(file) => {
                let open =
                    File::open(file).with_context(|| format!("cannot read {}", file.display()));
                session.serve(open?, io::stdout().lock())
            }
            None => session.serve(io::stdin(), io::stdout().lock()),
        }
        .context("lost the GTP connection")?;
        Ok(ExitCode::SUCCESS)
    }

    fn options(&self) -> Options {
        let is_gnu_go =
            self.gnu_go.mode.is_some() || self.gnu_go.score.is_some() || is_started_as_gnugo();
        let defaults = if is_gnu_go { Options::gnu_go() } else { Options::default() };
        // To finish a game for counting, the plainest moves are best.
        let player = if self.gnu_go.score.is_some() { Player::Classic } else { defaults.player };
        Options {
            player: self.player.unwrap_or(player),
            rank: self.rank,
            level: self.level.unwrap_or(defaults.level),
            move_time: self.move_time,
            playouts: self.playouts,
            threads: self.threads.unwrap_or(defaults.threads),
            memory: self.memory.unwrap_or(defaults.memory),
            ponders: self.ponder,
            seed: self.seed,
            resigns: !self.no_resign,
            captures_all_dead: self.capture_all_dead,
            size: self.boardsize.unwrap_or(defaults.size),
            komi: self.komi.unwrap_or(defaults.komi),
            rules: self.gnu_go.amend(self.rules.unwrap_or(defaults.rules)),
            ..defaults
        }
    }
}

impl GnuGoArgs {
    fn amend(&self, rules: Rules) -> Rules {
        let counted_as =
            chosen([(self.chinese_rules, Rules::CHINESE), (self.japanese_rules, Rules::JAPANESE)]);
        let ko = chosen([
            (self.simple_ko, KoRule::Simple),
            (self.positional_superko, KoRule::Positional),
            (self.situational_superko, KoRule::Situational),
        ]);
        let suicide = chosen([(self.allow_suicide, true), (self.forbid_suicide, false)]);
        Rules {
            ko: ko.unwrap_or(rules.ko),
            allows_suicide: suicide.unwrap_or(rules.allows_suicide),
            ..counted_as.unwrap_or(rules)
        }
    }

    fn time_control(&self) -> Option<TimeControl> {
        TimeControl::canadian(
            self.clock.unwrap_or_default(),
            self.byo_time.unwrap_or_default(),
            self.byo_period,
        )
    }
}

fn print_score(mut engine: Engine, method: ScoreMethod) -> anyhow::Result<ExitCode> {
    if let ScoreMethod::Finish = method {
        engine.play_to_the_end()?;
    }
    let score = engine.final_score();
    let result = score.winner().map_or("Jigo".to_owned(), |winner| {
        let name = PerColour(["Black", "White"])[winner];
        format!("{name} wins by {:.1} points", score.lead_of(winner))
    });
    writeln!(io::stdout(), "{result}")?;
    Ok(ExitCode::SUCCESS)
}

/// The value of whichever of these rival flags was given.
fn chosen<T>(flags: impl IntoIterator<Item = (bool, T)>) -> Option<T> {
    flags.into_iter().find_map(|(is_given, value)| is_given.then_some(value))
}

fn is_started_as_gnugo() -> bool {
    let program = std::env::args_os().next().unwrap_or_default();
    Path::new(&program).file_stem() == Some(OsStr::new("gnugo"))
}

pub(super) fn weights(file: Option<&Path>) -> anyhow::Result<Option<Arc<Weights>>> {
    let read = |file: &Path| {
        Weights::read(file).with_context(|| format!("cannot load {}", file.display()))
    };
    Ok(file.map(read).transpose()?.map(Arc::new))
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub(super) fn threads(text: &str) -> Result<NonZero<usize>, String> {
    let count = text.parse().ok().filter(|count: &NonZero<usize>| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("expected a number from 1 to {MOST_THREADS}"))
}
