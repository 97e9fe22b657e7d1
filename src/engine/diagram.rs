//! The position as text, laid out as GNU Go does it, because gnugo.el shows and parses the text.

use std::fmt::Write;

use super::Engine;
use crate::board::{Colour, Point, PointSet, Size};
use crate::game::{fixed_handicap, max_fixed_handicap};

impl Engine {
    /// The board with its coordinates, star points and prisoners.
    pub fn diagram(&self) -> String {
        let (board, size) = (self.board(), self.board().size());
        let stars = star_points(size);
        let letters: String = board.column_letters().flat_map(|letter| [' ', letter]).collect();
        let first_note = size.height().saturating_sub(8).max(2);
        let notes = [
            (first_note, Colour::White, "WHITE (O)"),
            (first_note - 1, Colour::Black, "BLACK (X)"),
        ];
        let mut text = format!("  {letters}\n");
        for number in (1..=size.height()).rev() {
            let _ = write!(text, "{number:2}");
            for at in (0..size.width()).map(|column| Point::new(column, number - 1)) {
                let is_star = board.is_empty(at) && stars.contains(at);
                text.extend([' ', if is_star { '+' } else { board.symbol(at) }]);
            }
            let _ = write!(text, " {number}");
            if let Some(&(_, colour, name)) = notes.iter().find(|note| note.0 == number) {
                let _ =
                    write!(text, "     {name} has captured {} stones", self.game.prisoners(colour));
            }
            text.push('\n');
        }
        text + "  " + &letters
    }
}

pub(super) fn star_points(size: Size) -> PointSet {
    let most = if size.width().min(size.height()) >= 13 { 9 } else { 5 };
    fixed_handicap(size, max_fixed_handicap(size).min(most)).into_iter().flatten().collect()
}
