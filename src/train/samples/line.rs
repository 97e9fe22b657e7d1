//! A line of play: part of a record and then the net's own moves, or a whole game of the net's.
//!
//! Records show good moves under usual rules, and mostly stop at a resignation. Playing on from
//! them lets the teacher correct the net in the positions that the net itself brings about.

use std::iter;

use rand::{Rng, RngExt};

use super::pool::Pool;
use super::sample::{Ladders, Sample, square_for};
use crate::board::{Colour, Move, PerColour};
use crate::game::Game;
use crate::net::{Inputs, Rank};
use crate::train::labels::Played;
use crate::train::variety::{self, VARIED};

/// A line takes so many moves from its record, and then up to so many of the net's.
const STRETCH: usize = 12;
/// The chances that a line is a fresh game, and that it plays its record out, times the points of
/// its square. This keeps the share of such positions the same on every size.
const FRESH: f64 = 11.0;
const PLAYED_OUT: f64 = 9.0;
/// A line is a fresh game after all if none of so many records suits its square.
const DRAWS: usize = 16;
/// The chance that one of the net's moves is replaced by any legal one.
const BLUNDERS: f64 = 0.02;
/// The chance at each move that the komi is changed to make the game close, since a win rate
/// teaches little otherwise.
const EVENS_OUT: f64 = 0.04;
/// The same at the first move of a fresh game.
const STARTS_EVEN: f64 = 0.8;
/// The share of samples without their recent moves, for positions that a client sets up.
const HIDDEN_MOVES: f64 = 0.05;

pub(super) struct Line {
    game: Game,
    ranks: PerColour<Rank>,
    /// The record's moves that are still to come, the next one last.
    script: Vec<(Colour, Move)>,
    /// How many more the net may play after those.
    own_moves: usize,
    ladders: Ladders,
}

impl Line {
    /// A line on a board that lies in the square of this side.
    pub fn start(pool: &Pool, side: usize, random: &mut impl Rng) -> Line {
        let (area, suits) = (side * side, |size| square_for(size) == Some(side));
        let draws = if random.random_bool(FRESH / area as f64) { 0 } else { DRAWS };
        let mut records = (0..draws).filter_map(|_| pool.draw(random));
        let Some(played) = records.find(|played| suits(played.game.board().size())) else {
            let size = iter::repeat_with(|| variety::any_size(random)).find(|&size| suits(size));
            let size = size.expect("the draws go on until one suits");
            let ranks = PerColour([Rank::PROFESSIONAL; 2]);
            return Line::new(variety::fresh_game(size, random), ranks, vec![], 2 * size.area());
        };
        // A stretch may overhang either end, so that every move is in equally many.
        let length = played.game.moves().len();
        let end = random.random_range(1..length + STRETCH);
        let mut line = Line::along(played, end.saturating_sub(STRETCH), end);
        let is_played_out = random.random_bool(PLAYED_OUT / area as f64);
        line.own_moves = if is_played_out { area } else { random.random_range(..=STRETCH) };
        if random.random_bool(VARIED) {
            variety::vary_terms(&mut line.game, random);
        }
        line
    }

    /// The sample before each move of a record.
    pub fn replay(played: Played) -> impl Iterator<Item = Sample> {
        let mut line = Line::along(played, 0, usize::MAX);
        iter::from_fn(move || {
            let sample = line.script.last().is_some().then(|| line.describe(false));
            line.follow_record();
            sample
        })
    }

    /// The record's moves from `start` up to `end`.
    fn along(Played { mut game, ranks, .. }: Played, start: usize, end: usize) -> Line {
        let length = game.moves().len();
        let undone = (start..length).filter_map(|_| game.undo());
        let script = undone.skip(length.saturating_sub(end)).collect();
        Line::new(game, ranks, script, 0)
    }

    fn new(game: Game, ranks: PerColour<Rank>, script: Vec<(Colour, Move)>, own: usize) -> Line {
        Line { game, ranks, script, own_moves: own, ladders: Ladders::default() }
    }

    /// The current position. It is asked for once between moves.
    pub fn sample(&mut self, random: &mut impl Rng) -> Sample {
        self.describe(random.random_bool(HIDDEN_MOVES))
    }

    fn describe(&mut self, hides_moves: bool) -> Sample {
        let next = self.script.last().copied();
        let (mover, rank) = match next {
            Some((by, _)) => (by, self.ranks[by]),
            None => (self.game.to_move(), Rank::PROFESSIONAL),
        };
        let mut inputs = Inputs::new(&self.game, mover, rank);
        self.ladders.push(&inputs);
        let mut ladders = self.ladders;
        if hides_moves {
            inputs.forget_moves();
            ladders.forget_earlier();
        }
        let played = next.map(|(_, played)| played);
        let played = played.filter(|&played| self.game.is_legal(mover, played));
        Sample::new(&self.game, mover, &inputs, &ladders, played)
    }

    /// Plays the record's move, or else `chosen`, in a position where the player to move leads by
    /// `lead`. Returns whether the line goes on.
    pub fn advance(&mut self, chosen: Move, lead: f64, random: &mut impl Rng) -> bool {
        let mover = self.script.last().map_or(self.game.to_move(), |&(by, _)| by);
        let is_new = self.script.is_empty() && self.game.moves().len() == 0;
        if random.random_bool(if is_new { STARTS_EVEN } else { EVENS_OUT }) {
            variety::shake_komi(&mut self.game, lead * f64::from(mover.sign()), random);
        }
        if !self.follow_record() {
            self.own_moves -= 1;
            let blunder =
                random.random_bool(BLUNDERS).then(|| variety::any_stone(&self.game, random));
            if self.game.play(mover, blunder.flatten().unwrap_or(chosen)).is_err() {
                return false;
            }
        }
        !self.script.is_empty() || self.own_moves > 0 && !self.game.is_over()
    }

    fn follow_record(&mut self) -> bool {
        let Some((by, played)) = self.script.pop() else { return false };
        self.game.force(by, played).expect("the move was taken from the game");
        true
    }
}
