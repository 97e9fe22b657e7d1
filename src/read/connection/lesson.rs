//! Choosing a connection or a break-in to learn from.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::goal::Goal;
use crate::board::{Board, Cell, Colour, Point, PointSet};
use crate::read::{Budget, Example, Reader, Verdict};

/// Most pairs are plainly joined or plainly apart, so a lesson takes only this share of those.
const FOREGONE_SHARE: f64 = 0.1;
const AREA_SHARE: f64 = 0.12;
/// The fights that are looked at in one position, in search of an open one.
const TRIES: usize = 4;

pub(in crate::read) fn lesson(
    reader: &mut Reader,
    board: &mut Board,
    mover: Colour,
    budget: Budget,
    rng: &mut impl Rng,
) -> Option<Vec<Example>> {
    let (start, goal) = (0..TRIES).find_map(|_| {
        let start = board.strings().choose(rng)?;
        let goal = choose_goal(board, start, rng)?;
        let is_open = |first| {
            reader.link(board, start, goal, Budget::nodes(12)).0.solve(board, first)
                != Verdict::Loss
        };
        (rng.random_bool(FOREGONE_SHARE) || Colour::BOTH.into_iter().all(is_open))
            .then_some((start, goal))
    })?;
    Some(reader.link(board, start, goal, budget).0.teach(board, mover, rng))
}

/// A friendly string nearby, or a patch of ground that the owner's stones do not touch.
fn choose_goal(board: &Board, start: Point, rng: &mut impl Rng) -> Option<Goal> {
    let string: PointSet = board.stones(start).collect();
    let friends = board.all(board.colour(start)?);
    let nearby = (0..rng.random_range(2..=6)).fold(string, |set, _| set.grown());
    if !rng.random_bool(AREA_SHARE) {
        return ((nearby & friends) - string).iter().choose(rng).map(Goal::String);
    }
    let ground = board.all(Cell::Empty) - friends.grown();
    let centre = PointSet::from((nearby & ground).iter().choose(rng)?);
    Some(Goal::Area((0..rng.random_range(1..=4)).fold(centre, |set, _| set.grown() & ground)))
}
