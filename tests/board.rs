//! Holds the incremental board and the game's history against a naive flood-fill board.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use yomikiri::board::{Board, Cell, Colour, Illegal, Move, Point, Size, Symmetry};
use yomikiri::game::{Game, KoRule, Komi, Rules};

#[derive(Clone, Debug, PartialEq)]
struct NaiveBoard {
    size: Size,
    stones: BTreeMap<Point, Colour>,
}

impl NaiveBoard {
    fn around(&self, point: Point) -> impl Iterator<Item = Point> {
        point.neighbours().into_iter().filter(|&next| self.size.contains(next))
    }

    fn string(&self, stone: Point) -> BTreeSet<Point> {
        let (mut string, mut open) = (BTreeSet::new(), vec![stone]);
        while let Some(point) = open.pop() {
            if self.stones.get(&point) == self.stones.get(&stone) && string.insert(point) {
                open.extend(self.around(point));
            }
        }
        string
    }

    fn liberties(&self, stone: Point) -> BTreeSet<Point> {
        let around = self.string(stone).into_iter().flat_map(|point| self.around(point));
        around.filter(|point| !self.stones.contains_key(point)).collect()
    }

    /// The position after a stone, clearing the opponent's strings first and then the player's.
    fn after(&self, by: Colour, at: Point) -> NaiveBoard {
        let mut next = self.clone();
        next.stones.insert(at, by);
        for colour in [by.opponent(), by] {
            for point in self.around(at).chain([at]) {
                if next.stones.get(&point) == Some(&colour) && next.liberties(point).is_empty() {
                    next.string(point).iter().for_each(|stone| _ = next.stones.remove(stone));
                }
            }
        }
        next
    }

    fn count(&self, colour: Colour) -> usize {
        self.stones.values().filter(|&&stone| stone == colour).count()
    }
}

fn sorted(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut points: Vec<_> = points.into_iter().collect();
    points.sort();
    points
}

fn assert_same(board: &Board, naive: &NaiveBoard) {
    let rebuilt = Board::with_stones(naive.size, naive.stones.iter().map(|(&at, &by)| (by, at)));
    assert_eq!(board.hash(), rebuilt.hash());
    for point in board.points() {
        assert_eq!(board.colour(point), naive.stones.get(&point).copied());
        assert!(board.all(board.cell(point)).contains(point));
        let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        let cells = around.map(|(right, up)| board.cell(point.offset(right, up)) as u16);
        assert_eq!(
            board.code_3x3(point),
            cells.iter().rev().fold(0, |code, cell| code << 2 | cell)
        );
    }
    assert_eq!(board.all(Cell::Empty).len(), naive.size.area() - naive.stones.len());
    for anchor in board.strings() {
        let string = naive.string(anchor);
        assert_eq!(sorted(board.stones(anchor)), sorted(string.clone()));
        assert_eq!(board.stone_count(anchor), string.len());
        assert!(string.iter().all(|&stone| board.anchor(stone) == anchor));
        assert_eq!(sorted(board.liberties(anchor)), sorted(naive.liberties(anchor)));
        let touching = string.iter().flat_map(|&stone| naive.around(stone));
        let enemies =
            touching.filter(|next| naive.stones.contains_key(next) && !string.contains(next));
        let enemies: BTreeSet<_> = enemies.map(|enemy| board.anchor(enemy)).collect();
        assert_eq!(sorted(board.enemies_of(anchor)), sorted(enemies));
    }
}

