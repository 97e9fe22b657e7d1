//! `yomikiri train`: fits the embedded assets, and measures them.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use yomikiri::pattern::Shapes;
use yomikiri::read::Budget;
use yomikiri::train::{self, Corpus, Fit, Part, Record, Settings, Source};
use yomikiri::valuation::Valuator;

/// Of the games that cannot be read, so many are named.
const FAULTS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct TrainArgs {
    /// Threads to use [default: one for each core]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Count the shapes that are played most, in three of every four games
    Shapes(ShapesArgs),
    /// Fit the valuator's weights, on the games that `shapes` leaves out
    Valuator(ValuatorArgs),
    /// Measure how often the valuator's first choice is the move that was played
    Predict(PredictArgs),
    /// Have an engine's net label positions with policy, win rate, score and ownership
    Label(super::train_net::LabelArgs),
    /// Stream the net's training samples to standard output
    Export(super::train_net::ExportArgs),
}

impl TrainArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let threads = self.jobs.map_or(0, NonZero::get);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
            match self.task {
                Task::Shapes(args) => args.run(),
                Task::Valuator(args) => args.run(),
                Task::Predict(args) => args.run(),
                Task::Label(args) => args.run(),
                Task::Export(args) => args.run(),
            }
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
struct Games {
    /// Files (.sgf, .sgfs, .sgfs.xz) or folders; PATH:N takes at most N games from one
    #[arg(required = true, value_name = "GAMES")]
    sources: Vec<Source>,
}

impl Games {
    fn read(&self, part: Part) -> anyhow::Result<Vec<Record>> {
        let Corpus { records, faults } = Corpus::read(&self.sources, part)?;
        faults.iter().take(FAULTS_SHOWN).for_each(|fault| eprintln!("left out {fault}"));
        let moves: usize = records.iter().map(Record::move_count).sum();
        println!("{} games, {moves} moves, {} left out as faulty", records.len(), faults.len());
        Ok(records)
    }
}

#[derive(clap::Args)]
struct ShapesFile {
    /// A table from `train shapes` [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    shapes: Option<PathBuf>,
}

impl ShapesFile {
    fn read(&self) -> Result<Shapes, train::Error> {
        let load = |path| train::load(path, Shapes::from_bytes);
        self.shapes.as_deref().map_or_else(|| Ok(Shapes::embedded()), load)
    }
}

#[derive(clap::Args)]
struct ShapesArgs {
    /// Where to write the table
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    /// The most shapes to keep; each takes 4.5 bytes
    #[arg(long, value_name = "N", default_value_t = 510_000)]
    capacity: usize,
    /// Decides which positions are sampled
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    games: Games,
}

impl ShapesArgs {
    fn run(self) -> anyhow::Result<()> {
        let shapes = train::count_shapes(&self.games.read(Part::Shapes)?, self.capacity, self.seed);
        train::save(&self.output, shapes.as_bytes())?;
        println!("wrote {} shapes to {}", shapes.count(), self.output.display());
        Ok(())
    }
}

#[derive(clap::Args)]
struct ValuatorArgs {
    /// Where to write the weights. Until then, FILE.checkpoint lets the same command resume
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    #[command(flatten)]
    shapes: ShapesFile,
    /// About how many positions to draw from the games
    #[arg(long, value_name = "N", default_value = "2000000")]
    positions: NonZero<u32>,
    /// How often each position drawn is learned from
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZero<u8>,
    /// Decides the first weights, the positions and their order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    games: Games,
}

impl ValuatorArgs {
    fn run(self) -> anyhow::Result<()> {
        let (shapes, records) = (self.shapes.read()?, self.games.read(Part::Weights)?);
        let (positions, repeats) = (self.positions.get() as usize, self.repeats.get().into());
        let checkpoint = self.output.with_added_extension("checkpoint");
        let fit = Fit::new(&records, &shapes, Settings { positions, repeats, seed: self.seed });
        train::save(&self.output, &fit.run(&checkpoint)?)?;
        println!("wrote the weights to {}", self.output.display());
        std::fs::remove_file(&checkpoint).with_context(|| checkpoint.display().to_string())
    }
}

#[derive(clap::Args)]
struct PredictArgs {
    /// Weights from `train valuator` [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    shapes: ShapesFile,
    /// The reader's budget for each question; with 0, only ladders are read
    #[arg(long, value_name = "N", default_value_t = Valuator::BUDGET.node_count())]
    nodes: u32,
    #[command(flatten)]
    games: Games,
}

impl PredictArgs {
    fn run(self) -> anyhow::Result<()> {
        let valuator = match (&self.weights, self.shapes.read()?) {
            (Some(path), shapes) => train::load(path, |bytes| Valuator::new(shapes, bytes))?,
            (None, _) if self.shapes.shapes.is_some() => {
                anyhow::bail!("--shapes needs the --weights that were fitted with them")
            }
            (None, _) => Valuator::embedded(),
        };
        let budget = (self.nodes > 0).then_some(Budget::nodes(self.nodes));
        println!("{}", train::predict(&valuator, &self.games.read(Part::Whole)?, budget));
        Ok(())
    }
}

/// Finds a mistaken path before the work rather than after it.
fn writable(text: &str) -> Result<PathBuf, &'static str> {
    let path = Path::new(text);
    match path.parent() {
        _ if path.is_dir() => Err("it is a folder"),
        Some(folder) if folder.as_os_str().is_empty() || folder.is_dir() => Ok(path.into()),
        _ => Err("its folder does not exist"),
    }
}
