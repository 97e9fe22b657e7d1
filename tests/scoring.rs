//! Settling, estimating and passing, on small positions.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use yomikiri::board::{Board, Colour, Move, PointSet, Size};
use yomikiri::engine::scoring::{
    PointStatus, best_result, estimate, final_score, settle, worthwhile_moves,
};
use yomikiri::game::{Game, Rules};

use Colour::{Black, White};

const WALL: &str = ". . . X O . .
                    . . . X O . .
                    . . . X O . .
                    . . . X O . .
                    . . . X O . .
                    . . . X O . .
                    . . . X O . .";

const SEKI: &str = ". . . . . . .
                    . . . . . . .
                    X X X X X X X
                    . . . . . . .
                    X X X X X X X
                    O O O O O O X
                    . X X X . O X";

const BENT_FOUR: &str = ". . . . X O .
                         . . . . X O .
                         X X X . X O .
                         O O X . X O .
                         . O X X X O .
                         X O O O X O .
                         X X . O X O .";

fn game(diagram: &str, rules: Rules) -> Game {
    Game::from_position(diagram.parse().unwrap(), Black, rules, "0.5".parse().unwrap())
}

fn with(mut game: Game, by: Colour, moves: &str) -> Game {
    moves.split(' ').for_each(|played| game.play(by, played.parse().unwrap()).unwrap());
    game
}

fn points(vertices: &str) -> PointSet {
    vertices.split_whitespace().map(|vertex| vertex.parse().unwrap()).collect()
}

/// Plays any worthwhile moves for `players`, and passes for the other, until two passes in a row.
fn play_out(game: &mut Game, players: &[Colour], cleanup: bool, seed: u64) {
    let mut rng = SmallRng::seed_from_u64(seed);
    while !game.is_over() {
        let by = game.to_move();
        let moves = players.contains(&by).then(|| worthwhile_moves(game, by, cleanup));
        let chosen = Move::from(moves.unwrap_or_default().iter().choose(&mut rng));
        assert!(game.is_legal(by, chosen));
        game.play(by, chosen).unwrap();
        assert!(game.moves().len() < 100 + 5 * game.board().size().area(), "{:?}", game.board());
    }
}

#[test]
fn handicap_compensation_counts() {
    let mut game = game(WALL, Rules::CHINESE);
    game.set_handicap(2);
    assert_eq!(final_score(&game).to_string(), "B+4.5");
}

#[test]
fn nothing_is_left_to_play_behind_closed_borders() {
    for (_, rules) in Rules::NAMED {
        let game = with(game(WALL, rules), White, "pass");
        for by in Colour::BOTH {
            assert_eq!(worthwhile_moves(&game, by, true), PointSet::EMPTY, "{by} {rules:?}");
        }
    }
}

#[test]
fn dead_stones_stay_dead_after_the_passes_unless_the_rules_count_them() {
    let ended =
        |rules| with(with(with(game(WALL, rules), White, "B4"), Black, "pass"), White, "pass");
    let game = ended(Rules::CHINESE);
    let settlement = settle(&game);
    assert_eq!(settlement.dead, points("B4"));
    assert_eq!(final_score(&game).to_string(), "B+6.5");
    let status =
        |vertex: &str| settlement.status(game.board(), vertex.parse().unwrap()).to_string();
    assert_eq!(
        ["B4", "D4", "A1", "G7"].map(status),
        ["dead", "alive", "black_territory", "white_territory"]
    );
    assert_eq!(final_score(&ended(Rules::TROMP_TAYLOR)).to_string(), "W+15.5");
}

#[test]
fn dead_stones_are_captured_only_when_they_could_cost_the_game() {
    let captures = |rules, white_moves, cleanup| {
        let mut game = with(game(WALL, rules), White, white_moves);
        play_out(&mut game, &[Black], cleanup, 0);
        game.prisoners(Black) == 1
    };
    assert!(captures(Rules::CHINESE, "B4 pass", false));
    assert!(captures(Rules::TROMP_TAYLOR, "B4", false));
    assert!(captures(Rules::JAPANESE, "B4", true));
    assert!(!captures(Rules::JAPANESE, "B4 pass", false));
    assert!(!captures(Rules::CHINESE, "B4", false));
}

