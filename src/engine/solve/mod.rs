//! Solving problems: life and death, other local fights, and small boards.
//!
//! ```
//! use yomikiri::board::Colour;
//! use yomikiri::engine::solve::{Outcome, Problem, Solver};
//! use yomikiri::game::{Game, Rules};
//!
//! let board = ". . . . . . .
//!              . . . . . . .
//!              . . . . . . .
//!              X X X X X . .
//!              O O O O X . .
//!              . . . O X . .".parse()?;
//! let game = Game::from_position(board, Colour::Black, Rules::CHINESE, "0".parse()?);
//! let solution = Solver::default().solve(&Problem::new(game))?;
//! assert_eq!(solution.first_move(), "B1".parse()?);
//! assert_eq!((solution.best.outcome, solution.best.is_proven), (Outcome::Dies, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fence;
mod intuition;
mod local;
mod node;
mod probe;
mod problem;
mod record;
mod sampler;
mod scene;
mod solution;
mod stakes;
mod timer;
mod trial;
mod whole;

use std::sync::Arc;
use std::time::Duration;

use intuition::Intuition;
pub use problem::{Problem, Unsolvable};
pub use solution::{Goal, Outcome, Solution, Variation};
use timer::Timer;

use super::{Engine, Interrupt, Memory, Options};
use crate::board::{Colour, Move, Point};
use crate::game::{Game, KoRule};
use crate::net::{Network, Weights};

/// What a problem may cost, and what it is solved with.
#[derive(Clone, Debug)]
pub struct Solver {
    /// The most CPU time for one problem, all on the calling thread. A proof ends it sooner.
    pub time: Duration,
    /// The most memory for one problem.
    pub memory: Memory,
    /// The net.
    pub weights: Arc<Weights>,
    /// Ends the search at once, with the best found so far.
    pub interrupt: Interrupt,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::with(&Options::default())
    }
}

impl Solver {
    /// The time unless another is set.
    pub const TIME: Duration = Duration::from_secs(5);

    /// A solver with an engine's memory and net.
    pub fn with(options: &Options) -> Solver {
        Solver {
            time: Solver::TIME,
            memory: options.memory,
            weights: options.net(),
            interrupt: Interrupt::default(),
        }
    }

    /// Solves a problem, or finds the best that it can in the time.
    pub fn solve(&self, problem: &Problem) -> Result<Solution, Unsolvable> {
        problem.check()?;
        let timer = Timer::start(self.time, self.interrupt.clone());
        let solve = if problem.is_whole_board() { whole::solve } else { local::solve };
        let intuition = Intuition::new(Network::new(self.weights.clone()));
        let mut solution = solve(problem, intuition, &timer, self.memory.tree_bytes());
        for variation in solution.others.iter_mut().chain([&mut solution.best]) {
            variation.moves = shown(&problem.game, &variation.moves, solution.goal);
        }
        Ok(solution)
    }
}

impl Engine {
    /// Solves the life of the group at `target`, with `mover` first. The game stays as it is.
    pub fn solve(
        &self,
        mover: Colour,
        target: Point,
        time: Duration,
    ) -> Result<Solution, Unsolvable> {
        let mut game = self.game.clone();
        game.set_to_move(mover);
        let solver = Solver { time, interrupt: self.interrupt(), ..Solver::with(&self.options) };
        solver.solve(&Problem { target: Some(target), ..Problem::new(game) })
    }
}

/// As much of a line as is legal on the real board, with two passes for each ko threat and its
/// answer. A local line ends where a player has nothing more to do.
fn shown(game: &Game, moves: &[Move], goal: Goal) -> Vec<Move> {
    let (mut game, mut line) = (game.clone(), Vec::new());
    game.rules.ko = KoRule::Simple;
    for &played in moves {
        let is_idle = played == Move::Pass && game.board().ko().is_none();
        if is_idle && goal != Goal::Score && !line.is_empty() {
            break;
        }
        let is_retake = game
            .board()
            .ko()
            .is_some_and(|ko| ko.banned == game.to_move() && played == ko.point.into());
        let threat = [Move::Pass; 2].into_iter().filter(|_| is_retake);
        let steps: Vec<Move> = threat.chain([played]).collect();
        if steps.iter().any(|&step| game.play(game.to_move(), step).is_err()) {
            break;
        }
        line.extend(steps);
    }
    while goal != Goal::Score && line.last() == Some(&Move::Pass) {
        line.pop();
    }
    if line.is_empty() { vec![Move::Pass] } else { line }
}
