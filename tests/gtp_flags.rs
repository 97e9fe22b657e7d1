//! The command line: our flags, and those that front ends pass to GNU Go.

mod common;

use std::process::{Command, Output};

use common::{Client, WALL, YOMIKIRI, run, sgf_file};

/// B+7.5 by territory and B+6.5 by area, since White has a dead stone.
const RECORD: &str = "(;SZ[7]KM[0.5]RU[Chinese]AB[da:dg]AW[ea:eg];W[bd];B[];W[])";

fn output(arguments: &[&str]) -> Output {
    run(Command::new(YOMIKIRI).args(arguments), b"")
}

fn has_gnu_gos_defaults(mut client: Client) -> bool {
    let defaults = [client.ask("get_komi"), client.script(&format!("{WALL}; W: B4; final_score"))];
    match defaults.each_ref().map(String::as_str) {
        ["0.0", "B+7.5"] => true,
        ["7.5", "B+6.5"] => false,
        mixed => panic!("{mixed:?}"),
    }
}

#[test]
fn mode_brings_gnu_gos_defaults() {
    assert!(!has_gnu_gos_defaults(Client::start("")));
    assert!(has_gnu_gos_defaults(Client::start("--mode gtp --quiet --lev=12 -M 8.5 --silent")));
}

#[test]
#[cfg(unix)]
fn so_does_the_name_gnugo() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("gnugo");
    std::os::unix::fs::symlink(YOMIKIRI, &link).unwrap();
    assert!(has_gnu_gos_defaults(Client::spawn(&mut Command::new(link))));
}

#[test]
fn size_and_komi_apply_but_a_handicap_places_nothing() {
    Client::start("--mode gtp --boardsize 9 --komi -3 --handicap 4 --color black").expect(&[
        ("query_boardsize", "9"),
        ("get_komi", "-3.0"),
        ("list_stones b", ""),
    ]);
}

#[test]
fn the_last_of_rival_flags_wins() {
    let repeats = "boardsize 5; W: A2 B2; B: B1 C2 D1 A1; W: C1; is_legal b B1";
    let suicide = "boardsize 5; B: A1; W: A2 B2 C1; is_legal b B1";
    let score = &format!("{WALL}; W: B4; final_score");
    for (flags, script, expected) in [
        ("--simple-ko --positional-superko", repeats, "0"),
        ("--positional-superko --simple-ko", repeats, "1"),
        ("--forbid-suicide --allow-suicide", suicide, "1"),
        ("--allow-suicide --forbid-suicide", suicide, "0"),
        ("--japanese-rules --chinese-rules", score, "B+6.5"),
        ("--chinese-rules --japanese-rules", score, "B+7.5"),
    ] {
        assert_eq!(
            Client::start(&format!("--mode gtp {flags}")).script(script),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn name_and_version_can_be_replaced() {
    Client::start("--gtp-name Other --gtp-version 0.17")
        .expect(&[("name", "Other"), ("version", "0.17")]);
}

#[test]
fn a_record_is_loaded_before_the_first_command() {
    let file = sgf_file("(;SZ[9];B[cc];W[gg];B[cg])");
    let mut command = Command::new(YOMIKIRI);
    Client::spawn(command.args(["--mode", "gtp", "-L", "3", "-l"]).arg(&file))
        .expect(&[("last_move", "white G3"), ("get_komi", "5.5")]);
}

#[test]
fn score_prints_gnu_gos_sentence_and_counts_by_the_flags() {
    let file = sgf_file(RECORD);
    for (flags, sentence) in [
        (&["--score", "estimate"][..], "Black wins by 7.5 points\n"),
        (&["--score", "aftermath", "-L", "2"], "Black wins by 7.5 points\n"),
        (&["--score", "finish", "--chinese-rules"], "Black wins by 6.5 points\n"),
    ] {
        let printed = output(&[flags, &["-l", file.to_str().unwrap()]].concat()).stdout;
        assert_eq!(String::from_utf8_lossy(&printed), sentence, "{flags:?}");
    }
}

#[test]
fn commands_can_come_from_a_file() {
    let file = sgf_file("protocol_version\n");
    assert_eq!(output(&["--gtp-input", file.to_str().unwrap()]).stdout, b"= 2\n\n");
}

#[test]
fn a_bad_command_line_names_the_cause_and_fails() {
    for (arguments, cause) in [
        (["--mode", "ascii"], "possible values: gtp"),
        (["--rules", "ing"], "unknown rules `ing`"),
        (["--player", "best"], "unknown player `best`"),
        (["--boardsize", "26"], "from 2 to 25"),
        (["--komi", "nan"], "invalid komi"),
        (["--move-time", "inf"], "--move-time"),
        (["--score", "estimate"], "--infile"),
        (["-l", "absent.sgf"], "cannot load absent.sgf"),
    ] {
        let Output { status, stdout, stderr } = output(&arguments);
        let complaint = String::from_utf8_lossy(&stderr);
        assert!(
            status.code() == Some(1) && stdout.is_empty() && complaint.contains(cause),
            "{complaint}"
        );
    }
}
