//! The games and labelled positions that samples are drawn from.

use rand::seq::{IndexedRandom, index};
use rand::{Rng, RngExt};
use rustc_hash::FxHashSet;

use super::sample::{Sample, View};
use crate::board::Symmetry;
use crate::train::labels::{Error, Games, Played, Store};

/// Replaying a game costs as much as several samples, so one draw gives this many.
pub(super) const SAMPLES_A_DRAW: usize = 8;
/// The share of samples without their recent moves, for positions that a client sets up.
const HIDDEN_MOVES: f64 = 0.05;
/// The share of labelled positions that teach the human move at its player's rank. Without them
/// the net would learn to judge positions at no rank but the highest.
const HUMAN_MOVES: f64 = 0.15;

/// Games and labelled positions, less those that are held out.
pub struct Pool {
    games: Games,
    stores: Vec<Store>,
    /// Each position's store, and its index there.
    labelled: Vec<(usize, usize)>,
    held_out: FxHashSet<u64>,
}

impl Pool {
    /// Leaves out every game of `held_out`, and all positions that were labelled in such a game.
    pub fn new(games: Games, stores: Vec<Store>, held_out: &Games) -> Result<Pool, Error> {
        let held_out: FxHashSet<u64> =
            (0..held_out.count()).filter_map(|index| Some(held_out.get(index).ok()?.id)).collect();
        let mut labelled = Vec::new();
        for (number, store) in stores.iter().enumerate() {
            let kept = (0..store.len()).filter(|&index| !held_out.contains(&store.game_id(index)));
            labelled.extend(kept.map(|index| (number, index)));
        }
        let pool = Pool { games, stores, labelled, held_out };
        let refuse = |why: &str| Err(Error::NoPositions(why.to_owned()));
        let count = pool.games.count();
        if count > 0 && !(0..count).any(|index| pool.plain(index).is_ok_and(|s| !s.is_empty())) {
            refuse(&pool.games.get(0).err().unwrap_or("the games are empty or held out".into()))
        } else if pool.labelled.is_empty() && !pool.stores.is_empty() {
            refuse("the labels are empty or held out")
        } else if pool.len() == 0 {
            refuse("the files hold no games")
        } else {
            Ok(pool)
        }
    }

    /// The number of games and labelled positions.
    pub(super) fn len(&self) -> usize {
        self.games.count() + self.labelled.len()
    }

    /// Every sample of one game or labelled position, as it was played.
    pub(super) fn plain(&self, index: usize) -> Result<Vec<Sample>, Error> {
        if let Some(index) = index.checked_sub(self.games.count()) {
            return Ok(Vec::from_iter(self.labelled(index, View::PLAIN)?));
        }
        let Some(mut played) = self.game(index) else { return Ok(Vec::new()) };
        let stops = (0..played.game.moves().len()).rev();
        let mut samples: Vec<_> =
            stops.filter_map(|n| after(&mut played, n, View::PLAIN)).collect();
        samples.reverse();
        Ok(samples)
    }

    /// A few samples in random views: labelled ones with a chance of `label_share`, where there is
    /// a choice, or else moves of one game.
    pub(super) fn draw(&self, label_share: f64, rng: &mut impl Rng) -> Result<Vec<Sample>, Error> {
        if self.games.count() == 0 || !self.labelled.is_empty() && rng.random_bool(label_share) {
            let draw = |_| self.labelled(rng.random_range(..self.labelled.len()), any_view(rng));
            return (0..SAMPLES_A_DRAW).map(draw).filter_map(Result::transpose).collect();
        }
        let Some(mut played) = self.game(rng.random_range(..self.games.count())) else {
            return Ok(Vec::new());
        };
        let length = played.game.moves().len();
        let mut stops = index::sample(rng, length, length.min(SAMPLES_A_DRAW)).into_vec();
        stops.sort_unstable();
        Ok(stops.into_iter().rev().filter_map(|n| after(&mut played, n, any_view(rng))).collect())
    }

    fn game(&self, index: usize) -> Option<Played> {
        let played = self.games.get(index).inspect_err(|fault| log::warn!("left out {fault}")).ok();
        played.filter(|played| played.game.moves().len() > 0 && !self.held_out.contains(&played.id))
    }

    fn labelled(&self, index: usize, view: View) -> Result<Option<Sample>, Error> {
        let (store, index) = self.labelled[index];
        Ok(Sample::of_labels(&self.stores[store].get(index)?, view))
    }
}

/// The sample after so many moves, to which the game is taken back.
fn after(played: &mut Played, moves: usize, view: View) -> Option<Sample> {
    let (mover, next) = played.rewind(moves)?;
    Sample::of_move(&played.game, (mover, next), played.ranks[mover], played.winner, view)
}

fn any_view(rng: &mut impl Rng) -> View {
    View {
        symmetry: *Symmetry::ALL.choose(rng).expect("there are eight"),
        hides_moves: rng.random_bool(HIDDEN_MOVES),
        prefers_human: rng.random_bool(HUMAN_MOVES),
    }
}
