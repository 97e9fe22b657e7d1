//! The line being read: the board, and all else that decides what may be played next.

use crate::board::{Board, Cell, Colour, Ko, Move, PerColour, PointSet, scramble};

/// What passes mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Convention {
    /// Any two in a row end the game.
    Game,
    /// A pass that waits for a ko ban to lift does not count. If both players pass while the
    /// `defender` has ko threats, the attacker has had time to remove them, and play goes on.
    Fight { defender: Option<Colour> },
}

#[derive(Clone, Copy)]
struct Turn {
    mover: Colour,
    passes: u8,
    threats: PerColour<u8>,
}

/// A *situation* is the stones, the player to move, the ko ban, and the passes and threats.
#[derive(Clone)]
pub(crate) struct Line {
    board: Board,
    convention: Convention,
    turn: Turn,
    key: u64,
    /// The keys of the situations before this one.
    earlier: Vec<u64>,
}

impl Line {
    /// Later than any situation of a line.
    pub(super) const NO_PLY: usize = u16::MAX as usize;

    /// Each ko threat lets its holder retake a ko at once. The first to spend one has won the
    /// kos: the other's are gone.
    pub fn new(
        board: &Board,
        mover: Colour,
        threats: PerColour<u8>,
        convention: Convention,
    ) -> Line {
        let mut board = board.clone();
        board.set_ko(board.ko().filter(|ko| ko.banned == mover));
        let turn = Turn { mover, passes: 0, threats };
        let mut line = Line { board, convention, turn, key: 0, earlier: Vec::new() };
        line.rekey();
        line
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn mover(&self) -> Colour {
        self.turn.mover
    }

    /// The number of moves played.
    pub fn ply(&self) -> usize {
        self.earlier.len()
    }

    pub fn is_over(&self) -> bool {
        self.turn.passes >= 2
    }

    /// Identifies the situation.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Identifies what the situation has besides the stones and the ko ban.
    pub(super) fn turn_key(&self) -> u64 {
        let Turn { mover, passes, threats: PerColour([black, white]) } = self.turn;
        // The high bit keeps it clear of the seeds of the other keys.
        scramble(1 << 63 | u64::from(u32::from_le_bytes([mover as u8, passes, black, white])))
    }

    /// Identifies the situation together with the way to it.
    pub(super) fn path_key(&self) -> u64 {
        self.earlier.iter().fold(self.key, |path, key| path.rotate_left(7) ^ key)
    }

    /// The ply at which this situation has stood before.
    pub fn repeated_ply(&self) -> Option<usize> {
        self.earlier.iter().rposition(|&key| key == self.key)
    }

    /// Whether the move retakes a ko, which takes a threat.
    pub fn retakes(&self, played: Move) -> bool {
        self.board.ko().is_some_and(|ko| played == Move::Play(ko.point))
    }

    /// Whether the move spends the first threat of a ko fight that either side could have won.
    pub fn starts_ko_fight(&self, played: Move) -> bool {
        self.retakes(played) && self.turn.threats[self.mover().opponent()] > 0
    }

    /// The legal moves in a region, and the pass.
    pub fn moves(&self, region: &PointSet) -> impl Iterator<Item = Move> {
        let (mover, points) = (self.mover(), *region & self.board.all(Cell::Empty));
        let has_threat = self.turn.threats[mover] > 0;
        let is_legal = move |&played: &Move| {
            played.point().is_some_and(|at| self.board.is_legal(mover, at))
                || has_threat && self.retakes(played)
        };
        points.into_iter().map(Move::Play).filter(is_legal).chain([Move::Pass])
    }

    /// Runs `read` after one of the [`moves`](Self::moves), then restores the situation.
    #[inline]
    pub fn after<R>(&mut self, played: Move, read: impl FnOnce(&mut Line) -> R) -> R {
        let (turn, key) = (self.turn, self.key);
        let ko = self.board.set_ko(None);
        let undo = played.point().map(|at| self.board.force(turn.mover, at));
        self.end_turn(played, ko);
        let result = read(self);
        if let Some(undo) = undo {
            self.board.undo(undo);
        }
        self.board.set_ko(ko);
        self.earlier.pop();
        (self.turn, self.key) = (turn, key);
        result
    }

    /// The line with one more move.
    pub fn extended(&mut self, played: Move) -> Line {
        self.after(played, |line| line.clone())
    }

    /// The line with a first move. A pass stands for a move elsewhere, which ends nothing.
    pub(super) fn opened(mut self, first: Move) -> Line {
        let mut line = self.extended(first);
        line.turn.passes = 0;
        line.rekey();
        line
    }

    fn end_turn(&mut self, played: Move, ban: Option<Ko>) {
        let Turn { mover, passes, threats } = &mut self.turn;
        if ban.is_some_and(|ko| played == Move::Play(ko.point)) {
            threats[*mover] -= 1;
            threats[mover.opponent()] = 0;
        }
        let waits = ban.is_some() && self.convention != Convention::Game;
        *passes = if played == Move::Pass && !waits { *passes + 1 } else { 0 };
        if let Convention::Fight { defender: Some(defender) } = self.convention
            && *passes == 2
            && threats[defender] > 0
        {
            (*passes, threats[defender]) = (0, 0);
        }
        *mover = mover.opponent();
        self.earlier.push(self.key);
        self.rekey();
    }

    fn rekey(&mut self) {
        let ban = self.board.ko().map_or(0, |ko| scramble((1 + ko.point.index() as u64) << 32));
        self.key = self.board.hash() ^ self.turn_key() ^ ban;
    }
}
