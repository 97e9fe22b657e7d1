//! The evaluator of `--player neural`: the net gives each leaf its priors and its value.

mod cache;
mod evaluation;
mod puct;

use std::sync::Arc;

use super::tree::{Evaluator, GameEvaluator, Node, Outcome, Sequel};
use crate::board::{Move, PointMap};
use crate::game::Game;
use crate::net::{Inputs, Network, Outputs, Rank, Weights};
use cache::{Cache, Question};
use evaluation::Evaluation;

/// After a pass, the search must see what passing too would come to.
const LEAST_PRIOR_OF_SECOND_PASS: f32 = 0.1;

/// A network for each thread, and the evaluations that they have made.
pub(crate) struct NetPool {
    networks: Vec<Network>,
    cache: Cache,
}

impl NetPool {
    /// There must be a thread at least.
    pub(crate) fn new(weights: &Arc<Weights>, threads: usize, cache_bytes: usize) -> NetPool {
        let networks = (0..threads).map(|_| Network::new(Arc::clone(weights))).collect();
        NetPool { networks, cache: Cache::new(cache_bytes) }
    }

    /// Empties the cache, which another game has little use for.
    pub(crate) fn forget(&mut self) {
        self.cache.clear();
    }

    /// For questions outside a search.
    pub(crate) fn network(&mut self) -> &mut Network {
        &mut self.networks[0]
    }

    /// All that the net says about a root, seen from the side that `salt` decides.
    pub(crate) fn outputs(&mut self, inputs: &Inputs, salt: u64) -> Outputs {
        self.network().evaluate(inputs, Question::new(inputs, salt).symmetry)
    }

    /// How often searches have run the net, rather than found its answer in the cache.
    pub(crate) fn evaluations(&self) -> u64 {
        self.cache.misses()
    }

    /// One for each thread. The `assured` moves of the root get visits whatever their priors.
    pub(crate) fn evaluators<'a>(
        &'a mut self,
        game: &Game,
        assured: &'a [Move],
        salt: u64,
    ) -> Vec<Neural<'a>> {
        let cache = &self.cache;
        let evaluator = |network| Neural {
            network,
            cache,
            game: game.clone(),
            assured,
            salt,
            expanded: None,
            latest: None,
        };
        self.networks.iter_mut().map(evaluator).collect()
    }
}

pub(crate) struct Neural<'a> {
    network: &'a mut Network,
    cache: &'a Cache,
    game: Game,
    assured: &'a [Move],
    salt: u64,
    /// Of the leaf that has just been given its priors, and is about to be judged.
    expanded: Option<Arc<Evaluation>>,
    latest: Option<Arc<Evaluation>>,
}

impl Neural<'_> {
    fn after<R>(&mut self, line: &[Move], look: impl FnOnce(&mut Self) -> R) -> R {
        for &played in line {
            self.game.force(self.game.to_move(), played).expect("the tree's moves are legal");
        }
        let found = look(self);
        line.iter().for_each(|_| _ = self.game.undo());
        found
    }

    fn evaluation(&mut self) -> Arc<Evaluation> {
        let (game, by) = (&self.game, self.game.to_move());
        let mut inputs = Inputs::new(game, by, Rank::PROFESSIONAL);
        if game.is_over() {
            // The net knows no finished games, but it knows positions that were set up.
            inputs.forget_moves();
        }
        let question = Question::new(&inputs, self.salt);
        let evaluation = self.cache.answer(question, by, || {
            Evaluation::new(&self.network.evaluate(&inputs, question.symmetry), inputs.size(), by)
        });
        if game.is_over() { Arc::new(evaluation.counted(game)) } else { evaluation }
    }

    fn moves_in(&self, evaluation: &Evaluation) -> Vec<(Move, f32)> {
        let (game, by) = (&self.game, self.game.to_move());
        let least_pass =
            if game.opponent_has_passed(by) { LEAST_PRIOR_OF_SECOND_PASS } else { 0.0 };
        let moves = evaluation.moves().iter().filter_map(|&(played, prior)| match played {
            Move::Play(at) => game.is_legal_everywhere(by, at).then_some((played, prior)),
            Move::Pass => Some((played, prior.max(least_pass))),
        });
        moves.collect()
    }
}

impl Evaluator for Neural<'_> {
    fn expands_after(&self) -> u32 {
        0
    }

    fn select<'n>(&self, parent: &'n Node, line: &[Move]) -> &'n Node {
        let owed = line.is_empty().then(|| puct::owed_a_visit(parent, self.assured));
        owed.flatten().unwrap_or_else(|| puct::select(parent))
    }

    fn priors(&mut self, line: &[Move], _: &[&Node]) -> Vec<(Move, f32)> {
        self.after(line, |neural| {
            let evaluation = neural.evaluation();
            let priors = neural.moves_in(&evaluation);
            neural.expanded = Some(evaluation);
            priors
        })
    }

    fn evaluate(&mut self, line: &[Move], _: &mut Sequel) -> Outcome {
        let evaluation = self.expanded.take().unwrap_or_else(|| self.after(line, Self::evaluation));
        self.latest.insert(evaluation).outcome
    }
}

impl GameEvaluator for Neural<'_> {
    const SCOUTING: u32 = 1;
    const CHOOSES_BY_BOUND: bool = true;

    fn add_ownership(&self, sums: &mut PointMap<f64>) {
        for (at, owner) in self.latest.iter().flat_map(|latest| latest.ownership()) {
            sums[at] += f64::from(owner);
        }
    }
}
