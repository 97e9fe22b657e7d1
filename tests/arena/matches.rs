use serde_json::{Value, json};
use yomikiri::sgf::{self, GameTree};

use crate::{Run, Scratch, assert_all_end, assert_has, wait_until};

const MATCH: &str = "match 'sh a.sh' 'sh b.sh' --size 9 --out out --jobs 1";
const RESIGNS: &str = "genmove) ok resign;;";

fn players(a: &str, b: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.engine("a", a);
    scratch.engine("b", b);
    scratch
}

/// An arm that answers `genmove` with these moves, and then passes.
fn plays(moves: &str) -> String {
    format!("genmove) n=$((n+1)); set -- {moves}; eval ok \\${{$n:-pass}};;")
}

impl Scratch {
    /// Runs a match that must succeed, and returns its results file.
    fn results(&self, flags: &str) -> Value {
        let run = self.run(&format!("{MATCH} {flags}"));
        assert_eq!(run.status, Some(0), "{run:?}");
        serde_json::from_str(&self.read("out/results.json")).unwrap()
    }

    /// One game from the empty board, in which A has Black.
    fn one_game(&self, flags: &str) -> Value {
        self.results(&format!("--games 1 --opening-moves 0 {flags}"))["games"][0].take()
    }

    fn record(&self, number: usize) -> GameTree {
        let text = self.read(&format!("out/games/{number:05}.sgf"));
        sgf::parse(text.as_bytes()).unwrap().remove(0)
    }

    fn moves(&self, number: usize) -> Vec<String> {
        let record = self.record(number);
        let moves = record.main_line().filter_map(|node| node.get("B").or(node.get("W")));
        moves.map(str::to_owned).collect()
    }

    fn refusal(&self, flags: &str) -> String {
        let Run { status, err, .. } = self.run(&format!("{MATCH} {flags}"));
        assert_ne!(status, Some(0));
        err
    }
}

#[test]
fn pairs_share_an_opening_and_exchange_colours() {
    let scratch = players("", RESIGNS);
    let summary = &scratch.results("--games 4 --opening-moves 4")["summary"];
    assert_eq!([&summary["wins"], &summary["wins_as_black"]], [&json!([4, 0]), &json!([2, 0])]);
    let [one, two, three] = [1, 2, 3].map(|number| scratch.moves(number)[..4].to_vec());
    assert_eq!(one, two);
    assert_ne!(one, three);
    let record = scratch.record(2);
    assert_eq!(["PB", "PW", "RE"].map(|p| record.root().get(p).unwrap()), ["b", "a", "W+R"]);
}

#[test]
fn openings_come_from_the_suitable_games_of_a_collection() {
    let scratch = players("", "");
    let unsuitable = "(;SZ[19];B[aa];W[bb])(;SZ[9];B[aa])(;SZ[9]AB[ee];B[aa];W[bb])";
    scratch.write("book.sgf", format!("{unsuitable}(;SZ[9];B[cc];W[gg];B[cg])"));
    let results = scratch.results("--games 4 --openings book.sgf --opening-moves 2");
    assert!((1..=4).all(|number| scratch.moves(number) == ["cc", "gg", "", ""]));
    assert_eq!(results["summary"]["repeats"], 2);
    assert_has(&scratch.refusal("--openings book.sgf"), "no record is an even 9x9 game of 8 moves");
}

#[test]
fn a_misbehaving_engine_forfeits_and_the_match_goes_on() {
    for (arm, cause) in [
        ("genmove) echo oops >&2; exit 2;;", "exited (exit status: 2; it said: oops)"),
        ("genmove) echo thinking; ok pass;;", "broke the protocol: `thinking` is no reply"),
        ("genmove) printf '= '; yes;;", "broke the protocol: a reply of over"),
        ("genmove) ok Z99;;", "answered `Z99`, which is no move"),
        ("genmove) ok T19;;", "played T19, but the point is off the board"),
        ("genmove) ok E5;;", "played E5, but the point is occupied"),
        ("genmove) no tired;;", "answered `? tired` after `genmove"),
        ("play) no illegal move;;", "answered `? illegal move` after `play"),
    ] {
        let results = players(arm, "").results("--games 2 --opening-moves 0");
        assert_eq!(results["summary"]["forfeits"], json!([2, 0]), "{arm}");
        assert_has(results["games"][1]["incident"].as_str().unwrap(), cause);
    }
}

#[test]
fn a_hung_engine_is_killed_with_its_children() {
    let scratch = players("genmove) hang;;", "");
    let game = scratch.one_game("--timeout 2");
    assert_eq!(game["incident"], "black gave no reply in 2.0 s after `genmove black`");
    assert_all_end(&scratch.read("a.pid"));
}

#[test]
fn a_repetition_forfeits_only_under_superko() {
    // Black sends two stones and takes one back.
    let (black, white) = (plays("B1 C2 D1 A1 B1"), plays("A2 B2 pass C1"));
    let game = players(&black, &white).one_game("");
    assert_eq!(game["incident"], "black played B1, but it repeats a position");
    assert_eq!(players(&black, &white).one_game("--rules japanese")["ending"], "passes");
}

