//! The one search behind the readers.
//!
//! A reader is a [`Fight`]: a goal, and a generator of candidate moves with their features. A
//! fitted [`Model`] estimates each candidate's chance of winning the fight, and [`Search`] reads
//! the likely moves first, until the loser has nothing plausible left to try.

mod contest;
mod features;
mod lesson;
mod memory;
mod model;
mod search;
mod strategy;
mod variation;
mod web;

pub use contest::{Attempt, Contest, Prospect};
pub(crate) use features::{Feature, Features, SHAPE_FEATURES, bucket, plain_kind};
pub use lesson::{Example, Opinion};
pub(crate) use memory::Memory;
pub use model::{Model, Models, Subject, UnknownSubject};
pub(crate) use search::{KO_THREATS, Search};
pub(crate) use strategy::Strategy;
pub use variation::Variation;
pub(crate) use web::{Spot, Strand, Web};

use crate::board::{Board, Colour, Move, Point};

/// The most moves that a fight may offer in one position.
pub(crate) const MOST_CANDIDATES: usize = 128;

/// A local game between an attacker and a defender.
pub(crate) trait Fight {
    /// Which model orders its moves.
    const SUBJECT: Subject;
    /// How it is searched.
    const STRATEGY: Strategy = Strategy::Minimax;

    /// The player who wins if nothing more happens, and so may pass.
    fn defender(&self) -> Colour;

    /// The end of the fight, if it can be seen without searching. The board is left as it was.
    fn decide(&mut self, board: &mut Board, mover: Colour) -> Option<Decision>;

    /// Offers `mover`'s candidates: empty points that are not suicide, ko bans ignored, and perhaps
    /// a pass. [`decide`](Self::decide) has just been asked about this position, and `last`
    /// is the move by which the search first came to it.
    fn list(
        &mut self,
        board: &mut Board,
        mover: Colour,
        last: Option<Point>,
        candidates: &mut impl Candidates,
    );
}

/// The end of a fight, seen without further search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    pub winner: Colour,
    /// The move that it takes, if the winner is to move.
    pub chosen: Move,
    /// Whether it is a fact, and not a judgement.
    pub is_proven: bool,
}

impl Decision {
    /// The fight is over whatever is played.
    pub fn won_by(winner: Colour) -> Option<Decision> {
        Some(Decision { winner, chosen: Move::Pass, is_proven: true })
    }

    /// The player to move ends it with one move.
    pub fn won_with(winner: Colour, chosen: impl Into<Move>) -> Option<Decision> {
        Some(Decision { winner, chosen: chosen.into(), is_proven: true })
    }

    /// The fight is as good as over, though nothing proves it.
    pub fn judged_for(winner: Colour) -> Option<Decision> {
        Some(Decision { winner, chosen: Move::Pass, is_proven: false })
    }
}

/// Receives a position's features, then its candidates: to order them, or to learn from them.
pub(crate) trait Candidates {
    /// Adds features that hold for every candidate offered after this.
    fn describe(&mut self, position: &[Feature]);

    /// Adds a move.
    fn offer(&mut self, candidate: Move, features: &[Feature]);
}
