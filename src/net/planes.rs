//! The yes-or-no facts about each point.
//!
//! Of the readers, only ladders and Benson's algorithm take part. They cost a small share of one
//! evaluation, and have no fitted weights whose next fit would shift the inputs of a trained net.

use crate::board::{Board, Cell, Colour, Move, Point, PointMap};
use crate::game::Game;
use crate::read::{benson, ladder};

/// One fact about a point, as the player to move sees it. Its value is its input channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// Any point of the board.
    OnBoard,
    /// The rules let the player play here.
    Legal,
    /// The player's stone.
    Own,
    /// The opponent's stone.
    Opposing,
    /// A stone of a string in atari.
    OneLiberty,
    /// A stone of a string with two liberties.
    TwoLiberties,
    /// A stone of a string with three liberties.
    ThreeLiberties,
    /// A stone of a string with four liberties.
    FourLiberties,
    /// Forbidden by ko or superko.
    Banned,
    /// The latest move.
    LastMove,
    /// The move before the latest.
    SecondLastMove,
    /// The third move back.
    ThirdLastMove,
    /// The fourth move back.
    FourthLastMove,
    /// The fifth move back.
    FifthLastMove,
    /// The player's pass-alive stones and territory.
    OwnForGood,
    /// The opponent's pass-alive stones and territory.
    OpposingForGood,
    /// A stone that a ladder captures if its enemy moves first.
    Chased,
    /// A stone in atari that a ladder captures even if its owner moves first.
    Caught,
    /// The player's atari here starts a ladder that works.
    StartsLadder,
    /// The player's move here gets a string out of atari, and out of any ladder.
    Escapes,
    /// The player's stone here would be suicide or captured in a ladder.
    OwnMoveCaught,
    /// The opponent's stone here would be.
    OpposingMoveCaught,
    /// The player's stone here would have one liberty or none.
    OwnSelfAtari,
    /// The opponent's stone here would.
    OpposingSelfAtari,
}

impl Plane {
    /// The number of planes.
    pub const COUNT: usize = Plane::OpposingSelfAtari as usize + 1;

    pub(super) const HISTORY: [Plane; 5] = [
        Plane::LastMove,
        Plane::SecondLastMove,
        Plane::ThirdLastMove,
        Plane::FourthLastMove,
        Plane::FifthLastMove,
    ];
    const LIBERTIES: [Plane; 4] =
        [Plane::OneLiberty, Plane::TwoLiberties, Plane::ThreeLiberties, Plane::FourLiberties];

    /// The plane's bit in [`Inputs::at`](super::Inputs::at).
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    fn bit_if(self, holds: bool) -> u32 {
        u32::from(holds) << self as u32
    }
}

/// A bit for each plane that holds at each point.
pub(super) fn describe(game: &Game, mover: Colour) -> PointMap<u32> {
    let mut planes = Planes { bits: PointMap::default(), board: game.board().clone(), mover };
    planes.mark(Plane::OnBoard, game.board().points());
    game.board().all(Cell::Empty).into_iter().for_each(|at| planes.empty_point(game, at));
    game.board().strings().for_each(|string| planes.string(string));
    for (plane, (_, played)) in Plane::HISTORY.into_iter().zip(game.moves().rev()) {
        planes.mark(plane, played.point());
    }
    for (plane, owner) in [(Plane::OwnForGood, mover), (Plane::OpposingForGood, mover.opponent())] {
        planes.mark(plane, benson::pass_alive(game.board(), owner).area());
    }
    planes.bits
}

struct Planes {
    bits: PointMap<u32>,
    /// A copy to read on.
    board: Board,
    mover: Colour,
}

impl Planes {
    fn mark(&mut self, plane: Plane, points: impl IntoIterator<Item = Point>) {
        points.into_iter().for_each(|at| self.bits[at] |= plane.bit());
    }

    fn empty_point(&mut self, game: &Game, at: Point) {
        let (board, bits) = (&mut self.board, &mut self.bits[at]);
        *bits |= if game.is_legal(self.mover, Move::Play(at)) {
            Plane::Legal.bit()
        } else {
            Plane::Banned.bit_if(!board.is_suicide(self.mover, at))
        };
        if board.count_neighbours(at, Cell::Empty) >= 3 {
            return;
        }
        for (by, caught, self_atari) in [
            (self.mover, Plane::OwnMoveCaught, Plane::OwnSelfAtari),
            (self.mover.opponent(), Plane::OpposingMoveCaught, Plane::OpposingSelfAtari),
        ] {
            let liberties = board.liberties_after(by, at, 3);
            *bits |= self_atari.bit_if(liberties < 2)
                | caught.bit_if(liberties < 3 && ladder::catches_move(board, by, at));
        }
    }

    fn string(&mut self, string: Point) {
        let is_own = self.board.has(self.mover, string);
        let liberties = self.board.liberty_count(string);
        let is_chased = liberties <= 2 && ladder::attack(&mut self.board, string).is_some();
        let is_caught = liberties == 1 && ladder::is_caught(&mut self.board, string);
        let bits = if is_own { Plane::Own } else { Plane::Opposing }.bit()
            | Plane::LIBERTIES.get(liberties.wrapping_sub(1)).map_or(0, |plane| plane.bit())
            | Plane::Chased.bit_if(is_chased)
            | Plane::Caught.bit_if(is_caught);
        self.board.stones(string).for_each(|stone| self.bits[stone] |= bits);
        if is_own && liberties == 1 && !is_caught {
            self.escapes(string);
        } else if !is_own && is_chased {
            // Both ataris are tried, or the planes would depend on the board's orientation.
            for at in self.board.liberty_pair(string).into_iter().flatten() {
                self.mark_move(Plane::StartsLadder, at, |board| ladder::is_caught(board, string));
            }
        }
    }

    fn escapes(&mut self, string: Point) {
        let in_atari = self.board.enemies_of(string).chain([string]);
        let moves: Vec<Point> = in_atari.filter_map(|s| self.board.atari_point(s)).collect();
        for at in moves {
            self.mark_move(Plane::Escapes, at, |board| ladder::attack(board, string).is_none());
        }
    }

    fn mark_move(&mut self, plane: Plane, at: Point, works: impl FnOnce(&mut Board) -> bool) {
        self.bits[at] |= plane.bit_if(self.board.with_move(self.mover, at, works) == Ok(true));
    }
}
