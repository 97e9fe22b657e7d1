//! The cases of `../shared/suites/unconditional.tst`, put straight to the library.

use std::path::Path;

use cpu_time::ThreadTime;
use yomikiri::read::benson::unconditional_status;
use yomikiri::sgf::{self, Defaults, Until};

#[test]
#[ignore = "needs ../shared"]
fn every_case_of_the_suite_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/suites");
    let suite = std::fs::read_to_string(folder.join("unconditional.tst")).unwrap();
    let started = ThreadTime::now();
    let (mut game, mut answer) = (None, None);
    let (mut cases, mut failures) = (0, Vec::new());
    for line in suite.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["loadsgf", file] => {
                let trees = sgf::read_file(&folder.join(file)).unwrap();
                game = Some(trees[0].replay(Defaults::default(), Until::End).unwrap());
            }
            ["play", by, at] => {
                game.as_mut().unwrap().play(by.parse().unwrap(), at.parse().unwrap()).unwrap();
            }
            [id, "unconditional_status", at] => {
                let board = game.as_ref().unwrap().board();
                answer = Some((id, at, unconditional_status(board, at.parse().unwrap())));
            }
            ["#?", expected] => {
                let (id, at, status) = answer.take().unwrap();
                cases += 1;
                if expected != format!("[{status}]") {
                    failures.push(format!("{id} {at}: {status} for {expected}"));
                }
            }
            _ => assert!(line.is_empty(), "unexpected line `{line}`"),
        }
    }
    println!("{cases} cases in {:?}", started.elapsed());
    assert!(cases > 0 && failures.is_empty(), "{failures:#?}");
}
