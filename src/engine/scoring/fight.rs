//! Finding the groups that playouts leave in doubt, and searching each with either side first.

use rand::Rng;

use super::Survey;
use crate::board::{Cell, Colour, PerColour, PointSet};
use crate::search::Duel;
use crate::search::playout::Playout;

/// A point that leans less than this is in doubt.
const DOUBT: f32 = 0.75;
/// With more empty points than this, a fight is too open for a short search to improve on.
const LARGEST_ARENA: usize = 45;
/// The same for all the points in doubt, which a capture may empty.
const LARGEST_STAKE: usize = 80;
/// The most fights that one survey searches, the largest first.
const MOST_FIGHTS: usize = 4;
/// A string with no more liberties than this may be captured in a fight next to it.
const FEW_LIBERTIES: usize = 3;

/// A local fight and its outcomes.
pub(super) struct Fight {
    /// The points in doubt.
    pub(super) stake: PointSet,
    /// By the player who moves first.
    pub(super) duels: PerColour<Duel>,
}

pub(super) fn search_all(survey: &Survey, rng: &mut impl Rng) -> Vec<Fight> {
    let board = survey.board();
    let empty = board.all(Cell::Empty);
    let doubtful = board.points().filter(|&at| survey.lean(Colour::Black, at).abs() < DOUBT);
    let mut stakes: Vec<_> = (doubtful.collect::<PointSet>().components())
        .filter(|&stake| (stake - empty).len() >= 2 && stake.len() <= LARGEST_STAKE)
        .map(|stake| (stake, arena(survey, stake)))
        .filter(|&(_, arena)| (arena & empty).len() <= LARGEST_ARENA)
        .collect();
    stakes.sort_by_key(|(stake, _)| std::cmp::Reverse(stake.len()));
    let search = |(stake, arena)| Fight {
        stake,
        duels: PerColour::from_fn(|first| Duel::fight(&confined(survey, arena, first), stake, rng)),
    };
    stakes.into_iter().take(MOST_FIGHTS).map(search).collect()
}

/// The points around `stake`, with the weak strings that bear on it and their liberties.
fn arena(survey: &Survey, stake: PointSet) -> PointSet {
    let board = survey.board();
    let empty = board.all(Cell::Empty);
    let mut arena = stake | (stake.grown() & empty);
    for _ in 0..2 {
        let is_weak = |&at: &_| {
            board.colour(at).is_some_and(|owner| {
                board.liberty_count(at) <= FEW_LIBERTIES || survey.lean(owner, at) < DOUBT
            })
        };
        let nearby = (arena.grown() & PointSet::whole(board.size())).iter().filter(is_weak);
        let weak: PointSet = nearby.flat_map(|stone| board.stones(stone)).collect();
        arena |= weak | (weak.grown() & empty);
    }
    arena
}

/// A playout in which all outside `arena` belongs to its likely owner.
fn confined(survey: &Survey, arena: PointSet, first: Colour) -> Playout {
    let board = survey.board();
    let outside = PointSet::whole(board.size()) - arena;
    let black: PointSet =
        outside.iter().filter(|&at| survey.lean(Colour::Black, at) > 0.0).collect();
    let mut playout = Playout::new(board, first);
    playout.concede(Colour::Black, black | survey.proven[Colour::Black]);
    playout.concede(Colour::White, (outside - black) | survey.proven[Colour::White]);
    playout
}
