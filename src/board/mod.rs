//! The board: stones, strings and exact liberties, with play and undo that never allocate.
//!
//! ```
//! use yomikiri::board::{Board, Colour};
//!
//! let mut board: Board = ". X .
//!                         X O .
//!                         . X .".parse()?;
//! let undo = board.play(Colour::Black, "C2".parse()?)?;
//! assert_eq!(undo.prisoners(), 1);
//! board.undo(undo);
//! assert_eq!(board.liberty_count("B2".parse()?), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod colour;
mod diagram;
mod liberties;
mod orientation;
mod play;
mod point;
mod point_set;
mod size;
mod zobrist;

use arrayvec::ArrayVec;

pub use colour::{Cell, Colour, ParseColourError, PerColour};
pub use diagram::DiagramError;
pub use liberties::Liberties;
use liberties::Tally;
pub(crate) use orientation::turn_fields;
pub use orientation::{Orientation, Turn};
pub use play::{Illegal, Undo};
use point::STRIDE;
pub use point::{Move, ParsePointError, Point, PointMap};
pub use point_set::{PointSet, Points};
pub use size::{Size, SizeError, Symmetry};
pub use zobrist::scramble;

/// A point where one player may not retake at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ko {
    /// Where the captured stone stood.
    pub point: Point,
    /// The player who lost it.
    pub banned: Colour,
}

