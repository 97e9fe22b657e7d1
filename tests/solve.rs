//! Solving problems and small boards: the proofs, the subcommand and the GTP command.

mod common;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::process::{Command, Output};
use std::time::Duration;

use common::{Client, YOMIKIRI, sgf_file};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use yomikiri::board::Colour::{Black, White};
use yomikiri::board::{Board, Colour, Move, Orientation, Point, PointSet, Size};
use yomikiri::engine::solve::{Goal, Outcome, Problem, Solution, Solver};
use yomikiri::game::{Game, Komi, Rules};
use yomikiri::read::benson::pass_alive;
use yomikiri::read::proof::{Enclosure, Minimax, ProofSearch, Terms, Unguided};
use yomikiri::sgf::{self, Defaults, GameTree, Until};

/// White's three points in a row, in the lower left corner, with no moves.
const STRAIGHT_THREE: &str = "(;SZ[19]AB[aq:eq][er][es]AW[ar:dr][ds]";

/// Rows, separated by `/`, in the lower left corner of an empty board.
fn corner(rows: &str) -> Board {
    let empty_rows = std::iter::repeat_n("", 19 - rows.split('/').count());
    let rows: Vec<_> = empty_rows.chain(rows.split('/')).map(|row| format!("{row:.<19}")).collect();
    rows.join("\n").parse().unwrap()
}

fn problem(board: Board, mover: Colour) -> Problem {
    Problem::new(Game::from_position(board, mover, Rules::CHINESE, Komi::default()))
}

fn solve(problem: &Problem) -> Solution {
    Solver { time: Duration::from_secs(1), ..Solver::default() }.solve(problem).unwrap()
}

fn run(args: &[&str]) -> Output {
    Command::new(YOMIKIRI).args(["solve", "--time", "0.5"]).args(args).output().unwrap()
}

fn answer(record: &str, flags: &[&str]) -> Value {
    let file = sgf_file(record);
    serde_json::from_slice(&run(&[&["--json", file.to_str().unwrap()], flags].concat()).stdout)
        .unwrap()
}

#[test]
fn classical_shapes_are_proved() {
    let ko = |first_threat| Outcome::Ko { first_threat };
    for (rows, mover, firsts, outcome) in [
        ("XXXXX/OOOOX/...OX", Black, "B1", Outcome::Dies),
        ("XXXXX/OOOOX/...OX", White, "B1", Outcome::Lives),
        // The bulky five, and the rectangular six in the corner with no and one outside liberty.
        ("XXXXX/OOOOX/..OOX/...OX", Black, "B1", Outcome::Dies),
        ("XXXXX/OOOOX/...OX/...OX", Black, "B2", Outcome::Dies),
        ("XXXXXX/OOOOXX/...OXX/...O.X", Black, "B1", ko(White)),
        // Four in a row with a stone in it.
        ("OOOOOOO/XXXXXXO/.O.O.XO", White, "C1", Outcome::Seki),
    ] {
        let stone = corner(rows).points().find(|&at| at.column() == 3 && at.row() == 1);
        let solution = solve(&Problem { target: stone, ..problem(corner(rows), mover) });
        assert_eq!((solution.best.outcome, solution.best.is_proven), (outcome, true), "{rows}");
        assert_eq!(solution.first_move().to_string(), firsts, "{rows}");
    }
}

#[test]
fn the_goal_is_worked_out_in_any_corner_and_for_either_colour() {
    let board = corner("XXXXX/OOOOX/..OOX/...OX");
    let turn = Orientation::standard(&board, &[]);
    for (mover, goal) in [(Black, Goal::Kill), (White, Goal::Live)] {
        let vital: Move = "B1".parse().unwrap();
        for (board, mover, vital) in
            [(board.clone(), mover, vital), (turn.board(&board), turn.of(mover), turn.of(vital))]
        {
            let solution = solve(&problem(board, mover));
            assert_eq!((solution.goal, solution.first_move()), (goal, vital));
            assert!(solution.best.is_proven);
        }
    }
}

#[test]
fn a_settled_group_needs_no_move() {
    for (rows, outcome) in [
        ("XXXXXX/OOOOOX/....OX", Outcome::Lives),
        ("XXXXX/OOOOX/..OOX", Outcome::Dies),
        // Bent four in the corner.
        ("XXX../OOXX./.OXXX/XOOOX/XX.OX", Outcome::Dies),
    ] {
        for mover in Colour::BOTH {
            let solution =
                solve(&Problem { target: "D2".parse().ok(), ..problem(corner(rows), mover) });
            assert_eq!(
                (solution.first_move(), solution.best.outcome),
                (Move::Pass, outcome),
                "{rows}"
            );
        }
    }
}

