//! A labelling run: games shared out among engines, and their positions appended to a store.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;

use super::store::Writer;
use super::teacher::Teacher;
use super::tour::Tour;
use super::{Error, Games, Sampling};
use crate::arena::{CommandLine, Fault, Shard};
use crate::board::scramble;
use crate::train::progress;

/// What to label, with which engine, and where to keep it.
pub struct Job {
    /// An engine that answers `kata-raw-nn`. One runs for each thread of rayon's current pool.
    pub engine: CommandLine,
    /// The store, which is continued if it exists.
    pub output: PathBuf,
    /// The records to take positions from.
    pub games: Games,
    /// Which positions to take from each.
    pub sampling: Sampling,
    /// How many games the engine's policy plays after those, on boards of all sizes.
    pub fresh_games: usize,
    /// No game is started once the store has so many positions.
    pub positions: Option<usize>,
    /// The share of the games that this run takes.
    pub shard: Shard,
    /// Decides every choice.
    pub seed: u64,
}

/// What a run did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The positions that the store now holds.
    pub positions: usize,
    /// Those of them that this run added.
    pub added: usize,
    /// Why each game was left out or cut short.
    pub faults: Vec<String>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions, {} of them new", self.positions, self.added)?;
        let Some(first) = self.faults.first() else { return Ok(()) };
        write!(f, "; {} games left out or cut short, the first: {first}", self.faults.len())
    }
}

impl Job {
    /// Labels the games that the store lacks.
    pub fn run(&self) -> Result<Summary, Error> {
        let teachers = rayon::broadcast(|_| Teacher::start(&self.engine));
        let teachers = teachers.into_iter().collect::<Result<Vec<_>, _>>()?;
        let settings =
            json!({ "engine": teachers[0].name, "sampling": self.sampling, "seed": self.seed });
        let writer = Writer::open(&self.output, &settings)?;
        let before = writer.positions;
        let games = self.games.count().saturating_add(self.fresh_games);
        let run = Run {
            job: self,
            games,
            next: AtomicUsize::new(0),
            bar: progress("Labelling", self.positions.unwrap_or(games)),
            state: Mutex::new(State { writer, faults: Vec::new() }),
        };
        teachers.into_par_iter().with_max_len(1).try_for_each(|teacher| run.work(teacher))?;
        let State { writer, faults } = &*run.state();
        if writer.positions == 0 {
            let why = faults.first().map_or("no game has the position asked for", String::as_str);
            return Err(Error::NoPositions(why.to_owned()));
        }
        let added = writer.positions - before;
        Ok(Summary { positions: writer.positions, added, faults: faults.clone() })
    }
}

struct Run<'a> {
    job: &'a Job,
    games: usize,
    next: AtomicUsize,
    bar: ProgressBar,
    state: Mutex<State>,
}

struct State {
    writer: Writer,
    faults: Vec<String>,
}

impl Run<'_> {
    fn work(&self, mut teacher: Teacher) -> Result<(), Error> {
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let positions = self.state().writer.positions;
            if index >= self.games || self.job.positions.is_some_and(|most| positions >= most) {
                return Ok(());
            } else if self.job.shard.contains(index) {
                self.bar.set_position(self.job.positions.map_or(index, |_| positions) as u64);
                self.bar.set_message(format!("{positions} positions"));
                let stop_all = |_: &Error| self.next.store(self.games, Ordering::Relaxed);
                self.label(&mut teacher, index).inspect_err(stop_all)?;
            }
        }
    }

    fn label(&self, teacher: &mut Teacher, index: usize) -> Result<(), Error> {
        let Job { games, seed, sampling, .. } = self.job;
        let (id, record) = match index.checked_sub(games.count()) {
            Some(fresh) => (scramble(scramble(!seed) ^ fresh as u64), None),
            None => match games.get(index) {
                Ok(played) => (played.id, Some(played)),
                Err(fault) => {
                    self.state().faults.push(fault);
                    return Ok(());
                }
            },
        };
        if !self.state().writer.claim(id) {
            return Ok(());
        }
        let mut tour = Tour::new(teacher, *seed, id);
        let outcome = match record {
            Some(played) => tour.record(played, *sampling),
            None => tour.fresh_game(),
        };
        match outcome {
            // An engine may refuse a size, a komi or a move that its rules forbid.
            Err(refusal @ Error::Engine(_, Fault::Refused(_))) => {
                self.state().faults.push(refusal.to_string());
            }
            outcome => outcome?,
        }
        if tour.positions.is_empty() {
            Ok(())
        } else {
            self.state().writer.add(id, &tour.positions)
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no other job has panicked")
    }
}