fn sizes() -> impl Strategy<Value = Size> {
    let small = (2..=6usize, 2..=6usize);
    prop_oneof![4 => small, 1 => (2..=25usize, 2..=25usize)]
        .prop_map(|(w, h)| Size::new(w, h).unwrap())
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn play_and_undo_match_flood_fill(size in sizes(), picks in prop::collection::vec(any::<(u16, u8)>(), 900)) {
        let mut board = Board::new(size);
        let mut history = vec![NaiveBoard { size, stones: BTreeMap::new() }];
        let mut undos = Vec::new();
        for (nth, (pick, kind)) in picks.into_iter().enumerate().take(150 + size.area()) {
            let naive = history.last().unwrap();
            if kind % 8 == 0 && let Some(undo) = undos.pop() {
                board.undo(undo);
                history.pop();
            } else {
                let empty = board.all(Cell::Empty);
                let at = empty.iter().nth(usize::from(pick) % empty.len()).unwrap();
                let by = Colour::BOTH[usize::from(kind >> 7)];
                let next = naive.after(by, at);
                let suicide = !next.stones.contains_key(&at);
                let liberties = if suicide { 0 } else { next.liberties(at).len() };
                assert_eq!(board.is_suicide(by, at), suicide);
                for enough in [1, 2, 3, 5, 999] {
                    assert_eq!(board.liberties_after(by, at, enough), liberties.min(enough));
                }
                let (hash, captures) = (board.hash_after(by, at), board.captures_at(by, at));
                let undo = board.force(by, at);
                let taken = naive.count(by.opponent()) - next.count(by.opponent());
                assert_eq!([captures, undo.prisoners(), board.captured_by(&undo).count()], [taken; 3]);
                assert_eq!(board.hash(), hash);
                undos.push(undo);
                history.push(next);
            }
            if nth % size.area().div_ceil(36) == 0 {
                assert_same(&board, history.last().unwrap());
            }
        }
        for symmetry in Symmetry::ALL {
            let turned = board.transformed(symmetry, true);
            assert!(board.points().all(|at| board.liberty_count(at) == turned.liberty_count(symmetry.point(size, at))));
        }
        undos.into_iter().rev().for_each(|undo| board.undo(undo));
        assert_eq!(board, Board::new(size));
    }

    #[test]
    fn legality_matches_the_whole_history(
        (width, height) in (2..=4usize, 2..=3usize),
        (_, rules) in prop::sample::select(&Rules::NAMED[..]),
        picks in prop::collection::vec(any::<u8>(), 120),
    ) {
        let size = Size::new(width, height).unwrap();
        let mut game = Game::new(size, rules, Komi::default());
        let mut history = vec![(NaiveBoard { size, stones: BTreeMap::new() }, Colour::Black)];
        for pick in picks {
            if pick % 16 == 0 && game.undo().is_some() {
                history.pop();
            }
            let (naive, by) = history.last().unwrap().clone();
            let mut legal = vec![(Move::Pass, naive.clone())];
            for at in size.points() {
                let next = naive.after(by, at);
                let suicide = !next.stones.contains_key(&at);
                let retakes = history.len() > 1 && history[history.len() - 2].0 == next;
                let repeats = history.iter().any(|(earlier, to_move)| *earlier == next && match rules.ko {
                    KoRule::Simple => retakes,
                    KoRule::Positional => true,
                    KoRule::Situational => *to_move != by,
                });
                let allowed = !naive.stones.contains_key(&at) && next != naive && !repeats && (!suicide || rules.allows_suicide);
                assert_eq!(game.is_legal(by, at.into()), allowed, "{by} {at} on {:?}", game.board());
                legal.extend(allowed.then_some((at.into(), next)));
            }
            let (chosen, next) = legal.swap_remove(usize::from(pick / 4) % legal.len());
            game.play(by, chosen).unwrap();
            assert_same(game.board(), &next);
            history.push((next, by.opponent()));
        }
        for colour in Colour::BOTH {
            let played = game.moves().filter(|&(by, chosen)| by == colour && chosen != Move::Pass).count();
            assert_eq!(game.prisoners(colour.opponent()), played - game.board().all(colour).len());
        }
    }
}

#[test]
fn illegal_moves_name_their_cause() {
    let mut board: Board = ". X O .\n X O . O\n . X O .".parse().unwrap();
    let _ = board.play(Colour::Black, "C2".parse().unwrap()).unwrap();
    let cause = |vertex: &str| board.check(Colour::White, vertex.parse().unwrap()).unwrap_err();
    let causes = [Illegal::Ko, Illegal::Suicide, Illegal::Occupied, Illegal::OffBoard];
    assert_eq!(["B2", "A1", "A2", "E1"].map(cause), causes);
}

#[test]
fn the_longest_strings_keep_exact_liberties() {
    // A comb: as many liberties as one string can have, at the highest indices.
    let size = Size::square(25).unwrap();
    let comb = size.points().filter(|at| at.column() == 0 || at.row() % 3 == 0);
    let naive = NaiveBoard { size, stones: comb.clone().map(|at| (at, Colour::White)).collect() };
    assert_same(&Board::with_stones(size, comb.map(|at| (Colour::White, at))), &naive);
}