/// A position. It knows simple ko; history, prisoners and whose turn it is belong to the game.
///
/// A string is named by any of its stones. Its [`anchor`](Self::anchor) is the one name that all
/// its stones share until the next move.
#[derive(Clone)]
pub struct Board {
    size: Size,
    ko: Option<Ko>,
    hash: u64,
    cells: PointMap<Cell>,
    /// The cells again, two bits each, so that a shape is read with a shift for each row.
    rows: [u64; STRIDE],
    anchors: PointMap<Point>,
    /// Links the stones of each string in a ring.
    next_stone: PointMap<Point>,
    /// By anchor.
    stone_counts: PointMap<u16>,
    /// By anchor.
    tallies: PointMap<Tally>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        let mut board = Board {
            size,
            ko: None,
            hash: 0,
            cells: PointMap::filled(Cell::Outside),
            rows: [u64::MAX; STRIDE],
            anchors: PointMap::filled(Point::NOWHERE),
            next_stone: PointMap::filled(Point::NOWHERE),
            stone_counts: PointMap::default(),
            tallies: PointMap::default(),
        };
        size.points().for_each(|point| board.cells[point] = Cell::Empty);
        let playable = (1 << (2 * size.width())) - 1;
        board.rows[..size.height()].fill(!(LOW_BITS & playable));
        board
    }

    /// The dimensions.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every point, top row first, left to right.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> + Clone + use<> {
        self.size.points()
    }

    /// What is at a point.
    #[inline]
    pub fn cell(&self, at: Point) -> Cell {
        self.cells[at]
    }

    /// The colour of the stone at a point.
    #[inline]
    pub fn colour(&self, at: Point) -> Option<Colour> {
        self.cells[at].colour()
    }

    /// Whether a stone of this colour is at a point.
    #[inline]
    pub fn has(&self, colour: Colour, at: Point) -> bool {
        self.cells[at] == colour.into()
    }

    /// Whether the point is on the board and has no stone.
    #[inline]
    pub fn is_empty(&self, at: Point) -> bool {
        self.cells[at] == Cell::Empty
    }

    /// Whether the point is on the board.
    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        self.cells[at] != Cell::Outside
    }

    /// A hash of the stones alone.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// What [`hash`](Self::hash) would be after a stone on the empty point `at`.
    pub fn hash_after(&self, by: Colour, at: Point) -> u64 {
        let suicide = self.is_suicide(by, at);
        let loser = if suicide { by } else { by.opponent() };
        let placed = if suicide { self.hash } else { self.hash ^ zobrist::stone(by, at) };
        self.strings_around(at, loser)
            .into_iter()
            .filter(|&string| self.liberty_count(string) == 1)
            .flat_map(|string| self.stones(string))
            .fold(placed, |hash, stone| hash ^ zobrist::stone(loser, stone))
    }

    /// The ko ban that the latest move made, if any.
    #[inline]
    pub fn ko(&self) -> Option<Ko> {
        self.ko
    }

    /// Replaces the ko ban and returns the old one. A pass lifts the ban.
    #[inline]
    pub fn set_ko(&mut self, ko: Option<Ko>) -> Option<Ko> {
        std::mem::replace(&mut self.ko, ko)
    }

    /// The stone that stands for the string at `stone`; a point off the board if there is none.
    #[inline]
    pub fn anchor(&self, stone: Point) -> Point {
        self.anchors[stone]
    }

    /// The number of stones in the string at `stone`; zero where there is no stone.
    #[inline]
    pub fn stone_count(&self, stone: Point) -> usize {
        self.stone_counts[self.anchor(stone)].into()
    }

    /// The stones of the string at `stone`, which must be a stone, starting with that one.
    #[inline]
    pub fn stones(&self, stone: Point) -> impl Iterator<Item = Point> + Clone {
        std::iter::successors(Some(stone), move |&last| {
            Some(self.next_stone[last]).filter(|&next| next != stone)
        })
    }

    /// The anchor of every string.
    pub fn strings(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| self.anchor(point) == point)
    }

    /// The anchors of the strings of one colour next to a point, each once.
    #[inline]
    pub fn strings_around(&self, at: Point, colour: Colour) -> ArrayVec<Point, 4> {
        let neighbours = at.neighbours();
        let anchors = neighbours.map(|next| self.anchor(next));
        // Branch-free, because which neighbours are stones is what a processor cannot predict.
        let (mut found, mut count) = ([Point::NOWHERE; 4], 0);
        for side in 0..4 {
            let repeated = anchors[..side].iter().fold(false, |any, &a| any | (a == anchors[side]));
            found[count % 4] = anchors[side];
            count += usize::from(self.has(colour, neighbours[side]) & !repeated);
        }
        let mut found = ArrayVec::from(found);
        found.truncate(count);
        found
    }

    /// The anchors of the enemy strings that touch the string at `stone`, each once.
    #[inline]
    pub fn enemies_of(&self, stone: Point) -> impl Iterator<Item = Point> {
        let own = self.cell(stone) as u8;
        let mut seen = PointSet::EMPTY;
        self.stones(stone)
            .flat_map(Point::neighbours)
            .filter(move |&next| self.cell(next) as u8 == own ^ 1)
            .map(|enemy| self.anchor(enemy))
            .filter(move |&anchor| seen.insert(anchor))
    }

    /// Whether a point is next to the string with this anchor.
    #[inline]
    pub fn touches(&self, at: Point, anchor: Point) -> bool {
        at.neighbours().into_iter().fold(false, |any, next| any | (self.anchor(next) == anchor))
    }

    /// How many of the four neighbours hold `cell`.
    #[inline]
    pub fn count_neighbours(&self, at: Point, cell: Cell) -> usize {
        at.neighbours().into_iter().map(|next| usize::from(self.cell(next) == cell)).sum()
    }

    /// The number of stones that a stone on the empty point `at` would capture.
    #[inline]
    pub fn captures_at(&self, by: Colour, at: Point) -> usize {
        let enemies = self.strings_around(at, by.opponent()).into_iter();
        enemies.filter(|&s| self.liberty_count(s) == 1).map(|s| self.stone_count(s)).sum()
    }

    /// Whether `at` is an empty point with only `owner`'s stones around it, and too few enemy
    /// stones on its diagonals to make it false.
    #[inline]
    pub fn is_eye(&self, owner: Colour, at: Point) -> bool {
        let edges = self.count_neighbours(at, Cell::Outside);
        self.is_empty(at) && self.count_neighbours(at, owner.into()) + edges == 4 && {
            let lost =
                at.diagonals().into_iter().filter(|&d| self.has(owner.opponent(), d)).count();
            lost + edges.min(1) < 2
        }
    }

    /// All the points that hold `cell`, which must not be the padding.
    #[inline]
    pub fn all(&self, cell: impl Into<Cell>) -> PointSet {
        let wanted = cell.into() as u64 * LOW_BITS;
        PointSet::from_rows(self.rows.map(|row| {
            let same = !(row ^ wanted);
            gather_low_bits(same & same >> 1)
        }))
    }

    /// The points that have a stone.
    #[inline]
    pub fn occupied(&self) -> PointSet {
        PointSet::whole(self.size) - self.all(Cell::Empty)
    }

    /// The [`Cell`] codes of the row through `centre`, from `reach` points to its left (the lowest
    /// two bits) to `reach` points to its right. `centre` may be above or below the board.
    #[inline]
    pub fn row_code(&self, centre: Point, reach: u32) -> u32 {
        let row = self.rows[centre.row()].rotate_right(2 * (centre.column() as u32 + 32 - reach));
        row as u32 & ((1 << (4 * reach + 2)) - 1)
    }

    /// The [`Cell`] codes of the eight points around `at`: the row below from left to right in the
    /// lowest bits, then left and right, then the row above.
    #[inline]
    pub fn code_3x3(&self, at: Point) -> u16 {
        let [below, level, above] = [-1, 0, 1].map(|up| self.row_code(at.offset(0, up), 1));
        (below | (level & 3) << 6 | (level >> 4) << 8 | above << 10) as u16
    }

    /// The position turned or mirrored, with the colours exchanged if `swap_colours`.
    pub fn transformed(&self, symmetry: Symmetry, swap_colours: bool) -> Board {
        let recolour = |colour: Colour| if swap_colours { colour.opponent() } else { colour };
        let turn = |point| symmetry.point(self.size, point);
        let stones = self.points().filter_map(|at| Some((recolour(self.colour(at)?), turn(at))));
        let mut board = Board::with_stones(symmetry.size(self.size), stones);
        board.ko = self.ko.map(|ko| Ko { point: turn(ko.point), banned: recolour(ko.banned) });
        board
    }
}

/// Boards are equal when they have the same stones and ko ban, however they came about.
impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.rows == other.rows && self.ko == other.ko
    }
}

impl Eq for Board {}

/// The low bit of each cell in a packed row.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

#[inline]
fn gather_low_bits(row: u64) -> u32 {
    let mut bits = row & LOW_BITS;
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) as u32
}
