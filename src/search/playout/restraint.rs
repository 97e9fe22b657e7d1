//! Which self-ataris are worth playing. Refusing the rest is what keeps a seki.

use super::eye_space::{LARGEST_NAKADE, Shape};
use crate::board::{Board, Cell, Colour, Point};

/// Whether a stone on the empty point `at` is illegal, or gives stones away for nothing.
#[inline]
pub(crate) fn is_reckless(board: &Board, by: Colour, at: Point) -> bool {
    match board.liberties_after(by, at, 2) {
        0 => true,
        1 => !board.is_legal(by, at) || !is_useful_self_atari(board, by, at),
        _ => board.ko().is_some_and(|ko| ko.point == at && ko.banned == by),
    }
}

/// `at` itself if a stone can go there, or else the approach move that makes it possible.
#[inline]
pub(crate) fn prepared(board: &Board, by: Colour, at: Point) -> Option<Point> {
    if !is_reckless(board, by, at) {
        return Some(at);
    }
    let other_liberty = |string| board.liberty_pair(string)?.into_iter().find(|&point| point != at);
    // Only a connection to other stones helps; anything else just fills a liberty.
    board.strings_around(at, by).into_iter().filter_map(other_liberty).find(|&approach| {
        board.strings_around(approach, by).len() > 1
            && board.count_neighbours(at, by.opponent().into()) > 0
            && !board.is_eye(by, approach)
            && board.liberties_after(by, approach, 3) >= 3
    })
}

fn is_useful_self_atari(board: &Board, by: Colour, at: Point) -> bool {
    if board.captures_at(by, at) > 0 {
        return true;
    }
    if board.count_neighbours(at, by.into()) == 0 {
        return is_throw_in(board, by, at);
    }
    let joined = board.strings_around(at, by);
    if joined.iter().map(|&string| board.stone_count(string)).sum::<usize>() >= LARGEST_NAKADE {
        return false;
    }
    let stones = joined.iter().flat_map(|&string| board.stones(string));
    let sacrifice = Shape(stones.chain([at]).collect());
    sacrifice.is_killing(board) && captor_needs_the_eye(board, by.opponent(), &sacrifice)
}

/// A lone stone is given up to spoil an eye or take a liberty, so it must touch a string that
/// can run short of either.
fn is_throw_in(board: &Board, by: Colour, at: Point) -> bool {
    const COMFORTABLE: usize = 5;
    let victims = board.strings_around(at, by.opponent());
    victims.len() > 1 || victims.iter().any(|&string| board.liberty_count(string) < COMFORTABLE)
}

/// Whether the strings around a sacrifice have no eye or room elsewhere.
fn captor_needs_the_eye(board: &Board, captor: Colour, sacrifice: &Shape) -> bool {
    let around = || sacrifice.0.iter().flat_map(|stone| stone.neighbours());
    let is_inside = |point: Point| sacrifice.0.iter().any(|stone| stone.distance(point) <= 1);
    // The capture clears the diagonals that the sacrificed stones now spoil.
    let becomes_eye = |at: Point| {
        let edges = board.count_neighbours(at, Cell::Outside);
        let spoils = |d: &Point| board.has(captor.opponent(), *d) && !sacrifice.0.contains(d);
        board.count_neighbours(at, captor.into()) + edges == 4
            && at.diagonals().into_iter().filter(spoils).count() + edges.min(1) < 2
    };
    let gives_up_own_eye = around().any(|point| {
        board.cell(point) == Cell::Empty
            && !sacrifice.0.contains(&point)
            && board.is_eye(captor.opponent(), point)
    });
    !gives_up_own_eye
        && around().filter(|&point| board.has(captor, point)).all(|string| {
            board.liberty_count(string) <= 3
                && board.liberties(string).all(|at| is_inside(at) || !becomes_eye(at))
        })
}
