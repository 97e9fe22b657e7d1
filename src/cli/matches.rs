//! `yomikiri match`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use yomikiri::arena::matches::{Match, Openings, Settings, Sprt, TimeControl};
use yomikiri::arena::{CommandLine, Shard};
use yomikiri::board::Size;
use yomikiri::game::{Komi, Rules};
use yomikiri::sgf;

use super::regress::{progress_bar, seconds};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct MatchArgs {
    /// The first engine's command line; {seed} in it becomes a different number in each game
    a: CommandLine,
    /// The second engine's command line
    b: CommandLine,
    /// The number of games; with --sprt, the most [default: 100, or 20000 with --sprt]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// The board, such as 9 or 19x9
    #[arg(long, default_value = "19")]
    size: Size,
    /// The komi [default: 7.5, or 0.5 with a handicap]
    #[arg(long)]
    komi: Option<Komi>,
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor
    #[arg(long, value_name = "NAME", default_value = "chinese")]
    rules: Rules,
    /// Fixed handicap stones for Black
    #[arg(long, value_name = "STONES", default_value_t = 0)]
    handicap: usize,
    /// Give A Black in every game
    #[arg(long)]
    no_alternate: bool,
    /// The clock in seconds: 300 (absolute), 300+60/10 (Canadian) or 300+3x20 (Japanese)
    #[arg(long, value_name = "CONTROL")]
    time: Option<TimeControl>,
    /// Take the openings from the games of this collection, not at random
    #[arg(long, value_name = "FILE.sgf", conflicts_with = "handicap")]
    openings: Option<PathBuf>,
    /// The length of an opening [default: 2, or 8 with --openings]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    opening_moves: Option<u16>,
    /// Decides the openings and {seed}
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// An engine that counts the games [default: the players' agreement]
    #[arg(long, value_name = "COMMAND LINE")]
    referee: Option<CommandLine>,
    /// Count a game after this many moves [default: 4 for each point of the board]
    #[arg(long, value_name = "N")]
    move_limit: Option<NonZeroUsize>,
    /// The longest wait for a reply that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    timeout: Duration,
    /// Stop as soon as a sequential test can tell which of two Elo leads A has
    #[arg(long, num_args = 2, value_names = ["ELO0", "ELO1"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with = "shard")]
    sprt: Option<Vec<f64>>,
    /// The test's chance of accepting ELO1 when ELO0 is true
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The test's chance of accepting ELO0 when ELO1 is true
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    /// Keep the games and results in this folder, and resume the match that is there
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Play every Nth pair of games, starting with the Ith
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// How many games are played at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl MatchArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let test = |elo: &Vec<f64>| Sprt::new(elo[0], elo[1], self.alpha, self.beta);
        let sprt = self.sprt.as_ref().map(test).transpose().map_err(anyhow::Error::msg)?;
        let contest = Match {
            settings: self.settings()?,
            games: self.games.unwrap_or(if sprt.is_some() { 20_000 } else { 100 }) as usize,
            shard: self.shard,
            jobs: self.jobs.map_or_else(std::thread::available_parallelism, Ok)?,
            sprt,
            folder: self.out,
        };
        let bar = progress_bar(0);
        let summary = contest.run(|game, summary, left| {
            match game {
                None => bar.set_length(left as u64),
                Some(_) => bar.inc(1),
            }
            if let (Some(elo), [a, b]) = (summary.elo, summary.wins) {
                let llr = summary.sprt.map(|test| format!(", LLR {:.2}", test.llr));
                bar.set_message(format!("{a}-{b}, Elo {elo}{}", llr.unwrap_or_default()));
            }
            if let Some((game, incident)) = game.and_then(|g| Some((g, g.incident.as_ref()?))) {
                let (number, black) = (game.number, game.black);
                bar.suspend(|| eprintln!("game {number} ({black} has black): {incident}"));
            }
        });
        bar.finish_and_clear();
        writeln!(io::stdout(), "{}", summary?)?;
        Ok(ExitCode::SUCCESS)
    }

    fn settings(&self) -> anyhow::Result<Settings> {
        let moves = |default| usize::from(self.opening_moves.unwrap_or(default));
        let openings = match &self.openings {
            None => Openings::random(moves(2)),
            Some(path) => {
                let records = sgf::read_file(path).with_context(|| path.display().to_string())?;
                Openings::from_records(&records, self.size, moves(8))?
            }
        };
        let usual_komi = Komi::new(if self.handicap > 0 { 0.5 } else { 7.5 })?;
        Ok(Settings {
            engines: [self.a.clone(), self.b.clone()],
            referee: self.referee.clone(),
            size: self.size,
            komi: self.komi.unwrap_or(usual_komi),
            rules: self.rules,
            handicap: self.handicap,
            alternate: !self.no_alternate,
            time: self.time,
            openings,
            seed: self.seed,
            move_limit: self.move_limit.map_or(4 * self.size.area(), NonZeroUsize::get),
            timeout: self.timeout,
        })
    }
}
