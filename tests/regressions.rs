//! Runs every suite in `regressions/` on the built engine.

use std::path::Path;
use std::process::Command;

#[test]
fn every_suite_gives_its_expected_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("regressions");
    let files = std::fs::read_dir(folder).expect("regressions/ is readable");
    let paths = files.map(|entry| entry.unwrap().path());
    let mut suites: Vec<_> = paths.filter(|p| p.extension() == Some("tst".as_ref())).collect();
    suites.sort();

    let mut regress = Command::new(env!("CARGO_BIN_EXE_yomikiri"));
    let output = regress.args(["regress", "--verbose"]).args(suites).output().unwrap();
    let [report, warnings] = [&output.stdout, &output.stderr].map(|o| String::from_utf8_lossy(o));
    assert!(output.status.success() && warnings.is_empty(), "{report}{warnings}");
}
