//! Boards as text: `X` is Black, `O` is White and `.` is empty.

use std::fmt;
use std::str::FromStr;

use super::point::COLUMN_LETTERS;
use super::{Board, Colour, Point, Size, SizeError};

/// Why a diagram is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiagramError {
    /// There are too few or too many rows or columns.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The row with this number, from the top, differs in length from the first.
    #[error("row {0} is not as long as the first")]
    Ragged(usize),
    /// A character stands for nothing.
    #[error("`{0}` is not one of X O . +")]
    Symbol(char),
}

impl Board {
    /// The letter that GTP gives each column, left to right.
    pub fn column_letters(&self) -> impl Iterator<Item = char> + use<> {
        COLUMN_LETTERS.chars().take(self.size().width())
    }

    /// `X`, `O` or `.`.
    pub fn symbol(&self, at: Point) -> char {
        self.colour(at).map_or('.', |colour| ['X', 'O'][colour as usize])
    }
}

impl FromStr for Board {
    type Err = DiagramError;

    /// Reads one row a line, top first. Spaces and blank lines do not count.
    fn from_str(diagram: &str) -> Result<Board, DiagramError> {
        let rows: Vec<Vec<char>> = diagram
            .lines()
            .map(|line| line.chars().filter(|symbol| !symbol.is_whitespace()).collect())
            .filter(|row: &Vec<char>| !row.is_empty())
            .collect();
        let size = Size::new(rows.first().map_or(0, Vec::len), rows.len())?;
        if let Some(nth) = rows.iter().position(|row| row.len() != size.width()) {
            return Err(DiagramError::Ragged(nth + 1));
        }
        let mut stones = Vec::new();
        for (point, &symbol) in size.points().zip(rows.iter().flatten()) {
            match symbol {
                'X' => stones.push((Colour::Black, point)),
                'O' => stones.push((Colour::White, point)),
                '.' | '+' => {}
                _ => return Err(DiagramError::Symbol(symbol)),
            }
        }
        Ok(Board::with_stones(size, stones))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size().points().try_for_each(|point| {
            let ends_row = point.column() + 1 == self.size().width();
            write!(f, "{}{}", self.symbol(point), if ends_row { '\n' } else { ' ' })
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
