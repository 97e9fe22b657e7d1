//! The analysis of a whole position: dragons, their fates, territory, symmetry and reuse.

mod common;

use common::Client;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use yomikiri::analysis::{Analysis, Effort, Fate, Region};
use yomikiri::board::{Board, Colour, Move, Point, PointSet, Size, Symmetry};
use yomikiri::game::{Game, Komi, Rules};
use yomikiri::read::Reader;
use yomikiri::valuation::Valuator;

/// Black's lower left is a straight three, and White's two stones at the top right are dead.
const THREE_FATES: &str = ". . . . O X . O .
                           . . O . O X . O X
                           . . . . O X X X X
                           . . O . O X . . .
                           . . . . O X . X .
                           . . . . O X . . .
                           O O O O O X . X .
                           X X X X O X . . .
                           . . . X O X . . .";

fn at(vertex: &str) -> Point {
    vertex.parse().unwrap()
}

fn analyse(board: &Board) -> Analysis {
    Analysis::new(board, &mut Reader::new(), Effort::STANDARD)
}

/// The valuator's game against itself, with so many stones played.
fn played(side: usize, moves: usize, seed: u64) -> Game {
    let (size, mut random) = (Size::square(side).unwrap(), SmallRng::seed_from_u64(seed));
    let mut game = Game::new(size, Rules::CHINESE, Komi::default());
    for _ in 0..moves {
        let chosen = Valuator::embedded()
            .glance(&game, game.to_move())
            .pick(&PointSet::whole(size), &mut random);
        game.play(game.to_move(), chosen.into()).unwrap();
    }
    game
}

#[test]
fn dragons_are_alive_critical_or_dead() {
    let analysis = analyse(&THREE_FATES.parse().unwrap());
    let fate = |vertex| analysis.dragon_at(at(vertex)).unwrap().fate;
    let vital = Move::Play(at("B1"));
    assert_eq!(fate("A2"), Fate::Critical { kill: vital, save: vital });
    assert_eq!([fate("E5"), fate("F5"), fate("H9")], [Fate::Alive, Fate::Alive, Fate::Dead]);
    assert!(analysis.dragon_at(at("H5")).unwrap().stones.contains(at("F1")));
    assert_eq!(analysis.dead_stones().to_string(), "H9 H8");
}

#[test]
fn territory_follows_the_fates() {
    let analysis = analyse(&THREE_FATES.parse().unwrap());
    for first in Colour::BOTH {
        let holder = |vertex| analysis.outlook(first).region(at(vertex));
        assert_eq!(holder("D5"), Some((Colour::White, Region::Territory)));
        assert_eq!(holder("J9"), Some((Colour::Black, Region::Territory)));
        assert_eq!(holder("A1").map(|(owner, _)| owner), Some(first));
    }
    let [if_first, if_second] =
        Colour::BOTH.map(|first| analysis.outlook(first).area_lead(Colour::Black));
    assert!((8.0..20.0).contains(&(if_first - if_second)), "{if_first} {if_second}");
}

#[test]
fn the_analysis_is_the_same_in_every_symmetry_and_for_both_colours() {
    let game = played(13, 70, 1);
    let (board, plain) = (game.board(), analyse(game.board()));
    for (symmetry, swap) in Symmetry::ALL.into_iter().zip([false, true].into_iter().cycle()) {
        let (turned, turn) =
            (analyse(&board.transformed(symmetry, swap)), |at| symmetry.point(board.size(), at));
        for dragon in plain.dragons() {
            let image = turned.dragon_at(turn(dragon.heart)).unwrap();
            assert_eq!(image.stones, dragon.stones.iter().map(turn).collect());
            assert_eq!(image.fate.to_string(), dragon.fate.to_string());
            assert!((image.strength() - dragon.strength()).abs() < 0.01);
        }
    }
}

#[test]
fn reuse_reads_less_and_agrees_with_a_fresh_analysis() {
    let (mut game, mut nodes, mut stones, mut differing) = (played(19, 130, 2), [0; 2], 0, 0);
    for _ in 0..8 {
        let (board, (by, last)) = (game.board().clone(), game.undo().unwrap());
        let before = Analysis::new(game.board(), &mut Reader::new(), Effort::QUICK);
        let [mut reusing, mut afresh] = [Reader::new(), Reader::new()];
        let reused = before.after(by, last.point().unwrap(), &mut reusing).unwrap();
        let fresh = Analysis::new(&board, &mut afresh, Effort::QUICK);
        nodes = [nodes[0] + reusing.nodes(), nodes[1] + afresh.nodes()];
        let strength = |analysis: &Analysis, stone| analysis.dragon_at(stone).unwrap().strength();
        differing += board
            .occupied()
            .iter()
            .filter(|&stone| (strength(&reused, stone) - strength(&fresh, stone)).abs() > 0.3)
            .count();
        stones += board.occupied().len();
    }
    assert!(2 * nodes[0] < nodes[1], "{nodes:?}");
    assert!(50 * differing < stones, "{differing} of {stones}");
}

#[test]
fn absurd_positions_are_analysed() {
    let size = Size::new(25, 25).unwrap();
    let is_dark = |at: &Point| (at.column() + at.row()).is_multiple_of(2);
    let checkered = size.points().filter(is_dark).map(|at| (Colour::BOTH[at.row() / 2 % 2], at));
    let one_string = size.points().skip(1).map(|at| (Colour::Black, at));
    for board in [
        Board::new(Size::square(2).unwrap()),
        Board::with_stones(size, checkered),
        Board::with_stones(size, one_string),
    ] {
        let analysis = Analysis::new(&board, &mut Reader::new(), Effort::QUICK);
        let stones: usize = analysis.dragons().iter().map(|dragon| dragon.stones.len()).sum();
        assert_eq!(stones, board.occupied().len());
        assert!(
            analysis.outlook(Colour::Black).area_lead(Colour::Black).abs()
                <= board.size().area() as f32
        );
    }
}

#[test]
fn the_commands_show_it_in_gnu_gos_forms() {
    let mut client =
        Client::after("boardsize 9; B: A2-D2 D1 F1-F9 G7-J7 J8 H5 H3; W: A3-D3 E1-E9 C8 C6 H8 H9");
    client.expect(&[
        ("dragon_status A2", "critical B1 B1"),
        ("dragon_status H9", "dead"),
        ("dragon_stones D1", "A2 B2 C2 D2 D1"),
        ("same_dragon H5 F1", "1"),
        ("same_dragon A2 F1", "0"),
    ]);
    assert!(client.ask("dragon_status").lines().any(|line| line == "H9: dead"));
    let fields = |record: String| record.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(fields(client.ask("dragon_data H8")).starts_with("H9: color white"));
    assert!(
        fields(client.ask("worm_data A2"))
            .contains("size 5 liberties 3 attack_code 5 attack_point B1")
    );
    let bottom_row = |regions: String| fields(regions.lines().nth(8).unwrap().to_owned());
    assert!(
        bottom_row(client.ask("move_influence w B1 influence_regions"))
            .starts_with("3 4 3 3 4 -4 -3")
    );
    assert!(
        client.refuse("initial_influence b colour").contains("unknown influence data `colour`")
    );
    assert_eq!(client.script("play b B1; dragon_status A2"), "alive");
}
