//! Looking moves up in the book, which holds each with the way the ladders stood after it.

use super::{Argument, Reason};
use crate::board::{Board, Cell, Colour, Point};
use crate::pattern::book::{Book, Page};
use crate::read::ladder;

/// The values of [`ladders_after`].
const LADDER_STATES: u8 = 4;

/// One bit each for whether a ladder catches a string of the player's on the page after the move,
/// and one of the opponent's. A joseki that needs a ladder was never played without it.
pub fn ladders_after(board: &mut Board, page: &Page, by: Colour, at: Point) -> Option<u8> {
    let read = |board: &mut Board| {
        let strings: Vec<Point> = board
            .strings()
            .filter(|&string| board.stones(string).any(|stone| page.region.contains(stone)))
            .collect();
        strings.into_iter().fold(0, |state, string| {
            let is_caught = ladder::takes(board, string);
            state | u8::from(is_caught) << u8::from(board.has(by, string))
        })
    };
    board.with_move(by, at, read).ok()
}

/// The book's moves, each once.
pub fn book_moves(book: &Book, board: &Board, by: Colour) -> Vec<(Point, Argument)> {
    let (mut scratch, mut moves) = (board.clone(), Vec::<(Point, Argument)>::new());
    for page in Page::all(board, by) {
        for at in page.region & board.all(Cell::Empty) {
            let share = |ladders| book.share(page.move_key(at, ladders));
            if (0..LADDER_STATES).any(|ladders| share(ladders).is_some())
                && moves.iter().all(|&(known, _)| known != at)
                && let Some(share) = ladders_after(&mut scratch, &page, by, at).and_then(share)
            {
                let reason = if page.is_corner {
                    Reason::Joseki { share }
                } else {
                    Reason::Opening { share }
                };
                moves.push((at, reason.into()));
            }
        }
    }
    moves
}
