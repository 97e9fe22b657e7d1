//! `yomikiri bench`: a fixed workload for the search.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::ValueEnum;
use cpu_time::ProcessTime;
use yomikiri::board::Size;
use yomikiri::engine::{Engine, Options, Player};

#[derive(clap::Args)]
pub struct BenchArgs {
    /// The searches to time
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "neural,uct")]
    players: Vec<Searcher>,
    /// The boards to play on
    #[arg(long, value_name = "SIZE,...", value_delimiter = ',', default_value = "9,19")]
    sizes: Vec<Size>,
    /// How many moves to play from the empty board
    #[arg(long, value_name = "N", default_value = "8")]
    moves: NonZero<u32>,
    /// New playouts for each move [default: 200 for neural, 5000 for uct]
    #[arg(long, value_name = "N")]
    playouts: Option<NonZero<u32>>,
    /// Threads that search; with more than one, the node count varies
    #[arg(long, value_name = "N", default_value = "1", value_parser = super::play::threads)]
    threads: NonZero<usize>,
    /// Use the net in this file instead of the built-in one
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Searcher {
    Neural,
    Uct,
}

impl BenchArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let weights = super::play::weights(self.weights.as_deref())?;
        let (mut output, mut nodes) = (io::stdout().lock(), 0);
        for searcher in &self.players {
            let (player, usual_playouts) = match searcher {
                Searcher::Neural => (Player::Neural, 200),
                Searcher::Uct => (Player::Uct, 5000),
            };
            for &size in &self.sizes {
                let engine = Engine::new(Options {
                    player,
                    weights: weights.clone(),
                    playouts: self.playouts.or(NonZero::new(usual_playouts)),
                    threads: self.threads,
                    seed: Some(0),
                    resigns: false,
                    size,
                    ..Options::default()
                });
                nodes += self.time(engine, *searcher, &mut output)?;
            }
        }
        writeln!(output, "nodes: {nodes}")?;
        Ok(ExitCode::SUCCESS)
    }

    /// Prints the speeds, and returns the nodes.
    fn time(
        &self,
        mut engine: Engine,
        searcher: Searcher,
        output: &mut impl Write,
    ) -> anyhow::Result<u64> {
        let (mut playouts, mut nodes) = (0, 0);
        let (start, cpu_start) = (Instant::now(), ProcessTime::try_now()?);
        for _ in 0..self.moves.get() {
            engine.generate(engine.game().to_move())?;
            if let Some(report) = engine.report() {
                playouts += report.playouts;
                nodes += report.nodes;
            }
        }
        let (count, unit) = match searcher {
            Searcher::Neural => (engine.evaluations(), "evaluations"),
            Searcher::Uct => (playouts, "playouts"),
        };
        let [rate, cpu_rate] = [start.elapsed(), cpu_start.try_elapsed()?]
            .map(|time| count as f64 / time.as_secs_f64());
        let size = engine.board().size();
        writeln!(output, "{size}: {count} {unit}, {rate:.0} a second, {cpu_rate:.0} a CPU second")?;
        Ok(nodes)
    }
}
