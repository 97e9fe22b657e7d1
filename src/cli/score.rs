//! `yomikiri score`.

use std::process::ExitCode;

use yomikiri::engine::scoring::{SekiEyes, assess};
use yomikiri::game::{Komi, Rules};
use yomikiri::sgf::{Overrides, Until};

use super::batch::{Batch, Job};

#[derive(clap::Args)]
pub struct ScoreArgs {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    terms: Terms,
    /// Count the eyes of groups in seki as territory, as some servers do under Japanese rules
    #[arg(long)]
    seki_eyes: bool,
    /// Print one line for each game, with no diagram
    #[arg(short, long, conflicts_with = "json")]
    brief: bool,
}

#[derive(clap::Args)]
pub struct Terms {
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor [default: the record's, or chinese]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// The komi [default: the record's, or 0]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Komi>,
}

impl Terms {
    pub fn overrides(&self) -> Overrides {
        Overrides { rules: self.rules, komi: self.komi }
    }
}

impl ScoreArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let seki_eyes = if self.seki_eyes { SekiEyes::Territory } else { SekiEyes::Neutral };
        self.batch.run(|Job { origin, tree, .. }| {
            let game = self.terms.overrides().replay(&tree, Until::End)?;
            let assessment = assess(&game, seki_eyes);
            Ok(if self.batch.json {
                let mut fields = assessment.to_json();
                fields["recorded_result"] = tree.root().get("RE").into();
                origin.json_line(fields)
            } else if self.brief {
                format!("{origin}: {}", assessment.summary())
            } else {
                format!("{origin}: {assessment}\n")
            })
        })
    }
}
