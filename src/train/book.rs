//! Builds the book from the moves that many players chose in the same position or corner.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Record, progress};
use crate::pattern::book::{Book, Page};
use crate::valuation::opening::ladders_after;

/// No corner is still a joseki after so many moves of a game.
const LONGEST_OPENING: usize = 60;
/// A move that fewer players than this chose is no standard one.
const LEAST_SHARE: f32 = 0.05;

/// The book of the moves that were played at least `fewest` times in `records`. Boards with few
/// games need only three, or they would have no book.
pub fn build_book(records: &[Record], fewest: usize) -> Book {
    let mut games_by_area = FxHashMap::<usize, usize>::default();
    records.iter().for_each(|record| *games_by_area.entry(record.size().area()).or_default() += 1);
    let bar = progress("Reading openings", records.len());
    let moves_played = |record: &Record| {
        let mut moves = Vec::new();
        let needed = (games_by_area[&record.size().area()] / 1000).max(3).min(fewest);
        record.replay_first(LONGEST_OPENING, |game, by, at| {
            let mut board = game.board().clone();
            for page in Page::all(game.board(), by).filter(|page| page.region.contains(at)) {
                let key = ladders_after(&mut board, &page, by, at)
                    .map(|ladders| page.move_key(at, ladders));
                moves.extend(key.map(|key| (page.key(), key, needed)));
            }
        });
        bar.inc(1);
        moves
    };
    let mut moves: Vec<(u64, u64, usize)> =
        records.par_iter().flat_map_iter(moves_played).collect();
    moves.par_sort_unstable();
    let positions = moves.chunk_by(|one, other| one.0 == other.0);
    Book::new(positions.flat_map(|position| {
        let choices = position.chunk_by(|one, other| one.1 == other.1);
        let frequent = choices.filter(|choice| choice.len() >= choice[choice.len() - 1].2);
        let shares =
            frequent.map(|choice| (choice[0].1, choice.len() as f32 / position.len() as f32));
        shares.filter(|&(_, share)| share >= LEAST_SHARE)
    }))
}
