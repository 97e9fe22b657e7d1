use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::{Scratch, assert_all_end, assert_has};

/// An engine whose position is a word that `play` and `genmove` lengthen, and `attack` reports.
fn with_suite(suite: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    let arms = "loadsgf) if [ -f $args ]; then state=$(cat $args); ok; else no cannot load; fi;;
        play|genmove) state=$state$args; ok $args;;
        level) level=$args; ok;;
        attack) ok $state$level;;
        defend) no unknown command;;
        crash) echo out of luck >&2; exit 3;;
        hang) hang;;
        spin) i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done; ok;;";
    scratch.engine("e", arms);
    scratch.write("suites/x.sgf", "x");
    scratch.write("suites/s.tst", suite);
    scratch
}

const REGRESS: &str = "regress --engine 'sh e.sh' suites/s.tst";

/// The exit status, and each case as `ID STATUS ACTUAL`.
fn cases(scratch: &Scratch, flags: &str) -> (Option<i32>, Vec<String>) {
    let run = scratch.run(&format!("{REGRESS} --json {flags}"));
    let report: Value = serde_json::from_str(&run.out).expect(&run.err);
    let line = |case: &Value| format!("{} {} {}", case["id"], case["status"], case["actual"]);
    let cases = report["cases"].as_array().unwrap().iter();
    (run.status, cases.map(|case| line(case).replace('"', "")).collect())
}

#[test]
fn only_unexpected_failures_fail_the_run() {
    let scratch = with_suite(
        "loadsgf x.sgf\n1 attack\n#? [x|y]\n2 attack\n#? [!x]*\n3 attack\n#? [!y]*\n4 defend\n#? [.*]",
    );
    let (status, found) = cases(&scratch, "--only 1-3");
    assert_eq!(found, ["1 pass x", "2 expected_failure x", "3 unexpected_pass x"]);
    assert_eq!(status, Some(0));

    let run = scratch.run(&format!("{REGRESS} --verbose"));
    assert_eq!(run.status, Some(1));
    assert_has(&run.out, "suites/s.tst:8: FAILED 4 defend: expected [.*], got [? unknown command]");
    assert_has(&run.out, "suites/s.tst: 2/4 passed");
}

#[test]
fn a_shard_keeps_the_effects_of_cases_that_it_leaves_out() {
    let scratch = with_suite(
        "loadsgf x.sgf\n1 genmove a\n#? [a]\n2 attack\n#? [xa]\n3 attack 3\n#? [xa]\nplay b\n4 attack\n#? [xab]",
    );
    assert_eq!(cases(&scratch, "--shard 2/2").1, ["2 pass xa", "4 pass xab"]);
    assert!(!scratch.read("suites/e.log").contains("attack 3"));
}

#[test]
fn a_crash_or_hang_fails_one_case_and_the_state_is_restored() {
    let scratch = with_suite(
        "level 5\nloadsgf x.sgf\nplay a\nloadsgf x.sgf\nplay b\n1 crash\n#? [.*]*\n2 hang\n#? [.*]\n3 attack\n#? [xb5]",
    );
    let expected = [
        "1 unexpected_failure no answer: the engine exited (exit status: 3; it said: out of luck)",
        "2 unexpected_failure no answer: the engine gave no reply in 2.0 s",
        "3 pass xb5",
    ];
    assert_eq!(cases(&scratch, "--timeout 2").1, expected);
    assert_all_end(&scratch.read("suites/e.pid"));
}

#[test]
fn a_case_cannot_pass_on_the_wrong_position() {
    let scratch = with_suite(
        "loadsgf x.sgf\nloadsgf missing.sgf\n1 attack\n#? [x]\nloadsgf x.sgf\n2 attack\n#? [x]",
    );
    let expected = ["1 unexpected_failure no answer: the set-up failed at line 2", "2 pass x"];
    assert_eq!(cases(&scratch, "").1, expected);
    assert_has(&scratch.run(REGRESS).out, "s.tst:2: `loadsgf missing.sgf`: the engine answered");
}

#[test]
fn suites_are_read_as_editors_save_them() {
    let text = "\u{feff}loadsgf\tx.sgf # set-up\r\n\r\n  1  attack \r\n  #?[x] \r\n2 attack #? [x]";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), text.replace("\r\n", "\r").into(), utf16] {
        assert_eq!(cases(&with_suite(bytes), "").1, ["1 pass x", "2 pass x"]);
    }
}

#[test]
fn malformed_suites_are_refused_with_the_line() {
    for (suite, message) in [
        ("#? [0]", "line 1: `#?` follows no command"),
        ("1 attack\n#? 0", "line 2: expected `#? [PATTERN]`"),
        ("1 attack\n#? [(0]", "line 2: invalid pattern `(0`: unclosed group"),
        ("7\n#? [0]", "line 1: the id 7 has no command"),
        ("attack", "no cases"),
    ] {
        let run = with_suite(suite).run(REGRESS);
        assert_eq!(run.status, Some(1));
        assert_has(&run.err, message);
    }
}

#[test]
fn a_relative_program_is_found_and_its_cpu_time_measured() {
    let scratch = with_suite("1 spin\n#? []");
    symlink("/bin/sh", scratch.0.path().join("sh")).unwrap();
    let run = scratch.run("regress --json --engine './sh e.sh' suites/s.tst");
    let report: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(report["summary"]["passed"], 1);
    assert!(report["summary"]["cpu_seconds"].as_f64().unwrap() > 0.01);

    assert_has(&scratch.run("regress --engine ./none suites/s.tst").err, "could not be started");
}
