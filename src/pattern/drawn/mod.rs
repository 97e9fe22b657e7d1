//! Drawn patterns: a diagram that suggests a move, and constraints for a reader to check.
//!
//! ```
//! use yomikiri::board::{Board, Colour};
//! use yomikiri::pattern::drawn::{Catalogue, Purpose};
//!
//! let catalogue: Catalogue = "kill: throw-in
//!                             ? O X
//!                             . * O
//!                             - - -".parse()?;
//! let board: Board = ". . . . .
//!                     O O O X .
//!                     . . . O .".parse()?;
//! let found = catalogue.matches(&board, Colour::Black, Purpose::Kill, "C1".parse()?);
//! assert_eq!(found.map(|found| &found.pattern.name).collect::<Vec<_>>(), ["throw-in"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod parse;

use std::sync::LazyLock;

pub use parse::PatternError;

use crate::board::{Board, Cell, Colour, Point, Symmetry};

/// Steps right and up from a pattern's move, as it is drawn.
pub type Step = (i32, i32);

/// The question that a pattern's move is tried for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Killing a group.
    Kill,
    /// Making a group live.
    Live,
}

/// A fact about the stones on some of a diagram's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// The string has at most so many liberties.
    LibertiesAtMost(Step, usize),
    /// The string's opponent, moving first, captures it.
    Capturable(Step),
    /// The string's owner, moving first, cannot save it.
    Lost(Step),
    /// The opponent, moving first, cannot keep the strings apart.
    Connected(Step, Step),
}

/// A test, and the moves after which it is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// Played in turn, the pattern's player first.
    pub after: Vec<Step>,
    /// What is asked.
    pub test: Test,
    /// The answer that lets the pattern apply.
    pub expected: bool,
}

/// One bit for each [`Cell`] that a point may hold, with Black as the pattern's player.
type Allowed = u8;

/// A diagram with its constraints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// What players call the move.
    pub name: String,
    /// What it is tried for.
    pub purposes: Vec<Purpose>,
    /// All must hold. Cheap ones should come first.
    pub constraints: Vec<Constraint>,
    cells: Vec<(Step, Allowed)>,
}

/// A pattern whose diagram fits the board. Its constraints are still to be checked.
#[derive(Clone, Copy, Debug)]
pub struct Placement<'a> {
    /// The pattern.
    pub pattern: &'a Pattern,
    at: Point,
    turn: Symmetry,
}

impl Placement<'_> {
    /// Where a point of the diagram lies on the board.
    pub fn point(&self, step: Step) -> Point {
        let (right, up) = self.turn.step(step);
        self.at.offset(right, up)
    }

    fn fits(&self, board: &Board, by: Colour) -> bool {
        let fits = |&(step, allowed): &(Step, Allowed)| {
            allowed >> as_black(board.cell(self.point(step)) as u8, by) & 1 != 0
        };
        self.pattern.cells.iter().all(fits)
    }
}

/// A cell's code with the colours exchanged, if need be, so that `by` is Black.
fn as_black(code: u8, by: Colour) -> u8 {
    if code < Cell::Empty as u8 { code ^ by as u8 } else { code }
}

/// The points of [`Board::code_3x3`], lowest bits first.
const RING: [Step; 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// One bit for each turn of each of eight patterns, by half of the 3x3 code that it needs.
type Sieve = [[u64; 256]; 2];

/// A set of patterns, matched in all eight orientations and for either colour.
#[derive(Clone, Debug)]
pub struct Catalogue {
    patterns: Vec<Pattern>,
    /// For each eight patterns, by player.
    sieves: Vec<[Sieve; 2]>,
}

impl Catalogue {
    /// The patterns of `assets/patterns.txt`.
    pub fn embedded() -> &'static Catalogue {
        static EMBEDDED: LazyLock<Catalogue> = LazyLock::new(|| {
            let text = include_str!("../../../assets/patterns.txt");
            text.parse().unwrap_or_else(|error| panic!("assets/patterns.txt: {error}"))
        });
        &EMBEDDED
    }

    fn new(patterns: Vec<Pattern>) -> Catalogue {
        let sieves = patterns.chunks(8).map(|eight| Colour::BOTH.map(|by| sieve(eight, by)));
        Catalogue { sieves: sieves.collect(), patterns }
    }

    /// The patterns, in the order in which they were written.
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The ways in which a pattern for `purpose` fits with a move by `by` on the empty point `at`.
    #[inline]
    pub fn matches<'a>(
        &'a self,
        board: &Board,
        by: Colour,
        purpose: Purpose,
        at: Point,
    ) -> impl Iterator<Item = Placement<'a>> {
        let [low, high] = board.code_3x3(at).to_le_bytes().map(usize::from);
        let sifted =
            self.sieves.iter().zip(self.patterns.chunks(8)).flat_map(move |(sieve, eight)| {
                let mut left = sieve[by as usize][0][low] & sieve[by as usize][1][high];
                (0..left.count_ones()).map(move |_| {
                    let bit = left.trailing_zeros() as usize;
                    left &= left - 1;
                    Placement { pattern: &eight[bit / 8], at, turn: Symmetry::ALL[bit % 8] }
                })
            });
        sifted
            .filter(move |found| found.pattern.purposes.contains(&purpose) && found.fits(board, by))
    }
}

fn sieve(eight: &[Pattern], by: Colour) -> Sieve {
    // The variants that allow each cell code on each point of the ring.
    let mut allowing = [[0u64; 4]; RING.len()];
    let variants = eight.iter().flat_map(|pattern| Symmetry::ALL.map(|turn| (pattern, turn)));
    for (bit, (pattern, turn)) in variants.enumerate() {
        for (codes, place) in allowing.iter_mut().zip(RING) {
            let drawn = pattern.cells.iter().find(|&&(step, _)| turn.step(step) == place);
            let allowed = drawn.map_or(Allowed::MAX, |&(_, allowed)| allowed);
            for (code, variants) in (0..).zip(codes) {
                *variants |= u64::from(allowed >> as_black(code, by) & 1) << bit;
            }
        }
    }
    [0, 4].map(|first| {
        std::array::from_fn(|half| {
            (0..4).fold(u64::MAX, |all, nth| all & allowing[first + nth][half >> (2 * nth) & 3])
        })
    })
}
