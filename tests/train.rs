//! Reading game collections, and fitting to them from end to end.

use std::fs;
use std::path::Path;
use std::process::Command;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use yomikiri::board::{Move, Size};
use yomikiri::game::{Game, Komi, Rules};
use yomikiri::pattern::{AssetError, Shapes};
use yomikiri::sgf::GameTree;
use yomikiri::train::{self, Corpus, Fit, Material, Part, Record, Settings, Source};
use yomikiri::valuation::{Scales, Valuator};

/// A game of four moves, compressed by xz.
const PACKED: &[u8] = b"\
    \xfd7zXZ\x00\x00\x01i\x22\xde6\x02\x00!\x01\x0c\x00\x00\x00\x8f\x98A\x9c\x01\x00\x1a(;B[\
    aa];W[bb];B[cc];W[dd])\x0a\x00\x00Qc\xacZ\x00\x01/\x1b\xaaD\xff\xb8\x90B\x99\x0d\x01\x00\
    \x00\x00\x00\x01YZ";
const SHORT_FIT: Settings = Settings { positions: 1500, analysed: 0.1, repeats: 2, seed: 7 };

/// Games in which each stone is a knight's move from the last where it can be: a habit to learn.
fn knight_games(count: u64) -> impl Iterator<Item = Game> {
    (0..count).map(|seed| {
        let mut random = SmallRng::seed_from_u64(seed);
        let mut game = Game::new(Size::square(9).unwrap(), Rules::CHINESE, Komi::default());
        let mut last = "E5".parse().unwrap();
        for _ in 0..20 {
            let by = game.to_move();
            let legal = game.board().points().filter(|&at| game.is_legal_everywhere(by, at));
            let leaps = legal.clone().filter(|at| {
                let (right, up) = at.steps_to(last);
                (right * up).abs() == 2
            });
            last = leaps.choose(&mut random).or_else(|| legal.choose(&mut random)).unwrap();
            game.play(by, Move::Play(last)).unwrap();
        }
        game
    })
}

fn knight_records(count: u64) -> Vec<Record> {
    knight_games(count).map(|game| Record::new(&game)).collect()
}

fn knight_lines(count: u64) -> String {
    let line = |game| GameTree::from_game(&game).to_string().replace('\n', "") + "\n";
    knight_games(count).map(line).collect()
}

fn read(path: &Path, limit: Option<usize>, part: Part) -> Result<Corpus, train::Error> {
    Corpus::read(&[Source { path: path.into(), limit }], part)
}

#[test]
fn a_folder_gives_its_games_of_every_format_and_names_the_bad_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("inner")).unwrap();
    fs::write(path("inner/two.SGF"), "(;SZ[9];B[aa])(;SZ[9];B[bb];W[])").unwrap();
    fs::write(path("lines.sgfs"), "(;B[aa];W[aa])\n\nnonsense\n(;B[aa];W[bb];B[cc])\n").unwrap();
    fs::write(path("notes.txt"), "not a game").unwrap();
    fs::write(path("packed.sgfs.xz"), PACKED).unwrap();

    let corpus = read(folder.path(), None, Part::Whole).unwrap();
    let lengths: Vec<_> = corpus.records.iter().map(Record::move_count).collect();
    assert_eq!(lengths, [1, 2, 3, 4]);
    let [occupied, nonsense] = &corpus.faults[..] else { panic!("{:?}", corpus.faults) };
    assert!(occupied.contains("lines.sgfs:1") && occupied.contains("occupied"), "{occupied}");
    assert!(nonsense.contains("lines.sgfs:3"), "{nonsense}");
    assert_eq!(read(folder.path(), Some(1), Part::Whole).unwrap().records.len(), 1);
}

#[test]
fn unreadable_and_empty_sources_are_errors_that_name_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let error = |path: &Path| read(path, None, Part::Whole).unwrap_err().to_string();
    assert_eq!(error(folder.path()), "no usable games");
    assert!(error(&folder.path().join("absent.sgf")).contains("absent.sgf"));
    fs::write(folder.path().join("plain.sgfs.xz"), "this is not compressed").unwrap();
    assert!(error(folder.path()).contains("plain.sgfs.xz"));
}

#[test]
fn shapes_and_weights_get_different_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sgfs");
    fs::write(&path, knight_lines(100)).unwrap();
    let [shapes, weights] = [Part::Shapes, Part::Weights].map(|part| {
        read(&path, None, part).unwrap().records.iter().map(Record::digest).collect::<Vec<_>>()
    });
    assert_eq!(shapes.len() + weights.len(), 100);
    assert!(shapes.len() > weights.len() && !weights.iter().any(|game| shapes.contains(game)));
}

#[test]
fn a_table_keeps_to_its_capacity() {
    let records = knight_records(200);
    let [roomy, tight] = [100_000, 50].map(|room| train::count_shapes(&records, room, 0).count());
    assert!(roomy > 100 && (25..=50).contains(&tight), "{roomy} {tight}");
}

#[test]
fn a_resumed_fit_equals_an_unbroken_one_whatever_the_threads() {
    let (records, shapes) = (knight_records(40), Shapes::new([]));
    let material = Material { records: &records, stores: &[], shapes: &shapes };
    let folder = tempfile::tempdir().unwrap();
    let [unbroken, broken] = ["unbroken", "broken"].map(|name| folder.path().join(name));
    let run = |threads, settings, checkpoint: &Path| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Fit::new(material, None, settings).run(checkpoint))
    };
    let mut interrupted = Fit::new(material, None, SHORT_FIT);
    (0..3).for_each(|_| assert!(interrupted.next_round().is_some()));
    train::save(&broken, &interrupted.checkpoint()).unwrap();

    let refusal = run(1, Settings { seed: 8, ..SHORT_FIT }, &broken).unwrap_err().to_string();
    assert!(refusal.contains("other games or settings"), "{refusal}");
    let weights = run(3, SHORT_FIT, &broken).unwrap();
    assert!(weights == run(1, SHORT_FIT, &unbroken).unwrap());
    let mismatched = Valuator::new(Shapes::embedded(), weights).err();
    assert_eq!(mismatched, Some(AssetError::FittedWithOther("shapes")));
}

#[test]
fn the_commands_learn_a_habit_from_games() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.sgfs"), knight_lines(400)).unwrap();
    let train = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yomikiri"));
        command.current_dir(&folder).arg("train").args(arguments.split(' '));
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    };
    train("shapes -o shapes.bin games.sgfs").unwrap();
    train("valuator -j 1 -o weights.bin --shapes shapes.bin --positions 8000 games.sgfs").unwrap();
    assert!(!folder.path().join("weights.bin.checkpoint").exists());

    let report = train("predict --shapes shapes.bin --weights weights.bin games.sgfs:20").unwrap();
    let first_five = report.split("first five ").nth(1).and_then(|rest| rest.split('%').next());
    assert!(first_five.unwrap().parse::<f64>().unwrap() > 70.0, "{report}");

    let refusal = train("predict --weights shapes.bin games.sgfs").unwrap_err();
    assert!(refusal.contains("shapes.bin: it is not a valuator file"), "{refusal}");
    let refusal = train("shapes -o absent/shapes.bin games.sgfs").unwrap_err();
    assert!(refusal.contains("its folder does not exist"), "{refusal}");
}

#[test]
fn games_move_the_scales_a_little() {
    let start = Scales::embedded();
    let refined = train::refine_scales(start, Size::square(7).unwrap(), 4, 1);
    assert_ne!(refined, start);
    assert!(refined.0.iter().zip(start.0).all(|(new, old)| (new / old - 1.0).abs() < 0.15));
}
