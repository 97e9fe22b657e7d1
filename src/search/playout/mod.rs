//! Playouts: fast random games, with just enough tactics to leave settled groups as they are.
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

mod eye_space;
mod replies;
mod restraint;
mod vacancies;

use rand::Rng;

pub(crate) use eye_space::vital_point_around;
pub(crate) use restraint::{is_reckless, prepared};
use vacancies::Vacancies;

use crate::board::{Board, Cell, Colour, Move, PerColour, Point, PointSet};

/// Playouts know only simple ko, so a longer cycle is cut off after this many moves a point.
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

    /// The empty points that have not been conceded, in no particular order.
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
        } else {
            self.board.set_ko(None);
        }
        self.latest[self.to_move] = chosen.point();
        self.to_move = self.to_move.opponent();
    }

    /// A legal move for the player whose turn it is: a local reply if one is called for, else any
    /// move that does no plain harm, else a pass.
    #[inline]
    pub fn choose(&mut self, rng: &mut impl Rng) -> Move {
        self.reply(rng).or_else(|| self.random_move(rng)).into()
    }

    /// Plays until both players pass.
    pub fn finish(&mut self, rng: &mut impl Rng) {
        self.finish_watched(rng, |_, _| {});
    }

    /// The same, telling `watch` of each move.
    pub fn finish_watched(&mut self, rng: &mut impl Rng, mut watch: impl FnMut(Colour, Move)) {
        let limit = MOVES_PER_POINT * self.board.size().area();
        let (mut moves, mut passes) = (0, 0);
        while passes < 2 && moves < limit {
            let waits_for_ko = self.board.ko().is_some();
            let chosen = self.choose(rng);
            passes = if chosen == Move::Pass && !waits_for_ko { passes + 1 } else { 0 };
            watch(self.to_move, chosen);
            self.play(chosen);
            moves += 1;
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

    #[inline]
    fn random_move(&mut self, rng: &mut impl Rng) -> Option<Point> {
        let (board, by) = (&self.board, self.to_move);
        self.vacancies.find_at_random(rng, |at| {
            if eye_space::wastes_eye_space(board, by, at) {
                return None;
            }
            prepared(board, by, at)
        })
    }
}

/// A number below `bound`, by one multiplication; the bias is far too small to matter here.
#[inline]
fn below(rng: &mut impl Rng, bound: usize) -> usize {
    ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize
}
