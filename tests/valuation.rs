//! The embedded valuator's choices, reasons and guarantees.

use std::collections::BTreeSet;
use std::num::NonZero;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use yomikiri::board::{Board, Colour, Move, Point, PointSet, Size, Symmetry};
use yomikiri::game::{Game, Komi, Rules, fixed_handicap};
use yomikiri::read::Reader;
use yomikiri::train::{Corpus, Part, predict};
use yomikiri::valuation::{Argument, Care, Reason, Valuation, Valuator, ValuedMove};

use Colour::{Black, White};

fn at(vertex: &str) -> Point {
    vertex.parse().unwrap()
}

fn game_from(board: Board, to_move: Colour) -> Game {
    Game::from_position(board, to_move, Rules::CHINESE, Komi::default())
}

fn set_up(diagram: &str, to_move: Colour) -> Game {
    game_from(diagram.parse().unwrap(), to_move)
}

fn read(game: &Game) -> Valuation {
    Valuator::embedded().value(game, game.to_move(), &mut Reader::new(), Care::FULL)
}

/// With reading, and at a glance.
fn both_ways(game: &Game) -> [Valuation; 2] {
    [read(game), Valuator::embedded().glance(game, game.to_move())]
}

fn reasons(valuation: &Valuation, vertex: &str) -> Vec<String> {
    valuation.get(at(vertex)).unwrap().reasons.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_reason(valuation: &Valuation, vertex: &str, start: &str) {
    let reasons = reasons(valuation, vertex);
    assert!(reasons.iter().any(|reason| reason.starts_with(start)), "{vertex}: {reasons:?}");
}

/// White's stone at D4 is in atari, in a ladder that runs towards the upper right.
fn ladder(more_white: &[&str]) -> Game {
    let black = ["C4", "D3", "E3", "D5"].map(|vertex| (Black, at(vertex)));
    let white = ["D4", "D16", "Q4"].iter().chain(more_white).map(|vertex| (White, at(vertex)));
    game_from(Board::with_stones(Size::STANDARD, white.chain(black)), White)
}

#[test]
fn a_lost_ladder_is_not_run_at_any_length() {
    let (mut game, mut exit) = (ladder(&[]), at("E4"));
    for step in 0..24 {
        for valuation in both_ways(&game) {
            assert!(valuation.moves()[..5].iter().all(|valued| valued.at != exit), "{exit}");
            assert_reason(&valuation, &exit.to_string(), "runs a lost ladder");
        }
        let (right, up) = if step % 2 == 0 { (1, 0) } else { (0, 1) };
        game.play(White, exit.into()).unwrap();
        game.play(Black, exit.offset(right, up).into()).unwrap();
        exit = exit.offset(up, right);
    }
}

#[test]
fn a_ladder_breaker_makes_running_a_rescue() {
    for valuation in both_ways(&ladder(&["Q16"])) {
        assert_reason(&valuation, "E4", "saves the white stone at D4");
    }
}

const SIX_IN_ATARI: &str = ". . . . . . . . .
                            . . . . . . . . .
                            . . X X X . O . .
                            . X O O O . . O .
                            . X O O O X . . .
                            . . X X X . . . .
                            . . . . . . O . .
                            . . . O . . . . .
                            . . . . . . . . .";

#[test]
fn a_large_string_in_atari_is_taken_or_saved() {
    for (by, reason) in [(Black, "takes the 6 white stones"), (White, "saves the 6 white stones")] {
        for valuation in both_ways(&set_up(SIX_IN_ATARI, by)) {
            // Black may do better still by hunting the whole group.
            let leaders = &valuation.moves()[..if by == Black { 3 } else { 1 }];
            assert!(leaders.iter().any(|valued| valued.at == at("F6")), "{by}");
            assert_reason(&valuation, "F6", reason);
        }
    }
}

#[test]
fn moves_that_give_stones_away_say_so() {
    let valuation = read(&set_up(
        ". . . . . . .
         . . . . . . .
         . . . . . . .
         . . X . . . .
         . X . X . . .
         . . . . X X .
         . . . . X O .",
        White,
    ));
    assert_reason(&valuation, "C3", "is self-atari for the white stone at C3");
    assert_reason(&valuation, "G1", "adds to the white stone at F1");
    assert_reason(&valuation, "D1", "leaves the white stone at D1 open to capture");
    assert!(["C3", "G1"].iter().all(|vertex| valuation.get(at(vertex)).unwrap().value < 1.0));
}

#[test]
fn a_kill_is_counted_once_and_said_in_words() {
    let valuation = read(&set_up(
        ". . . . O X . . .
         . . O . O X . X .
         . . . . O X . . .
         . . O . O X . . .
         . . . . O X . X .
         . . . . O X . . .
         O O O O O X . X .
         X X X X O X . . .
         . . . X O X . . .",
        White,
    ));
    let best = &valuation.moves()[0];
    let counted = best
        .reasons
        .iter()
        .filter(|argument| !argument.reason.to_string().starts_with("threatens"));
    // Eight points change hands.
    assert!(
        (12.0..20.0).contains(&counted.map(|argument| argument.points).sum::<f32>()),
        "{best:?}"
    );
    assert!(
        best.to_string().starts_with("B1, ") && best.to_string().contains(" points: "),
        "{best}"
    );
    assert!(best.reasons[0].to_string().contains("black"), "{best}");
}

#[test]
fn captured_stones_are_not_said_to_gain_by_it() {
    let size = Size::square(9).unwrap();
    let board = Board::with_stones(size, size.points().skip(1).map(|at| (Black, at)));
    let sentence = read(&game_from(board, White)).moves()[0].to_string();
    assert!(
        sentence.contains("takes the 80 black stones") && !sentence.contains("strengthens"),
        "{sentence}"
    );
}

#[test]
fn in_a_ko_a_large_enough_threat_is_found() {
    let mut game = set_up(
        ". O . O . O . O .
         O O O O O O O O O
         . X X . . X X . .
         . . X O O X . O .
         . . X O O X . . .
         . . . X X . . O .
         . . X . X O O O .
         . . . X O O . . .
         . . X . X O . . .",
        White,
    );
    game.play(White, at("D1").into()).unwrap();
    let is_threat = |valued: &ValuedMove| {
        valued.reasons.iter().any(|argument| argument.reason == Reason::KoThreat)
    };
    assert!(read(&game).moves().iter().any(is_threat));
    game.play(Black, Move::Pass).unwrap();
    game.play(White, Move::Pass).unwrap();
    assert!(!read(&game).moves().iter().any(is_threat));
}

#[test]
fn the_book_knows_each_board_and_handicap() {
    for (side, handicap) in [(9, 0), (13, 0), (19, 0), (19, 2), (19, 4), (19, 9)] {
        let size = Size::square(side).unwrap();
        let mut game = Game::new(size, Rules::CHINESE, Komi::default());
        if handicap > 0 {
            game.place_handicap(&fixed_handicap(size, handicap).unwrap()).unwrap();
        }
        let valuation = read(&game);
        let best = &valuation.moves()[0];
        let is_book = |argument: &Argument| {
            matches!(argument.reason, Reason::Opening { .. } | Reason::Joseki { .. })
        };
        assert!(
            best.reasons.iter().any(is_book) && size.lines(best.at).0 >= 3,
            "{side} {handicap}: {best}"
        );
    }
}

#[test]
fn eyes_suicide_and_a_ko_retake_are_not_listed() {
    let mut game = set_up(
        ". X . X O . O
         X X X X O O O
         . . X O . . .
         . X . X O . .
         . . X O . . .",
        White,
    );
    game.play(White, at("C2").into()).unwrap();
    let valuation = read(&game);
    let unlisted = |&point: &Point| game.board().is_empty(point) && valuation.get(point).is_none();
    let unlisted: PointSet = game.board().points().filter(unlisted).collect();
    assert_eq!(unlisted.to_string(), "A5 C5 F5 D2");
}

#[test]
fn games_on_boards_of_every_shape_are_legal_and_run_out_of_moves() {
    let (valuator, mut reader) = (Valuator::embedded(), Reader::new());
    let mut random = SmallRng::seed_from_u64(1);
    for (width, height) in [(2, 2), (3, 3), (2, 25), (25, 2), (5, 8), (9, 9), (25, 25)] {
        let size = Size::new(width, height).unwrap();
        let mut game = game_from(Board::new(size), Black);
        while !game.is_over() {
            assert!(game.moves().len() < 10 * size.area() + 200, "{size} goes on for ever");
            let by = game.to_move();
            let valuation = valuator.value(&game, by, &mut reader, Care::QUICK);
            assert!(valuation.moves().is_sorted_by(|one, other| one.value >= other.value));
            assert!(valuation.moves().iter().all(|valued| valued.value >= 0.01));
            let chosen = Move::from(valuation.pick(&PointSet::whole(size), &mut random));
            assert!(game.is_legal(by, chosen));
            game.play(by, chosen).unwrap();
        }
    }
}

#[test]
fn values_are_the_same_in_every_symmetry_and_for_both_colours() {
    let start: Board = SIX_IN_ATARI.parse().unwrap();
    let glance = |symmetry: Symmetry, first: Colour| {
        let mut game = game_from(start.transformed(symmetry, first == White), first);
        game.play(first, symmetry.point(start.size(), at("F6")).into()).unwrap();
        Valuator::embedded().glance(&game, first.opponent())
    };
    let plain = glance(Symmetry::ALL[0], Black);
    for symmetry in Symmetry::ALL {
        let turned = glance(symmetry, White);
        for valued in &plain.moves()[..5] {
            let image = turned.get(symmetry.point(start.size(), valued.at)).unwrap();
            assert!((image.value / valued.value - 1.0).abs() < 0.1, "{valued:?} {image:?}");
        }
    }
}

#[test]
fn picking_varies_among_good_moves_and_keeps_to_the_allowed_ones() {
    let valuation = read(&game_from(Board::new(Size::STANDARD), Black));
    let (whole, mut random) = (PointSet::whole(Size::STANDARD), SmallRng::seed_from_u64(1));
    let picked: BTreeSet<_> =
        (0..200).filter_map(|_| valuation.pick(&whole, &mut random)).collect();
    assert!(picked.len() >= 4, "{picked:?}");
    assert!(picked.iter().all(|&point| matches!(Size::STANDARD.lines(point), (3 | 4, 4))));

    let poor = PointSet::from_iter([at("A1"), at("K10")]);
    assert_eq!(valuation.pick(&poor, &mut random), Some(at("K10")));
    assert_eq!(valuation.best(&poor), Some(at("K10")));
    assert_eq!(valuation.pick(&PointSet::EMPTY, &mut random), None);
}

#[test]
#[ignore = "needs ../shared/games"]
fn the_first_choice_is_often_the_professionals() {
    let games = ["../shared/games/pro19-test.sgfs".parse().unwrap()];
    let records = Corpus::read(&games, Part::Whole).unwrap().records;
    let prediction =
        predict(&Valuator::embedded(), &records, Some(Care::QUICK), NonZero::new(16).unwrap());
    assert!(prediction.rate() >= 0.40, "{prediction}");
}
