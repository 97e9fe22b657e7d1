//! Ladders: capture by ataris alone. Fast enough to ask at every node of the other readers.
//!
//! A ladder that depends on a ko, or that branches beyond reason, does not count as working.

use arrayvec::ArrayVec;

use crate::board::{Board, Colour, Point};

/// Several times what the longest real ladder takes.
const MOST_ATARIS: u32 = 400;

/// The move with which the opponent, moving first, captures the string at `target` by ataris.
pub fn attack(board: &mut Board, target: Point) -> Option<Point> {
    let defender = board.colour(target)?;
    Ladder { target, defender, ataris_left: MOST_ATARIS }.attack(board)
}

/// Whether the string at `target` is in atari and is captured by ataris even if it moves first.
pub fn is_caught(board: &mut Board, target: Point) -> bool {
    board.colour(target).is_some_and(|defender| {
        Ladder { target, defender, ataris_left: MOST_ATARIS }.is_caught(board)
    })
}

/// Whether the string at `target` is caught already, or has two liberties and would be.
pub fn takes(board: &mut Board, target: Point) -> bool {
    match board.liberty_count(target) {
        1 => is_caught(board, target),
        2 => attack(board, target).is_some(),
        _ => false,
    }
}

/// Whether a stone on the empty point `at` would be illegal or captured in a ladder.
pub fn catches_move(board: &mut Board, by: Colour, at: Point) -> bool {
    board.liberties_after(by, at, 3) < 3
        && board.with_move(by, at, |board| attack(board, at).is_some()).unwrap_or(true)
}

/// The point that takes the string at `target` for good: not in a ko, nor into a snapback.
pub(super) fn clean_capture(board: &Board, target: Point) -> Option<Point> {
    let at = board.atari_point(target)?;
    let attacker = board.colour(target)?.opponent();
    (board.stone_count(target) > 1 || board.liberties_after(attacker, at, 2) > 1).then_some(at)
}

struct Ladder {
    target: Point,
    defender: Colour,
    ataris_left: u32,
}

impl Ladder {
    fn attack(&mut self, board: &mut Board) -> Option<Point> {
        let Some([one, other]) = board.liberty_pair(self.target) else {
            return clean_capture(board, self.target);
        };
        let room = [one, other].map(|exit| board.liberties_after(self.defender, exit, 4));
        let mut ataris = [(one, room[1]), (other, room[0])];
        if room[1] > room[0] {
            ataris.swap(0, 1);
        }
        ataris.into_iter().filter(|&(_, room_left)| room_left < 4).map(|(at, _)| at).find(|&at| {
            self.ataris_left = self.ataris_left.saturating_sub(1);
            self.ataris_left > 0
                && board.with_move(self.defender.opponent(), at, |board| self.is_caught(board))
                    == Ok(true)
        })
    }

    fn is_caught(&mut self, board: &mut Board) -> bool {
        let Some(exit) = clean_capture(board, self.target) else { return false };
        let room = board.liberties_after(self.defender, exit, 3);
        if room == 3 {
            return false;
        }
        let mut escapes = ArrayVec::<Point, 8>::new();
        for capture in board.enemies_of(self.target).filter_map(|enemy| board.atari_point(enemy)) {
            if !escapes.contains(&capture) && escapes.try_push(capture).is_err() {
                return false;
            }
        }
        let extension = (room == 2 && !escapes.contains(&exit)).then_some(exit);
        escapes.into_iter().chain(extension).all(|at| {
            board.with_move(self.defender, at, |board| self.attack(board).is_some()) == Ok(true)
        })
    }
}
