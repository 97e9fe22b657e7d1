//! Asking the net about the engine's position, with no search.

use std::time::Duration;

use super::{Engine, Options};
use crate::board::{Colour, Symmetry};
use crate::net::{Inputs, Outputs, Rank};
use crate::search::NetPool;

impl Engine {
    /// What the net says about the position with `by` to move, when it sees the board turned by
    /// `symmetry`. Only the human policy depends on `rank`.
    pub fn evaluate(&mut self, by: Colour, rank: Rank, symmetry: Symmetry) -> Outputs {
        let inputs = Inputs::new(&self.game, by, rank);
        pool(&mut self.nets, &self.options).network().evaluate(&inputs, symmetry)
    }

    /// How often the engine's searches have run the net, rather than found its answer in the cache.
    pub fn evaluations(&self) -> u64 {
        self.nets.as_ref().map_or(0, NetPool::evaluations)
    }

    /// The evaluations that usually take so long.
    pub(super) fn evaluations_in(&mut self, time: Duration) -> f64 {
        // Kept, so that the embedded file is read only once.
        let weights = self.options.weights.insert(self.options.net());
        time.div_duration_f64(weights.usual_time(self.game.board().size()))
    }

    /// The same as [`evaluate`](Self::evaluate), with the symmetry that a search would take.
    pub(super) fn outputs(&mut self, by: Colour, rank: Rank, salt: u64) -> Outputs {
        let inputs = Inputs::new(&self.game, by, rank);
        pool(&mut self.nets, &self.options).outputs(&inputs, salt)
    }
}

pub(super) fn pool<'a>(nets: &'a mut Option<NetPool>, options: &Options) -> &'a mut NetPool {
    nets.get_or_insert_with(|| {
        NetPool::new(&options.net(), options.threads.get(), options.memory.cache_bytes())
    })
}
