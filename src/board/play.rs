//! Playing a stone and taking it back: the only code that changes the stones.

use arrayvec::ArrayVec;

use super::liberties::Tally;
use super::{Board, Cell, Colour, Ko, Point, Size, zobrist};

/// Why a stone cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    /// The point is not on the board.
    #[error("the point is off the board")]
    OffBoard,
    /// There is a stone on the point.
    #[error("the point is occupied")]
    Occupied,
    /// The stone would have no liberties.
    #[error("it is suicide")]
    Suicide,
    /// The stone would retake a ko at once.
    #[error("it retakes a ko at once")]
    Ko,
}

/// What [`Board::undo`] needs to take a move back. Moves are undone latest first.
#[derive(Clone, Debug)]
#[must_use]
pub struct Undo {
    at: Point,
    by: Colour,
    ko: Option<Ko>,
    /// A captured string keeps its links and size, so that it can be put back; the point's own
    /// are saved here before the new stone overwrites them.
    overwritten: (Point, u16),
    /// The strings around the point, and their liberties, before the move.
    around: [(Point, Tally); 4],
    /// The string that the stone was added to, then those that were merged into it.
    joined: ArrayVec<Point, 4>,
    captured: ArrayVec<Point, 4>,
    prisoners: u16,
    suicide: Option<Point>,
}

impl Undo {
    /// The number of enemy stones that the move captured.
    #[inline]
    pub fn prisoners(&self) -> usize {
        self.prisoners.into()
    }
}

impl Board {
    /// A position with these stones; a later stone replaces an earlier one on its point. Strings
    /// that have no liberty once all are placed are left out, and so are points off the board.
    pub fn with_stones(size: Size, stones: impl IntoIterator<Item = (Colour, Point)>) -> Board {
        let mut wanted = super::PointMap::filled(None);
        stones.into_iter().for_each(|(colour, point)| wanted[point] = Some(colour));
        let mut board = Board::new(size);
        for point in size.points() {
            if let Some(colour) = wanted[point] {
                let _ = board.place(colour, point);
            }
        }
        let smothered: Vec<_> = board.strings().filter(|&s| board.liberty_count(s) == 0).collect();
        smothered.into_iter().for_each(|anchor| board.lift(anchor));
        board
    }

    /// Whether a stone may be played, with suicide forbidden and simple ko.
    #[inline]
    pub fn check(&self, by: Colour, at: Point) -> Result<(), Illegal> {
        match self.cell(at) {
            Cell::Outside => Err(Illegal::OffBoard),
            Cell::Black | Cell::White => Err(Illegal::Occupied),
            Cell::Empty if self.ko == Some(Ko { point: at, banned: by }) => Err(Illegal::Ko),
            Cell::Empty if self.is_suicide(by, at) => Err(Illegal::Suicide),
            Cell::Empty => Ok(()),
        }
    }

    /// Whether [`check`](Self::check) passes.
    #[inline]
    pub fn is_legal(&self, by: Colour, at: Point) -> bool {
        self.check(by, at).is_ok()
    }

    /// Whether a stone on the empty point `at` would have no liberty and capture nothing.
    #[inline]
    pub fn is_suicide(&self, by: Colour, at: Point) -> bool {
        self.count_neighbours(at, Cell::Empty) == 0
            && at.neighbours().into_iter().all(|next| match self.colour(next) {
                Some(colour) => (colour == by) == (self.liberty_count(next) == 1),
                None => true,
            })
    }

    /// Plays a stone if it is legal.
    #[inline]
    pub fn play(&mut self, by: Colour, at: Point) -> Result<Undo, Illegal> {
        self.check(by, at)?;
        Ok(self.force(by, at))
    }

    /// Runs `read` with the stone on the board, then restores the position exactly.
    #[inline]
    pub fn with_move<R>(
        &mut self,
        by: Colour,
        at: Point,
        read: impl FnOnce(&mut Board) -> R,
    ) -> Result<R, Illegal> {
        let undo = self.play(by, at)?;
        let result = read(self);
        self.undo(undo);
        Ok(result)
    }

    /// Plays a stone even if it retakes a ko or is suicide, which removes the player's string.
    ///
    /// # Panics
    /// If `at` is not an empty point of the board.
    #[inline]
    pub fn force(&mut self, by: Colour, at: Point) -> Undo {
        assert!(self.is_empty(at), "{at} is not empty");
        let mut undo = self.place(by, at);
        for next in at.neighbours() {
            if self.has(by.opponent(), next) & (self.liberty_count(next) == 0) {
                let victim = self.anchor(next);
                undo.prisoners += self.stone_counts[victim];
                undo.captured.push(victim);
                self.lift(victim);
            }
        }
        self.ko = None;
        match self.liberty_count(at) {
            0 => {
                undo.suicide = Some(self.anchor(at));
                self.lift(self.anchor(at));
            }
            1 if undo.prisoners == 1 && undo.joined.is_empty() => {
                self.ko = Some(Ko { point: undo.captured[0], banned: by.opponent() });
            }
            _ => {}
        }
        undo
    }

