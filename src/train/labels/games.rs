//! Game records kept as text until they are drawn, so that work starts within seconds, and with
//! the ranks and results that a [`Corpus`](crate::train::Corpus) leaves out.

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::Error;
use crate::board::{Colour, Move, PerColour, scramble};
use crate::game::Game;
use crate::net::Rank;
use crate::sgf::{self, Defaults, Node, Until};
use crate::train::Source;

/// The games of some `.sgf`, `.sgfs` and `.sgfs.xz` files.
#[derive(Default)]
pub struct Games(Vec<Entry>);

struct Entry {
    file: Arc<Path>,
    /// Counted from 1 in its file.
    number: usize,
    text: Vec<u8>,
}

/// A recorded game, at its end.
pub(in crate::train) struct Played {
    pub game: Game,
    /// A hash of the size and the moves.
    pub id: u64,
    pub ranks: PerColour<Rank>,
    /// The winner, if the komi is known and the game was decided on the board.
    pub winner: Option<Colour>,
}

impl Games {
    /// Reads the files. Faults within a game show only when it is drawn.
    pub fn read(sources: &[Source]) -> Result<Games, Error> {
        let read =
            |source: &Source| entries(source).map_err(|e| Error::File(source.path.clone(), e));
        let files: Vec<_> = sources.par_iter().map(read).collect::<Result<_, _>>()?;
        Ok(Games(files.into_iter().flatten().collect()))
    }

    pub(in crate::train) fn count(&self) -> usize {
        self.0.len()
    }

    /// The error names the game and its fault.
    pub(in crate::train) fn get(&self, index: usize) -> Result<Played, String> {
        let Entry { file, number, text } = &self.0[index];
        Played::parse(text).map_err(|error| format!("{}, game {number}: {error}", file.display()))
    }
}

fn entries(source: &Source) -> io::Result<Vec<Entry>> {
    let file: Arc<Path> = source.path.as_path().into();
    let name = file.to_string_lossy();
    let texts: Box<dyn Iterator<Item = io::Result<Vec<u8>>>> = if name
        .trim_end_matches(".xz")
        .ends_with(".sgfs")
    {
        let is_blank = |line: &Vec<u8>| line.trim_ascii().is_empty();
        Box::new(super::open(&file)?.split(b'\n').filter(move |l| !l.as_ref().is_ok_and(is_blank)))
    } else {
        let trees = sgf::read_file(&file).map_err(io::Error::other)?;
        Box::new(trees.into_iter().map(|tree| Ok(tree.to_string().into_bytes())))
    };
    let numbered = texts.take(source.limit.unwrap_or(usize::MAX)).zip(1..);
    numbered.map(|(text, number)| Ok(Entry { file: file.clone(), number, text: text? })).collect()
}

impl Played {
    fn parse(text: &[u8]) -> Result<Played, sgf::Error> {
        let tree = &sgf::parse(text)?[0];
        let game = tree.replay(Defaults::default(), Until::End)?;
        let rank = |name| tree.root().get(name)?.parse().ok();
        let ranks = PerColour(["BR", "WR"].map(|name| rank(name).unwrap_or(Rank::UNKNOWN)));
        Ok(Played { id: identify(&game), ranks, winner: winner(tree.root()), game })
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

fn winner(root: Node<'_>) -> Option<Colour> {
    root.get("KM")?;
    let (winner, margin) = root.get("RE")?.split_once('+')?;
    winner.parse().ok().filter(|_| !margin.starts_with(['T', 'F']))
}
