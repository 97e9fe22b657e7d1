//! A game: the board with its rules, komi, handicap, history and count.
//!
//! ```
//! use yomikiri::board::{Colour, PointSet, Size};
//! use yomikiri::game::{Game, Rules};
//!
//! let mut game = Game::new(Size::square(5)?, Rules::CHINESE, "7.5".parse()?);
//! game.play(Colour::Black, "C3".parse()?)?;
//! let none = PointSet::EMPTY;
//! assert_eq!(game.count(&none, &none).score.to_string(), "B+17.5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod handicap;
mod rules;

use rustc_hash::FxHashMap;

pub(crate) use count::tenths;
pub use count::{Count, Score};
pub use handicap::{HandicapError, fixed_handicap, max_fixed_handicap};
pub use rules::{Compensation, Counting, KoRule, Komi, KomiError, Rules, UnknownRules};

use crate::board::{
    Board, Cell, Colour, Illegal, Ko, Move, PerColour, Point, PointSet, Size, Undo,
};

/// One move of the history, with the way back.
#[derive(Clone, Debug)]
struct Turn {
    by: Colour,
    played: Move,
    undo: Option<Undo>,
    ko_before: Option<Ko>,
    to_move_before: Colour,
    prisoners_before: PerColour<usize>,
}

/// A game in progress. Either colour may move at any time, as GTP requires.
#[derive(Clone, Debug)]
pub struct Game {
    /// The rules in force, which may change during the game.
    pub rules: Rules,
    /// The komi in force, which may change during the game.
    pub komi: Komi,
    board: Board,
    handicap: usize,
    to_move: Colour,
    prisoners: PerColour<usize>,
    turns: Vec<Turn>,
    /// How often each arrangement of stones has stood, by the player then to move.
    seen: FxHashMap<u64, PerColour<u32>>,
}

impl Game {
    /// An even game on an empty board.
    pub fn new(size: Size, rules: Rules, komi: Komi) -> Game {
        Game::from_position(Board::new(size), Colour::Black, rules, komi)
    }

    /// A game that starts from a given position.
    pub fn from_position(board: Board, to_move: Colour, rules: Rules, komi: Komi) -> Game {
        let mut game = Game {
            rules,
            komi,
            board,
            handicap: 0,
            to_move,
            prisoners: PerColour::default(),
            turns: Vec::new(),
            seen: FxHashMap::default(),
        };
        *game.times_seen() += 1;
        game
    }

    /// Replaces the position. Prisoners and handicap stay; earlier moves are forgotten.
    pub fn set_up(&mut self, board: Board, to_move: Colour) {
        let (handicap, prisoners) = (self.handicap, self.prisoners);
        *self = Game {
            handicap,
            prisoners,
            ..Game::from_position(board, to_move, self.rules, self.komi)
        };
    }

    /// Puts Black's handicap stones on the empty board, and gives White the move.
    pub fn place_handicap(&mut self, points: &[Point]) -> Result<(), HandicapError> {
        let size = self.board.size();
        if self.board.strings().next().is_some() {
            return Err(HandicapError::BoardNotEmpty);
        }
        let distinct = points.iter().copied().collect::<PointSet>() & PointSet::whole(size);
        if distinct.len() != points.len() || !(2..size.area()).contains(&points.len()) {
            return Err(HandicapError::Points);
        }
        self.set_up(
            Board::with_stones(size, points.iter().map(|&at| (Colour::Black, at))),
            Colour::White,
        );
        self.handicap = points.len();
        Ok(())
    }

    /// States how many of Black's stones are a handicap, where they were placed some other way.
    pub fn set_handicap(&mut self, stones: usize) {
        self.handicap = if stones < 2 { 0 } else { stones };
    }

    /// The current position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position before the first of [`moves`](Self::moves).
    pub fn initial_board(&self) -> Board {
        let mut start = self.clone();
        while start.undo().is_some() {}
        start.board
    }

    /// The number of handicap stones; zero in an even game.
    pub fn handicap(&self) -> usize {
        self.handicap
    }

    /// The number of stones that `by` has captured.
    pub fn prisoners(&self, by: Colour) -> usize {
        self.prisoners[by]
    }

    /// The opponent of whoever moved last, unless [`set_to_move`](Self::set_to_move) has spoken.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// Gives a player the next move, keeping the history.
    pub fn set_to_move(&mut self, colour: Colour) {
        *self.times_seen() -= 1;
        self.to_move = colour;
        *self.times_seen() += 1;
    }

