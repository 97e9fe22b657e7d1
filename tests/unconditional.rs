//! Benson's algorithm and unconditional territory, held against exhaustive search.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use yomikiri::board::{Board, Cell, Colour, Point, PointSet, Size};
use yomikiri::read::benson::{
    Unconditional, pass_alive, pass_alive_within, unconditional_area, unconditional_status,
};

use Colour::{Black, White};

/// Visits every position that White can reach by any number of moves in a row.
fn for_each_invasion(board: &mut Board, seen: &mut HashSet<u64>, visit: &mut impl FnMut(&Board)) {
    if seen.insert(board.hash()) {
        visit(board);
        for at in board.all(Cell::Empty) {
            let _ = board.with_move(White, at, |board| for_each_invasion(board, seen, visit));
        }
    }
}

/// Small boards on which Black has enough stones to be alive quite often.
fn crowded_boards() -> impl Strategy<Value = Board> {
    let cell = prop_oneof![11 => Just(Some(Black)), 2 => Just(Some(White)), 7 => Just(None)];
    (3..=5usize, 2..=4usize, prop::collection::vec(cell, 20)).prop_map(|(width, height, cells)| {
        let size = Size::new(width, height).unwrap();
        let stones = cells.into_iter().zip(size.points());
        Board::with_stones(size, stones.filter_map(|(cell, at)| Some((cell?, at))))
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1_000))]

    #[test]
    fn pass_alive_stones_are_exactly_those_that_are_never_captured(mut board in crowded_boards()) {
        let claimed = pass_alive(&board, Black).stones;
        let mut survivors = board.all(Black);
        for_each_invasion(&mut board, &mut HashSet::new(), &mut |end| survivors &= end.all(Black));
        prop_assert_eq!(claimed, survivors);
    }

    #[test]
    fn no_invasion_lives_in_unconditional_territory(mut board in crowded_boards()) {
        let claimed = unconditional_area(&board, Black);
        prop_assert!((pass_alive(&board, Black).area() - claimed).is_empty());
        let mut invaded = PointSet::EMPTY;
        for_each_invasion(&mut board, &mut HashSet::new(), &mut |end| {
            invaded |= pass_alive(end, White).stones;
        });
        prop_assert!(!claimed.intersects(&invaded));
    }
}

/// Every position of a corner behind a living black wall, and the moves between them.
struct Corner {
    size: Size,
    patch: PointSet,
    /// By the stones' hash: the hashes after White's legal moves.
    invasions: HashMap<u64, Vec<u64>>,
    /// Each state's successors, passing included.
    moves: HashMap<State, Vec<State>>,
    /// The states in which Benson's algorithm gives Black the whole corner.
    won: HashSet<State>,
}

/// The stones' hash, the ko ban and the player to move.
type State = (u64, Option<Point>, Colour);

impl Corner {
    fn solved(width: usize, height: usize) -> Corner {
        let mut corner = Corner {
            size: Size::new(width + 2, height + 1).unwrap(),
            patch: PointSet::whole(Size::new(width, height).unwrap()),
            invasions: HashMap::new(),
            moves: HashMap::new(),
            won: HashSet::new(),
        };
        for mut board in corner.positions() {
            Colour::BOTH.into_iter().for_each(|by| _ = corner.add(&mut board, by));
        }
        loop {
            let is_won = |state: &State| corner.won.contains(state);
            let open = corner.moves.iter().filter(|(state, _)| !is_won(state));
            let fresh: Vec<State> = open
                .filter(|((.., by), next)| match by {
                    Black => next.iter().any(is_won),
                    White => next.iter().all(is_won),
                })
                .map(|(&state, _)| state)
                .collect();
            if fresh.is_empty() {
                return corner;
            }
            corner.won.extend(fresh);
        }
    }

    fn positions(&self) -> impl Iterator<Item = Board> + use<> {
        let (size, patch) = (self.size, self.patch);
        let eyes = [0, 2].map(|row| Point::new(size.width() - 1, row));
        let wall = PointSet::whole(size) - patch - PointSet::from_iter(eyes);
        (0..3usize.pow(patch.len() as u32)).map(move |code| {
            let digit = |nth: usize| Colour::BOTH.get(code / 3usize.pow(nth as u32) % 3).copied();
            let inside = patch.iter().enumerate().filter_map(|(nth, at)| Some((digit(nth)?, at)));
            Board::with_stones(size, wall.iter().map(|at| (Black, at)).chain(inside))
        })
    }