#[test]
fn the_clock_is_announced_and_enforced() {
    let scratch = players("list_commands) ok kgs-time_settings;;", "genmove) hang;;");
    let game = scratch.one_game("--time 0+2x1");
    assert_eq!([&game["result"], &game["ending"]], ["B+T", "time"]);
    assert_has(&scratch.read("a.log"), "kgs-time_settings byoyomi 0 1 2\ntime_left black 1 2\n");
    assert_has(&scratch.read("b.log"), "time_settings 0 1 1\n");
    assert_has(&scratch.read("b.log"), "time_left white 1 1\n");
    assert_eq!(scratch.record(1).root().get("OT"), Some("2x1 byo-yomi"));
}

#[test]
fn games_are_counted_by_the_best_authority_available() {
    let says = |dead: &str, score: &str| {
        format!("final_status_list) ok {dead};; final_score) ok {score};;")
    };
    let referee = "--referee 'sh r.sh'";
    let agreed = || [says("A1", "B+1"), says("A1", "W+1")];
    for ([black, white], verdict, flags, expected) in [
        (agreed(), "ok W+2.5", referee, ["W+2.5", "referee"]),
        (agreed(), "exit 1", referee, ["B+73.5", "players"]),
        (agreed(), "", "--rules tromp-taylor", ["W+7.5", "rules"]),
        ([says("A1", "B+9"), says("", "B+2")], "", "", ["B+", "players"]),
        ([says("A1", "B+9"), says("E5", "W+9")], "", "", ["W+7.5", "fallback"]),
    ] {
        let scratch = players(&(black + &plays("E5")), &(white + &plays("A1")));
        scratch.engine("r", &format!("final_score) {verdict};;"));
        let game = scratch.one_game(flags);
        assert_eq!([&game["result"], &game["counter"]], expected);
    }
}

#[test]
fn a_handicap_game_stops_at_the_move_limit() {
    let scratch = players(&plays("A1 A2"), &plays("J1 J2"));
    let game = scratch.one_game("--handicap 2 --move-limit 3");
    // Three stones against two, less komi and a point for each handicap stone.
    assert_eq!([&game["ending"], &game["result"]], ["move_limit", "W+1.5"]);
    assert_has(&scratch.read("b.log"), "komi 0.5\nset_free_handicap");
    assert_eq!(scratch.moves(1), ["ii", "ai", "ih"]);
}

#[test]
fn a_killed_match_leaves_no_engine_and_resumes() {
    let scratch = players("genmove) [ -f out/games/00002.json ] && hang; ok pass;;", "");
    let mut running = scratch.command(&format!("{MATCH} --games 4")).spawn().unwrap();
    wait_until(|| !scratch.read("a.pid").is_empty());
    running.kill().unwrap();
    running.wait().unwrap();
    assert_all_end(&scratch.read("a.pid"));

    assert_has(&scratch.refusal("--komi 6"), r#"komi was "7.5", is "6.0""#);
    scratch.engine("a", RESIGNS);
    let results = scratch.results("--games 4");
    let endings = [0, 1, 2, 3].map(|index| &results["games"][index]["ending"]);
    assert_eq!(endings, ["passes", "passes", "resignation", "resignation"]);
}

#[test]
fn shards_together_play_the_whole_match() {
    let (whole, sharded) = (players("", ""), players("", ""));
    whole.results("--games 6 --jobs 3");
    assert_eq!(sharded.results("--games 6 --shard 2/2")["summary"]["games"], 2);
    assert_eq!(sharded.results("--games 6 --shard 1/2")["summary"]["games"], 6);
    assert!((1..=6).all(|number| whole.moves(number) == sharded.moves(number)));
}

#[test]
fn a_sequential_test_ends_the_match() {
    // Each loss adds ln(0.2403 / 0.5) = -0.73, so the third pair passes ln(0.05 / 0.95) = -2.94.
    let summary = &players(RESIGNS, "").results("--sprt 0 200")["summary"];
    assert_eq!(summary["sprt"]["accepted"], "H0");
    assert_eq!(summary["games"], 6);
}

#[test]
fn an_engine_that_cannot_play_stops_the_match_before_it_claims_the_folder() {
    let scratch = players("", "boardsize) no unacceptable size;;");
    assert_has(
        &scratch.refusal(""),
        "`sh b.sh` answered `? unacceptable size` after `boardsize 9`",
    );
    assert!(!scratch.0.path().join("out").exists());
}

#[test]
fn each_game_has_its_own_seed() {
    let scratch = players("name) ok $1;;", "");
    scratch.run("match 'sh a.sh {seed}' 'sh b.sh' --games 2 --no-alternate --out out");
    let seed = |number| scratch.record(number).root().get("PB").unwrap().parse::<u32>().unwrap();
    assert_ne!(seed(1), seed(2));
}
