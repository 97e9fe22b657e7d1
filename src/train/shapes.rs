//! Finds the shapes that are played most, and counts how often each is passed over.

use std::cmp::Reverse;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Record, progress};
use crate::board::{Cell, Point, scramble};
use crate::pattern::{Frequency, RINGS, Shapes, View, ring_distance};
use crate::valuation::features::History;

/// The odds of a shape that was played fewer times than this are mostly noise.
const FEWEST_PLAYS: usize = 4;

/// The table of the shapes that are played most in `records`: at most `capacity` of them.
pub fn count_shapes(records: &[Record], capacity: usize, seed: u64) -> Shapes {
    let bar = progress("Counting shapes", 2 * records.len());
    let played = most_played(records, capacity, &bar);
    let table = Shapes::new(played.iter().map(|&(key, times)| (key, Frequency::new(times, 0))));
    let ignored = times_ignored(records, &table, seed, &bar);
    Shapes::new(
        played.into_iter().filter_map(|(key, times)| {
            Some((key, Frequency::new(times, ignored[table.find(key)?.0])))
        }),
    )
}

/// Keys and their counts. The cut is made at a count, so that it parts no shape from the smaller
/// ones inside it, which are played at least as often.
fn most_played(records: &[Record], capacity: usize, bar: &ProgressBar) -> Vec<(u64, u64)> {
    let keys_played = |record: &Record| {
        let mut keys = Vec::with_capacity(RINGS * record.move_count());
        record.replay(|game, by, at| {
            keys.extend(History::of(game, by).view(game.board(), by).keys(at))
        });
        bar.inc(1);
        keys
    };
    let mut keys: Vec<u64> = records.par_iter().flat_map_iter(keys_played).collect();
    keys.par_sort_unstable();
    let frequent = keys.chunk_by(u64::eq).filter(|run| run.len() >= FEWEST_PLAYS);
    let mut counts: Vec<_> = frequent.map(|run| (run[0], run.len() as u64)).collect();
    counts.sort_unstable_by_key(|&(_, times)| Reverse(times));
    if let Some(&(_, too_few)) = counts.get(capacity) {
        counts.retain(|&(_, times)| times > too_few);
    }
    counts
}

/// By place in the table.
fn times_ignored(records: &[Record], table: &Shapes, seed: u64, bar: &ProgressBar) -> Vec<u64> {
    let count = |records: &[Record]| {
        let mut ignored = vec![0; table.count()];
        for record in records {
            record.replay(|game, by, played| {
                let view = History::of(game, by).view(game.board(), by);
                let salt = scramble(scramble(record.digest() ^ seed) ^ game.moves().len() as u64);
                for at in view.board.all(Cell::Empty) {
                    let period = sampling_period(view, at);
                    if salt & (period - 1) == 0 && at != played && view.board.is_legal(by, at) {
                        let known = view.keys(at).map_while(|key| table.find(key));
                        known.for_each(|(place, _)| ignored[place] += period);
                    }
                }
            });
            bar.inc(1);
        }
        ignored
    };
    let add = |one: Vec<u64>, other: Vec<u64>| one.iter().zip(other).map(|(a, b)| a + b).collect();
    let per_thread = records.len().div_ceil(rayon::current_num_threads()).max(1);
    records.par_chunks(per_thread).map(count).reduce(|| vec![0; table.count()], add)
}

/// A point is looked at in one position of so many, a power of two. Away from the last move a shape stands for
/// dozens of moves, so most looks at it would tell nothing new.
#[inline]
fn sampling_period(view: View, at: Point) -> u64 {
    match view.last.map(|last| ring_distance(at.steps_to(last))) {
        Some(..=6) => 1,
        Some(7..=9) => 4,
        _ => 16,
    }
}
