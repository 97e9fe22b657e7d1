//! How far a game has come, by the cheapest test that can tell.

use super::{Settlement, Survey};
use crate::board::{Board, Cell, Colour, PointSet};
use crate::game::Game;

/// A point that leans less than this is contested.
const CONTESTED: f32 = 0.5;
/// The middle game lasts while more than this share of the board is contested.
const MIDDLE_GAME: f32 = 0.15;

/// Whether the stones are too few to wall anything off, or both players are scattered around one
/// open area that covers half the board. It needs no playouts.
pub(super) fn is_opening(board: &Board) -> bool {
    let (size, empty) = (board.size(), board.all(Cell::Empty));
    let is_shared = |region: PointSet| {
        let [black, white] = Colour::BOTH.map(|side| region.grown() & board.all(side));
        let is_scattered = |stones: PointSet| {
            let strings: PointSet = stones.iter().map(|stone| board.anchor(stone)).collect();
            strings.len() >= 3
        };
        4 * black.len().min(white.len()) >= black.len().max(white.len())
            && is_scattered(black)
            && is_scattered(white)
    };
    size.area() - empty.len() < size.width().min(size.height())
        || empty.components().any(|region| 2 * region.len() > size.area() && is_shared(region))
}

/// Whether much of the board is both unenclosed and anybody's.
pub(super) fn is_middle_game(survey: &Survey) -> bool {
    let board = survey.board();
    let is_contested = |&at: &_| survey.lean(Colour::Black, at).abs() < CONTESTED;
    let open = survey.agreed_settlement().open_borders(board);
    let contested = open.iter().filter(is_contested).count();
    contested as f32 > MIDDLE_GAME * board.size().area() as f32
}

/// The settlement of a game that is over, or whose borders are all closed.
pub(in crate::engine) fn if_ready_to_count(game: &Game) -> Option<Settlement> {
    if !game.is_over() && is_opening(game.board()) {
        return None;
    }
    let survey = Survey::conclusive(game);
    let is_closed = || survey.agreed_settlement().open_borders(game.board()).is_empty();
    (game.is_over() || is_closed()).then(|| survey.settlement())
}
