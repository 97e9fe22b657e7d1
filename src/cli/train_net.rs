//! `yomikiri train label` and `yomikiri train export`: positions to learn from.

use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use yomikiri::arena::{CommandLine, Shard};
use yomikiri::train::Source;
use yomikiri::train::labels::{Games, Job, Sampling};
use yomikiri::train::samples::{Pool, Table};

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
    /// Games to keep out of the samples, wherever they occur; may be repeated
    #[arg(long, value_name = "GAMES")]
    exclude: Vec<Source>,
    /// Samples in a batch of large boards
    #[arg(long, value_name = "N", default_value = "256")]
    batch_size: NonZero<u16>,
    /// Every position once, in order and as it was played, for measuring; no answers are read
    #[arg(long, conflicts_with = "seed")]
    once: bool,
    /// Decides the games and their terms
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Files (.sgf, .sgfs, .sgfs.xz) or folders; PATH:N takes at most N games from one
    #[arg(value_name = "GAMES", required = true)]
    games: Vec<Source>,
}

impl ExportArgs {
    pub fn run(self) -> anyhow::Result<()> {
        ensure!(!io::stdout().is_terminal(), "the samples are binary: send them to a pipe or file");
        let pool = Pool::new(Games::read(&self.games)?, &Games::read(&self.exclude)?)?;
        let streamed = if self.once {
            pool.every_position(self.batch_size.into()).try_for_each(|batch| send(&batch))
        } else {
            converse(&mut Table::hall(&pool, self.batch_size.into(), self.seed))
        };
        match streamed {
            Err(end) if matches!(end.kind(), ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof) => {
                Ok(())
            }
            streamed => streamed.context("streaming the samples"),
        }
    }
}

/// Sends a batch from each table, and another for every answer, until the trainer hangs up.
fn converse(tables: &mut [Table]) -> io::Result<()> {
    tables.iter_mut().try_for_each(|table| send(&table.batch()))?;
    loop {
        for table in &mut *tables {
            let mut answers = vec![[0.0; 2]; table.seats()];
            io::stdin().read_exact(bytemuck::cast_slice_mut(&mut answers))?;
            table.advance(&answers);
            send(&table.batch())?;
        }
    }
}

fn send(batch: &[u8]) -> io::Result<()> {
    io::stdout().write_all(batch).and_then(|()| io::stdout().flush())
}