#[test]
fn a_race_is_won_by_taking_a_liberty() {
    let race = corner("OO..XX/OOOXXX/OXXOOX/OXXOOX/O....X");
    let solution = solve(&problem(race, Black));
    assert!(["D1", "E1"].contains(&&*solution.first_move().to_string()), "{solution:#}");
    assert!(solution.target.contains("D2".parse().unwrap()), "{solution:#}");
}

#[test]
fn an_open_fight_gets_a_legal_line_and_no_proof() {
    let mut problem =
        problem(corner("......../...XO.../..XOX.../...O..../......../........"), Black);
    let solution = solve(&problem);
    assert!(!solution.best.is_proven && solution.assumptions().is_none());
    for played in solution.best.moves {
        problem.game.play(problem.game.to_move(), played).unwrap();
    }
}

/// Whether Black can force the capture of the target, by marking wins backwards through every
/// situation that can be reached. It knows nothing of eyes, zones or paths.
fn is_captured(enclosure: &Enclosure, first: Colour) -> bool {
    let key = |(board, mover, passes): &(Board, Colour, u8)| {
        (board.hash(), board.ko().map(|ko| ko.point), *mover, *passes)
    };
    let start = (enclosure.board().clone(), first, 0);
    let (root, mut pending) = (key(&start), vec![start]);
    let (mut successors, mut won) = (HashMap::new(), HashSet::new());
    while let Some(situation) = pending.pop() {
        let (board, mover, passes) = &situation;
        if !board.all(White).intersects(enclosure.target()) {
            won.insert(key(&situation));
        } else if *passes < 2
            && !successors.contains_key(&key(&situation))
            && !pass_alive(board, White).stones.intersects(enclosure.target())
        {
            let mut passed = board.clone();
            let passes = if passed.set_ko(None).is_some() { 0 } else { passes + 1 };
            let played = enclosure.region().iter().filter_map(|at| {
                let mut after = board.clone();
                after.play(*mover, at).is_ok().then_some((after, mover.opponent(), 0))
            });
            let next: Vec<_> = played.chain([(passed, mover.opponent(), passes)]).collect();
            successors.insert(key(&situation), next.iter().map(key).collect::<Vec<_>>());
            pending.extend(next);
        }
    }
    loop {
        let before = won.len();
        for (situation, next) in &successors {
            let wins = next.iter().filter(|next| won.contains(*next)).count();
            if wins == next.len() || wins > 0 && situation.2 == Black {
                won.insert(*situation);
            }
        }
        if won.len() == before {
            return won.contains(&root);
        }
    }
}

#[test]
fn proofs_agree_with_trying_everything() {
    let (mut rng, mut kills) = (StdRng::seed_from_u64(7), [0; 2]);
    while kills.iter().sum::<u32>() < 200 {
        let (width, height) = [(4, 3), (6, 2), (5, 2)][rng.random_range(0..3)];
        let region = PointSet::between(Point::new(0, 0), Point::new(width - 1, height - 1));
        let stones = region.iter().filter_map(|at| {
            let is_rim = at.row() + 1 == height || at.column() + 1 == width;
            let roll = rng.random_range(0..10);
            if roll < if is_rim { 8 } else { 1 } {
                Some((White, at))
            } else {
                (roll == 9).then_some((Black, at))
            }
        });
        let board = Board::with_stones(Size::square(9).unwrap(), stones);
        let Some(largest) = board.all(White).iter().max_by_key(|&at| board.stone_count(at)) else {
            continue;
        };
        let enclosure = Enclosure::new(&board, board.stones(largest).collect(), region);
        let Some(enclosure) = enclosure.filter(|_| board.stone_count(largest) + 7 >= region.len())
        else {
            continue;
        };
        let (first, terms) =
            (Colour::BOTH[rng.random_range(0..2)], Terms { ko_winner: None, seki_lives: true });
        let winner = ProofSearch::new(&enclosure, first, terms, 1 << 20).winner(
            None,
            &mut Unguided,
            &|| false,
        );
        let dies = is_captured(&enclosure, first);
        assert_eq!(winner == Some(Black), dies, "{first} first: {:?}", enclosure.board());
        kills[usize::from(dies)] += 1;
    }
    assert!(kills.iter().all(|&count| count >= 30), "{kills:?}");
}

#[test]
fn small_boards_have_their_published_values() {
    for (size, lead) in [("2", 1), ("3x2", 0), ("3", 9), ("4x3", 4)] {
        let board = Board::new(size.parse().unwrap());
        for mover in Colour::BOTH.into_iter().take(if size == "4x3" { 1 } else { 2 }) {
            let lead = lead * mover.sign();
            assert_eq!(
                Minimax::new(&board, mover, 1 << 24).solve(&mut Unguided, &|| false),
                lead..=lead,
                "{size}"
            );
        }
    }
}

