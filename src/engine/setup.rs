//! Stones that are on the board before the first move.

use super::{Engine, Refusal};
use crate::board::{Board, Colour, Point, Size};
use crate::game::{HandicapError, fixed_handicap, max_fixed_handicap};

impl Engine {
    /// Places a handicap on the standard points, and returns them.
    pub fn place_fixed_handicap(&mut self, stones: usize) -> Result<Vec<Point>, Refusal> {
        let points = fixed_handicap(self.board().size(), stones)?;
        self.place_handicap(&points).map(|()| points)
    }

    /// Places exactly so many handicap stones where the engine likes, and returns them.
    pub fn place_free_handicap(&mut self, stones: usize) -> Result<Vec<Point>, Refusal> {
        let points = free_handicap(self.board().size(), stones)?;
        self.place_handicap(&points).map(|()| points)
    }

    /// Places handicap stones on the empty board.
    pub fn place_handicap(&mut self, points: &[Point]) -> Result<(), Refusal> {
        Ok(self.real_game()?.place_handicap(points)?)
    }

    /// Puts stones on the empty board. They are not moves, and cannot be undone.
    pub fn set_up(&mut self, stones: &[(Colour, Point)]) -> Result<(), Refusal> {
        let game = self.real_game()?;
        if game.board().strings().next().is_some() {
            return Err(HandicapError::BoardNotEmpty.into());
        }
        let board = Board::with_stones(game.board().size(), stones.iter().copied());
        if let Some(&(_, at)) = stones.iter().find(|&&(colour, at)| !board.has(colour, at)) {
            return Err(Refusal::CannotStand(at));
        }
        game.set_up(board, game.to_move());
        Ok(())
    }

    /// Says who moves first, in a game that has no moves yet.
    pub fn set_first_player(&mut self, colour: Colour) -> Result<(), Refusal> {
        let game = self.real_game()?;
        if game.moves().len() > 0 {
            return Err(Refusal::GameHasBegun);
        }
        game.set_up(game.board().clone(), colour);
        Ok(())
    }
}

/// The standard points first; each further stone goes where it has the most room.
fn free_handicap(size: Size, stones: usize) -> Result<Vec<Point>, HandicapError> {
    if !(2..size.area()).contains(&stones) {
        return Err(HandicapError::Count);
    }
    let mut placed = fixed_handicap(size, stones.min(max_fixed_handicap(size))).unwrap_or_default();
    while placed.len() < stones {
        let roomiest = size.points().max_by_key(|&at| room(size, &placed, at));
        placed.extend(roomiest);
    }
    Ok(placed)
}

/// The squared distance to the nearest stone, or a like measure of the edge if that is nearer.
fn room(size: Size, placed: &[Point], at: Point) -> (i32, usize) {
    let (line, _) = size.lines(at);
    let to_stones = placed.iter().map(|&stone| at.steps_to(stone)).map(|(x, y)| x * x + y * y);
    (to_stones.fold((line * line) as i32, i32::min), line)
}
