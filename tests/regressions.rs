//! Runs every suite in `regressions/` on the built engine.

use std::path::Path;
use std::process::Command;

const YOMIKIRI: &str = env!("CARGO_BIN_EXE_yomikiri");

#[test]
fn every_suite_gives_its_expected_results() {
    assert_suites_pass("regressions", "");
}

#[test]
fn the_classic_player_repeats_no_old_mistake() {
    assert_suites_pass("regressions/classic", "--player classic");
}

fn assert_suites_pass(folder: &str, flags: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let files = std::fs::read_dir(folder).expect("regressions/ is readable");
    let paths = files.map(|entry| entry.unwrap().path());
    let mut suites: Vec<_> = paths.filter(|p| p.extension() == Some("tst".as_ref())).collect();
    suites.sort();

    let engine = format!("{} {flags}", shlex::try_quote(YOMIKIRI).unwrap());
    let mut regress = Command::new(YOMIKIRI);
    let output =
        regress.args(["regress", "--verbose", "--engine", &engine]).args(suites).output().unwrap();
    let [report, warnings] = [&output.stdout, &output.stderr].map(|o| String::from_utf8_lossy(o));
    assert!(output.status.success() && warnings.is_empty(), "{report}{warnings}");
}
