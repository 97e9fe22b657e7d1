//! What a move is about, from the difference between playing it and passing.

use super::probe::Forecast;
use super::scene::Scene;
use super::{Goal, Outcome, Variation};
use crate::board::{Board, Cell, Colour, Move, Point, PointSet};

/// A point that is owned at least so surely is someone's.
const SURE: f32 = 0.4;
/// A stone whose ownership moves by so much, of the two from lost to safe, is at stake.
const SWING: f32 = 0.7;
/// Fewer stones than this are captured, and not killed.
const GROUP: usize = 6;
/// A line that is worth this much less than the best is a mistake.
const MISTAKE: f32 = 0.1;

pub(super) struct Stakes<'a> {
    pub scene: &'a Scene,
    pub after_best: Forecast,
    pub after_pass: Forecast,
}

/// A goal with its stones.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub goal: Goal,
    pub target: PointSet,
}

impl Aim {
    /// The life of a group's stones.
    pub fn at_life(stones: PointSet, board: &Board, mover: Colour) -> Aim {
        let is_own = stones.intersects(&board.all(mover));
        Aim { goal: if is_own { Goal::Live } else { Goal::Kill }, target: stones }
    }
}

impl Stakes<'_> {
    pub fn first_move(&self) -> Move {
        self.after_best.moves[0]
    }

    /// The stones, of both colours, that the move saves or takes.
    pub fn changed(&self) -> PointSet {
        let gain = |at| {
            self.after_best.ownership.lean(self.mover(), at)
                - self.after_pass.ownership.lean(self.mover(), at)
        };
        self.scene.stones().iter().filter(|&at| gain(at) > SWING).collect()
    }

    /// The points that a player has whoever moves first.
    pub fn kept_by(&self, player: Colour) -> PointSet {
        self.owned(&self.after_best, player) & self.owned(&self.after_pass, player)
    }

    /// The points that a player gets in either line.
    pub fn open_to(&self, player: Colour) -> PointSet {
        self.owned(&self.after_best, player) | self.owned(&self.after_pass, player)
    }

    /// The likeliest goal, given the group that is shut in, if there is one.
    pub fn aim(&self, enclosed: Option<Aim>) -> Aim {
        let (board, mover, changed) = (self.scene.board(), self.mover(), self.changed());
        let (saved, taken) = (changed & board.all(mover), changed & board.all(mover.opponent()));
        let is_in_play = |aim: &Aim| 2 * (aim.target & changed).len() > aim.target.len();
        let joined = saved.flooded(&self.owned(&self.after_best, mover));
        let (goal, target) = match enclosed.filter(is_in_play) {
            Some(aim) => return aim,
            None if taken.len() >= GROUP && saved.is_empty() => (Goal::Kill, taken),
            None if !taken.is_empty() => (Goal::Capture, taken),
            None if saved.is_empty() => (Goal::Gain, PointSet::EMPTY),
            None if joined.intersects(&(board.all(mover) & self.kept_by(mover))) => {
                (Goal::Connect, saved)
            }
            None => (Goal::Live, saved),
        };
        Aim { goal, target }
    }

    /// A line, with what it seems to achieve.
    pub fn variation(&self, aim: Aim, line: &Forecast) -> Variation {
        Variation { moves: line.moves.clone(), outcome: self.outcome(aim, line), is_proven: false }
    }

    fn outcome(&self, Aim { goal, target }: Aim, line: &Forecast) -> Outcome {
        let succeeds = if goal == Goal::Gain {
            line.value > self.after_best.value - MISTAKE
        } else {
            target.iter().map(|at| line.ownership.lean(self.mover(), at)).sum::<f32>() > 0.0
        };
        match (goal, succeeds, line.first_threat) {
            (Goal::Gain | Goal::Score, true, _) => Outcome::Gains,
            (Goal::Gain | Goal::Score, false, _) => Outcome::Fails,
            (_, _, Some(first_threat)) if succeeds == (first_threat == self.mover()) => {
                Outcome::Ko { first_threat }
            }
            (Goal::Kill, true, _) | (Goal::Live, false, _) => Outcome::Dies,
            (Goal::Kill | Goal::Live, ..) if ends_in_seki(line, target) => Outcome::Seki,
            (Goal::Kill | Goal::Live, ..) => Outcome::Lives,
            (Goal::Capture, true, _) => Outcome::Captures,
            (Goal::Connect, true, _) => Outcome::Connects,
            (Goal::Capture | Goal::Connect, false, _) => Outcome::Fails,
        }
    }

    fn mover(&self) -> Colour {
        self.scene.game.to_move()
    }

    fn owned(&self, line: &Forecast, player: Colour) -> PointSet {
        self.scene.board().points().filter(|&at| line.ownership.lean(player, at) > SURE).collect()
    }
}

/// Whether living enemy stones with two liberties share one with the target that stays nobody's.
fn ends_in_seki(line: &Forecast, target: PointSet) -> bool {
    let board = &line.board;
    let Some(owner) = target.iter().find_map(|at| board.colour(at)) else { return false };
    let liberties =
        (target & board.all(owner)).flooded(&board.all(owner)).grown() & board.all(Cell::Empty);
    let stands =
        |enemy: Point| board.liberty_count(enemy) == 2 && line.ownership.lean(owner, enemy) < -SURE;
    liberties.iter().any(|at| {
        line.ownership.lean(owner, at).abs() < SURE
            && board.liberties_after(owner.opponent(), at, 2) < 2
            && board.strings_around(at, owner.opponent()).into_iter().any(stands)
    })
}
