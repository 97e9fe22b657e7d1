//! Running the games of a match side by side.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use super::count::Referee;
use super::player::Player;
use super::store::Store;
use super::{GameRecord, MatchError, Settings, Side, Sprt, Summary, game};
use crate::arena::Shard;

/// The results file lists every game, so a fast match does not rewrite it after each.
const RESULTS_INTERVAL: Duration = Duration::from_secs(5);

type Records = BTreeMap<usize, GameRecord>;

/// A match to run. All but its settings may change between an interruption and the next run.
#[derive(Clone, Debug)]
pub struct Match {
    /// How the games are played.
    pub settings: Settings,
    /// How many games the whole match has, at most.
    pub games: usize,
    /// The rounds that this run plays. A round is the games that share an opening.
    pub shard: Shard,
    /// How many games are played at once.
    pub jobs: NonZeroUsize,
    /// The test that ends the match early.
    pub sprt: Option<Sprt>,
    /// Where games and results are kept, and found again after an interruption.
    pub folder: Option<PathBuf>,
}

impl Match {
    /// Plays the games that the folder lacks. At the start and after each game, `progress` is
    /// given that game, the standing, and the number of games that this run has left.
    pub fn run(
        &self,
        mut progress: impl FnMut(Option<&GameRecord>, &Summary, usize),
    ) -> Result<Summary, MatchError> {
        let open = |folder| Store::open(folder, &self.settings);
        let store = self.folder.as_deref().map(open).transpose()?;
        let mut records = store.as_ref().map(Store::finished).transpose()?.unwrap_or_default();
        let summary = self.summary(&records);
        let is_ours = |&number: &usize| self.shard.contains(self.settings.round(number));
        let wanted = if is_decided(&summary) { 0 } else { self.games };
        let pending: Vec<_> =
            (1..=wanted).filter(is_ours).filter(|number| !records.contains_key(number)).collect();
        if let Some(&first) = pending.first() {
            self.check_engines(first)?;
        }
        store.as_ref().map(Store::claim).transpose()?;
        progress(None, &summary, pending.len());

        let (mut left, mut saved) = (pending.len(), Instant::now());
        self.play(&pending, store.as_ref(), |record| {
            let number = record.number;
            records.insert(number, record);
            let summary = self.summary(&records);
            left -= 1;
            progress(records.get(&number), &summary, left);
            if let Some(store) = store.as_ref().filter(|_| saved.elapsed() > RESULTS_INTERVAL) {
                store.write_results(&summary, &self.in_match(&records))?;
                saved = Instant::now();
            }
            Ok(!is_decided(&summary))
        })?;

        let Some(store) = store else { return Ok(self.summary(&records)) };
        // Other shards may have added games meanwhile.
        let records = store.finished()?;
        let summary = self.summary(&records);
        store.write_results(&summary, &self.in_match(&records))?;
        Ok(summary)
    }

    /// Finds a mistyped command line before the folder is tied to it.
    fn check_engines(&self, number: usize) -> Result<(), MatchError> {
        let game = self.settings.start(number)?;
        let players = Side::BOTH.map(|side| self.settings.command_line(side, number));
        for engine in players.iter().chain(&self.settings.referee) {
            Player::start(engine, &self.settings, &game)?.quit();
        }
        Ok(())
    }

    /// Plays and stores games until `finished` says false or fails. Games under way are completed.
    fn play(
        &self,
        numbers: &[usize],
        store: Option<&Store>,
        mut finished: impl FnMut(GameRecord) -> Result<bool, MatchError>,
    ) -> Result<(), MatchError> {
        let (next, stopped) = (&AtomicUsize::new(0), &AtomicBool::new(false));
        let (sender, results) = channel();
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.jobs.get().min(numbers.len())) {
                scope.spawn(move || {
                    let mut referee = Referee::new(&self.settings);
                    while !stopped.load(Relaxed)
                        && let Some(&number) = numbers.get(next.fetch_add(1, Relaxed))
                    {
                        let result = game::play(&self.settings, number, &mut referee);
                        let stored = result.and_then(|(record, tree)| {
                            store.map(|store| store.add(&record, &tree)).transpose()?;
                            Ok(record)
                        });
                        // Waiting for the verdict keeps a decided match from starting a game.
                        let (seen, verdict) = channel::<()>();
                        let _ = sender.send((stored, seen));
                        let _ = verdict.recv();
                    }
                });
            }
            let mut outcome = Ok(());
            for (result, _seen) in results {
                let go_on = result.and_then(&mut finished);
                stopped.fetch_or(!matches!(go_on, Ok(true)), Relaxed);
                outcome = outcome.and(go_on.map(drop));
            }
            outcome
        })
    }

    fn in_match<'a>(&self, records: &'a Records) -> Vec<&'a GameRecord> {
        records.range(..=self.games).map(|(_, record)| record).collect()
    }

    fn summary(&self, records: &Records) -> Summary {
        // In order and without gaps: short games finish first, and they are no fair sample.
        let points = (1..=self.games).map_while(|n| records.get(&n)).map(GameRecord::points_of_a);
        let sprt = self.sprt.map(|test| test.run(points, self.settings.games_per_round()));
        Summary::new(&self.in_match(records), sprt)
    }
}

fn is_decided(summary: &Summary) -> bool {
    summary.sprt.is_some_and(|state| state.accepted.is_some())
}
