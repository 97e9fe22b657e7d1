//! The minimal player: random moves, with just enough sense for its games to end.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::board::{Board, Cell, Colour, Move, Point, PointSet};
use crate::game::Game;

/// One of the points `among` that is legal under all rules and is no eye; else a pass.
pub fn choose(game: &Game, by: Colour, among: PointSet, rng: &mut impl Rng) -> Move {
    let is_sensible = |&at: &Point| {
        game.is_legal_everywhere(by, at) && !is_eye_of_one_string(game.board(), by, at)
    };
    among.iter().filter(is_sensible).choose(rng).into()
}

fn is_eye_of_one_string(board: &Board, owner: Colour, at: Point) -> bool {
    board.count_neighbours(at, owner.into()) + board.count_neighbours(at, Cell::Outside) == 4
        && board.strings_around(at, owner).len() == 1
}
