//! Game records from files and folders, in a form compact enough to hold a million of them.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use lzma_rust2::XzReader;

use super::{Error, progress};
use crate::board::{Board, Colour, Move, Point, Size};
use crate::game::{Game, Komi, Rules};
use crate::pattern::asset::fingerprint;
use crate::sgf::{self, Defaults, GameTree, Until};

/// Where games come from: an `.sgf` file, an `.sgfs` file of one game a line, the same compressed
/// as `.sgfs.xz`, or a folder that holds such files at any depth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The file or folder.
    pub path: PathBuf,
    /// The most games to take from it, from its start.
    pub limit: Option<usize>,
}

impl FromStr for Source {
    type Err = Infallible;

    /// Reads `PATH` or `PATH:LIMIT`.
    fn from_str(text: &str) -> Result<Source, Infallible> {
        let split = text.rsplit_once(':').and_then(|(path, n)| Some((path, n.parse().ok()?)));
        let (path, limit) = split.map_or((text, None), |(path, limit)| (path, Some(limit)));
        Ok(Source { path: path.into(), limit })
    }
}

/// A share of all games, decided by each game's moves.
///
/// A shape's odds look better than they are on the games that they were counted on, so weights
/// that rely on them must be fitted on other games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Every game.
    Whole,
    /// Three games in four.
    Shapes,
    /// The games that are not in [`Part::Shapes`].
    Weights,
}

impl Part {
    fn includes(self, record: &Record) -> bool {
        self == Part::Whole || (self == Part::Weights) == record.digest.is_multiple_of(4)
    }
}

/// The main line of one game.
#[derive(Clone, Debug)]
pub struct Record {
    size: Size,
    rules: Rules,
    komi: Komi,
    handicap: usize,
    setup: Vec<(Colour, Point)>,
    moves: Vec<(Colour, Move)>,
    digest: u64,
}

impl Record {
    /// The record of a game's moves so far.
    pub fn new(game: &Game) -> Record {
        let start = game.initial_board();
        let indices = game.moves().filter_map(|(_, played)| Some(played.point()?.index() as u64));
        Record {
            size: start.size(),
            rules: game.rules,
            komi: game.komi,
            handicap: game.handicap(),
            setup: start.points().filter_map(|at| Some((start.colour(at)?, at))).collect(),
            moves: game.moves().collect(),
            digest: fingerprint(indices).into(),
        }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of moves, passes included.
    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// A hash of the moves.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// Calls `visit` before each stone is played, with the game so far, the player and the point.
    pub fn replay(&self, visit: impl FnMut(&Game, Colour, Point)) {
        self.replay_first(self.moves.len(), visit);
    }

    /// The same for the first `count` moves. Returns the game after them.
    pub fn replay_first(&self, count: usize, mut visit: impl FnMut(&Game, Colour, Point)) -> Game {
        let first = self.moves.first().map_or(Colour::Black, |&(by, _)| by);
        let board = Board::with_stones(self.size, self.setup.iter().copied());
        let mut game = Game::from_position(board, first, self.rules, self.komi);
        game.set_handicap(self.handicap);
        for &(by, played) in self.moves.iter().take(count) {
            if let Move::Play(at) = played {
                visit(&game, by, at);
            }
            game.force(by, played).expect("the moves were taken from a game");
        }
        game
    }
}

/// The games of some sources.
#[derive(Debug, Default)]
pub struct Corpus {
    /// The games that have moves, in the order of the sources.
    pub records: Vec<Record>,
    /// The place and the fault of each game that was left out because it cannot be read.
    pub faults: Vec<String>,
}

impl Corpus {
    /// Reads the games that belong to `part`. A bad game is left out; a file that cannot be read
    /// to its end is an error, and so is finding no game at all.
    pub fn read(sources: &[Source], part: Part) -> Result<Corpus, Error> {
        let mut corpus = Corpus::default();
        let bar = progress("Reading games", sources.len());
        for source in bar.wrap_iter(sources.iter()) {
            let full_at = corpus.records.len().saturating_add(source.limit.unwrap_or(usize::MAX));
            Intake { corpus: &mut corpus, part, full_at }.read(&source.path)?;
        }
        if corpus.records.is_empty() {
            return Err(Error::NoGames(corpus.faults.into_iter().next()));
        }
        Ok(corpus)
    }
}

/// The reading of one source.
struct Intake<'a> {
    corpus: &'a mut Corpus,
    part: Part,
    full_at: usize,
}

impl Intake<'_> {
    fn is_full(&self) -> bool {
        self.corpus.records.len() >= self.full_at
    }

    fn read(&mut self, path: &Path) -> Result<(), Error> {
        let named = |error| Error::File(path.into(), error);
        if self.is_full() {
            Ok(())
        } else if path.is_dir() {
            entries(path).map_err(named)?.iter().try_for_each(|entry| self.read(entry))
        } else {
            self.read_file(path).map_err(named)
        }
    }

    fn read_file(&mut self, path: &Path) -> io::Result<()> {
        let file = BufReader::new(File::open(path)?);
        if has_suffix(path, ".sgfs.xz") {
            self.read_lines(path, BufReader::new(XzReader::new(file, true)))
        } else if has_suffix(path, ".sgfs") {
            self.read_lines(path, file)
        } else {
            self.add(sgf::read_file(path), || path.display().to_string());
            Ok(())
        }
    }

    fn read_lines(&mut self, path: &Path, text: impl BufRead) -> io::Result<()> {
        for (line, number) in text.split(b'\n').zip(1usize..) {
            let line = line?;
            if self.is_full() {
                break;
            } else if !line.trim_ascii().is_empty() {
                self.add(sgf::parse(&line), || format!("{}:{number}", path.display()));
            }
        }
        Ok(())
    }

    fn add(&mut self, trees: Result<Vec<GameTree>, sgf::Error>, place: impl Fn() -> String) {
        let fault = |error: &sgf::Error| format!("{}: {error}", place());
        self.corpus.faults.extend(trees.as_ref().err().map(fault));
        for tree in trees.unwrap_or_default() {
            match tree.replay(Defaults::default(), Until::End).map(|game| Record::new(&game)) {
                _ if self.is_full() => break,
                Ok(record) if record.move_count() > 0 && self.part.includes(&record) => {
                    self.corpus.records.push(record);
                }
                Ok(_) => {}
                Err(error) => self.corpus.faults.push(fault(&error)),
            }
        }
    }
}

/// The game files and folders in a folder, by name. Links to folders may loop, and are left out.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let holds_games = [".sgf", ".sgfs", ".sgfs.xz"].iter().any(|end| has_suffix(&path, end));
        if entry.file_type()?.is_dir() || holds_games && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.to_string_lossy().to_ascii_lowercase().ends_with(suffix)
}
