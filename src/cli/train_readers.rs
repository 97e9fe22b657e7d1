//! The `yomikiri train` tasks that fit and measure the readers and the analysis.

use std::num::NonZero;
use std::path::PathBuf;

use yomikiri::analysis::Effort;
use yomikiri::read::{Budget, Model, Models, Subject};
use yomikiri::train::{self, Agreement, Part, ReaderFit, ReaderRound};

use super::train::{Games, LabelFiles, writable};

#[derive(clap::Args)]
pub struct ReaderArgs {
    /// The reader: tactics, connection or life
    subject: Subject,
    /// Where to write the model after each round. The fit goes on from this file if it exists, and
    /// otherwise from the embedded model
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    /// How often to read new fights and refit
    #[arg(long, value_name = "N", default_value = "20")]
    rounds: NonZero<usize>,
    /// The fights to read in each round
    #[arg(long, value_name = "N", default_value = "2000")]
    positions: NonZero<usize>,
    /// The budget for each step of a fight
    #[arg(long, value_name = "N", default_value = "30")]
    nodes: NonZero<u32>,
    /// Decides the fights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    labels: LabelFiles,
    #[command(flatten)]
    games: Games,
}

impl ReaderArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let mut models = Models::default();
        if self.output.exists() {
            models.replace(train::load(&self.output, |bytes| {
                Model::from_bytes(self.subject, bytes)
            })?);
        }
        let (records, stores) = (self.games.read(Part::Whole)?, self.labels.read()?);
        let mut fit = ReaderFit::new(self.subject, models, self.seed);
        for number in 1..=self.rounds.get() {
            let ReaderRound { examples, loss } =
                fit.round(&records, &stores, self.positions.get(), Budget::nodes(self.nodes.get()));
            train::save(&self.output, fit.model().as_bytes())?;
            println!("round {number}: {examples} new examples, squared error {loss:.4}");
        }
        Ok(())
    }
}

#[derive(clap::Args)]
#[command(mut_arg("labels", |labels| labels.required(true)))]
pub struct AnalysisArgs {
    /// Where to write the weights
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    /// The most positions to learn from; each takes about 60 kB of memory
    #[arg(long, value_name = "N", default_value = "50000")]
    positions: NonZero<usize>,
    /// Decides the first weights, the positions and their order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    labels: LabelFiles,
}

impl AnalysisArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let weights = train::fit_analysis(&self.labels.read()?, self.positions.get(), self.seed)?;
        train::save(&self.output, &weights.to_bytes())?;
        println!("wrote the weights to {}", self.output.display());
        Ok(())
    }
}

#[derive(clap::Args)]
#[command(mut_arg("labels", |labels| labels.required(true)))]
pub struct AgreementArgs {
    #[command(flatten)]
    labels: LabelFiles,
}

impl AgreementArgs {
    pub fn run(self) -> anyhow::Result<()> {
        println!("{}", Agreement::measure(&self.labels.read()?, Effort::STANDARD)?);
        Ok(())
    }
}
