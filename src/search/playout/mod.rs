//! Playouts: fast random games, led by fitted 3x3 patterns and just enough tactics to leave
//! settled groups as they are.
//!
//! ```
//! use rand::SeedableRng;
//! use yomikiri::board::{Board, Colour};
//! use yomikiri::search::playout::Playout;
//!
//! let board: Board = ". X . X .
//!                     X X X X X
//!                     . . O . .".parse()?;
//! let mut playout = Playout::new(&board, Colour::White);
//! playout.finish(&mut rand::rngs::SmallRng::seed_from_u64(1));
//! assert_eq!(playout.areas()[Colour::Black].len(), 15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
mod eye_space;
mod lessons;
mod menu;
mod policy;
mod replies;
mod restraint;
mod vacancies;

use rand::Rng;

pub(crate) use choice::Witness;
pub(crate) use eye_space::vital_point_around;
pub(crate) use policy::Features;
pub use policy::Policy;
pub(crate) use restraint::{is_reckless, prepared};
use vacancies::Vacancies;

use crate::board::{Board, Cell, Colour, Move, PerColour, Point, PointSet};
use crate::game::Game;

/// Playouts know only simple ko. A position is noted once in so many moves, and if it comes back
/// twice before the next one is, the playout is in a cycle and ends.
const CYCLE_WINDOW: usize = 32;
/// A longer cycle is cut off after this many moves a point.
const MOVES_PER_POINT: usize = 3;

/// A game that plays itself out. Nothing in it allocates: set one up, and copy it for each run.
#[derive(Clone)]
pub struct Playout {
    board: Board,
    to_move: Colour,
    vacancies: Vacancies,
    /// Where each player's latest move was, unless it was a pass.
    latest: PerColour<Option<Point>>,
    /// Areas whose owner is known, and where nobody plays.
    conceded: PerColour<PointSet>,
}

impl Playout {
    /// Starts from a position, with no move to answer.
    pub fn new(board: &Board, to_move: Colour) -> Playout {
        Playout {
            board: board.clone(),
            to_move,
            vacancies: Vacancies::new(board.all(Cell::Empty)),
            latest: PerColour::default(),
            conceded: PerColour::default(),
        }
    }

    /// Goes on from a game, with its last two moves in mind.
    pub fn continuing(game: &Game) -> Playout {
        let mut playout = Playout::new(game.board(), game.to_move());
        let earlier = game.moves().len().saturating_sub(2);
        game.moves().skip(earlier).for_each(|(by, played)| playout.latest[by] = played.point());
        playout
    }

    /// Becomes a copy of `start` with these moves played.
    #[inline]
    pub(super) fn restart(&mut self, start: &Playout, line: &[Move]) {
        self.clone_from(start);
        line.iter().for_each(|&played| self.play(played));
    }

    /// Gives `owner` an area that is known to be theirs, so that no moves are spent on it unless
    /// the opponent's stones reach it.
    pub fn concede(&mut self, owner: Colour, area: PointSet) {
        self.conceded[owner] |= area;
        area.iter().for_each(|point| self.vacancies.remove(point));
    }

    /// Names a player's latest stone, for the next moves to answer or follow up.
    pub fn recall(&mut self, by: Colour, at: Point) {
        self.latest[by] = Some(at);
    }

    /// The position reached.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player whose turn it is.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The empty points that have not been conceded, in no particular order. Once the playout has
    /// chosen moves of its own, eyes may be missing.
    pub fn vacancies(&self) -> &[Point] {
        self.vacancies.as_slice()
    }

    /// Plays a move, which must be legal, for the player whose turn it is.
    #[inline]
    pub fn play(&mut self, chosen: Move) {
        if let Move::Play(at) = chosen {
            let undo = self.board.force(self.to_move, at);
            self.vacancies.remove(at);
            self.board.captured_by(&undo).for_each(|freed| self.vacancies.insert(freed));
            let conceded = &self.conceded[self.to_move.opponent()];
            if at.neighbours().into_iter().fold(false, |any, next| any | conceded.contains(next)) {
                self.reopen_around(at);
            }
            self.reopen_last_liberties(at);
        } else {
            self.board.set_ko(None);
        }
        self.latest[self.to_move] = chosen.point();
        self.to_move = self.to_move.opponent();
    }

    /// Plays until both players pass.
    pub fn finish(&mut self, rng: &mut impl Rng) {
        self.finish_watched(rng, |_, _| {});
    }

    /// The same, telling `watch` of each move.
    pub fn finish_watched(&mut self, rng: &mut impl Rng, watch: impl FnMut(Colour, Move)) {
        self.finish_by(Policy::EMBEDDED, rng, watch, &mut |_, _, _| {});
    }

    /// The same with any weights, telling `witness` of each draw.
    pub(crate) fn finish_by(
        &mut self,
        policy: Policy,
        rng: &mut impl Rng,
        mut watch: impl FnMut(Colour, Move),
        witness: &mut impl Witness,
    ) {
        let limit = MOVES_PER_POINT * self.board.size().area();
        let (mut moves, mut passes) = (0, 0);
        let (mut noted, mut returns) = (0, 0);
        while passes < 2 && returns < 2 && moves < limit {
            if moves % CYCLE_WINDOW == 0 {
                (noted, returns) = (self.board.hash(), 0);
            }
            let waits_for_ko = self.board.ko().is_some();
            let chosen = Move::from(self.choose(policy, rng, witness));
            passes = if chosen == Move::Pass && !waits_for_ko { passes + 1 } else { 0 };
            watch(self.to_move, chosen);
            self.play(chosen);
            moves += 1;
            returns += u32::from((chosen != Move::Pass) & (self.board.hash() == noted));
        }
    }

    /// Each player's stones and the points that they alone surround.
    pub fn areas(&self) -> PerColour<PointSet> {
        let [black, white] = self.conceded.0;
        let empty = self.board.all(Cell::Empty) - black - white;
        let reach = PerColour::from_fn(|colour| self.board.all(colour).flooded(&empty));
        PerColour::from_fn(|colour| {
            let opponent = colour.opponent();
            (reach[colour] - reach[opponent] - self.conceded[opponent]) | self.conceded[colour]
        })
    }

    /// Takes back the concession of the liberties of the string at `intruder`, which could
    /// otherwise never be captured.
    #[cold]
    fn reopen_around(&mut self, intruder: Point) {
        let conceded = &mut self.conceded[self.to_move.opponent()];
        self.board.stones(intruder).for_each(|stone| conceded.remove(stone));
        for liberty in self.board.liberties(intruder) {
            conceded.remove(liberty);
            self.vacancies.insert(liberty);
        }
    }

    /// Eyes leave the vacancies when they are first drawn. An atari brings one back.
    #[inline]
    fn reopen_last_liberties(&mut self, stone: Point) {
        let [up, right, down, left] = stone.neighbours();
        let strings = [up, right, down, left, stone];
        for nth in replies::members(strings.map(|string| self.board.liberty_count(string) == 1)) {
            if let Some(liberty) = self.board.atari_point(strings[nth])
                && !self.vacancies.contains(liberty)
                && self.conceded.0.iter().all(|area| !area.contains(liberty))
            {
                self.vacancies.insert(liberty);
            }
        }
    }
}
