//! Game records kept as text until they are drawn, so that work starts within seconds, and with
//! the ranks that a [`Corpus`](crate::train::Corpus) leaves out.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::Error;
use crate::board::{Colour, Move, PerColour, scramble};
use crate::game::Game;
use crate::net::Rank;
use crate::sgf::GameTree;
use crate::train::source::{GameText, Source};

/// The games of some sources.
#[derive(Default)]
pub struct Games(Vec<GameText>);

/// A recorded game, at its end.
pub(in crate::train) struct Played {
    pub game: Game,
    /// A hash of the size and the moves.
    pub id: u64,
    pub ranks: PerColour<Rank>,
}

impl Games {
    /// Reads the files. Faults within a game show only when it is drawn.
    pub fn read(sources: &[Source]) -> Result<Games, Error> {
        let read = |source: &Source| {
            let mut texts = Vec::new();
            let intake = source.each(|text| {
                if source.limit == Some(texts.len()) {
                    return ControlFlow::Break(());
                }
                texts.push(text);
                ControlFlow::Continue(())
            });
            intake.map(|()| texts).map_err(|(path, error)| Error::File(path, error))
        };
        let files: Vec<_> = sources.par_iter().map(read).collect::<Result<_, _>>()?;
        Ok(Games(files.into_iter().flatten().collect()))
    }

    pub(in crate::train) fn count(&self) -> usize {
        self.0.len()
    }

    /// The error names the game and its fault.
    pub(in crate::train) fn get(&self, index: usize) -> Result<Played, String> {
        self.0[index].replay().map(|(tree, game)| Played::new(&tree, game))
    }
}

impl Played {
    fn new(tree: &GameTree, game: Game) -> Played {
        let rank = |name| tree.root().get(name)?.parse().ok();
        let ranks = PerColour(["BR", "WR"].map(|name| rank(name).unwrap_or(Rank::UNKNOWN)));
        Played { id: identify(&game), ranks, game }
    }

    /// Takes back moves until `count` are left, and returns the one that came next.
    pub fn rewind(&mut self, count: usize) -> Option<(Colour, Move)> {
        let length = self.game.moves().len();
        (count..length).fold(None, |_, _| self.game.undo())
    }
}

/// The final stones count too, to tell apart records that differ only in their set-up.
fn identify(game: &Game) -> u64 {
    let points = game.moves().filter_map(|(_, played)| played.point());
    let start = game.board().hash() ^ game.board().size().area() as u64;
    points.fold(start, |hash, at| scramble(hash ^ at.index() as u64))
}
