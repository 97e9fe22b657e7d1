//! The net's inputs, and the samples that `yomikiri train export` makes of them.

use std::fs;
use std::io::BufRead;
use std::process::{Command, Output};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use serde_json::Value;
use tempfile::TempDir;
use yomikiri::board::{Board, Cell, Colour, Move, Size, Symmetry};
use yomikiri::game::{Game, Komi, Rules};
use yomikiri::net::{Inputs, Plane, Rank};

const GAME: &str = "(;SZ[7:5]KM[7.5]RE[W+R]BR[5k]WR[9p];B[bd];W[cb];B[ec];W[])\n";
/// The bit of the point that the record plays.
const PLAYED: u32 = 1 << 29;

fn position(diagram: &str, to_move: Colour) -> Game {
    Game::from_position(diagram.parse().unwrap(), to_move, Rules::CHINESE, Komi::default())
}

fn inputs(game: &Game) -> Inputs {
    Inputs::new(game, game.to_move(), Rank::PROFESSIONAL)
}

fn holds(game: &Game, plane: Plane) -> String {
    inputs(game).plane(plane).to_string()
}

#[test]
fn ladders_are_read_for_both_sides() {
    let open = ". . . . . . .
                . . . . . . .
                . . . . . . .
                . . . . . . .
                . . . . . . .
                X O . . . . .
                . X X . . . .";
    let mut game = position(open, Colour::Black);
    assert!(inputs(&game).plane(Plane::Chased).contains("B2".parse().unwrap()));
    assert_eq!(holds(&game, Plane::StartsLadder), "B3");
    game.play(Colour::Black, "B3".parse().unwrap()).unwrap();
    assert_eq!([Plane::Caught, Plane::Escapes].map(|plane| holds(&game, plane)), ["B2", ""]);
    assert!(inputs(&game).plane(Plane::OwnMoveCaught).contains("C2".parse().unwrap()));

    game.play(Colour::White, "F5".parse().unwrap()).unwrap();
    game.play(Colour::Black, Move::Pass).unwrap();
    assert_eq!([Plane::Caught, Plane::Escapes].map(|plane| holds(&game, plane)), ["", "C2"]);
}

#[test]
fn ko_history_and_living_groups_are_marked() {
    let diagram = ". X O . .
                   X O . O .
                   X X O . .
                   X X X X .
                   . X . X .";
    let mut game = position(diagram, Colour::Black);
    game.play(Colour::Black, "C4".parse().unwrap()).unwrap();
    let marked = [Plane::Banned, Plane::LastMove, Plane::SecondLastMove].map(|p| holds(&game, p));
    assert_eq!(marked, ["B4", "C4", ""]);
    let mut seen = inputs(&game);
    let [ko, eye] = ["B4", "A1"].map(|name| name.parse().unwrap());
    assert!(!seen.plane(Plane::Legal).contains(ko) && !seen.plane(Plane::Legal).contains(eye));
    assert!(seen.plane(Plane::OpposingForGood).contains(eye));
    assert!(seen.plane(Plane::OwnForGood).is_empty());
    seen.forget_moves();
    assert!(seen.plane(Plane::LastMove).is_empty());
}

#[test]
fn a_prisoner_is_worth_a_point_of_komi_only_under_territory_counting() {
    for (rules, is_same) in [(Rules::JAPANESE, true), (Rules::CHINESE, false)] {
        let board: Board = ". . .\nX . .\nO . .".parse().unwrap();
        let mut game = Game::from_position(board, Colour::Black, rules, Komi::new(6.5).unwrap());
        game.play(Colour::Black, "B1".parse().unwrap()).unwrap();
        let komi = Komi::new(5.5).unwrap();
        let set_up = Game::from_position(game.board().clone(), Colour::White, rules, komi);
        assert_eq!(inputs(&game).globals() == inputs(&set_up).globals(), is_same);
    }
}

#[test]
fn inputs_do_not_depend_on_orientation_or_colour() {
    let (size, mut rng) = (Size::new(9, 7).unwrap(), StdRng::seed_from_u64(1));
    for turn in Symmetry::ALL {
        let mut game = Game::new(size, Rules::JAPANESE, Komi::new(6.5).unwrap());
        let mut image = Game::new(turn.size(size), Rules::JAPANESE, Komi::new(-6.5).unwrap());
        for by in Colour::BOTH.into_iter().cycle().take(120) {
            let empty = game.board().all(Cell::Empty).into_iter();
            let at = empty.filter(|&at| game.is_legal(by, at.into())).choose(&mut rng);
            game.play(by, at.into()).unwrap();
            image.play(by.opponent(), at.map(|at| turn.point(size, at)).into()).unwrap();
            let (plain, turned) = (inputs(&game), inputs(&image));
            assert_eq!(plain.globals(), turned.globals());
            for at in size.points() {
                assert_eq!(plain.at(at), turned.at(turn.point(size, at)), "{at}\n{}", game.board());
            }
        }
    }
}

/// A batch, read by its own header.
struct Batch(Value, Vec<u8>);