    /// Records a state, and those with a ko ban that follow from it.
    fn add(&mut self, board: &mut Board, by: Colour) -> State {
        let state = (board.hash(), board.ko().map(|ko| ko.point), by);
        self.moves.insert(state, Vec::new());
        if (self.patch - pass_alive(board, Black).area()).is_empty() {
            self.won.insert(state);
        }
        let mut next = Vec::new();
        for at in self.patch {
            next.extend(board.with_move(by, at, |board| match board.ko() {
                Some(ko)
                    if !self.moves.contains_key(&(board.hash(), Some(ko.point), ko.banned)) =>
                {
                    self.add(board, by.opponent())
                }
                ko => (board.hash(), ko.map(|ko| ko.point), by.opponent()),
            }));
        }
        if by == White && state.1.is_none() {
            self.invasions.insert(state.0, next.iter().map(|state| state.0).collect());
        }
        next.push((state.0, None, by.opponent()));
        self.moves.insert(state, next);
        state
    }

    /// Whether Black, moving first, wins the corner after any number of White's moves.
    fn is_safe(&self, hash: u64, known: &mut HashMap<u64, bool>) -> bool {
        if let Some(&safe) = known.get(&hash) {
            return safe;
        }
        let safe = self.won.contains(&(hash, None, Black))
            && self.invasions[&hash].iter().all(|&next| self.is_safe(next, known));
        known.insert(hash, safe);
        safe
    }
}

#[test]
fn claimed_corners_are_won_against_every_invasion() {
    for (width, height) in [(4, 2), (3, 3), (5, 2)] {
        let corner = Corner::solved(width, height);
        let (mut known, mut beyond_benson) = (HashMap::new(), 0);
        for board in corner.positions() {
            if (corner.patch - unconditional_area(&board, Black)).is_empty() {
                assert!(corner.is_safe(board.hash(), &mut known), "{board:?}");
                beyond_benson +=
                    usize::from(!(corner.patch - pass_alive(&board, Black).area()).is_empty());
            }
        }
        assert!(beyond_benson > 100, "only {beyond_benson} claims went beyond Benson's");
    }
}

fn status(diagram: &str, vertex: &str) -> Unconditional {
    unconditional_status(&diagram.parse().unwrap(), vertex.parse().unwrap())
}

#[test]
fn room_for_one_eye_is_territory_and_for_two_is_not() {
    let narrow = "X X X X X .
                  . O . X X X
                  . . . X . X";
    assert_eq!(status(narrow, "B2"), Unconditional::Dead);
    assert_eq!(status(narrow, "A1"), Unconditional::Territory(Black));
    assert_eq!(status(narrow, "D1"), Unconditional::Alive);
    let wide = "X X X X X X .
                . O . . X X X
                . . . . X . X";
    assert_eq!(status(wide, "B2"), Unconditional::Undecided);
}

#[test]
fn a_seki_around_loose_stones_is_undecided() {
    let three_inside = "X X X X X X X X .
                        O O O O O O X X X
                        . X X X . O X . X";
    assert_eq!(status(three_inside, "A2"), Unconditional::Undecided);
    let one_inside = "X X X X X X .
                      O O O O X X X
                      . X . O X . X";
    assert_eq!(status(one_inside, "A2"), Unconditional::Dead);
    assert_eq!(status(one_inside, "B1"), Unconditional::Alive);
}

#[test]
fn only_eyes_inside_the_region_count() {
    let board: Board = "X X X X X\n. X . X .".parse().unwrap();
    let columns = |last| board.points().filter(|at: &Point| at.column() <= last).collect();
    assert!(pass_alive_within(&board, Black, &columns(1)).stones.is_empty());
    assert_eq!(pass_alive_within(&board, Black, &columns(2)).territory.to_string(), "A1 C1");
}
