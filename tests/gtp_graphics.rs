//! What GoGui's analyze menu draws and saves.

mod common;

use std::io::Read;
use std::process::{Command, Stdio};

use common::{Client, YOMIKIRI, sgf_file};
use yomikiri::board::{Colour, Move, Point};
use yomikiri::sgf::{self, Node};

/// The corner lives or dies at B1, and the stone at G5 is in atari.
const FIGHTS: &str = "boardsize 9; B: A2-D2 D1 G6 F5 H5; W: A3-E3 E1-E2 B7 E8 G5";

/// Checks each line as GoGui reads it.
#[track_caller]
fn assert_is_gfx(picture: &str) {
    let is_point = |word: &&str| word.parse::<Point>().is_ok();
    for line in picture.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let in_pairs = |check: &dyn Fn(&str, &str) -> bool| {
            words[1..].chunks(2).all(|pair| pair.len() == 2 && check(pair[0], pair[1]))
        };
        let is_sound = match words[0] {
            "TEXT" | "CLEAR" => true,
            "BLACK" | "WHITE" | "CIRCLE" | "MARK" | "TRIANGLE" => words[1..].iter().all(is_point),
            "COLOR" => words[1].len() == 7 && words[2..].iter().all(is_point),
            "LABEL" => in_pairs(&|at, _| is_point(&at)),
            "INFLUENCE" => {
                in_pairs(&|at, x| is_point(&at) && x.parse::<f32>().unwrap().abs() <= 1.0)
            }
            "VAR" => in_pairs(&|by, at| by.parse::<Colour>().is_ok() && at.parse::<Move>().is_ok()),
            _ => false,
        };
        assert!(is_sound, "{line}");
    }
}

fn count_nodes(node: Node) -> usize {
    1 + node.children().map(count_nodes).sum::<usize>()
}

#[test]
fn each_layer_is_drawn() {
    let mut client = Client::start("--playouts 20");
    client.script(FIGHTS);
    assert!(client.refuse("yomikiri-show search").contains("not chosen by a search"));
    assert!(client.refuse("yomikiri-show moyo").contains("unknown layer `moyo`"));
    client.ask("reg_genmove b");
    for (layer, part) in [
        ("search", "LABEL"),
        ("strings", "MARK"),
        ("dragons", "COLOR #ffcc00 A2 B2 C2 D2 D1\nMARK B1\nCIRCLE B1"),
        ("eyes", "LABEL A1 1-2\nMARK B1"),
        ("connections", "COLOR #33cc55"),
        ("influence", "INFLUENCE A9"),
        ("territory", "TEXT territory: black"),
        ("moves", " points"),
    ] {
        let picture = client.ask(&format!("yomikiri-show {layer}"));
        assert_is_gfx(&picture);
        assert!(picture.contains(part), "{layer}: {picture}");
    }
}

#[test]
fn a_main_line_starts_with_the_answer_and_its_tree_replays() {
    let (mut client, file) = (Client::after(FIGHTS), sgf_file(""));
    assert!(client.refuse(&format!("yomikiri-save_reading {file:?}")).contains("no reading"));
    assert!(client.refuse("yomikiri-reading connect A2 A3").contains("same color"));
    for question in [
        "attack G5",
        "defend G5",
        "defend F5",
        "owl_attack A2",
        "owl_defend A2",
        "connect F5 H5",
        "disconnect B7 E8",
        "break_in G6 G8 H8",
        "block_off G6 G8 H8",
        "analyze_semeai A2 A3",
    ] {
        let (answer, picture) =
            (client.ask(question), client.ask(&format!("yomikiri-reading {question}")));
        assert_is_gfx(&picture);
        if answer.starts_with('0') {
            assert!(picture.contains(" fails"), "{question}: {picture}");
        } else {
            assert_eq!(
                picture.split_whitespace().nth(2),
                answer.split(' ').next_back(),
                "{question}"
            );
        }
        client.ask(&format!("yomikiri-save_reading {file:?}"));
        let tree = sgf::read_file(&file).unwrap().remove(0);
        let line = tree.replay(Default::default(), sgf::Until::End).unwrap();
        let drawn: String = line.moves().map(|(by, at)| format!(" {} {at}", by.letter())).collect();
        assert!(picture.starts_with(&format!("VAR{drawn}\n")) || drawn.is_empty(), "{question}");
        if question == "disconnect B7 E8" {
            assert!(count_nodes(tree.root()) > 1 + line.moves().len());
        }
    }
}

#[test]
fn a_search_is_drawn_on_standard_error_only_on_request() {
    for (switch, is_drawn) in [("0", false), ("1", true)] {
        let flags = ["--playouts", "20", "--boardsize", "9"];
        let mut client = Client::spawn(Command::new(YOMIKIRI).args(flags).stderr(Stdio::piped()));
        client.ask(&format!("yomikiri-graphics live {switch}"));
        assert_eq!(client.ask("yomikiri-graphics"), format!("[bool] live {switch}"));
        client.script("play b E5; genmove w; quit");
        let mut errors = String::new();
        client.process.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!(!errors.is_empty(), is_drawn);
        for picture in errors.split_terminator("\n\n") {
            assert_is_gfx(picture.strip_prefix("gogui-gfx:\n").unwrap());
        }
    }
}
