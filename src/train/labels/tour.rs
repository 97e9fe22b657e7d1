//! Which positions of a game are labelled.
//!
//! Records show good moves under usual rules, and mostly stop at a resignation. A search meets
//! much else, so a tour also changes rules and komi, strays from the record, and plays games out.

use std::num::NonZero;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, index};
use rand::{RngExt, SeedableRng};

use super::position::abridged;
use super::teacher::Teacher;
use super::{Error, Labelled, Played};
use crate::board::{Move, PerColour, scramble};
use crate::game::Game;
use crate::net::Rank;
use crate::train::variety::{self, VARIED};

/// The share of a record's positions from which a detour starts.
const DETOURS: f64 = 0.2;
const LONGEST_DETOUR: usize = 3;
/// The share of records that are played on to the end.
const PLAYED_OUT: f64 = 0.01;

/// How a line of play is chosen.
struct Manner {
    /// The chance that a move is any legal one, and not drawn from the policy.
    blunders: f64,
    /// The chance at each move that the komi is changed to make the game close.
    evens_out: f64,
}

const DETOUR: Manner = Manner { blunders: 0.3, evens_out: 0.4 };
const TO_THE_END: Manner = Manner { blunders: 0.01, evens_out: 0.05 };

/// Which positions of each record are labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sampling {
    /// So many at random, some with other rules and komi, and some positions off the record too.
    PerGame(NonZero<usize>),
    /// The one before the move of this number, as it was played. Shorter games give none.
    Move(NonZero<usize>),
}

/// The labelling of one game.
pub(super) struct Tour<'a> {
    teacher: &'a mut Teacher,
    random: Xoshiro256PlusPlus,
    game_id: u64,
    ranks: PerColour<Rank>,
    pub positions: Vec<Labelled>,
}

impl Tour<'_> {
    /// The choices depend on the seed and the game alone, not on shards, jobs or interruptions.
    pub fn new(teacher: &mut Teacher, seed: u64, game_id: u64) -> Tour<'_> {
        let random = Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ game_id);
        let ranks = PerColour([Rank::UNKNOWN; 2]);
        Tour { teacher, random, game_id, ranks, positions: Vec::new() }
    }

    pub fn record(&mut self, mut played: Played, sampling: Sampling) -> Result<(), Error> {
        self.ranks = played.ranks;
        let length = played.game.moves().len();
        match sampling {
            Sampling::Move(number) if number.get() > length + 1 => Ok(()),
            Sampling::Move(number) => self.visit(&mut played, number.get() - 1, false),
            Sampling::PerGame(count) => {
                if !played.game.is_over() && self.random.random_bool(PLAYED_OUT) {
                    self.play_out(&played.game)?;
                }
                let stops = length + usize::from(!played.game.is_over());
                let mut chosen =
                    index::sample(&mut self.random, stops, stops.min(count.get())).into_vec();
                chosen.sort_unstable();
                for moves in chosen.into_iter().rev() {
                    let is_varied = self.random.random_bool(VARIED);
                    self.visit(&mut played, moves, is_varied)?;
                    if self.random.random_bool(DETOURS) {
                        let length = self.random.random_range(1..=LONGEST_DETOUR);
                        self.wander(length, &DETOUR)?;
                    }
                }
                Ok(())
            }
        }
    }

    /// Plays a whole game by the teacher's policy, with a random size, rules and handicap.
    pub fn fresh_game(&mut self) -> Result<(), Error> {
        let size = variety::any_size(&mut self.random);
        let game = variety::fresh_game(size, &mut self.random);
        self.label(&game, 1, None)?;
        self.wander(1, &Manner { blunders: 0.3, evens_out: 0.9 })?;
        self.wander(2 * size.area(), &TO_THE_END)
    }

    fn play_out(&mut self, game: &Game) -> Result<(), Error> {
        self.label(game, game.moves().len() + 1, None)?;
        self.wander(game.board().size().area(), &TO_THE_END)
    }

    /// Labels the position after so many of the record's moves.
    fn visit(&mut self, played: &mut Played, moves: usize, is_varied: bool) -> Result<(), Error> {
        let next = played.rewind(moves);
        let mut game = played.game.clone();
        if is_varied {
            variety::vary_terms(&mut game, &mut self.random);
        }
        let human_move = next.filter(|&(by, _)| by == game.to_move()).map(|(_, played)| played);
        self.label(&game, moves + 1, human_move)
    }

    /// Plays on from the latest position, and labels each new one until both players pass.
    fn wander(&mut self, most_moves: usize, manner: &Manner) -> Result<(), Error> {
        for _ in 0..most_moves {
            let last = self.positions.last().expect("a line starts from a labelled position");
            let (mut game, number, lead) = (last.game.clone(), last.move_number, last.labels.score);
            let is_legal = |chosen: &Move| game.is_legal(game.to_move(), *chosen);
            let chosen = if self.random.random_bool(manner.blunders) {
                variety::any_stone(&game, &mut self.random)
            } else {
                let weight = |(chosen, odds): &(Move, f32)| odds * f32::from(is_legal(chosen));
                last.labels.policy.choose_weighted(&mut self.random, weight).ok().map(|&(m, _)| m)
            };
            game.play(game.to_move(), chosen.unwrap_or(Move::Pass)).expect("the move is legal");
            if game.is_over() {
                break;
            } else if self.random.random_bool(manner.evens_out) {
                variety::shake_komi(&mut game, lead.0, &mut self.random);
            }
            self.label(&game, number + 1, None)?;
        }
        Ok(())
    }

    fn label(&mut self, game: &Game, number: usize, human_move: Option<Move>) -> Result<(), Error> {
        let game = abridged(game);
        let labels = self.teacher.label(&game, self.random.random_range(0..8))?;
        let (game_id, ranks) = (self.game_id, self.ranks);
        let position = Labelled { game, game_id, move_number: number, ranks, human_move, labels };
        self.positions.push(position);
        Ok(())
    }
}
