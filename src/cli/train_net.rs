//! `yomikiri train label` and `yomikiri train export`: the net's training data.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::mpsc::sync_channel;

use anyhow::{Context, ensure};
use yomikiri::arena::{CommandLine, Shard};
use yomikiri::train::Source;
use yomikiri::train::labels::{Games, Job, Sampling, Store};
use yomikiri::train::samples::{Export, Order, Pool};

#[derive(clap::Args)]
pub struct LabelArgs {
    /// The command line of a GTP engine that answers `kata-raw-nn`; each job runs one
    #[arg(long, value_name = "COMMAND")]
    engine: CommandLine,
    /// The store to write. If it exists, the games that it lacks are added
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Positions to draw from each game; those off the record come on top
    #[arg(long, value_name = "N", default_value = "6")]
    per_game: NonZero<usize>,
    /// Label only the position before move N of each game, with its own rules and komi
    #[arg(long = "move", value_name = "N", conflicts_with_all = ["per_game", "fresh"])]
    move_number: Option<NonZero<usize>>,
    /// Also label N whole games that the engine's policy plays, on boards of all sizes
    #[arg(long, value_name = "N")]
    fresh: Option<NonZero<usize>>,
    /// Stop once the store has N positions
    #[arg(long, value_name = "N")]
    positions: Option<NonZero<usize>>,
    /// Label every Nth game, starting with the Ith
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// Decides the positions, and their rules and komi
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Files (.sgf, .sgfs, .sgfs.xz) or folders; PATH:N takes at most N games from one
    #[arg(value_name = "GAMES", required_unless_present = "fresh")]
    games: Vec<Source>,
}

impl LabelArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let job = Job {
            engine: self.engine,
            output: self.output,
            games: Games::read(&self.games)?,
            sampling: self.move_number.map_or(Sampling::PerGame(self.per_game), Sampling::Move),
            fresh_games: self.fresh.map_or(0, NonZero::get),
            positions: self.positions.map(NonZero::get),
            shard: self.shard,
            seed: self.seed,
        };
        Ok(writeln!(io::stdout(), "{}: {}", job.output.display(), job.run()?)?)
    }
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A store from `train label`, perhaps compressed as .xz; may be repeated
    #[arg(long, value_name = "FILE")]
    labels: Vec<PathBuf>,
    /// The share of samples that come from the stores, where there are games too
    #[arg(long, value_name = "SHARE", default_value_t = 0.25, value_parser = share)]
    label_share: f64,
    /// Games to keep out of the samples, wherever they occur; may be repeated
    #[arg(long, value_name = "GAMES")]
    exclude: Vec<Source>,
    /// Samples in a batch
    #[arg(long, value_name = "N", default_value = "256")]
    batch_size: NonZero<u16>,
    /// Stop after N batches [default: when the reader closes the pipe]
    #[arg(long, value_name = "N")]
    batches: Option<usize>,
    /// Every position once, in order and as it was played, for measuring
    #[arg(long, conflicts_with_all = ["seed", "label_share"])]
    once: bool,
    /// Decides the samples and their order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Files (.sgf, .sgfs, .sgfs.xz) or folders; PATH:N takes at most N games from one
    #[arg(value_name = "GAMES", required_unless_present = "labels")]
    games: Vec<Source>,
}

impl ExportArgs {
    pub fn run(self) -> anyhow::Result<()> {
        ensure!(!io::stdout().is_terminal(), "the samples are binary: send them to a pipe or file");
        let stores = self.labels.iter().map(|path| Store::open(path)).collect::<Result<_, _>>()?;
        let pool = Pool::new(Games::read(&self.games)?, stores, &Games::read(&self.exclude)?)?;
        let random = Order::Random { seed: self.seed, label_share: self.label_share };
        let order = if self.once { Order::Once } else { random };

        // One round is written while the next is made.
        let (sender, rounds) = sync_channel::<Vec<Vec<u8>>>(0);
        let most = self.batches.unwrap_or(usize::MAX);
        let writer = std::thread::spawn(move || {
            let mut output = io::stdout().lock();
            rounds.into_iter().flatten().take(most).try_for_each(|b| output.write_all(&b))?;
            output.flush()
        });
        for round in Export::new(&pool, order, self.batch_size.into()) {
            if sender.send(round?).is_err() {
                break;
            }
        }
        drop(sender);
        match writer.join().expect("writing does not panic") {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.context("writing the samples"),
        }
    }
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1")
}
