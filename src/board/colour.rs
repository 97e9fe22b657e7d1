//! The two players, and what can stand on a point.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

/// A player, or the stones that player owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// Moves first in an even game.
    Black,
    /// Receives the komi.
    White,
}

impl Colour {
    /// Black, then White.
    pub const BOTH: [Colour; 2] = [Colour::Black, Colour::White];

    /// The other player.
    #[inline]
    pub const fn opponent(self) -> Colour {
        match self {
            Colour::Black => Colour::White,
            Colour::White => Colour::Black,
        }
    }

    /// +1 for Black and -1 for White: the sign of a lead or of ownership.
    #[inline]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// `B` or `W`, as results and game records spell the colour.
    pub const fn letter(self) -> char {
        ['B', 'W'][self as usize]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["black", "white"][*self as usize])
    }
}

/// Text that names no colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid color `{0}`")]
pub struct ParseColourError(String);

impl FromStr for Colour {
    type Err = ParseColourError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        if is("b") || is("black") {
            Ok(Colour::Black)
        } else if is("w") || is("white") {
            Ok(Colour::White)
        } else {
            Err(ParseColourError(text.to_owned()))
        }
    }
}

/// The contents of a point. The values are the two-bit codes that shapes are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Cell {
    /// A black stone.
    Black = 0,
    /// A white stone.
    White = 1,
    /// A point of the board with no stone.
    Empty = 2,
    /// The padding around the board.
    Outside = 3,
}

impl Cell {
    /// The owner, if this is a stone.
    #[inline]
    pub const fn colour(self) -> Option<Colour> {
        match self {
            Cell::Black => Some(Colour::Black),
            Cell::White => Some(Colour::White),
            Cell::Empty | Cell::Outside => None,
        }
    }
}

impl From<Colour> for Cell {
    #[inline]
    fn from(colour: Colour) -> Cell {
        match colour {
            Colour::Black => Cell::Black,
            Colour::White => Cell::White,
        }
    }
}

/// One value for each player, Black's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerColour<T>(pub [T; 2]);

impl<T> PerColour<T> {
    /// Builds both values from one function.
    pub fn from_fn(value: impl FnMut(Colour) -> T) -> Self {
        PerColour(Colour::BOTH.map(value))
    }
}

impl<T> Index<Colour> for PerColour<T> {
    type Output = T;

    #[inline]
    fn index(&self, colour: Colour) -> &T {
        &self.0[colour as usize]
    }
}

impl<T> IndexMut<Colour> for PerColour<T> {
    #[inline]
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self.0[colour as usize]
    }
}
