//! `yomikiri regress`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use yomikiri::arena::regress::{Ids, Options, Report, Status, Suite, Tally};
use yomikiri::arena::{CommandLine, Shard};

#[derive(clap::Args)]
pub struct RegressArgs {
    /// The suites to run
    #[arg(required = true, value_name = "FILE.tst")]
    files: Vec<PathBuf>,
    /// The GTP engine to test [default: this program]
    #[arg(long, value_name = "COMMAND LINE")]
    engine: Option<CommandLine>,
    /// Run only the cases with these ids, such as 3,10-20
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    only: Vec<Ids>,
    /// Run every Nth case of each file, starting with the Ith; I-J/N runs several parts
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// The longest wait for one reply
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    timeout: Duration,
    /// How many suites run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// List each failure and unexpected pass, with the expected and the actual reply
    #[arg(short, long)]
    verbose: bool,
    /// Print one line of JSON for each suite, with every case
    #[arg(long)]
    json: bool,
}

impl RegressArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let engine = match self.engine.clone() {
            Some(engine) => engine,
            None => CommandLine::program(&std::env::current_exe()?),
        };
        let options =
            Options { engine, timeout: self.timeout, shard: self.shard, only: self.only.clone() };
        let suites = self.read_suites()?;
        let cases: usize = suites.iter().map(|suite| suite.count_cases(&options)).sum();
        ensure!(cases > 0 || self.only.is_empty(), "--only matches no case");

        let progress = progress_bar(cases);
        let run = |(suite, path): (&Suite, &PathBuf)| {
            let report = suite.run(&options, || progress.inc(1));
            report.with_context(|| format!("{}: the engine `{}`", path.display(), options.engine))
        };
        let threads = self.jobs.map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let reports: anyhow::Result<Vec<_>> =
            pool.install(|| suites.par_iter().zip(&self.files).with_max_len(1).map(run).collect());
        progress.finish_and_clear();

        let reports = reports?;
        let total = Tally::of(&reports);
        let mut out = io::stdout().lock();
        reports.iter().try_for_each(|report| self.print(report, &mut out))?;
        if reports.len() > 1 && !self.json {
            writeln!(out, "total: {total}")?;
        }
        Ok(if total.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn read_suites(&self) -> anyhow::Result<Vec<Suite>> {
        let read = |path: &PathBuf| {
            let file = path.display();
            let suite = Suite::read(path).with_context(|| file.to_string())?;
            for line in suite.unchecked_lines() {
                eprintln!("{file}:{line}: warning: no `#?` line follows this numbered command");
            }
            Ok(suite)
        };
        self.files.iter().map(read).collect()
    }

    fn print(&self, report: &Report, out: &mut impl Write) -> io::Result<()> {
        let tally = Tally::of(std::slice::from_ref(report));
        if self.json {
            let line = serde_json::json!({
                "version": 1,
                "file": report.file,
                "summary": tally,
                "cases": report.cases,
                "set_up_errors": report.set_up_errors,
            });
            return writeln!(out, "{line}");
        }
        for failed in &report.set_up_errors {
            writeln!(out, "{}:{}: {}", report.file, failed.line, failed.error)?;
        }
        for case in report.cases.iter().filter(|case| self.verbose && case.status != Status::Pass) {
            writeln!(out, "{}:{}: {case}", report.file, case.line)?;
        }
        writeln!(out, "{}: {tally}", report.file)
    }
}

/// A bar on standard error, hidden unless that is a terminal.
pub(super) fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}, {eta} left  {wide_msg}");
    ProgressBar::new(length as u64).with_style(style.expect("a valid template"))
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds")
}