#[test]
fn a_seki_that_looks_like_a_killing_shape_is_kept() {
    for (rules, result) in [(Rules::CHINESE, "B+32.5"), (Rules::JAPANESE, "B+20.5")] {
        let game = game(SEKI, rules);
        let settlement = settle(&game);
        assert_eq!(settlement.dead, PointSet::EMPTY);
        let seki = settlement.points(game.board(), PointStatus::Seki);
        assert_eq!(seki, points("A2 B2 C2 D2 E2 F2 F1 B1 C1 D1"));
        assert_eq!(final_score(&game).to_string(), result);
        for by in Colour::BOTH {
            assert_eq!(worthwhile_moves(&game, by, true), PointSet::EMPTY);
        }
    }
}

#[test]
fn eyes_in_seki_score_by_area_but_not_by_territory() {
    let diagram = ". . O X . . .
                   . . O X . . .
                   . . O X . . .
                   O O O X X X X
                   X X X O O O O
                   . X X . O O .";
    let settled = |rules| settle(&game(diagram, rules));
    assert_eq!(settled(Rules::JAPANESE).dead, PointSet::EMPTY);
    assert_eq!(settled(Rules::JAPANESE).count.dame, points("A1 D1 G1"));
    assert_eq!(settled(Rules::CHINESE).count.dame, points("D1"));
}

#[test]
fn a_stone_in_atari_inside_a_seki_is_a_prisoner() {
    let diagram = ". . . O X . . .
                   . O . O X . X .
                   . . . O X . . .
                   O O O O X X X X
                   X X X X O O O O
                   O . X X . O O .";
    let settlement = settle(&game(diagram, Rules::JAPANESE));
    assert_eq!(settlement.dead, points("A1"));
    assert!((points("C1 F1") - settlement.seki).is_empty());
}

#[test]
fn a_seki_that_rests_on_a_false_eye_is_kept() {
    let diagram = ". . . . . . .
                   O O O O . . .
                   X X X O O . .
                   . X X X O . .
                   X O X X O . .
                   . O . X O . .";
    let settlement = settle(&game(diagram, Rules::CHINESE));
    assert_eq!(settlement.dead, PointSet::EMPTY);
    assert!(settlement.seki.contains("B1".parse().unwrap()));
}

#[test]
fn bent_four_in_the_corner_is_dead_and_can_be_captured() {
    let mut game = game(BENT_FOUR, Rules::CHINESE);
    assert_eq!(settle(&game).dead, points("A4 B4 B3 B2 C2 D2 D1"));
    assert_eq!(final_score(&game).to_string(), "B+20.5");
    play_out(&mut game, &[Black, White], true, 0);
    assert_eq!(game.count(&PointSet::EMPTY, &PointSet::EMPTY).score.to_string(), "B+20.5");
}

#[test]
fn cleanup_keeps_a_big_eye_dead() {
    let diagram = ". . . . . . .
                   X X X X X X .
                   O O O O O X .
                   O . . O O X .
                   O . X . O X .";
    for seed in 0..4 {
        let mut game = game(diagram, Rules::TROMP_TAYLOR);
        play_out(&mut game, &[Black, White], false, seed);
        assert_eq!(game.board().all(White), PointSet::EMPTY, "{:?}", game.board());
    }
}

#[test]
fn an_open_border_is_closed_before_passing() {
    let diagram = WALL.replacen(". . . X O", ". . . . O", 1);
    for by in Colour::BOTH {
        assert!(
            worthwhile_moves(&game(&diagram, Rules::JAPANESE), by, false)
                .contains("D7".parse().unwrap())
        );
    }
}

#[test]
fn dame_are_filled_only_where_they_count() {
    let diagram = WALL.replacen(". . . X O . .", ". . X X . O .", 1).replacen(
        ". . . X O . .",
        ". . . X O O .",
        1,
    );
    assert_eq!(worthwhile_moves(&game(&diagram, Rules::CHINESE), Black, false), points("E7"));
    assert_eq!(worthwhile_moves(&game(&diagram, Rules::JAPANESE), Black, false), PointSet::EMPTY);
}

