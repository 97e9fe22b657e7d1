//! One position with its targets, as the player to move sees them.

use crate::board::{Colour, Move, Point, Size, Symmetry};
use crate::game::Game;
use crate::net::{Inputs, Plane, Rank};
use crate::train::labels::{Labelled, MOST_MOVES};

/// A board lies in the corner of the smallest of these squares that holds it. A GPU is fastest on
/// few shapes.
const SIDES: [usize; 4] = [9, 13, 19, Size::MAX];

/// What `win` is.
#[derive(Clone, Copy)]
pub(super) enum Evidence {
    /// Nothing: only the policy is a target.
    Moves = 0,
    /// The result of the game.
    Result = 1,
    /// An engine's label, and so are `score` and `ownership`.
    Labels = 2,
}

/// How a position is shown to the net.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub symmetry: Symmetry,
    pub hides_moves: bool,
    /// Whether a labelled position teaches the record's move, if it has one, and not the policy.
    pub prefers_human: bool,
}

impl View {
    pub const PLAIN: View =
        View { symmetry: Symmetry::ALL[0], hides_moves: false, prefers_human: false };
}

pub(super) struct Sample {
    pub side: usize,
    pub planes: Vec<u32>,
    pub globals: [f32; Inputs::GLOBALS],
    /// Indices into the square, where the one past its end is a pass.
    pub moves: [i16; MOST_MOVES],
    /// The probability of each of `moves`, the highest first. They sum to 1.
    pub policy: [f32; MOST_MOVES],
    pub evidence: Evidence,
    pub win: f32,
    pub score: f32,
    /// From -127 to 127.
    pub ownership: Vec<i8>,
}

impl Sample {
    /// Nothing, if the game's rules forbid the move.
    pub fn of_move(
        game: &Game,
        (mover, played): (Colour, Move),
        rank: Rank,
        winner: Option<Colour>,
        view: View,
    ) -> Option<Sample> {
        let mut sample = Sample::new(Inputs::new(game, mover, rank), &[(played, 1.0)], view)?;
        if let Some(winner) = winner {
            (sample.evidence, sample.win) = (Evidence::Result, f32::from(winner == mover));
        }
        Some(sample)
    }

    /// Nothing, if the policy has no legal move.
    pub fn of_labels(position: &Labelled, view: View) -> Option<Sample> {
        let Labelled { game, labels, .. } = position;
        let mover = game.to_move();
        let (rank, policy) = match position.human_move.filter(|_| view.prefers_human) {
            Some(played) => (position.ranks[mover], &[(played, 1.0)][..]),
            None => (Rank::PROFESSIONAL, &labels.policy[..]),
        };
        let mut sample = Sample::new(Inputs::new(game, mover, rank), policy, view)?;
        let (size, sign) = (game.board().size(), mover.sign() as f32);
        sample.evidence = Evidence::Labels;
        sample.win = 0.5 + (labels.win_rate - 0.5) * sign;
        sample.score = labels.score.lead_of(mover) as f32;
        for at in size.points() {
            let owner = (labels.ownership[at] * sign * f32::from(i8::MAX)).round() as i8;
            sample.ownership[place(size, view, sample.side, at)] = owner;
        }
        Some(sample)
    }

    fn new(mut inputs: Inputs, policy: &[(Move, f32)], view: View) -> Option<Sample> {
        if view.hides_moves {
            inputs.forget_moves();
        }
        let size = inputs.size();
        let side = SIDES.into_iter().find(|&side| side >= size.width().max(size.height()))?;
        let mut sample = Sample {
            side,
            planes: vec![0; side * side],
            globals: *inputs.globals(),
            moves: [0; MOST_MOVES],
            policy: [0.0; MOST_MOVES],
            evidence: Evidence::Moves,
            win: 0.5,
            score: 0.0,
            ownership: vec![0; side * side],
        };
        size.points().for_each(|at| sample.planes[place(size, view, side, at)] = inputs.at(at));
        let is_legal = |at| inputs.at(at) & Plane::Legal.bit() != 0;
        let legal = policy.iter().filter(|(m, _)| m.point().is_none_or(is_legal)).take(MOST_MOVES);
        let total: f32 = legal.clone().map(|(_, probability)| probability).sum();
        for (slot, (chosen, probability)) in legal.enumerate() {
            let index = chosen.point().map_or(side * side, |at| place(size, view, side, at));
            (sample.moves[slot], sample.policy[slot]) = (index as i16, probability / total);
        }
        (total > 0.0).then_some(sample)
    }
}

/// Where a point lands in the square: row by row, from A1.
fn place(size: Size, view: View, side: usize, at: Point) -> usize {
    let turned = view.symmetry.point(size, at);
    turned.row() * side + turned.column()
}
