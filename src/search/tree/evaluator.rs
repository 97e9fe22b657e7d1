//! What the tree leaves to others: which child to try, and what a leaf is worth.

use super::Node;
use crate::board::{Colour, Move, Point, PointMap};

/// The last move of a simulation says this much less about playing it now than the first does.
const FADING: f32 = 0.8;

/// How a game ends, for Black.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    /// From 0 for a loss to 1 for a win.
    pub(crate) win: f32,
    /// In points, komi included.
    pub(crate) lead: f32,
    /// How much this opinion counts, where a playout counts one.
    pub(crate) weight: f32,
}

impl Outcome {
    /// A game that Black leads by so many points at its end.
    pub(crate) fn by(lead: f32) -> Outcome {
        Outcome { win: 0.5 * (f32::from(lead > 0.0) + f32::from(lead >= 0.0)), lead, weight: 1.0 }
    }

    /// Turns Black's outcome into that of `player`, or back.
    #[inline]
    pub(crate) fn seen_by(self, player: Colour) -> Outcome {
        let lead = self.lead * player.sign() as f32;
        Outcome { win: share_of(player, self.win), lead, ..self }
    }
}

/// What is left to `player` of a whole of which Black has so much.
#[inline]
pub(super) fn share_of(player: Colour, blacks: f32) -> f32 {
    0.5 + player.sign() as f32 * (blacks - 0.5)
}

/// Each thread has its own, which knows the position at the root. A `line` is the moves from there.
pub(crate) trait Evaluator {
    /// The visits that a leaf needs before it gets children.
    fn expands_after(&self) -> u32;

    /// The child to visit next, of the node after `line`, which has some.
    fn select<'a>(&self, parent: &'a Node, line: &[Move]) -> &'a Node;

    /// The moves worth searching after `line` with their priors, or none if the game is over. All
    /// must be legal after that very line, which is how the tree comes to respect superko. `path`
    /// has the nodes from the root to the leaf. The same line is evaluated next.
    fn priors(&mut self, line: &[Move], path: &[&Node]) -> Vec<(Move, f32)>;

    /// Judges the position after `line`, adding to `sequel` any moves that it plays from there.
    fn evaluate(&mut self, line: &[Move], sequel: &mut Sequel) -> Outcome;
}

/// An evaluator for whole games, whose search is reported on.
pub(crate) trait GameEvaluator: Evaluator + Send {
    /// So many visits tell whether the utility suits the game.
    const SCOUTING: u32;
    /// Whether the best move is the well visited one with the highest lower bound on its utility,
    /// rather than the most visited.
    const CHOOSES_BY_BOUND: bool;

    /// Adds the latest evaluation's owner of each point, from 1 for Black to -1 for White.
    fn add_ownership(&self, sums: &mut PointMap<f64>);
}

/// When each point was first played on in a simulation, counted in turns from the root.
pub(crate) struct Sequel {
    first_turns: PointMap<u16>,
    turns: u16,
}

impl Sequel {
    const NEVER: u16 = u16::MAX;

    /// With nothing played since the turn of this number.
    pub(crate) fn starting_at(turn: usize) -> Sequel {
        Sequel { first_turns: PointMap::filled(Sequel::NEVER), turns: turn as u16 }
    }

    #[inline]
    pub(crate) fn push(&mut self, played: Move) {
        let first = &mut self.first_turns[played.point().unwrap_or(Point::NOWHERE)];
        *first = self.turns.min(*first);
        self.turns += 1;
    }

    /// Adds a move that came before all the others.
    #[inline]
    pub(crate) fn prepend(&mut self, turn: usize, played: Move) {
        self.first_turns[played.point().unwrap_or(Point::NOWHERE)] = turn as u16;
    }

    /// How much the simulation says about playing a move at `turn`: nothing unless the same player
    /// was the first to play it from then on, and the less the later that was.
    #[inline]
    pub(crate) fn relevance(&self, turn: usize) -> impl Fn(Move) -> f32 {
        let fading = FADING / f32::from(self.turns + 1 - turn as u16);
        move |played| {
            let first = played.point().map_or(Sequel::NEVER, |at| self.first_turns[at]);
            let delay = first - turn as u16;
            f32::from((first != Sequel::NEVER) & delay.is_multiple_of(2))
                * (1.0 - fading * f32::from(delay))
        }
    }
}
