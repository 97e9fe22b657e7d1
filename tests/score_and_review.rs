//! The `score` and `review` subcommands, run as a user runs them.

mod common;

use std::fs;
use std::process::Command;

use common::YOMIKIRI;
use serde_json::{Value, json};
use tempfile::TempDir;
use yomikiri::board::Colour;
use yomikiri::game::{Game, Rules};
use yomikiri::sgf::{self, GameTree};

/// When White fills E7, Black must connect at C7. The stone at A3 is dead.
const FINISHED: &str = ". . . X . O .
                        . . X O O O .
                        . . X O . . .
                        . . X O . . .
                        O . X O . . .
                        . . X O . . .
                        . . X O . . .";

/// The groups with eyes at A1 and E1 share the liberty at C1.
const SEKI_WITH_EYES: &str = ". . . X O . . .
                              . X . X O . O .
                              . . . X O . . .
                              X X X X O O O .
                              X X X O O O O O
                              O O O X X X O .
                              . O . X . X O .";

/// The corner lives or dies at B1.
const CORNER: &str = ". . . O X . .
                      . O . O X . .
                      . . . O X X .
                      . O . O X . .
                      O O O O O X .
                      X X X X O X .
                      . . . X O X .";

struct Folder(TempDir);

struct Ran {
    succeeded: bool,
    output: String,
    errors: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Folder(folder)
    }

    fn run(&self, arguments: &str) -> Ran {
        let mut command = Command::new(YOMIKIRI);
        let ran = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [output, errors] =
            [ran.stdout, ran.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { succeeded: ran.status.success(), output, errors }
    }

    fn json(&self, arguments: &str) -> Vec<Value> {
        let output = self.run(&format!("{arguments} --json")).output;
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

/// A position under Japanese rules with Black to move, and then the `rest` of its record.
fn record(diagram: &str, rest: &str) -> String {
    let (board, komi) = (diagram.parse().unwrap(), "0.5".parse().unwrap());
    let game = Game::from_position(board, Colour::Black, Rules::JAPANESE, komi);
    format!("{}{rest})", GameTree::from_position(&game).to_string().trim_end_matches(')'))
}

fn blunder() -> String {
    record(CORNER, r"PB[<script>a&b\]]XY[kept];B[gd]C[mine \] too](;W[bg];B[];W[])(;W[]C[why?])")
}

#[test]
fn a_finished_game_is_drawn_with_its_dead_stones_dame_and_defensive_moves() {
    let ran = Folder::with(&[("a.sgf", &record(FINISHED, ""))]).run("score a.sgf");
    let expected = "a.sgf: W+1.5 (japanese rules, komi 0.5)
   A B C D E F G
 7 b b ! X - O w
 6 b b X O O O w
 5 b b X O w w w
 4 b b X O w w w
 3 o b X O w w w
 2 b b X O w w w
 1 b b X O w w w
x o dead, b w territory, - dame, . open, ! needs a defensive move
black: territory 15, living stones 7, prisoners 1
white: territory 17, living stones 9, prisoners 0
dead: A3
black must still defend at: C7
after those moves: W+2.5

";
    assert_eq!(ran.output, expected);
    assert!(ran.succeeded && ran.errors.is_empty());
}

#[test]
fn flags_outrank_the_rules_and_komi_of_the_record() {
    let folder = Folder::with(&[("a.sgf", &record(FINISHED, ";B[];W[]"))]);
    let result = |flags: &str| {
        let line = folder.json(&format!("score a.sgf {flags}")).remove(0);
        [line["result"].clone(), line["result_after_defences"].clone()]
    };
    assert_eq!(result("--komi -2"), ["B+1.0", "0"]);
    assert_eq!(result("--rules aga"), ["W+4.5", "W+4.5"]);
    assert_eq!(result("--rules tromp-taylor")[0], "W+20.5");
}

#[test]
fn the_eyes_of_a_seki_count_only_on_request() {
    let folder = Folder::with(&[("a.sgf", &record(SEKI_WITH_EYES, ";B[];W[]"))]);
    let [plain, asked] =
        ["score a.sgf", "score a.sgf --seki-eyes"].map(|c| folder.json(c).remove(0));
    let scores_eye =
        |line: &Value| line["territory"]["white"].as_array().unwrap().contains(&json!("A1"));
    assert!(plain["seki"].as_array().unwrap().contains(&json!("B1")), "{plain}");
    assert!(!scores_eye(&plain) && scores_eye(&asked));
}

#[test]
fn an_unfinished_game_is_marked_as_an_estimate() {
    let folder = Folder::with(&[("a.sgf", "(;SZ[9]KM[7];B[ee];W[aa];B[cc];W[ia])")]);
    let line = folder.json("score a.sgf").remove(0);
    let [lead, lower, upper] =
        [&line["black_lead"], &line["black_lead_bounds"][0], &line["black_lead_bounds"][1]]
            .map(|number| number.as_f64().unwrap());
    assert!(line["estimate"] == true && lower < lead && 5.0 < lead && lead <= upper, "{line}");
    assert!(folder.run("score a.sgf --brief").output.starts_with("a.sgf: about B+"));
}

#[test]
fn folders_and_collections_come_in_order_and_a_bad_game_stops_nothing() {
    let game = record(FINISHED, "");
    let folder = Folder::with(&[
        ("club/a.sgf", "(;SZ[7];B[zz])"),
        ("club/b/two.SGF", &format!("{game}\n{game}\n(;B[")),
        ("club/c.sgfs", &format!("{}\n", game.replace('\n', "")).repeat(40)),
        ("club/notes.txt", "no game"),
    ]);
    let lines = folder.json("score absent.sgf club -j 2");
    let outline: Vec<_> = (lines.iter().take(6))
        .map(|line| (line["game"].as_u64().unwrap(), line["error"].is_null()))
        .collect();
    assert_eq!(outline, [(1, false), (1, false), (1, true), (2, true), (3, false), (1, true)]);
    assert!(lines[5..].iter().map(|line| line["game"].as_u64().unwrap()).eq(1..=40));
    let second_shard: Vec<_> = lines.iter().skip(1).step_by(3).cloned().collect();
    assert_eq!(folder.json("score absent.sgf club --shard 2/3"), second_shard);
    let ran = folder.run("score club --brief");
    assert!(
        !ran.succeeded && ran.errors.contains("a.sgf: line 1, column 8: B[zz]"),
        "{}",
        ran.errors
    );
    assert!(Folder::with(&[]).run("score .").errors.contains("no SGF files found"));
}

#[test]
fn a_review_says_that_a_group_dies_and_how_it_lives() {
    let folder = Folder::with(&[("a.sgf", &blunder())]);
    let review = folder.json("review a.sgf").remove(0);
    let worst = &review["mistakes"][0];
    let explanation = worst["explanation"].as_str().unwrap();
    assert!(
        explanation.starts_with("This leaves the black group at A2 dead; B1 lives ("),
        "{worst}"
    );
    assert_eq!(review["moves"].as_array().unwrap().len(), 4);
    assert_eq!(worst["findings"], json!([{"kind": "dies", "backed_by": "life", "stones": ["A2"]}]));
    assert_eq!([&worst["variation"][0], &worst["refutation"][1]], ["B1", "B1"]);
    assert!(worst["number"] == 1 && (10.0..22.0).contains(&worst["loss"].as_f64().unwrap()));
    assert_eq!(serde_json::from_str::<Value>(&folder.read("a.review.json")).unwrap(), review);
    assert_eq!(folder.json("review a.sgf --force -j 1"), [review]);
    assert_eq!(folder.json("review a.sgf --force --colour white")[0]["mistakes"], json!([]));
}

#[test]
fn the_record_keeps_the_original_and_the_page_keeps_text_as_text() {
    let folder = Folder::with(&[("a.sgf", &blunder())]);
    assert!(folder.run("review a.sgf --playouts 200").succeeded);
    let [original, reviewed] = ["a.sgf", "a.review.sgf"]
        .map(|name| sgf::parse(folder.read(name).as_bytes()).unwrap().remove(0));
    assert_eq!(original.main_line().count(), reviewed.main_line().count());
    let mut pairs = vec![(original.root(), reviewed.root())];
    while let Some((old, new)) = pairs.pop() {
        for (name, value) in old.properties() {
            assert!(new.values(name).any(|kept| kept.starts_with(value)), "{name}[{value}]");
        }
        assert!(old.children().count() <= new.children().count());
        pairs.extend(old.children().zip(new.children()));
    }
    let [played, better] = [0, 1].map(|nth| reviewed.root().children().nth(nth).unwrap());
    assert!(played.get("C").unwrap().starts_with("mine ] too\n\nThis leaves"));
    assert_eq!([played.get("BM"), better.get("B")], [Some("1"), Some("bg")]);

    let page = folder.read("a.review.html");
    assert!(page.contains("<h1>&lt;script&gt;a&amp;b] (Black) against White</h1>"));
    assert!(page.contains(r#"<section id="move-1">"#) && page.contains(r##"href="#move-1""##));
    assert!(!["<script", "src=", "http"].iter().any(|outside| page.contains(outside)));
}

#[test]
fn reviews_overwrite_nothing_unasked_and_never_an_input() {
    let folder = Folder::with(&[
        ("club/x/a.sgf", &blunder()),
        ("club/y/a.sgf", &blunder()),
        ("empty.sgf", "(;SZ[9])"),
    ]);
    let review = |arguments: &str| folder.run(&format!("review --playouts 1 {arguments}"));
    assert!(review("club").succeeded && review("club -o out").succeeded);
    assert_eq!(folder.read("club/y/a.review.sgf"), folder.read("out/y/a.review.sgf"));
    assert_eq!(review("club").output.matches("is there already").count(), 2);
    assert!(review("club/x/a.review.sgf --force").errors.contains("is itself a review"));
    assert!(review("club/x club/y -o flat").errors.contains("is also called"));
    assert!(review("empty.sgf").errors.contains("no moves to review"));
    assert!(review("club -o empty.sgf").errors.contains("empty.sgf"));
    assert_eq!([folder.read("club/x/a.sgf"), folder.read("empty.sgf")], [&blunder(), "(;SZ[9])"]);
}
