//! `yomikiri train label` and its store, on a mock engine written in the shell.
#![cfg(unix)]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;
use yomikiri::board::{Colour, Move, Point};
use yomikiri::game::{Counting, Score};
use yomikiri::train::labels::{Labelled, Store};

/// Its White leads by the komi and wins three games in four, and owns the top left point while
/// its Black owns half of each other. It likes the top left point and passing.
const ENGINE: &str = r#"
ok() { printf '= %s\n\n' "$*"; }
rest() { i=1; while [ $i -lt $area ]; do printf ' %s' $1; i=$((i + 1)); done; }
while read -r command args; do
    echo "$command $args" >> engine.log
    case $command in
        ARMS
        name) ok mock;;
        known_command) ok true;;
        rectangular_boardsize) area=$((${args% *} * ${args#* })); ok
            policy=$(rest NAN); owners=$(rest -0.5);;
        komi) komi=$args; ok;;
        kata-raw-nn) ok "symmetry 0 whiteWin 0.75 whiteLoss 0.25 whiteLead $komi
            policy 0.7 $policy policyPass 0.3 whiteOwnership 1 $owners";;
        *) ok;;
    esac
done"#;

/// Black captures at the third move.
const GAME: &str = "(;SZ[5:4]KM[6.5]RU[Japanese]BR[3k]WR[2d];B[bd];W[ad];B[ac];W[ea];B[cc];W[da]\
    ;B[dc];W[ca];B[ec];W[ba];B[bb];W[aa];B[ab];W[eb])";

struct Scratch(TempDir);

impl Scratch {
    /// `arms` are shell `case` arms that come before the mock's own.
    fn new(arms: &str) -> Scratch {
        let scratch = Scratch(TempDir::new().unwrap());
        fs::write(scratch.path("engine.sh"), ENGINE.replace("ARMS", arms)).unwrap();
        fs::write(scratch.path("game.sgf"), GAME).unwrap();
        let games = ('a'..='i').map(|x| format!("(;SZ[9];B[{x}a];W[ee];B[{x}i];W[cc];B[gg])\n"));
        fs::write(scratch.path("games.sgfs"), games.collect::<String>()).unwrap();
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// What the command printed: its output if it succeeded, or else its error.
    fn label(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yomikiri"));
        command.current_dir(&self.0).args(["train", "label", "--engine", "sh engine.sh"]);
        let output = command.args(arguments.split(' ')).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|o| String::from_utf8(o).unwrap());
        if output.status.success() { Ok(out) } else { Err(err) }
    }

    fn positions(&self, name: &str) -> Vec<Labelled> {
        Store::open(&self.path(name)).unwrap().iter().map(Result::unwrap).collect()
    }

