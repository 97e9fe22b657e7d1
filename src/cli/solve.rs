//! `yomikiri solve`.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde_json::Value;
use yomikiri::board::{Colour, Point, PointSet};
use yomikiri::disk;
use yomikiri::engine::solve::{Problem, Solver};
use yomikiri::engine::{Memory, Options};
use yomikiri::sgf::GameTree;

use super::batch::{Batch, Job, Origin};
use super::play::weights;
use super::regress::seconds;

const TREE_ENDING: &str = ".solved.sgf";

#[derive(clap::Args)]
pub struct SolveArgs {
    #[command(flatten)]
    batch: Batch,
    /// The most CPU time for each problem
    #[arg(short, long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time: Duration,
    /// Write NAME.solved.sgf and NAME.solved.json here, and skip the problems that have them
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Who plays first [default: the record's PL, or its first move's colour, or black]
    #[arg(long, value_name = "COLOUR")]
    to_play: Option<Colour>,
    /// A stone of the group to kill or to make live [default: worked out]
    #[arg(long, value_name = "VERTEX")]
    target: Option<Point>,
    /// Where stones may be played, as rectangles and points: A1:F4,G1 [default: worked out]
    #[arg(long, value_name = "VERTEX:VERTEX", value_delimiter = ',', value_parser = rectangle)]
    region: Vec<PointSet>,
    /// Solve for the score of the whole board, as is the default up to 36 points
    #[arg(long, conflicts_with_all = ["target", "region"])]
    whole_board: bool,
    /// Take the position before this move of the main line
    #[arg(long, value_name = "N", default_value = "1")]
    before_move: NonZero<usize>,
    /// The most memory for each problem, in megabytes [default: 256]
    #[arg(long, value_name = "MB")]
    memory: Option<Memory>,
    /// A net to use in place of the embedded one
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl SolveArgs {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        self.batch.own_ending = Some(TREE_ENDING);
        let options = Options { weights: weights(self.weights.as_deref())?, ..Options::default() };
        let memory = self.memory.unwrap_or(options.memory);
        let solver = Solver { time: self.time, memory, ..Solver::with(&options) };
        self.batch.run(|job| self.solve(&solver, job))
    }

    fn solve(&self, solver: &Solver, Job { origin, tree, .. }: Job) -> anyhow::Result<String> {
        let outputs = self.output.as_ref().map(|folder| Outputs::of(origin, folder));
        if let Some(outputs) = outputs.as_ref().filter(|outputs| outputs.sgf.exists()) {
            let line = outputs.earlier_line(origin)?;
            return Ok(if self.batch.json {
                line
            } else {
                format!("{origin}: solved already in {}", outputs.sgf.display())
            });
        }
        let mut problem = Problem {
            target: self.target,
            region: self.region.iter().copied().reduce(|one, other| one | other),
            whole_board: self.whole_board,
            ..Problem::from_record(&tree, self.before_move.get())?
        };
        problem.game.set_to_move(self.to_play.unwrap_or(problem.game.to_move()));
        let solution = solver.solve(&problem)?;
        let line = origin.json_line(solution.to_json());
        if let Some(outputs) = outputs {
            outputs.write(&line, &solution.to_sgf(&problem))?;
        }
        Ok(if self.batch.json { line } else { format!("{origin}: {solution:#}") })
    }
}

/// The SGF is written last, and only if there is none, so no record is ever overwritten.
struct Outputs {
    json: PathBuf,
    sgf: PathBuf,
}

impl Outputs {
    fn of(origin: &Origin, folder: &Path) -> Outputs {
        let [json, sgf] =
            [".solved.json", TREE_ENDING].map(|end| folder.join(origin.output_name(end)));
        Outputs { json, sgf }
    }

    fn earlier_line(&self, origin: &Origin) -> anyhow::Result<String> {
        let line = fs::read_to_string(&self.json).unwrap_or_default().trim_end().to_owned();
        let fields = serde_json::from_str(&line).ok().filter(Value::is_object);
        let is_own = fields.is_some_and(|fields| origin.json_line(fields) == line);
        ensure!(is_own, "{} is there already, and was not made from this file", self.sgf.display());
        Ok(line)
    }

    fn write(&self, line: &str, tree: &GameTree) -> anyhow::Result<()> {
        let cannot_write = |path: &Path| format!("cannot write {}", path.display());
        let folder = self.sgf.parent().expect("it is in a folder");
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        ensure!(
            !self.sgf.exists(),
            "another problem's solution is also called {}",
            self.sgf.display()
        );
        [(&self.json, line), (&self.sgf, &tree.to_string())].into_iter().try_for_each(
            |(path, text)| {
                disk::replace(path, format!("{text}\n")).with_context(|| cannot_write(path))
            },
        )
    }
}

/// A point, or all between two corners.
fn rectangle(text: &str) -> anyhow::Result<PointSet> {
    let (one, other) = text.split_once(':').unwrap_or((text, text));
    let corner = |text: &str| {
        text.trim()
            .parse::<Point>()
            .ok()
            .with_context(|| format!("`{text}` is not a vertex, such as D4"))
    };
    Ok(PointSet::between(corner(one)?, corner(other)?))
}
