//! `yomikiri train playouts`: the weights that playouts choose their moves by.

use std::path::PathBuf;

use yomikiri::search::playout::Policy;
use yomikiri::train::{self, Part, PlayoutFit};

use super::train::{Games, LabelFiles, writable};

#[derive(clap::Args)]
pub struct PlayoutsArgs {
    /// Where to write the weights
    #[arg(long, short, value_name = "FILE", value_parser = writable)]
    output: PathBuf,
    #[command(flatten)]
    labels: LabelFiles,
    /// How many labelled positions to play out, a dozen times each
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "labels")]
    positions: usize,
    /// Decides the order of the games, the positions and the playouts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    games: Games,
}

impl PlayoutsArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let stores = self.labels.read()?;
        let tests: Vec<_> = stores.iter().map(train::held_out).collect::<Result<_, _>>()?;
        let measure = |stage, policy: Policy| {
            for (nth, test) in (1..).zip(&tests).filter(|(_, test)| !test.is_empty()) {
                let error = train::ownership_error(policy, test);
                println!("{stage}: ownership error {error:.4} on store {nth}");
            }
        };
        measure("the embedded weights", Policy::EMBEDDED);
        let mut fit = PlayoutFit::new(self.seed);
        fit.imitate(&self.games.read(Part::Whole)?);
        measure("after imitation", fit.policy());
        if !stores.is_empty() {
            fit.balance(&stores, self.positions)?;
            measure("after balancing", fit.policy());
        }
        train::save(&self.output, &fit.finish())?;
        println!("wrote the weights to {}", self.output.display());
        Ok(())
    }
}