    /// The positions of some stores, in an order that does not depend on how they were made.
    fn contents(&self, names: &[&str]) -> Vec<String> {
        let all = names.iter().flat_map(|name| self.positions(name));
        let describe =
            |p: Labelled| format!("{} {:?} {}", p.game.board(), p.game.rules, p.game.komi);
        let mut contents: Vec<_> = all.map(describe).collect();
        contents.sort();
        contents
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

#[test]
fn a_position_comes_back_with_its_history_and_labels() {
    let scratch = Scratch::new("");
    scratch.label("-j1 --move 13 -o out game.sgf").unwrap();
    let [position] = &scratch.positions("out")[..] else { panic!("one position was asked for") };
    let Labelled { game, labels, .. } = position;
    assert_eq!(*game.board(), "O O O O O\n. X . . .\nX . X X X\n. X . . .".parse().unwrap());
    assert_eq!((game.moves().len(), game.to_move()), (8, Colour::Black));
    assert_eq!(game.rules.counting, Counting::Territory);
    assert_eq!(game.komi.points(), 5.5, "Black's early prisoner is part of the komi");
    assert_eq!((position.move_number, position.human_move), (13, Some(point("A3").into())));
    assert_eq!(position.ranks.0, ["3k", "2d"].map(|rank| rank.parse().unwrap()));

    assert_eq!(labels.score, Score(-5.5));
    assert!((labels.win_rate - 0.25).abs() < 1e-4);
    assert_eq!(labels.ownership[point("A4")], -1.0);
    assert!((labels.ownership[point("E1")] - 0.5).abs() < 0.1);
    let [(first, likely), (Move::Pass, unlikely)] = labels.policy[..] else { panic!("{labels:?}") };
    assert_eq!(first, point("A4").into());
    assert!((likely / 0.7 - 1.0).abs() < 0.05 && (unlikely / 0.3 - 1.0).abs() < 0.05);
}

#[test]
fn colours_are_exchanged_for_the_engine_when_white_moves_first() {
    let scratch = Scratch::new("");
    fs::write(scratch.path("two.sgf"), "(;SZ[7]HA[2]KM[0.5]AB[cc][ee];W[ce];B[ec])").unwrap();
    scratch.label("-j1 --move 2 -o out two.sgf").unwrap();
    let log = fs::read_to_string(scratch.path("engine.log")).unwrap();
    assert_has(&log, "set_position w C5 w E3\n");
    assert_has(&log, "komi -2.5\nplay b C3\nkata-raw-nn");
    let Labelled { game, labels, .. } = &scratch.positions("out")[0];
    assert_eq!((game.handicap(), labels.score), (2, Score(-2.5)));
    assert!(labels.win_rate > 0.74 && labels.ownership[point("A7")] == 1.0);
}

#[test]
fn positions_vary_and_depend_on_the_seed_alone() {
    let scratch = Scratch::new("");
    for flags in ["-j1 -o whole", "-j2 --shard 1/2 -o a", "--shard 2/2 -o b", "--seed 1 -o other"] {
        scratch.label(&format!("{flags} --fresh 12 games.sgfs")).unwrap();
    }
    assert_eq!(scratch.contents(&["whole"]), scratch.contents(&["a", "b"]));
    assert_ne!(scratch.contents(&["whole"]), scratch.contents(&["other"]));
    let positions = scratch.positions("whole");
    let some = |holds: fn(&Labelled) -> bool| positions.iter().any(holds);
    assert!(some(|p| p.human_move.is_some() && p.game.rules.counting == Counting::Territory));
    assert!(some(|p| p.human_move.is_some() && p.game.komi.points() != 0.0));
    assert!(some(|p| p.move_number == 6 && p.game.board().has(Colour::Black, point("G3"))));
    assert!(some(|p| p.game.board().size().width() != 9));
    assert!(!some(|p| p.game.is_over()));
}

#[test]
fn a_store_cut_anywhere_is_readable_and_resumes_to_the_same_bytes() {
    let scratch = Scratch::new("");
    scratch.label("-j1 -o whole games.sgfs").unwrap();
    let (whole, count) =
        (fs::read(scratch.path("whole")).unwrap(), scratch.positions("whole").len());
    for length in (150..whole.len()).step_by(97) {
        fs::write(scratch.path("cut"), &whole[..length]).unwrap();
        assert!(scratch.positions("cut").len() < count);
    }
    scratch.label("-j1 -o cut games.sgfs").unwrap();
    assert_eq!(fs::read(scratch.path("cut")).unwrap(), whole);
    assert_has(&scratch.label("-o cut games.sgfs").unwrap(), ", 0 of them new");
}

#[test]
fn a_run_stops_at_the_number_of_positions() {
    let scratch = Scratch::new("");
    assert_has(
        &scratch.label("-j1 --move 3 --positions 4 -o out games.sgfs").unwrap(),
        "4 positions",
    );
}

#[test]
fn other_files_settings_and_writers_are_refused() {
    let scratch = Scratch::new("");
    assert_has(&scratch.label("-o game.sgf games.sgfs").unwrap_err(), "not a file of labels");
    assert_eq!(fs::read_to_string(scratch.path("game.sgf")).unwrap(), GAME);
    scratch.label("-o out games.sgfs").unwrap();
    assert_has(
        &scratch.label("--seed 5 -o out games.sgfs").unwrap_err(),
        "made with seed 0, not 5",
    );
    let other_writer = fs::File::open(scratch.path("out")).unwrap();
    other_writer.lock().unwrap();
    assert_has(&scratch.label("-o out games.sgfs").unwrap_err(), "another run");
}

#[test]
fn a_change_to_any_byte_is_noticed() {
    let scratch = Scratch::new("");
    scratch.label("-j1 --move 3 -o out games.sgfs:2").unwrap();
    let sound = fs::read(scratch.path("out")).unwrap();
    for offset in 0..sound.len() {
        let mut bytes = sound.clone();
        bytes[offset] ^= 0x40;
        fs::write(scratch.path("out"), bytes).unwrap();
        assert!(Store::open(&scratch.path("out")).is_err(), "byte {offset}");
    }
}

#[test]
fn an_engine_that_fails_is_named_with_the_cause() {
    for (arms, cause) in [
        ("known_command) ok false;;", "does not know `kata-raw-nn`"),
        ("kata-raw-nn) ok whiteWin 1;;", "`policy` is missing or malformed"),
        ("komi) komi=nan; ok;;", "`whiteLead` is missing or malformed"),
        ("kata-raw-nn) exit 3;;", "the engine exited"),
        (r"komi) printf '? unacceptable komi\n\n';;", "answered `? unacceptable komi`"),
    ] {
        assert_has(&Scratch::new(arms).label("-o out game.sgf").unwrap_err(), cause);
    }
}

#[test]
fn a_faulty_game_is_left_out_and_reported() {
    let scratch = Scratch::new("");
    fs::write(scratch.path("mixed.sgfs"), format!("(;B[aa];W[aa])\n{GAME}\n")).unwrap();
    let report = scratch.label("--move 2 -o out mixed.sgfs").unwrap();
    assert_has(&report, "1 positions");
    assert_has(&report, "mixed.sgfs:1: ");
}
