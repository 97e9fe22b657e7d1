//! Playouts must leave settled positions as they are.

use cpu_time::ThreadTime;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use yomikiri::board::{Board, Colour, Move, Size};
use yomikiri::search::Ownership;
use yomikiri::search::playout::Playout;

/// Asserts that each of `vertices` goes to `owner` in nine playouts of ten, whoever starts.
fn assert_owned(diagram: &str, owner: Colour, vertices: &str) {
    let (board, mut rng) = (diagram.parse().unwrap(), SmallRng::seed_from_u64(1));
    for first in Colour::BOTH {
        let (start, mut ownership) = (Playout::new(&board, first), Ownership::default());
        (0..500).for_each(|_| ownership.sample(&start, &mut rng));
        for vertex in vertices.split(' ') {
            let share = ownership.share(owner, vertex.parse().unwrap());
            assert!(share >= 0.9, "{vertex} is {owner}'s in {share} with {first} first");
        }
    }
}

#[test]
fn a_seki_without_eyes_is_kept() {
    let diagram = ". O . O X . X .
                   O O O O X X X X
                   O X X X O O O X
                   O X X . O O O X
                   O X X . O O O X";
    assert_owned(diagram, Colour::Black, "B1");
    assert_owned(diagram, Colour::White, "G1");
}

#[test]
fn a_killing_shape_kills() {
    let diagram = ". X . X X X X
                   X X X X X X X
                   O O O O O O X
                   O O X . O O X
                   O O X X . O X";
    assert_owned(diagram, Colour::Black, "A1");
}

#[test]
fn four_in_a_row_lives() {
    let diagram = ". X . X X X X
                   X X X X X X X
                   O O O O O O X
                   O . . . . O X";
    assert_owned(diagram, Colour::White, "A1");
}

#[test]
fn an_eye_beats_no_eye() {
    let diagram = ". O . O X . X .
                   O O O O X X X X
                   X X X X O O O X
                   . X X . O O O X
                   X X X . O O O X";
    assert_owned(diagram, Colour::Black, "B1 G1");
}

#[test]
fn the_longer_string_wins_a_race() {
    let diagram = ". O . O X . X .
                   O O O O X X X X
                   O . X X O O X X
                   O . X X O O X X
                   O . X X O O . X
                   O . X X O O . X";
    let start: Board = diagram.parse().unwrap();
    let mut playout = Playout::new(&start, Colour::White);
    playout.play("B1".parse().unwrap());
    let (mut ownership, mut rng) = (Ownership::default(), SmallRng::seed_from_u64(1));
    (0..500).for_each(|_| ownership.sample(&playout, &mut rng));
    let share = ownership.share(Colour::Black, "E1".parse().unwrap());
    assert!(share >= 0.9, "{share}");
}

#[test]
fn a_cycle_ends_the_playout_early() {
    let diagram = ". X . O X X O
                   X O O . X O O
                   X O X X X O O
                   . X . X O O .
                   X X X O O . O";
    let (start, mut rng) =
        (Playout::new(&diagram.parse().unwrap(), Colour::White), SmallRng::seed_from_u64(1));
    for _ in 0..20 {
        let mut moves = 0;
        start.clone().finish_watched(&mut rng, |_, _| moves += 1);
        assert!(moves < 3 * 35, "only the move limit ended it");
    }
}

#[test]
fn every_chosen_move_is_legal() {
    let mut rng = SmallRng::seed_from_u64(2);
    for size in ["2", "3x7", "9", "25"] {
        for _ in 0..20 {
            let mut board = Board::new(size.parse().unwrap());
            let mut playout = Playout::new(&board, Colour::Black);
            playout.finish_watched(&mut rng, |by, played| match played {
                Move::Play(at) => _ = board.play(by, at).unwrap(),
                Move::Pass => _ = board.set_ko(None),
            });
            assert_eq!(&board, playout.board());
        }
    }
}

#[test]
#[ignore = "a measurement"]
fn speed_from_the_empty_board() {
    let mut rng = SmallRng::seed_from_u64(3);
    for (side, playouts) in [(9, 20_000), (19, 4_000)] {
        let start = Playout::new(&Board::new(Size::square(side).unwrap()), Colour::Black);
        let (started, mut moves) = (ThreadTime::now(), 0);
        (0..playouts).for_each(|_| start.clone().finish_watched(&mut rng, |_, _| moves += 1));
        let time = started.elapsed();
        println!("{side}x{side}: {:?} a playout, {:?} a move", time / playouts, time / moves);
        assert!(moves / playouts < 2 * (side * side) as u32, "playouts must end by themselves");
    }
}
