//! Live analysis, read by the rules of the clients that ask for it.

mod common;

use std::collections::HashMap;
use std::process::Command;

use common::{Client, WALL, YOMIKIRI};
use regex::Regex;

const VERTEX: &str = "(?:[A-HJ-Z][0-9]{1,2}|pass)";

fn leela() -> Regex {
    grammar(r"winrate \d{1,5} prior \d{1,5} lcb \d{1,5}")
}

fn kata() -> Regex {
    let (rate, points) = (r"(?:0\.\d+|1\.0+)", r"-?\d+\.\d+");
    grammar(&format!(
        "winrate {rate} scoreMean {points} scoreStdev {points} scoreLead {points} prior {rate} lcb {rate}"
    ))
}

fn grammar(figures: &str) -> Regex {
    let info = format!(r"info move {VERTEX} visits \d+ {figures} order \d+ pv(?: {VERTEX})+");
    Regex::new(&format!("^{info}(?: {info})*$")).unwrap()
}

/// Each move's keys and values; of its variation, only the first move.
fn moves(line: &str) -> Vec<HashMap<&str, &str>> {
    let infos = line.split("info ").skip(1).map(|info| info.split(' ').collect::<Vec<_>>());
    infos
        .map(|words| words.as_chunks().0.iter().map(|&[key, value]| (key, value)).collect())
        .collect()
}

fn client(player: &str) -> Client {
    Client::start(&format!("--player {player} --boardsize 7 --playouts 40"))
}

/// The first lines of an analysis that `stop` ends.
fn analysis(client: &mut Client, command: &str, stop: &str) -> Vec<String> {
    client.write(&format!("5 {command}\n"));
    assert_eq!(client.read_line(), "=5");
    let lines = (0..4).map(|_| client.read_line()).collect();
    client.write(stop);
    assert!(client.read().lines().all(|line| line.starts_with("info move ")));
    lines
}

#[test]
fn lizzie_gets_integers_with_growing_visits_until_its_next_command() {
    for player in ["neural", "uct", "classic"] {
        let mut client = client(player);
        client.script("play b C3");
        let lines = analysis(&mut client, "lz-analyze 2", "6 name\n");
        assert_eq!(client.read(), "=6 yomikiri");
        assert!(lines.iter().all(|line| leela().is_match(line)), "{lines:?}");
        let visits = |line| moves(line).iter().map(|m| m["visits"].parse::<u32>().unwrap()).sum();
        let totals: Vec<u32> = lines.iter().map(|line| visits(line)).collect();
        assert!(totals[0] < totals[3], "{totals:?}");
        for (order, tried) in moves(&lines[3]).iter().enumerate() {
            assert_eq!((tried["order"], tried["pv"]), (&*order.to_string(), tried["move"]));
        }
        client.expect(&[("move_history", "black C3")]);
    }
}

#[test]
fn sabaki_gets_floats_and_an_empty_line_stops_them() {
    let mut client = client("neural");
    let lines = analysis(&mut client, "kata-analyze B 1", "\r\n");
    assert!(lines.iter().all(|line| kata().is_match(line)), "{lines:?}");
    client.expect(&[("protocol_version", "2")]);
}

#[test]
fn figures_and_ownership_are_for_the_side_that_is_asked_about() {
    for (colour, sign) in [("b", 1.0), ("w", -1.0)] {
        let mut client = Client::start("--player uct --playouts 300 --no-resign");
        client.script(WALL);
        client.write(&format!("kata-genmove_analyze {colour} ownership true rootInfo true\n"));
        let reply = client.read();
        let (infos, rest) = reply.lines().nth_back(1).unwrap().split_once(" rootInfo ").unwrap();
        let (root, owners) = rest.split_once(" ownership ").unwrap();
        assert!(kata().is_match(infos) && root.starts_with("visits "), "{reply}");
        let figure = |key: &str| moves(infos)[0][key].parse::<f32>().unwrap();
        assert!(sign * figure("scoreLead") > 0.0 && sign * (figure("winrate") - 0.5) > 0.0);
        let owners: Vec<f32> = owners.split(' ').map(|owner| owner.parse().unwrap()).collect();
        assert!(owners.len() == 49 && sign * owners[3] > 0.5 && sign * owners[4] < -0.5);
        assert!(reply.ends_with("\nplay pass"), "{reply}");
    }
}

#[test]
fn a_move_comes_after_a_last_line_and_input_does_not_cut_its_search_short() {
    let mut client = client("neural");
    client.write("1 lz-genmove_analyze b 100000 minmoves 49\n2 last_move\n");
    let reply = client.read();
    let ["=1", infos, play] = reply.lines().collect::<Vec<_>>()[..] else { panic!("{reply}") };
    assert!(leela().is_match(infos), "{infos}");
    assert_eq!(moves(infos).iter().map(|m| m["visits"].parse::<u32>().unwrap()).sum::<u32>(), 40);
    assert_eq!(client.read(), play.replace("play", "=2 black"));
}

#[test]
fn moves_can_be_avoided_allowed_and_limited() {
    let listed = |keys: &str| {
        let lines = analysis(&mut client("neural"), &format!("lz-analyze 1 {keys}"), "\n");
        moves(&lines[3]).iter().map(|tried| tried["move"].to_owned()).collect::<Vec<_>>()
    };
    let allowed = listed("allow b A2,C3,B4 30 avoid b C3 1 avoid w A2,B4,pass 30 minmoves 9");
    assert!(allowed.iter().all(|at| ["A2", "B4", "pass"].contains(&at.as_str())), "{allowed:?}");
    assert!(allowed.iter().any(|at| at != "pass"));
    assert_eq!(listed("maxmoves 1 minmoves 5").len(), 1);
}

#[test]
fn bad_requests_are_refused_before_anything_is_sent() {
    let mut client = client("neural");
    for keys in ["-5", "b 10 ownership true", "avoid b Z9 1", "avoid b D4", "interval x"] {
        client.refuse(&format!("lz-analyze {keys}"));
        client.refuse(&format!("lz-genmove_analyze {keys}"));
    }
    client.script("trymove b D4");
    assert_eq!(client.refuse("kata-genmove_analyze w"), "a trial move is pending");
}

#[test]
fn waiting_commands_and_the_end_of_the_input_end_an_analysis() {
    let input = b"boardsize 5\nlz-analyze 100000\nname\nkata-analyze 100000\n";
    let output = common::run(&mut Command::new(YOMIKIRI), input);
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "= \n\n=\n\n= yomikiri\n\n=\n\n");
}
