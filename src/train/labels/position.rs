//! A position with its labels.

use crate::board::{Colour, Move, PerColour, PointMap};
use crate::game::{Counting, Game, Score};
use crate::net::Rank;
use crate::train::variety::add_komi;

/// How many of the latest moves a position keeps.
const RECENT_MOVES: usize = 8;

/// What an engine's net thinks of a position, without search.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    /// The likely moves of the player to move with their probabilities, the likeliest first.
    pub policy: Vec<(Move, f32)>,
    /// Black's chance of winning, with a draw as half a win.
    pub win_rate: f32,
    /// Black's expected lead.
    pub score: Score,
    /// Who will own each point: from 1 for Black to -1 for White.
    pub ownership: PointMap<f32>,
}

/// A position and its labels.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// The position with its last eight moves. Under territory counting, prisoners taken before
    /// those are part of the komi.
    pub game: Game,
    /// The same for all positions of one game, so that a fit can hold out whole games.
    pub game_id: u64,
    /// The number of the move to be played, counted from 1.
    pub move_number: usize,
    /// The ranks in the record.
    pub ranks: PerColour<Rank>,
    /// The record's next move, unless the position is off the record or at its end.
    pub human_move: Option<Move>,
    /// The engine's opinion.
    pub labels: Labels,
}

/// The game as a store keeps it, with a komi in half points since engines take no other.
pub(in crate::train) fn abridged(game: &Game) -> Game {
    let mut start = game.clone();
    let recent: Vec<_> = (0..RECENT_MOVES).map_while(|_| start.undo()).collect();
    let first = recent.last().map_or(game.to_move(), |&(by, _)| by);
    let mut board = start.board().clone();
    board.set_ko(None);
    let mut short = Game::from_position(board, first, game.rules, game.komi);
    short.set_handicap(game.handicap());
    let prisoners = start.prisoners(Colour::White) as f64 - start.prisoners(Colour::Black) as f64;
    add_komi(&mut short, if game.rules.counting == Counting::Territory { prisoners } else { 0.0 });
    for &(by, played) in recent.iter().rev() {
        short.force(by, played).expect("the moves were taken from the game");
    }
    short
}
