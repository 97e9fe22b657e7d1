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
        // Empty corners add nothing to the first move's page.
        if !moves.is_empty() && board.occupied().is_empty() {
            break;
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Size, Symmetry};

    fn at(vertex: &str) -> Point {
        vertex.parse().unwrap()
    }

    /// Black's D5 starts a ladder against D4, which runs towards the upper right.
    fn corner(far_white: &str) -> Board {
        let black = ["C4", "D3", "E3"].map(|vertex| (Colour::Black, at(vertex)));
        let white = ["D4", far_white].map(|vertex| (Colour::White, at(vertex)));
        Board::with_stones(Size::STANDARD, black.into_iter().chain(white))
    }

    #[test]
    fn a_joseki_is_found_in_every_corner_but_only_if_its_ladder_works() {
        let mut board = corner("D16");
        let page = Page::all(&board, Colour::Black)
            .find(|page| page.is_corner && page.region.contains(at("D4")))
            .unwrap();
        let ladders = ladders_after(&mut board, &page, Colour::Black, at("D5")).unwrap();
        let book = Book::new([(page.move_key(at("D5"), ladders), 0.5)]);
        let moves = |board: &Board| {
            book_moves(&book, board, Colour::Black)
                .into_iter()
                .map(|(at, _)| at)
                .collect::<Vec<_>>()
        };
        for symmetry in Symmetry::ALL {
            assert_eq!(
                moves(&board.transformed(symmetry, false)),
                [symmetry.point(board.size(), at("D5"))]
            );
        }
        assert_eq!(moves(&corner("Q16")), []);
    }
}