    /// The moves since the position was set up, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Colour, Move)> + ExactSizeIterator {
        self.turns.iter().map(|turn| (turn.by, turn.played))
    }

    /// Whether the last two moves were passes, one by each player.
    pub fn is_over(&self) -> bool {
        matches!(self.turns.as_slice(), [.., first, second]
            if first.by != second.by && first.played == Move::Pass && second.played == Move::Pass)
    }

    /// Whether the last move was a pass by the opponent of `by`, so that another ends the game.
    pub fn opponent_has_passed(&self, by: Colour) -> bool {
        self.moves().next_back() == Some((by.opponent(), Move::Pass))
    }

    /// Whether the rules allow a move, superko included.
    pub fn is_legal(&self, by: Colour, chosen: Move) -> bool {
        let Move::Play(at) = chosen else { return true };
        self.check(by, at).is_ok() && !self.repeats(by, at, self.rules.ko)
    }

    /// Whether a stone is legal under every rule set: no suicide and no repeated position.
    /// Players generate only such moves, since a client's rules may be stricter than the game's.
    pub fn is_legal_everywhere(&self, by: Colour, at: Point) -> bool {
        self.board.is_legal(by, at) && !self.repeats(by, at, KoRule::Positional)
    }

    /// Whether a thinking player may choose a point: it is legal everywhere, and not their own eye.
    #[inline]
    pub(crate) fn is_playable(&self, by: Colour, at: Point) -> bool {
        self.is_legal_everywhere(by, at) && !self.board.is_eye(by, at)
    }

    /// Those of `points` that are [playable](Self::is_playable).
    pub(crate) fn playable(&self, by: Colour, points: PointSet) -> PointSet {
        (points & self.board.all(Cell::Empty))
            .iter()
            .filter(|&at| self.is_playable(by, at))
            .collect()
    }

    /// Plays a move. A repetition longer than a simple ko is accepted even where
    /// [`is_legal`](Self::is_legal) denies it, because records and clients follow other rules.
    pub fn play(&mut self, by: Colour, chosen: Move) -> Result<(), Illegal> {
        if let Move::Play(at) = chosen {
            self.check(by, at)?;
        }
        self.force(by, chosen)
    }

    /// Plays a move even if it retakes a ko or is suicide, as a game record may.
    pub fn force(&mut self, by: Colour, chosen: Move) -> Result<(), Illegal> {
        let (ko_before, prisoners_before) = (self.board.ko(), self.prisoners);
        let undo = match chosen {
            Move::Play(at) => Some(self.put_stone(by, at)?),
            Move::Pass => {
                self.board.set_ko(None);
                None
            }
        };
        let to_move_before = std::mem::replace(&mut self.to_move, by.opponent());
        self.turns.push(Turn {
            by,
            played: chosen,
            undo,
            ko_before,
            to_move_before,
            prisoners_before,
        });
        *self.times_seen() += 1;
        Ok(())
    }

    /// Takes back the latest move and returns it, unless there is none.
    pub fn undo(&mut self) -> Option<(Colour, Move)> {
        self.turns.last()?;
        *self.times_seen() -= 1;
        if self.seen[&self.board.hash()] == PerColour::default() {
            self.seen.remove(&self.board.hash());
        }
        let turn = self.turns.pop()?;
        if let Some(undo) = turn.undo {
            self.board.undo(undo);
        }
        self.board.set_ko(turn.ko_before);
        self.to_move = turn.to_move_before;
        self.prisoners = turn.prisoners_before;
        Some((turn.by, turn.played))
    }

    fn put_stone(&mut self, by: Colour, at: Point) -> Result<Undo, Illegal> {
        match self.board.check(by, at) {
            Ok(()) | Err(Illegal::Ko) => {}
            Err(Illegal::Suicide) => {
                let joined = self.board.strings_around(at, by).into_iter();
                self.prisoners[by.opponent()] +=
                    1 + joined.map(|s| self.board.stone_count(s)).sum::<usize>();
            }
            Err(impossible) => return Err(impossible),
        }
        let undo = self.board.force(by, at);
        self.prisoners[by] += undo.prisoners();
        Ok(undo)
    }

    fn check(&self, by: Colour, at: Point) -> Result<(), Illegal> {
        match self.board.check(by, at) {
            // A lone stone's suicide would change nothing, so no rule set has a use for it.
            Err(Illegal::Suicide)
                if self.rules.allows_suicide
                    && self.board.count_neighbours(at, Cell::from(by)) > 0 =>
            {
                Ok(())
            }
            verdict => verdict,
        }
    }

    fn repeats(&self, by: Colour, at: Point, rule: KoRule) -> bool {
        let earlier = || self.seen.get(&self.board.hash_after(by, at));
        match rule {
            KoRule::Simple => false,
            KoRule::Positional => earlier().is_some(),
            KoRule::Situational => earlier().is_some_and(|times| times[by.opponent()] > 0),
        }
    }

    fn times_seen(&mut self) -> &mut u32 {
        &mut self.seen.entry(self.board.hash()).or_default()[self.to_move]
    }
}