impl Batch {
    /// A row for each sample.
    fn column<T: bytemuck::Pod>(&self, name: &str) -> Vec<Vec<T>> {
        let column = self.0["columns"].as_array().unwrap().iter().find(|c| c["name"] == name);
        let [shape, offset] = ["shape", "offset"].map(|key| column.unwrap()[key].clone());
        let shape: Vec<usize> = serde_json::from_value(shape).unwrap();
        let bytes = self.1[offset.as_u64().unwrap() as usize..].chunks(size_of::<T>());
        let values: Vec<T> =
            bytes.take(shape.iter().product()).map(bytemuck::pod_read_unaligned).collect();
        values.chunks(shape[1..].iter().product()).map(<[T]>::to_vec).collect()
    }
}

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("one.sgfs"), GAME).unwrap();
    fs::write(folder.path().join("two.sgfs"), format!("{GAME}(;SZ[11];B[dd];W[ee])\n")).unwrap();
    folder
}

/// Runs the exporter, giving it all of `answers` and then hanging up.
fn run(folder: &TempDir, arguments: &str, answers: &[[f32; 2]]) -> Output {
    fs::write(folder.path().join("answers"), bytemuck::cast_slice(answers)).unwrap();
    Command::new(env!("CARGO_BIN_EXE_yomikiri"))
        .current_dir(folder)
        .args(["train", "export"])
        .args(arguments.split(' '))
        .stdin(fs::File::open(folder.path().join("answers")).unwrap())
        .output()
        .unwrap()
}

fn export(folder: &TempDir, arguments: &str, answers: &[[f32; 2]]) -> Vec<Batch> {
    let output = run(folder, arguments, answers);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (mut rest, mut batches) = (&output.stdout[..], Vec::new());
    while !rest.is_empty() {
        let mut line = String::new();
        rest.read_line(&mut line).unwrap();
        let header: Value = serde_json::from_str(&line).unwrap();
        let body = rest.split_off(..header["bytes"].as_u64().unwrap() as usize).unwrap();
        batches.push(Batch(header, body.to_vec()));
    }
    batches
}

/// The indices at which a bit is set in a sample.
fn indices(planes: &[u32], bit: u32) -> Vec<usize> {
    (0..planes.len()).filter(|&index| planes[index] & bit != 0).collect()
}

#[test]
fn once_gives_every_move_as_its_player_sees_it() {
    let [batch] = &export(&folder(), "--once one.sgfs", &[])[..] else { panic!("one is enough") };
    let planes = batch.column("planes");
    let moves: Vec<_> = planes.iter().map(|sample| indices(sample, PLAYED)).collect();
    assert_eq!(moves, [vec![9 + 1], vec![3 * 9 + 2], vec![2 * 9 + 4], vec![]]);
    assert_eq!(batch.column::<f32>("recorded").concat(), [1.0; 4]);
    assert_eq!(batch.column::<f32>("adjustment").concat(), [-7.5, 7.5, -7.5, 7.5]);
    assert_eq!(indices(&planes[2], Plane::OnBoard.bit()).len(), 35);
    assert_eq!([Plane::Own, Plane::LastMove].map(|p| indices(&planes[2], p.bit())), [[10], [29]]);
}

#[test]
fn a_line_without_a_record_goes_on_with_the_answer() {
    // No record suits the large boards, so their games are all fresh.
    let batches = export(&folder(), "--batch-size 50 one.sgfs", &[[1.0, 0.0]; 200 + 50]);
    let seats: Vec<_> = batches.iter().map(|b| b.column::<f32>("recorded").len()).collect();
    assert_eq!(seats, [200, 50, 50, 50, 50, 50, 50, 50, 200, 50]);
    let has_stone = |planes: &&Vec<u32>| planes[1] & Plane::Opposing.bit() != 0;
    let stones = |batch: &Batch| batch.column("planes").iter().filter(has_stone).count();
    assert!(stones(&batches[1]) == 0 && stones(&batches[9]) > 45);
}

#[test]
fn the_stream_depends_on_the_seed_and_not_on_the_threads() {
    let (folder, answers) = (folder(), [[3.0, 1.0]; 2000]);
    let stream = |flags| run(&folder, &format!("--batch-size 4 {flags} two.sgfs"), &answers).stdout;
    assert!(stream("-j1") == stream("-j3"));
    assert!(stream("-j1") != stream("-j1 --seed 1"));
}

#[test]
fn excluded_games_give_no_samples() {
    let batches = export(&folder(), "--batch-size 20 --exclude one.sgfs two.sgfs", &[]);
    let has_records = |batch: &Batch| batch.column::<f32>("recorded").concat().contains(&1.0);
    assert_eq!(batches.iter().map(has_records).collect::<Vec<_>>()[..2], [false, true]);
}

#[test]
fn bad_sources_are_errors_that_name_the_cause() {
    let folder = folder();
    fs::write(folder.path().join("bad.sgfs"), "(;B[aa];W[aa])").unwrap();
    fs::write(folder.path().join("empty.sgfs"), "").unwrap();
    for (arguments, cause) in [
        ("missing.sgfs", "missing.sgfs: "),
        ("bad.sgfs", "bad.sgfs:1: "),
        ("empty.sgfs", "no games"),
        ("--exclude two.sgfs one.sgfs", "held out"),
    ] {
        let output = run(&folder, arguments, &[]);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(cause), "{arguments}: {error}");
    }
}
