//! The first moves, which keep deterministic engines from playing one game over and over.

use std::collections::BTreeSet;
use std::fmt;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};

use super::MatchError;
use crate::board::{Move, Point, Size, scramble};
use crate::game::Game;
use crate::sgf::{Defaults, GameTree, Until};

/// Where the openings of a match come from.
#[derive(Clone, Debug)]
pub struct Openings(Source);

#[derive(Clone, Debug)]
enum Source {
    Random { moves: usize },
    Book(Vec<Vec<Point>>),
}

impl Openings {
    /// So many random moves, on the third line or above where the board has one.
    pub fn random(moves: usize) -> Openings {
        Openings(Source::Random { moves })
    }

    /// The distinct first `moves` moves of the even games of this size among `records`.
    pub fn from_records(
        records: &[GameTree],
        size: Size,
        moves: usize,
    ) -> Result<Openings, MatchError> {
        let lines: BTreeSet<_> =
            records.iter().filter_map(|record| first_moves(record, size, moves)).collect();
        if lines.is_empty() {
            let cause = format!("no record is an even {size} game of {moves} moves or more");
            return Err(MatchError::Openings(cause));
        }
        Ok(Openings(Source::Book(lines.into_iter().collect())))
    }

    /// Plays a round's opening, which depends on nothing but the arguments.
    pub(super) fn play(&self, game: &mut Game, seed: u64, round: usize) -> Result<(), MatchError> {
        let too_long = || MatchError::Openings("the board has no room for the moves".to_owned());
        match &self.0 {
            Source::Random { moves } => {
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ round as u64);
                let size = game.board().size();
                let lowest_line = size.width().min(size.height()).div_ceil(3).min(3);
                for _ in 0..*moves {
                    let by = game.to_move();
                    let candidates = size.points().filter(|&at| {
                        size.lines(at).0 >= lowest_line && game.is_legal_everywhere(by, at)
                    });
                    let at = candidates.choose(&mut rng).ok_or_else(too_long)?;
                    game.play(by, at.into()).map_err(|_| too_long())?;
                }
            }
            Source::Book(lines) => {
                let mut shuffled: Vec<_> = lines.iter().collect();
                shuffled.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
                for &at in shuffled[round % lines.len()] {
                    game.play(game.to_move(), at.into()).map_err(|_| too_long())?;
                }
            }
        }
        Ok(())
    }
}

/// The text differs whenever the openings do.
impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Source::Random { moves } => write!(f, "{moves} random moves"),
            Source::Book(lines) => {
                let hash = fingerprint(lines.iter().flatten().map(|&at| Move::Play(at)));
                write!(f, "{} lines of {} moves, hash {hash}", lines.len(), lines[0].len())
            }
        }
    }
}

/// A hash of a sequence of moves, the same on every machine.
pub(super) fn fingerprint(moves: impl Iterator<Item = Move>) -> String {
    let code = |played: Move| played.point().map_or(u64::MAX, |at| at.index() as u64 + 1);
    format!("{:016x}", moves.fold(0, |hash, played| scramble(hash ^ code(played))))
}

/// `None` unless the record starts from the empty board with legal moves, made in turn.
fn first_moves(record: &GameTree, size: Size, moves: usize) -> Option<Vec<Point>> {
    let recorded =
        record.replay(Defaults::default(), Until::BeforeMove(moves.saturating_add(1))).ok()?;
    let mut game = Game::new(size, recorded.rules, recorded.komi);
    if recorded.moves().len() != moves || recorded.initial_board() != *game.board() {
        return None;
    }
    let checked = recorded.moves().map(|(by, played)| {
        let at = played.point()?;
        (by == game.to_move() && game.is_legal_everywhere(by, at)).then_some(())?;
        game.play(by, played).ok().map(|()| at)
    });
    checked.collect()
}
