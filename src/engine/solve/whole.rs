//! Solving a small board for its score.

use super::intuition::Intuition;
use super::probe::Probe;
use super::scene::Scene;
use super::timer::Timer;
use super::{Goal, Outcome, Problem, Solution, Variation};
use crate::board::{Board, Colour, Move, PointSet};
use crate::game::Score;
use crate::read::proof::{Guide, Minimax};

/// The playouts for a first guess at the score.
const GUESSING: u32 = 2000;
/// The shares of the time left for that at most, for the proof, and for a move if there is none.
const SHARES: [f64; 3] = [0.05, 0.97, 0.9];
/// The positions that may be read for each move of the line that is shown.
const EFFORT_TO_SHOW: u64 = 100_000;

pub(super) fn solve(
    problem: &Problem,
    intuition: Intuition,
    timer: &Timer,
    bytes: usize,
) -> Solution {
    let (scene, to_move) = (&Scene::whole(problem), problem.game.to_move());
    let [guessing, proving, choosing] = SHARES;
    let mut probe = Probe::new(scene, intuition, bytes / 16);
    let stop = timer.share(guessing);
    while probe.visits() < GUESSING && !stop() {
        probe.think(None, &|| true);
    }
    let mut minimax = Minimax::new(problem.board(), to_move, bytes).expecting(probe.lead());
    let leads = minimax.solve(&mut NetGuide(&mut probe), &timer.share(proving));
    log::info!("Black's lead is {leads:?} after {} positions", minimax.nodes());
    let is_proven = leads.start() == leads.end();
    let moves = if is_proven {
        minimax.line(&mut NetGuide(&mut probe), EFFORT_TO_SHOW)
    } else {
        probe.think(None, &timer.share(choosing));
        probe.forecast(probe.choice()).moves
    };
    let score = |&lead: &i32| Score(f64::from(lead) - problem.game.white_bonus());
    let outcome = Outcome::Score { least: score(leads.start()), most: score(leads.end()) };
    let best = Variation { moves, outcome, is_proven };
    Solution {
        to_move,
        goal: Goal::Score,
        target: PointSet::EMPTY,
        region: scene.region,
        best,
        others: Vec::new(),
    }
}

/// On a small board the net is quick.
struct NetGuide<'a, 'p>(&'a mut Probe<'p>);

impl Guide for NetGuide<'_, '_> {
    fn chances(&mut self, board: &Board, mover: Colour) -> Vec<(Move, f32)> {
        let game = self.0.game_from(board, mover);
        self.0.intuition.look(&game)
    }
}
