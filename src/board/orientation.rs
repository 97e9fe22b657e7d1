//! One standard way up for all sixteen versions of a position.

use super::{Board, Colour, Move, Point, PointSet, Size, Symmetry, scramble};

/// A turn or mirror of a board, with or without an exchange of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    /// Of the board before it is turned.
    size: Size,
    turn: Symmetry,
    swaps_colours: bool,
}

impl Orientation {
    /// What takes every turned, mirrored or recoloured copy of `board` to the same position, and
    /// `focus` to the same points. Whatever is computed there cannot depend on the copy.
    pub fn standard(board: &Board, focus: &[Point]) -> Orientation {
        let size = board.size();
        let both = |turn: Symmetry| {
            let digest = |colour| {
                let keys = board.all(colour).iter().map(|at| turn.point(size, at).index() as u64);
                keys.fold(0, |digest, key| digest ^ scramble(key + 1))
            };
            let digests = Colour::BOTH.map(digest);
            let marked = board.ko().map(|ko| ko.point).into_iter().chain(focus.iter().copied());
            let marks =
                marked.fold(0, |marks, at| scramble(marks ^ turn.point(size, at).index() as u64));
            [false, true].map(|swaps_colours| {
                let [first, second] = [0, 1].map(|nth| digests[nth ^ usize::from(swaps_colours)]);
                let key = (turn.size(size).width(), first, second, marks);
                (key, Orientation { size, turn, swaps_colours })
            })
        };
        let all = Symmetry::ALL.into_iter().flat_map(both);
        all.min_by_key(|&(key, _)| key).expect("there are sixteen").1
    }

    /// The way back.
    pub fn inverse(self) -> Orientation {
        let undoes = |back: &Symmetry| back.step(self.turn.step((1, 2))) == (1, 2);
        let turn = Symmetry::ALL.into_iter().find(undoes).expect("every turn can be undone");
        Orientation { size: self.turn.size(self.size), turn, ..self }
    }

    /// A thing as it is on the turned board.
    pub fn of<T: Turn>(self, thing: T) -> T {
        thing.turned(self)
    }

    /// The turned board.
    pub fn board(self, board: &Board) -> Board {
        board.transformed(self.turn, self.swaps_colours)
    }
}

/// Something that refers to points or colours.
pub trait Turn {
    /// The same on a turned board.
    fn turned(self, by: Orientation) -> Self;
}

impl Turn for Point {
    fn turned(self, by: Orientation) -> Point {
        by.turn.point(by.size, self)
    }
}

impl Turn for Colour {
    fn turned(self, by: Orientation) -> Colour {
        if by.swaps_colours { self.opponent() } else { self }
    }
}

impl Turn for Move {
    fn turned(self, by: Orientation) -> Move {
        by.of(self.point()).into()
    }
}

/// Points beyond the board are dropped.
impl Turn for PointSet {
    fn turned(self, by: Orientation) -> PointSet {
        (self & PointSet::whole(by.size)).iter().map(|at| by.of(at)).collect()
    }
}

impl<T: Turn> Turn for Option<T> {
    fn turned(self, by: Orientation) -> Option<T> {
        self.map(|thing| by.of(thing))
    }
}

impl<T: Turn> Turn for Vec<T> {
    fn turned(self, by: Orientation) -> Vec<T> {
        self.into_iter().map(|thing| by.of(thing)).collect()
    }
}

impl<A: Turn, B: Turn> Turn for (A, B) {
    fn turned(self, by: Orientation) -> (A, B) {
        (by.of(self.0), by.of(self.1))
    }
}

impl Turn for bool {
    fn turned(self, _: Orientation) -> bool {
        self
    }
}

/// Implements [`Turn`] for a struct, given the fields that refer to points or colours.
macro_rules! turn_fields {
    ($name:ty: $($field:ident),+) => {
        impl $crate::board::Turn for $name {
            fn turned(mut self, by: $crate::board::Orientation) -> Self {
                $(self.$field = by.of(self.$field);)+
                self
            }
        }
    };
}
pub(crate) use turn_fields;
