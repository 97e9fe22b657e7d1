//! A problem, and how one is taken from a record.

use crate::board::{Board, Colour, Point, PointSet, Size};
use crate::game::Game;
use crate::read::proof::Minimax;
use crate::sgf::{self, Defaults, GameTree, Until};

/// Boards of up to so many points are solved whole unless the question says otherwise.
const SMALL: usize = 36;

/// A position, and what is asked about it.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The position and the player to move. Komi counts only for a whole board.
    pub game: Game,
    /// A stone of the group that is to live or be killed, in place of a guess at the goal.
    pub target: Option<Point>,
    /// Where stones may be played, in place of a guess.
    pub region: Option<PointSet>,
    /// Asks for the score of the whole board, however large it is.
    pub whole_board: bool,
}

/// Why a problem has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolvable {
    /// A large board has no stones where the problem is.
    #[error("there are no stones to fight over")]
    NoStones,
    /// The target is not a stone.
    #[error("there is no stone at the target, {0}")]
    NoTarget(Point),
    /// The region leaves out the target.
    #[error("the target, {0}, is outside the region")]
    TargetOutside(Point),
    /// A point of the region is not on the board.
    #[error("{0}, in the region, is off the board")]
    RegionOffBoard(Point),
    /// The whole board is asked for, and is too large.
    #[error("a {0} board is too large to solve whole: the limit is {limit} points", limit = Minimax::LARGEST)]
    TooLarge(Size),
}

impl Problem {
    /// A problem whose goal is to be worked out.
    pub fn new(game: Game) -> Problem {
        Problem { game, target: None, region: None, whole_board: false }
    }

    /// The position that a record sets up, or the one before a later move. The moves from there on
    /// tell nothing but, where `PL` does not, whose turn it is.
    pub fn from_record(record: &GameTree, before_move: usize) -> Result<Problem, sgf::Error> {
        let mut game = record.replay(Defaults::default(), Until::BeforeMove(before_move))?;
        let named = record.root().get("PL").and_then(|player| player.trim().parse::<Colour>().ok());
        if let Some(player) = named.filter(|_| game.moves().len() == 0) {
            game.set_to_move(player);
        }
        Ok(Problem::new(game))
    }

    pub(super) fn board(&self) -> &Board {
        self.game.board()
    }

    pub(super) fn is_whole_board(&self) -> bool {
        let is_local = self.target.is_some() || self.region.is_some();
        self.whole_board || !is_local && self.board().size().area() <= SMALL
    }

    pub(super) fn check(&self) -> Result<(), Unsolvable> {
        let (size, stones) = (self.board().size(), self.board().occupied());
        let region = self.region.unwrap_or(PointSet::whole(size));
        match self.target {
            _ if self.whole_board && size.area() > Minimax::LARGEST => {
                Err(Unsolvable::TooLarge(size))
            }
            _ if self.is_whole_board() => Ok(()),
            _ if let Some(at) = (region - PointSet::whole(size)).first() => {
                Err(Unsolvable::RegionOffBoard(at))
            }
            Some(at) if !stones.contains(at) => Err(Unsolvable::NoTarget(at)),
            Some(at) if !region.contains(at) => Err(Unsolvable::TargetOutside(at)),
            _ if !stones.intersects(&region) => Err(Unsolvable::NoStones),
            _ => Ok(()),
        }
    }
}
