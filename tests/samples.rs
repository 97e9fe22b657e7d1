//! The net's inputs, and the samples that `yomikiri train export` makes of them.

use std::collections::BTreeSet;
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

fn train(folder: &TempDir, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yomikiri"));
    command
        .current_dir(folder)
        .arg("train")
        .args(shlex::split(arguments).unwrap())
        .output()
        .unwrap()
}

fn export(folder: &TempDir, arguments: &str) -> Vec<Batch> {
    let output = train(folder, &format!("export {arguments}"));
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

/// The indices at which a plane holds in a sample.
fn indices(planes: &[u32], plane: Plane) -> Vec<usize> {
    (0..planes.len()).filter(|&index| planes[index] & plane.bit() != 0).collect()
}

#[test]
fn once_gives_every_move_with_the_result_as_its_player_sees_it() {
    let [batch] = &export(&folder(), "--once one.sgfs")[..] else { panic!("one batch is enough") };
    let moves: Vec<i16> = batch.column("moves").iter().map(|row| row[0]).collect();
    assert_eq!(moves, [9 + 1, 3 * 9 + 2, 2 * 9 + 4, 81]);
    assert_eq!(batch.column::<f32>("win").concat(), [0.0, 1.0, 0.0, 1.0]);
    assert_eq!(batch.column::<i8>("evidence").concat(), [1; 4]);
    let third = &batch.column("planes")[2];
    assert_eq!(indices(third, Plane::OnBoard).len(), 35);
    assert_eq!([Plane::Own, Plane::LastMove].map(|plane| indices(third, plane)), [[10], [29]]);
}

#[test]
fn moves_turn_with_the_board_in_all_eight_symmetries() {
    let batch = &export(&folder(), "--batch-size 1000 --batches 1 one.sgfs")[0];
    let mut images = BTreeSet::new();
    for (planes, moves) in batch.column("planes").iter().zip(batch.column::<i16>("moves")) {
        if let ([], &[black]) =
            (&indices(planes, Plane::Own)[..], &indices(planes, Plane::Opposing)[..])
        {
            let white = moves[0] as usize;
            assert_eq!((black % 9).abs_diff(white % 9) + (black / 9).abs_diff(white / 9), 3);
            images.insert((black, white));
        }
    }
    assert_eq!(images.len(), 8);
}

#[test]
fn the_stream_depends_on_the_seed_and_not_on_the_threads() {
    let folder = folder();
    let stream = |flags| train(&folder, &format!("export --batches 40 {flags} two.sgfs")).stdout;
    assert!(stream("-j1") == stream("-j3"));
    assert!(stream("-j1") != stream("-j1 --seed 1"));
}

#[test]
fn excluded_games_give_no_samples() {
    let folder = folder();
    let batches = export(&folder, "--batches 10 --exclude one.sgfs two.sgfs");
    assert_eq!(batches.len(), 10);
    assert!(batches.iter().all(|batch| batch.column::<u32>("planes")[0].len() == 13 * 13));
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
        ("--labels one.sgfs", "not a file of labels"),
        ("--label-share 2 one.sgfs", "expected 0 to 1"),
    ] {
        let output = train(&folder, &format!("export {arguments}"));
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(cause), "{arguments}: {error}");
    }
}

#[cfg(unix)]
#[test]
fn labels_are_exported_as_the_player_to_move_sees_them() {
    let folder = folder();
    // White leads by 4 and owns the top left point. The likeliest move, B2, is on a stone.
    let reply = "whiteWin 0.9 whiteLoss 0.1 whiteLead 4 policy 0.25 0 0 0 0.5 0 0 0 0 \
        policyPass 0.25 whiteOwnership 1 0 0 0 -1 0 0 0 0";
    let engine = format!(
        r#"while read -r c _; do case $c in kata-raw-nn) r='{reply}';; *) r=true;; esac
          printf '= %s\n\n' "$r"; done"#
    );
    fs::write(folder.path().join("engine.sh"), engine).unwrap();
    fs::write(folder.path().join("small.sgf"), "(;SZ[3];B[bb];W[ab])").unwrap();
    train(&folder, "label --engine 'sh engine.sh' --move 2 -o out small.sgf");

    let batch = &export(&folder, "--once --labels out")[0];
    assert_eq!(batch.column::<i8>("evidence"), [[2]]);
    assert_eq!(batch.column::<f32>("score"), [[4.0]]);
    assert!((batch.column::<f32>("win")[0][0] - 0.9).abs() < 1e-4);
    assert_eq!(batch.column::<i16>("moves")[0][..2], [18, 81]);
    assert_eq!(batch.column::<f32>("policy")[0][..3], [0.5, 0.5, 0.0]);
    let owners = &batch.column::<i8>("ownership")[0];
    assert_eq!([owners[18], owners[10], owners[0]], [127, -127, 0]);

    let mixed = export(&folder, "--batches 32 --labels out --label-share 0.5 one.sgfs");
    let evidence: BTreeSet<i8> = mixed.iter().flat_map(|b| b.column("evidence").concat()).collect();
    assert_eq!(evidence, [1, 2].into());
    assert!(!train(&folder, "export --labels out --exclude small.sgf").status.success());
}