#[test]
fn a_small_board_is_scored_with_its_komi_or_given_bounds() {
    let solved = answer("(;SZ[3]KM[2.5])", &[]);
    assert_eq!(
        (&solved["move"], &solved["result"], &solved["proven"]),
        (&"B2".into(), &"B+6.5".into(), &true.into())
    );
    assert_eq!(answer("(;SZ[3]AW[bb]PL[B])", &[])["result"], "W+9.0");
    let unsolved = answer("(;SZ[6])", &[]);
    assert_eq!(
        (&unsolved["result"], &unsolved["proven"]),
        (&"W+36.0..B+36.0".into(), &false.into())
    );
}

#[test]
fn a_solution_in_the_file_is_ignored() {
    let misled = answer(&format!("{STRAIGHT_THREE}PL[B];W[as]C[Correct])"), &[]);
    assert_eq!((&misled["move"], &misled["result"]), (&"B1".into(), &"dies".into()));
    assert_eq!(answer(&format!("{STRAIGHT_THREE};W[as])"), &[])["result"], "lives");
    assert_eq!(answer(&format!("{STRAIGHT_THREE})"), &["--to-play", "white"])["goal"], "live");
}

#[test]
fn flags_name_the_target_and_the_region() {
    let solved = answer(&format!("{STRAIGHT_THREE})"), &["--target", "a2", "--region", "A1:D2,E1"]);
    assert_eq!((&solved["move"], &solved["proven"]), (&"B1".into(), &true.into()));
    assert_eq!(solved["region"].as_array().unwrap().len(), 9);
}

#[test]
fn a_bad_problem_is_named_and_stops_no_other() {
    for (record, flags, cause) in [
        ("(;SZ[19]".to_owned(), vec![], "there are no stones"),
        ("(;SZ[19]".to_owned(), vec!["--whole-board"], "19x19 board is too large"),
        (STRAIGHT_THREE.to_owned(), vec!["--target", "K10"], "no stone at the target, K10"),
        (
            STRAIGHT_THREE.to_owned(),
            vec!["--target", "A2", "--region", "A1:C1"],
            "outside the region",
        ),
        (
            STRAIGHT_THREE.to_owned(),
            vec!["--region", "A1:A20"],
            "A20, in the region, is off the board",
        ),
    ] {
        let refused = answer(&format!("{record})"), &flags);
        assert!(refused["error"].as_str().unwrap().contains(cause), "{refused}");
    }
    let good = sgf_file("(;SZ[2])");
    let output = run(&["missing.sgf", good.to_str().unwrap()]);
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stdout).contains("B+1.0 (proven)")
    );
}

#[test]
fn the_tree_has_the_answer_and_refutations_and_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["a.sgf", "a.solved.sgf"].map(|name| folder.path().join(name));
    let record = format!("{STRAIGHT_THREE})");
    fs::write(&input, &record).unwrap();
    let args = ["--json", "--output", folder.path().to_str().unwrap(), input.to_str().unwrap()];
    let first = run(&args);
    let tree: GameTree = sgf::read_file(&output).unwrap().remove(0);
    let comments: Vec<&str> = tree
        .root()
        .children()
        .map(|first| {
            std::iter::successors(Some(first), |node| node.children().next())
                .last()
                .unwrap()
                .get("C")
                .unwrap()
        })
        .collect();
    assert_eq!(comments[0], "Correct: dies (proven)");
    assert!(comments.contains(&"Wrong: lives (proven)"), "{comments:?}");
    let main_line = tree.replay(Defaults::default(), Until::End).unwrap();
    assert_eq!(main_line.moves().next(), Some((Black, "B1".parse().unwrap())));

    fs::write(&output, "mine").unwrap();
    assert_eq!(run(&args).stdout, first.stdout, "a second run resumes");
    fs::remove_file(output.with_extension("json")).unwrap();
    assert!(String::from_utf8_lossy(&run(&args).stderr).contains("is there already"));
    assert_eq!(
        [input, output].map(|path| fs::read_to_string(path).unwrap()),
        [record, "mine".to_owned()]
    );
}

#[test]
fn gtp_solves_a_group_and_leaves_the_game_alone() {
    let mut client = Client::after("B: A3-E3 E1-E2 Q16; W: A2-D2 D1 Q4");
    let before = client.ask("showboard");
    assert!(client.ask("yomikiri-solve black A2 1").starts_with("dies proven B1"));
    assert!(client.ask("yomikiri-solve white D1 1").starts_with("lives proven B1"));
    assert_eq!(client.ask("showboard"), before);
    client.refuse("yomikiri-solve black K10");
}