#[test]
fn an_unsettled_group_gets_its_vital_point() {
    let diagram = ". . . . . . .
                   . . . . . . .
                   X X X X X X X
                   O O O O O X .
                   O . . . O X .";
    for by in Colour::BOTH {
        assert_eq!(worthwhile_moves(&game(diagram, Rules::JAPANESE), by, false), points("C1"));
    }
}

#[test]
fn a_weakness_is_protected_once_the_dame_are_filled() {
    let diagram = ". . . X O . .
                   . . . X O . .
                   . . . X O . .
                   . . . X O . .
                   . . . X O . .
                   . . . X O O O
                   . . X . X . O";
    let game = game(diagram, Rules::JAPANESE);
    assert!(worthwhile_moves(&game, White, false).contains("F1".parse().unwrap()));
    assert!(
        worthwhile_moves(&with(game, White, "F1"), Black, false).contains("D1".parse().unwrap())
    );
}

#[test]
fn odd_boards_are_settled() {
    let size = Size::square(25).unwrap();
    let board_of = |keep: fn(usize, usize) -> Option<Colour>| {
        let stones = size.points().filter_map(|at| Some((keep(at.column(), at.row())?, at)));
        Game::from_position(
            Board::with_stones(size, stones),
            Black,
            Rules::CHINESE,
            "0.5".parse().unwrap(),
        )
    };
    let empty = board_of(|_, _| None);
    assert_eq!(settle(&empty).dead, PointSet::EMPTY);
    assert_eq!(settle(&empty).count.score.to_string(), "W+0.5");
    assert_eq!(worthwhile_moves(&empty, Black, false).len(), size.area());
    let checkerboard = board_of(|column, row| ((column + row) % 2 == 0).then_some(Black));
    assert_eq!(settle(&checkerboard).count.score.to_string(), "B+624.5");
    assert_eq!(worthwhile_moves(&checkerboard, White, false), PointSet::EMPTY);
    let all_but_one = board_of(|column, row| (column + row > 0).then_some(Black));
    assert_eq!(worthwhile_moves(&all_but_one, White, false), points("A1"));
    assert_eq!(settle(&all_but_one), settle(&all_but_one));
}

#[test]
fn nothing_is_dead_in_the_opening() {
    let empty = Game::new(Size::STANDARD, Rules::CHINESE, "7.5".parse().unwrap());
    let game = with(with(empty, Black, "D4 Q16 K10"), White, "D16 Q4 R10");
    assert_eq!(settle(&game).dead, PointSet::EMPTY);
    assert!(final_score(&game).0.abs() < 40.0);
}

#[test]
fn a_doubtful_group_that_was_left_open_is_given_up() {
    let diagram = ". . . . . . . . .
                   . X O O O O O O X
                   . X X X X X X X X
                   . . . . . . . . .
                   X X X X X X X X X
                   O O O O O O O O O
                   . . . . . . . . .";
    let game = game(diagram, Rules::JAPANESE);
    assert_eq!(settle(&game).dead, points("C6 D6 E6 F6 G6 H6"));
}

#[test]
fn only_a_lost_game_is_hopeless() {
    let mut handicap = Game::new(Size::STANDARD, Rules::CHINESE, "0.5".parse().unwrap());
    handicap = with(handicap, Black, "D4 D10 D16 K4 K16 Q4 Q10 Q16");
    let open = estimate(&handicap);
    assert!(open.lower < open.score && open.score < open.upper);
    assert_eq!(open.score.winner(), Some(Black));
    assert!(!open.is_hopeless_for(White));
    assert_eq!([White, Black].map(|by| best_result(&handicap, by)), [open.lower, open.upper]);
    for rules in [Rules::CHINESE, Rules::JAPANESE] {
        let finished = estimate(&game(WALL, rules));
        assert!(finished.is_hopeless_for(White) && !finished.is_hopeless_for(Black));
        assert_eq!(finished.score.to_string(), "B+6.5");
    }
}

#[test]
fn games_end_under_every_rule_set() {
    for (seed, (_, rules)) in (0..).zip(Rules::NAMED) {
        for size in ["2", "3", "4x2", "5", "7"] {
            let mut game = Game::new(size.parse().unwrap(), rules, "0.5".parse().unwrap());
            play_out(&mut game, &[Black, White], false, seed);
        }
    }
}
