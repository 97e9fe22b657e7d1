//! `yomikiri review`.

use std::collections::HashSet;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Context, ensure};
use yomikiri::board::Colour;
use yomikiri::disk;
use yomikiri::engine::review::{Reviewer, Settings};

use super::batch::{Batch, Job, Origin};
use super::score::Terms;

/// No input may end in one of these, so none is ever overwritten. The JSON is written last.
const ENDINGS: [&str; 3] = [".review.sgf", ".review.html", ".review.json"];

#[derive(clap::Args)]
pub struct ReviewArgs {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    terms: Terms,
    /// Where NAME.review.sgf, .html and .json go [default: beside each game]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Review a game again though its review is there, and replace that
    #[arg(short, long)]
    force: bool,
    /// The most mistakes to explain in a game
    #[arg(long, value_name = "N", default_value_t = Settings::default().most_mistakes)]
    mistakes: usize,
    /// The smallest loss that is a mistake
    #[arg(long, value_name = "POINTS", value_parser = points)]
    #[arg(default_value_t = Settings::default().least_loss)]
    min_loss: f64,
    /// Explain only this player's mistakes: black or white
    #[arg(long, alias = "color", value_name = "COLOUR")]
    colour: Option<Colour>,
    /// The effort: playouts for each search of a suspect move
    #[arg(long, value_name = "N", default_value_t = Settings::default().playouts)]
    playouts: NonZero<u32>,
}

impl ReviewArgs {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        self.batch.own_ending = Some(ENDINGS[0]);
        let reviewer = Reviewer::new(Settings {
            playouts: self.playouts,
            most_mistakes: self.mistakes,
            least_loss: self.min_loss,
            player: self.colour,
            overrides: self.terms.overrides(),
        });
        let claimed = Mutex::new(HashSet::new());
        self.batch.run(|job| {
            let [sgf, ..] = self.outputs(job.origin);
            let is_first = claimed.lock().expect("no holder panics").insert(sgf.clone());
            ensure!(is_first, "another game's review is also called {}", sgf.display());
            self.review(&reviewer, job)
        })
    }

    fn review(&self, reviewer: &Reviewer, job: Job) -> anyhow::Result<String> {
        let Job { origin, tree, progress } = job;
        let target = fs::canonicalize(&origin.file).unwrap_or_else(|_| origin.file.clone());
        let is_review = |path: &Path| ENDINGS.iter().any(|end| disk::has_suffix(path, end));
        ensure!(
            !is_review(&origin.file) && !is_review(&target),
            "this is itself a review: give the original game, or rename this file"
        );
        let outputs = self.outputs(origin);
        let [sgf, page, json] = &outputs;
        if !self.force && outputs.iter().all(|path| path.exists()) {
            return Ok(if self.batch.json {
                fs::read_to_string(json).with_context(|| named(json))?.trim_end().to_owned()
            } else {
                format!("{origin}: {} is there already; --force reviews it again", page.display())
            });
        }
        let folder = sgf.parent().expect("it names a file");
        fs::create_dir_all(folder).with_context(|| named(folder))?;
        let review = reviewer.review(&tree, &|percent| {
            progress.set_message(format!("{origin}: {percent}%"));
        })?;
        let line = origin.json_line(review.to_json());
        for (path, text) in
            outputs.iter().zip([&review.to_sgf().to_string(), &review.to_html(), &line])
        {
            disk::replace(path, format!("{text}\n")).with_context(|| named(path))?;
        }
        Ok(if self.batch.json {
            line
        } else {
            format!("{origin}: {review}\nSee {}", page.display())
        })
    }

    fn outputs(&self, origin: &Origin) -> [PathBuf; 3] {
        ENDINGS.map(|ending| {
            let name = origin.output_name(ending);
            match &self.output {
                Some(folder) => folder.join(name),
                None => origin.file.with_file_name(name.file_name().expect("it has an ending")),
            }
        })
    }
}

fn named(path: &Path) -> String {
    path.display().to_string()
}

fn points(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&points| points > 0.0).ok_or("expected a positive number of points")
}
