//! Game records from files and folders, in a form compact enough to hold a million of them.

use std::ops::ControlFlow;

use super::{Error, Source, progress};
use crate::board::{Board, Colour, Move, Point, Size};
use crate::game::{Game, Komi, Rules};
use crate::pattern::asset::fingerprint;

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
            let intake = source.each(|text| {
                if corpus.records.len() >= full_at {
                    return ControlFlow::Break(());
                }
                match text.replay().map(|(_, game)| Record::new(&game)) {
                    Ok(record) if record.move_count() > 0 && part.includes(&record) => {
                        corpus.records.push(record)
                    }
                    Ok(_) => {}
                    Err(fault) => corpus.faults.push(fault),
                }
                ControlFlow::Continue(())
            });
            intake.map_err(|(path, error)| Error::File(path, error))?;
        }
        if corpus.records.is_empty() {
            return Err(Error::NoGames(corpus.faults.into_iter().next()));
        }
        Ok(corpus)
    }
}
