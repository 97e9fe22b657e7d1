//! `yomikiri train`: fits the embedded assets, and measures them.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use yomikiri::train::labels::Store;
use yomikiri::train::{self, Corpus, Part, Record, Source};

use super::train_valuator as classic;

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
    Shapes(classic::ShapesArgs),
    /// Fit the valuator's weights, on the games that `shapes` leaves out
    Valuator(classic::ValuatorArgs),
    /// Build the opening and joseki book
    Book(classic::BookArgs),
    /// Fit the weights of the classic player's reasons to the points that an engine says its moves lose
    Scales(classic::ScalesArgs),
    /// Refine those weights by the results of the classic player's games against itself
    Refine(classic::RefineArgs),
    /// Measure the points that the classic player loses a move, as an engine sees it
    Regret(classic::RegretArgs),
    /// Fit a reader's model to its own longer searches
    Reader(super::train_readers::ReaderArgs),
    /// Fit the analysis's weights to labelled ownership
    Analysis(super::train_readers::AnalysisArgs),
    /// Measure how often the analysis agrees with labelled ownership
    Agreement(super::train_readers::AgreementArgs),
    /// Measure how often the valuator's first choice is the move that was played
    Predict(classic::PredictArgs),
    /// Fit the playouts' patterns and tactics
    Playouts(super::train_playouts::PlayoutsArgs),
    /// Have an engine's net label positions with policy, win rate, score and ownership
    Label(super::train_net::LabelArgs),
    /// Stream positions to the net's trainer, and play on with the moves that it answers
    Export(super::train_net::ExportArgs),
}

impl TrainArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let threads = self.jobs.map_or(0, NonZero::get);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
            match self.task {
                Task::Shapes(args) => args.run(),
                Task::Valuator(args) => args.run(),
                Task::Reader(args) => args.run(),
                Task::Analysis(args) => args.run(),
                Task::Agreement(args) => args.run(),
                Task::Book(args) => args.run(),
                Task::Scales(args) => args.run(),
                Task::Refine(args) => args.run(),
                Task::Regret(args) => args.run(),
                Task::Predict(args) => args.run(),
                Task::Playouts(args) => args.run(),
                Task::Label(args) => args.run(),
                Task::Export(args) => args.run(),
            }
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct Games {
    /// Files (.sgf, .sgfs, .sgfs.xz) or folders; PATH:N takes at most N games from one
    #[arg(required = true, value_name = "GAMES")]
    sources: Vec<Source>,
}

impl Games {
    pub fn read(&self, part: Part) -> anyhow::Result<Vec<Record>> {
        let Corpus { records, faults } = Corpus::read(&self.sources, part)?;
        faults.iter().take(FAULTS_SHOWN).for_each(|fault| eprintln!("left out {fault}"));
        let moves: usize = records.iter().map(Record::move_count).sum();
        println!("{} games, {moves} moves, {} left out as faulty", records.len(), faults.len());
        Ok(records)
    }
}

#[derive(clap::Args)]
pub struct LabelFiles {
    /// Stores from `train label`, separated by commas
    #[arg(long, value_name = "FILES", value_delimiter = ',')]
    labels: Vec<PathBuf>,
}

impl LabelFiles {
    pub fn read(&self) -> Result<Vec<Store>, train::labels::Error> {
        self.labels.iter().map(|path| Store::open(path)).collect()
    }
}

/// Finds a mistaken path before the work rather than after it.
pub fn writable(text: &str) -> Result<PathBuf, &'static str> {
    let path = Path::new(text);
    match path.parent() {
        _ if path.is_dir() => Err("it is a folder"),
        Some(folder) if folder.as_os_str().is_empty() || folder.is_dir() => Ok(path.into()),
        _ => Err("its folder does not exist"),
    }
}
