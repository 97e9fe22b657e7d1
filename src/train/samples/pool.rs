//! The records that samples are drawn from.

use std::num::NonZero;

use rand::{Rng, RngExt};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::batch::pack;
use super::line::Line;
use super::sample::{Sample, square_for};
use crate::train::labels::{Error, Games, Played};

/// The games that are described together when all their moves are taken.
const GAMES_A_ROUND: usize = 256;

/// Games, less those that are held out.
pub struct Pool {
    games: Games,
    held_out: FxHashSet<u64>,
}

impl Pool {
    /// Leaves out every game of `held_out`, wherever it occurs.
    pub fn new(games: Games, held_out: &Games) -> Result<Pool, Error> {
        let held_out =
            (0..held_out.count()).filter_map(|index| Some(held_out.get(index).ok()?.id)).collect();
        let pool = Pool { games, held_out };
        if pool.games.count() == 0 {
            Err(Error::NoPositions("the files hold no games".to_owned()))
        } else if (0..pool.games.count()).all(|index| pool.game(index).is_none()) {
            let otherwise = "the games are empty, held out or larger than 19x19";
            Err(Error::NoPositions(pool.games.get(0).err().unwrap_or(otherwise.to_owned())))
        } else {
            Ok(pool)
        }
    }

    /// Every position once, as it was played, in packed batches of at most `batch_size`.
    pub fn every_position(&self, batch_size: NonZero<usize>) -> impl Iterator<Item = Vec<u8>> {
        (0..self.games.count()).step_by(GAMES_A_ROUND).flat_map(move |start| {
            let round = start..self.games.count().min(start + GAMES_A_ROUND);
            let games = round.into_par_iter().filter_map(|index| self.game(index));
            let mut samples: Vec<Sample> = games.flat_map_iter(Line::replay).collect();
            samples.sort_by_key(|sample| sample.side);
            let alike = samples.chunk_by(|a, b| a.side == b.side);
            alike.flat_map(|alike| alike.chunks(batch_size.get())).map(pack).collect::<Vec<_>>()
        })
    }

    /// One game at random, unless it is of no use.
    pub(super) fn draw(&self, random: &mut impl Rng) -> Option<Played> {
        self.game(random.random_range(..self.games.count()))
    }

    fn game(&self, index: usize) -> Option<Played> {
        let played = self.games.get(index).inspect_err(|fault| log::warn!("left out {fault}")).ok();
        played.filter(|Played { game, id, .. }| {
            game.moves().len() > 0
                && square_for(game.board().size()).is_some()
                && !self.held_out.contains(id)
        })
    }
}
