//! What the subcommands that work through game files share: finding the games, using every core,
//! showing progress, and printing the answers in order.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};

use anyhow::{anyhow, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use yomikiri::arena::Shard;
use yomikiri::disk::has_suffix;
use yomikiri::sgf::{self, Found, GameTree, Unreadable};

use super::regress::progress_bar;

/// Games in hand for each thread, so that a slow one holds up no others and memory stays level.
const GAMES_AHEAD: usize = 16;

#[derive(clap::Args)]
pub struct Batch {
    /// SGF files and collections, .sgfs or .sgfs.xz files of one game a line, or folders of them
    #[arg(required = true, value_name = "FILE.sgf")]
    pub paths: Vec<PathBuf>,
    /// Take every Nth game, starting with the Ith; I-J/N takes several parts
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// How many threads work [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one line of JSON for each game
    #[arg(long)]
    pub json: bool,
    /// The ending of the subcommand's own outputs, which are left out of folders.
    #[arg(skip)]
    pub own_ending: Option<&'static str>,
}

/// Where a game comes from.
#[derive(Clone)]
pub struct Origin {
    pub file: PathBuf,
    /// Its line, or its place in a collection, counted from 1.
    pub number: usize,
    /// The file's path below the folder that was named, or else its name.
    relative: PathBuf,
}

/// One game to work on.
pub struct Job<'a> {
    pub origin: &'a Origin,
    pub tree: GameTree,
    /// Its message is free for the progress within a game.
    pub progress: &'a ProgressBar,
}

type Answer = anyhow::Result<String>;

impl Origin {
    /// A relative path for what is made from the game: `club/a.sgf` gives `club/a{ending}`, and
    /// its second game `club/a-2{ending}`.
    pub fn output_name(&self, ending: &str) -> PathBuf {
        let mut name = OsString::from(self.relative.with_extension(""));
        if self.number > 1 {
            name.push(format!("-{}", self.number));
        }
        name.push(ending);
        name.into()
    }

    /// A line of JSON: the origin, and the fields of an object.
    pub fn json_line(&self, mut fields: Value) -> String {
        fields["version"] = 1.into();
        fields["file"] = self.file.to_string_lossy().into();
        fields["game"] = self.number.into();
        fields.to_string()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if self.number > 1 { write!(f, " (game {})", self.number) } else { Ok(()) }
    }
}

impl Batch {
    /// Prints what `work` says of each game, in order. A game that fails is reported and stops
    /// nothing, but makes the exit status 1. `work` runs in a rayon pool, which it may use too.
    pub fn run(&self, work: impl Fn(Job) -> Answer + Sync) -> anyhow::Result<ExitCode> {
        let threads = self.jobs.map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let (work, progress) = (&work, &self.progress());
        let mut printer = Printer { json: self.json, progress, games: 0, failures: 0 };
        let mut pending = VecDeque::new();
        let printed = pool.in_place_scope_fifo(|scope| {
            self.each_game(|origin, found| {
                let (sender, answer) = mpsc::sync_channel(1);
                pending.push_back((origin.clone(), answer));
                scope.spawn_fifo(move |_| {
                    let tree = found.map_err(|unreadable| anyhow!(unreadable.cause));
                    let tree = tree.and_then(|found| found.tree().map_err(|fault| anyhow!(fault)));
                    let job = tree.map(|tree| Job { origin: &origin, tree, progress });
                    let _ = sender.send(job.and_then(work));
                });
                let surplus =
                    pending.len().saturating_sub(GAMES_AHEAD * pool.current_num_threads());
                pending.drain(..surplus).try_for_each(|game| printer.print(game))
            })?;
            pending.drain(..).try_for_each(|game| printer.print(game))
        });
        progress.finish_and_clear();
        match printed {
            ControlFlow::Break(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error)?,
            _ => ensure!(printer.games > 0 || self.shard != Shard::WHOLE, "no SGF files found"),
        }
        Ok(if printer.failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn each_game<B>(
        &self,
        mut receive: impl FnMut(Origin, Result<Found, Unreadable>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut seen = 0;
        self.paths.iter().try_for_each(|named| {
            let folder = if named.is_dir() { named } else { named.parent().unwrap_or(named) };
            sgf::find_games(named, &mut |found| {
                let (file, number): (&Path, _) = match &found {
                    Ok(found) => (&found.file, found.number),
                    Err(unreadable) => (&unreadable.path, 1),
                };
                if file != named && self.own_ending.is_some_and(|own| has_suffix(file, own)) {
                    return ControlFlow::Continue(());
                }
                seen += 1;
                if !self.shard.contains(seen - 1) {
                    return ControlFlow::Continue(());
                }
                let relative = file.strip_prefix(folder).unwrap_or(file).to_owned();
                receive(Origin { file: file.to_owned(), number, relative }, found)
            })
        })
    }

    /// The games are counted only for a bar that is seen, and never in a pipe, which reads once.
    fn progress(&self) -> ProgressBar {
        let bar = progress_bar(0);
        if !bar.is_hidden() && self.paths.iter().all(|path| path.is_dir() || path.is_file()) {
            let _ = self.each_game(|_, _| {
                bar.inc_length(1);
                ControlFlow::<()>::Continue(())
            });
        }
        bar
    }
}

struct Printer<'a> {
    json: bool,
    progress: &'a ProgressBar,
    games: usize,
    failures: usize,
}

impl Printer<'_> {
    fn print(&mut self, (origin, answer): (Origin, Receiver<Answer>)) -> ControlFlow<io::Error> {
        let answer = answer.recv().unwrap_or_else(|_| Err(anyhow!("the work ended in a panic")));
        self.games += 1;
        self.failures += usize::from(answer.is_err());
        self.progress.inc(1);
        let written = self.progress.suspend(|| match answer {
            Ok(text) => writeln!(io::stdout(), "{text}"),
            Err(why) => {
                eprintln!("yomikiri: {origin}: {why:#}");
                if !self.json {
                    return Ok(());
                }
                writeln!(io::stdout(), "{}", origin.json_line(json!({"error": format!("{why:#}")})))
            }
        });
        written.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }
}
