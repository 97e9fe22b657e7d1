//! `yomikiri bench`: a fixed workload for the search.

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Instant;

use cpu_time::ProcessTime;
use yomikiri::board::Size;
use yomikiri::engine::{Engine, Options, Player};

#[derive(clap::Args)]
pub struct BenchArgs {
    /// The boards to play on
    #[arg(long, value_name = "SIZE,...", value_delimiter = ',', default_value = "9,19")]
    sizes: Vec<Size>,
    /// How many moves to play from the empty board
    #[arg(long, value_name = "N", default_value = "8")]
    moves: NonZero<u32>,
    /// New playouts for each move
    #[arg(long, value_name = "N", default_value = "5000")]
    playouts: NonZero<u32>,
    /// Threads that search; with more than one, the node count varies
    #[arg(long, value_name = "N", default_value = "1", value_parser = super::play::threads)]
    threads: NonZero<usize>,
}

impl BenchArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut output, mut nodes) = (io::stdout().lock(), 0);
        for &size in &self.sizes {
            let mut engine = Engine::new(Options {
                player: Player::Uct,
                playouts: Some(self.playouts),
                threads: self.threads,
                seed: Some(0),
                resigns: false,
                size,
                ..Options::default()
            });
            let (mut playouts, start, cpu_start) = (0, Instant::now(), ProcessTime::try_now()?);
            for _ in 0..self.moves.get() {
                engine.generate(engine.game().to_move())?;
                if let Some(report) = engine.report() {
                    playouts += report.playouts;
                    nodes += report.nodes;
                }
            }
            let [rate, cpu_rate] = [start.elapsed(), cpu_start.try_elapsed()?]
                .map(|time| playouts as f64 / time.as_secs_f64());
            writeln!(
                output,
                "{size}: {playouts} playouts, {rate:.0} a second, {cpu_rate:.0} a CPU second"
            )?;
        }
        writeln!(output, "nodes: {nodes}")?;
        Ok(ExitCode::SUCCESS)
    }
}
