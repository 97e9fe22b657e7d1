//! Records written by other programs, kept in `../shared`. Run with `--ignored`.

use std::path::{Path, PathBuf};

use yomikiri::board::Colour;
use yomikiri::game::Game;
use yomikiri::sgf::{self, Defaults, GameTree, Until};

fn shared(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(folder)
}

fn load(path: &Path) -> Result<(Vec<GameTree>, Game), String> {
    let describe = |error| format!("{}: {error}", path.display());
    let trees = sgf::read_file(path).map_err(describe)?;
    let game = trees[0].replay(Defaults::default(), Until::End).map_err(describe)?;
    Ok((trees, game))
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_gives_its_expected_position() {
    let folder = shared("sgf-samples");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let (trees, game) = load(&folder.join(fields[0])).unwrap();
        assert_eq!(game.board().size(), fields[1].parse().unwrap(), "{row}");
        let moves = trees[0].main_line().filter(|node| node.get("B").or(node.get("W")).is_some());
        let [black, white] = Colour::BOTH.map(|colour| game.board().all(colour).len());
        let found = [moves.count(), black, white, trees.len()].map(|count| count.to_string());
        assert_eq!(found, fields[2..6], "{row}");

        let written = trees[0].to_string();
        assert_eq!(sgf::parse(written.as_bytes()).unwrap()[0].to_string(), written, "{row}");
        if trees[0].root().get("CA").is_some() {
            assert!(!written.contains('\u{fffd}'), "{row}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_suite_game_and_problem_loads() {
    for folder in
        ["suites/games", "scoring", "problems/easy", "problems/intermediate", "problems/hard"]
    {
        let files = std::fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().path());
        let records: Vec<_> =
            files.filter(|path| path.extension() == Some("sgf".as_ref())).collect();
        assert!(!records.is_empty(), "{folder}");
        let errors: Vec<_> = records.iter().filter_map(|path| load(path).err()).collect();
        assert!(errors.is_empty(), "{errors:#?}");
    }
}
