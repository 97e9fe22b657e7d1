//! Lines in and replies out, byte for byte.

mod common;

use std::io::Write;
use std::process::{Command, Stdio};

use common::{Client, YOMIKIRI, run};
use proptest::prelude::*;
use yomikiri::board::Size;
use yomikiri::engine::{Engine, Level, Options};
use yomikiri::gtp::Session;

fn replies(input: &[u8]) -> String {
    let output = run(&mut Command::new(YOMIKIRI), input);
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "standard error must stay silent");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn ids_are_echoed_and_never_invented() {
    assert_eq!(
        replies(b"007 protocol_version\nprotocol_version\n8 nonsense\n9\nNAME\n"),
        "=007 2\n\n= 2\n\n?8 unknown command\n\n?9 unknown command\n\n? unknown command\n\n"
    );
}

#[test]
fn comments_blank_lines_and_control_characters_are_dropped() {
    assert_eq!(
        replies(b"\n \t\r\n# note\n# interrupt\n\t1\tec\x00ho\x7f a\tb # c\r\n"),
        "=1 a b\n\n"
    );
}

#[test]
fn a_last_line_needs_no_line_feed() {
    assert_eq!(replies(b"name"), "= yomikiri\n\n");
}

#[test]
fn nothing_is_read_after_quit() {
    assert_eq!(replies(b"quit\nname\n"), "= \n\n");
}

#[test]
fn bytes_that_are_not_utf8_spoil_only_their_own_word() {
    assert_eq!(replies(b"\xff\xfe\nname # \xe9\n"), "? unknown command\n\n= yomikiri\n\n");
}

#[test]
fn a_line_of_megabytes_gets_one_reply() {
    let line = format!("1 name {}\n2 name\n", "x".repeat(5_000_000));
    assert_eq!(replies(line.as_bytes()), "=1 yomikiri\n\n=2 yomikiri\n\n");
}

#[test]
fn pipelined_commands_are_answered_in_order_around_generated_moves() {
    let command = |id| if id % 5000 == 0 { "genmove b" } else { "get_komi" };
    let script: String = (0..30_000).map(|id| format!("{id} {}\n", command(id))).collect();
    let replies = replies(script.as_bytes());
    let ids = replies.split_terminator("\n\n").map(|reply| reply[1..].split(' ').next().unwrap());
    assert!(ids.map(|id| id.parse::<i32>().unwrap()).eq(0..30_000));
}

#[test]
fn a_reply_does_not_wait_for_the_rest_of_the_next_line() {
    let mut client = Client::start("");
    client.write("1 name\n2 protocol_");
    assert_eq!(client.read(), "=1 yomikiri");
    client.write("version\n");
    assert_eq!(client.read(), "=2 2");
}

#[test]
fn an_interrupted_move_is_still_a_move_and_the_next_is_not_hurried() {
    let mut client = Client::after("gogui-interrupt; boardsize 9; B: G7 F6 G5 C3; W: G6 E3");
    let unhurried = client.script("reg_genmove w; all_move_values");
    client.write("1 genmove w\n# interrupt\n2 last_move\n");
    let played = client.read().replace("=1", "=2 white");
    assert_eq!(client.read(), played);
    assert_ne!(played, "=2 white PASS");
    assert_ne!(client.ask("all_move_values"), unhurried);
    client.write("# interrupt\n");
    assert_eq!(client.script("undo; reg_genmove w; all_move_values"), unhurried);
}

#[test]
fn quit_ends_the_process_while_the_client_keeps_its_input_open() {
    let mut client = Client::after("genmove b");
    client.write("genmove w\nquit\n");
    assert!(client.process.wait().unwrap().success());
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(YOMIKIRI);
    let mut process =
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    process.stdin.as_mut().unwrap().write_all(b"name\n").unwrap();
    let output = process.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

fn small_session() -> Session {
    let size = Size::square(7).unwrap();
    Session::new(Engine::new(Options {
        size,
        level: Level::new(0),
        seed: Some(1),
        ..Options::default()
    }))
}

fn any_command() -> impl Strategy<Value = String> {
    let listed = small_session().execute("list_commands").unwrap();
    // `printsgf` would write files with random names.
    let names: Vec<_> =
        listed.lines().filter(|&name| name != "printsgf").map(str::to_owned).collect();
    let word =
        "b|w|[A-H][0-8]|[A-H][0-8]|pass|-?[0-9]|1e300|nan|4294967296|dead|byoyomi|japanese|é|\"";
    prop_oneof![
        (prop::sample::select(names), prop::collection::vec(word, 0..4))
            .prop_map(|(name, words)| format!("{name} {}", words.join(" "))),
        "(play|play|play|trymove) [bw] [A-D][1-4]",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_command_panics_and_a_failed_one_changes_nothing(
        commands in prop::collection::vec(any_command(), 100),
    ) {
        let mut session = small_session();
        let state = |session: &mut Session| {
            ["printsgf", "move_history", "showboard"].map(|query| session.execute(query))
        };
        for command in commands {
            let before = state(&mut session);
            if session.execute(&command).is_err() {
                prop_assert_eq!(state(&mut session), before, "{}", command);
            }
        }
    }
}
