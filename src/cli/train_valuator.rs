//! The `yomikiri train` tasks that fit and measure the classic player.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Context;
use yomikiri::arena::CommandLine;
use yomikiri::board::Size;
use yomikiri::pattern::Shapes;
use yomikiri::read::Budget;
use yomikiri::train::{self, Docket, Fit, Material, Part, Settings};
use yomikiri::valuation::{Care, Scales, Valuator};

use super::train::{Games, LabelFiles, writable};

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
pub struct ShapesArgs {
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
    pub fn run(self) -> anyhow::Result<()> {
        let shapes = train::count_shapes(&self.games.read(Part::Shapes)?, self.capacity, self.seed);
        train::save(&self.output, shapes.as_bytes())?;
        println!("wrote {} shapes to {}", shapes.count(), self.output.display());
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct ValuatorArgs {
    /// Where to write the weights. Until then, FILE.checkpoint lets the same command resume
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    #[command(flatten)]
    shapes: ShapesFile,
    /// About how many positions to draw from the games
    #[arg(long, value_name = "N", default_value = "2000000")]
    positions: NonZero<u32>,
    /// The share of those that are analysed, which takes twenty times as long
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = share)]
    analysed: f64,
    /// Go on from these weights, at a gentler rate
    #[arg(long, value_name = "FILE")]
    start_from: Option<PathBuf>,
    #[command(flatten)]
    labels: LabelFiles,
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
    pub fn run(self) -> anyhow::Result<()> {
        let (shapes, records) = (self.shapes.read()?, self.games.read(Part::Weights)?);
        let (positions, repeats) = (self.positions.get() as usize, self.repeats.get().into());
        let checkpoint = self.output.with_added_extension("checkpoint");
        let load = |path| train::load(path, |bytes| Valuator::new(shapes.clone(), bytes));
        let (start, stores) =
            (self.start_from.as_deref().map(load).transpose()?, self.labels.read()?);
        let material = Material { records: &records, stores: &stores, shapes: &shapes };
        let settings = Settings { positions, analysed: self.analysed, repeats, seed: self.seed };
        let fit = Fit::new(material, start.as_ref(), settings);
        train::save(&self.output, &fit.run(&checkpoint)?)?;
        println!("wrote the weights to {}", self.output.display());
        std::fs::remove_file(&checkpoint).with_context(|| checkpoint.display().to_string())
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Depth {
    /// Ladders alone
    Glance,
    /// One analysis, and no counting
    Quick,
    /// As the classic player does
    Full,
}

#[derive(clap::Args)]
pub struct PredictArgs {
    /// Weights from `train valuator` [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    shapes: ShapesFile,
    /// How much is read
    #[arg(long, value_enum, default_value_t = Depth::Quick)]
    care: Depth,
    /// Value only one position in so many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZero<u64>,
    #[command(flatten)]
    games: Games,
}

impl PredictArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let valuator = match (&self.weights, self.shapes.read()?) {
            (Some(path), shapes) => train::load(path, |bytes| Valuator::new(shapes, bytes))?,
            (None, _) if self.shapes.shapes.is_some() => {
                anyhow::bail!("--shapes needs the --weights that were fitted with them")
            }
            (None, _) => Valuator::embedded(),
        };
        let care = match self.care {
            Depth::Glance => None,
            Depth::Quick => Some(Care::QUICK),
            Depth::Full => Some(Care::FULL),
        };
        println!("{}", train::predict(&valuator, &self.games.read(Part::Whole)?, care, self.every));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct BookArgs {
    /// Where to write the book
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    /// How often a move must have been played, on a board with plenty of games
    #[arg(long, value_name = "N", default_value_t = 12)]
    fewest: usize,
    #[command(flatten)]
    games: Games,
}

impl BookArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let book = train::build_book(&self.games.read(Part::Whole)?, self.fewest);
        train::save(&self.output, book.as_bytes())?;
        println!("wrote {} moves to {}", book.count(), self.output.display());
        Ok(())
    }
}

/// A part of the classic player that can be switched off.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Faculty {
    Tactics,
    Connection,
    Life,
    BreakIn,
    Combination,
    Book,
    Counting,
}

impl Faculty {
    fn removed_from(self, mut care: Care) -> Care {
        match self {
            Faculty::Tactics => care.effort.tactics = Budget::NONE,
            Faculty::Connection => care.effort.connection = Budget::NONE,
            Faculty::Life => care.effort.life = Budget::NONE,
            Faculty::BreakIn => care.break_in = Budget::NONE,
            Faculty::Combination => care.combination = Budget::NONE,
            Faculty::Book => care.book = false,
            Faculty::Counting => care.finalists = 0,
        }
        care
    }
}

#[derive(clap::Args)]
#[command(mut_arg("labels", |labels| labels.required(true)))]
struct Hearing {
    /// The command line of a GTP engine that answers `kata-raw-nn`
    #[arg(long, value_name = "COMMAND")]
    engine: CommandLine,
    /// How many of the stores' positions to draw
    #[arg(long, value_name = "N", default_value = "2000")]
    positions: NonZero<usize>,
    /// Decides the positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    labels: LabelFiles,
}

impl Hearing {
    fn open(&self) -> anyhow::Result<Docket> {
        Ok(Docket::open(&self.engine, &self.labels.read()?, self.positions.get(), self.seed)?)
    }
}

#[derive(clap::Args)]
pub struct ScalesArgs {
    /// Where to write the weights
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    #[command(flatten)]
    hearing: Hearing,
}

impl ScalesArgs {
    pub fn run(self) -> anyhow::Result<()> {
        save_scales(&self.output, self.hearing.open()?.fit_scales(&Valuator::embedded())?)
    }
}

#[derive(clap::Args)]
pub struct RefineArgs {
    /// Where to write the weights
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    /// How many pairs of games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pairs: usize,
    /// The board
    #[arg(long, default_value = "9")]
    size: Size,
    /// Decides the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl RefineArgs {
    pub fn run(self) -> anyhow::Result<()> {
        save_scales(
            &self.output,
            train::refine_scales(Scales::embedded(), self.size, self.pairs, self.seed),
        )
    }
}

fn save_scales(path: &std::path::Path, scales: Scales) -> anyhow::Result<()> {
    train::save(path, format!("{}\n", serde_json::to_string_pretty(&scales)?).as_bytes())?;
    println!("wrote the weights to {}", path.display());
    Ok(())
}

#[derive(clap::Args)]
pub struct RegretArgs {
    /// Also measure with each of these switched off, separated by commas
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    without: Vec<Faculty>,
    #[command(flatten)]
    hearing: Hearing,
}

impl RegretArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let (mut docket, valuator) = (self.hearing.open()?, Valuator::embedded());
        let whole = docket.regret(&valuator, Care::FULL)?;
        println!("points lost a move: {whole}");
        for faculty in self.without {
            let crippled = docket.regret(&valuator, faculty.removed_from(Care::FULL))?;
            println!(
                "more without {}: {}",
                format!("{faculty:?}").to_lowercase(),
                crippled.beyond(&whole)
            );
        }
        Ok(())
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1")
}
