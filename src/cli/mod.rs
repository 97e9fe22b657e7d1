//! Flags and subcommands.

mod batch;
mod bench;
mod matches;
mod play;
mod regress;
mod review;
mod score;
mod solve;
mod train;
mod train_net;
mod train_playouts;
mod train_readers;
mod train_valuator;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A Go engine. With no subcommand it speaks GTP 2 on standard input and output.
#[derive(Parser)]
#[command(version, infer_long_args = true, args_override_self = true)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(flatten)]
    play: play::PlayArgs,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play two GTP engines against each other
    Match(matches::MatchArgs),
    /// Run regression suites in the GNU Go and GoGui format
    Regress(regress::RegressArgs),
    /// Count finished games, and estimate unfinished ones
    Score(score::ScoreArgs),
    /// Find the mistakes in games, and say what was better and why
    Review(review::ReviewArgs),
    /// Solve life-and-death problems, other local fights and small boards
    Solve(solve::SolveArgs),
    /// Time the search on a fixed workload
    Bench(bench::BenchArgs),
    /// Fit the embedded assets to game records
    Train(train::TrainArgs),
}

pub fn run() -> ExitCode {
    // Some clients mix standard error into the replies, so it stays silent unless asked.
    env_logger::init_from_env(env_logger::Env::new().filter_or("YOMIKIRI_LOG", "off"));
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(complaint) => {
            let _ = complaint.print();
            // GNU Go's status for a bad flag is 1, where clap's is 2.
            return ExitCode::from(u8::from(complaint.use_stderr()));
        }
    };
    let outcome = match cli.command {
        None => cli.play.run(),
        Some(Command::Match(args)) => args.run(),
        Some(Command::Regress(args)) => args.run(),
        Some(Command::Score(args)) => args.run(),
        Some(Command::Review(args)) => args.run(),
        Some(Command::Solve(args)) => args.run(),
        Some(Command::Bench(args)) => args.run(),
        Some(Command::Train(args)) => args.run(),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("yomikiri: {error:#}");
        ExitCode::FAILURE
    })
}