    /// The points that the latest move emptied by capture.
    #[inline]
    pub fn captured_by<'a>(&'a self, latest: &'a Undo) -> impl Iterator<Item = Point> + 'a {
        latest.captured.iter().flat_map(|&victim| self.stones(victim))
    }

    /// Takes back the latest move that has not been undone.
    #[inline]
    pub fn undo(&mut self, undo: Undo) {
        let at = undo.at;
        if let Some(anchor) = undo.suicide {
            self.put_back(undo.by, anchor);
        }
        for &victim in &undo.captured {
            self.put_back(undo.by.opponent(), victim);
        }
        if let Some((&kept, merged)) = undo.joined.split_first() {
            for &part in merged.iter().rev() {
                self.splice(kept, part);
                self.stone_counts[kept] -= self.stone_counts[part];
                self.for_each_stone(part, |board, stone| board.anchors[stone] = part);
            }
            self.splice(kept, at);
            self.stone_counts[kept] -= 1;
        }
        for (anchor, tally) in undo.around {
            self.tallies[anchor] = tally;
        }
        self.toggle(undo.by, at, Cell::Empty, Point::NOWHERE);
        (self.next_stone[at], self.stone_counts[at]) = undo.overwritten;
        self.ko = undo.ko;
    }

    /// Puts a stone down and joins it to its friends, capturing nothing.
    #[inline]
    fn place(&mut self, by: Colour, at: Point) -> Undo {
        let neighbours = at.neighbours();
        let mut undo = Undo {
            at,
            by,
            ko: self.ko,
            overwritten: (self.next_stone[at], self.stone_counts[at]),
            around: neighbours.map(|next| (self.anchor(next), self.tallies[self.anchor(next)])),
            joined: self.strings_around(at, by),
            captured: ArrayVec::new(),
            prisoners: 0,
            suicide: None,
        };
        // Assigned from the saved value, so a string that touches twice loses the liberty once.
        for (anchor, mut tally) in undo.around {
            tally -= Tally::of(at, anchor != Point::NOWHERE);
            self.tallies[anchor] = tally;
        }
        self.next_stone[at] = at;
        self.stone_counts[at] = 1;
        if undo.joined.is_empty() {
            let mut tally = Tally::default();
            neighbours.into_iter().for_each(|next| tally += Tally::of(next, self.is_empty(next)));
            self.tallies[at] = tally;
            self.toggle(by, at, by.into(), at);
        } else {
            for nth in 1..undo.joined.len() {
                if self.stone_counts[undo.joined[nth]] > self.stone_counts[undo.joined[0]] {
                    undo.joined.swap(0, nth);
                }
            }
            let kept = undo.joined[0];
            self.toggle(by, at, by.into(), Point::NOWHERE);
            self.merge(kept, at);
            undo.joined[1..].iter().for_each(|&part| self.merge(kept, part));
        }
        undo
    }

    #[inline]
    fn merge(&mut self, kept: Point, part: Point) {
        let mut tally = self.tallies[kept];
        self.for_each_stone(part, |board, stone| {
            for next in stone.neighbours() {
                tally += Tally::of(next, board.is_empty(next) & !board.touches(next, kept));
            }
            board.anchors[stone] = kept;
        });
        self.tallies[kept] = tally;
        self.stone_counts[kept] += self.stone_counts[part];
        self.splice(kept, part);
    }

    /// Joins two rings of stones into one; done again, it parts them.
    #[inline]
    fn splice(&mut self, one: Point, other: Point) {
        (self.next_stone[one], self.next_stone[other]) =
            (self.next_stone[other], self.next_stone[one]);
    }

    fn lift(&mut self, anchor: Point) {
        let Some(colour) = self.colour(anchor) else { return };
        self.for_each_stone(anchor, |board, stone| {
            board.toggle(colour, stone, Cell::Empty, Point::NOWHERE);
            for enemy in board.strings_around(stone, colour.opponent()) {
                board.tallies[enemy] += Tally::of(stone, true);
            }
        });
    }

    fn put_back(&mut self, colour: Colour, anchor: Point) {
        self.tallies[anchor] = Tally::default();
        self.for_each_stone(anchor, |board, stone| {
            board.toggle(colour, stone, colour.into(), anchor);
            for enemy in board.strings_around(stone, colour.opponent()) {
                board.tallies[enemy] -= Tally::of(stone, true);
            }
        });
    }

    #[inline]
    fn for_each_stone(&mut self, first: Point, mut visit: impl FnMut(&mut Board, Point)) {
        let mut stone = first;
        loop {
            visit(self, stone);
            stone = self.next_stone[stone];
            if stone == first {
                break;
            }
        }
    }

    /// Adds or removes a stone of `colour` in every view of the position at once.
    #[inline]
    fn toggle(&mut self, colour: Colour, at: Point, cell: Cell, anchor: Point) {
        self.cells[at] = cell;
        self.anchors[at] = anchor;
        self.hash ^= zobrist::stone(colour, at);
        self.rows[at.row()] ^=
            (Cell::from(colour) as u64 ^ Cell::Empty as u64) << (2 * at.column());
    }
}
