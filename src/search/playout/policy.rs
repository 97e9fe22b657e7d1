//! The fitted weights that playouts choose by, and the features that index them.
//!
//! Every option has two features, and its odds are the exponential of their summed weights. The
//! table holds each feature in every orientation, so that a playout never turns a pattern.

use crate::board::{Board, Colour, Point};

/// Why a point is considered. Each has its own weights for the liberties around the point, and the
/// first three have their own for the 3x3 pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// Next to the last stone, which is in the pattern's first slot.
    Beside,
    /// Diagonal to the last stone, which is in the second slot.
    Diagonal,
    /// Drawn at random.
    Elsewhere,
    Attack,
    Defence,
    EyeSpace,
}

/// What a move sets out to do. Up to four traits, each from 0 to 3, say more.
#[derive(Clone, Copy)]
pub(super) enum Tactic {
    /// Leaves the last stone unanswered.
    Tenuki,
    CaptureLast,
    ChaseLast,
    /// Captures what the player's own previous stone put in atari.
    FollowUp,
    Extend,
    /// Takes a liberty from the neighbour of a string that is short of them.
    RaceOutside,
    RaceShared,
    SpoilEyes,
    DivideEyes,
}

/// Two bits for each of the eight points around, clockwise, the first slot highest.
pub(super) const PATTERNS: usize = 1 << 16;
/// A neighbour is a stone of either side with one to four liberties or more, empty, or the edge.
pub(super) const NEIGHBOUR_STATES: usize = 10;
pub(super) const SURROUNDS: usize = NEIGHBOUR_STATES.pow(4);
pub(super) const TRAITS: usize = 4usize.pow(4);
pub(super) const FIRST_SURROUND: usize = (Context::Elsewhere as usize + 1) * PATTERNS;
pub(super) const FIRST_TACTIC: usize =
    FIRST_SURROUND + (Context::EyeSpace as usize + 1) * SURROUNDS;

/// Places in the table of weights.
pub(crate) type Features = [u32; 2];

/// How playouts choose their moves: a signed byte for each feature.
#[derive(Clone, Copy)]
pub struct Policy<'a>(pub &'a [u8; Policy::WEIGHTS]);

impl Policy<'_> {
    /// The number of weights.
    pub const WEIGHTS: usize = FIRST_TACTIC + (Tactic::DivideEyes as usize + 1) * TRAITS;
    /// A weight of so many steps multiplies the odds by e.
    pub const STEPS_PER_UNIT: f32 = 8.0;
    /// The weights that `yomikiri train playouts` wrote.
    pub const EMBEDDED: Policy<'static> = Policy(include_bytes!("../../../assets/playouts.bin"));

    #[inline]
    pub(super) fn odds(self, features: Features) -> f32 {
        let [one, other] = features.map(|feature| self.0[feature as usize] ^ 0x80);
        EXPONENTIALS[usize::from(one) + usize::from(other)]
    }
}

/// By the sum of two weights, offset by 256.
static EXPONENTIALS: [f32; 512] = {
    const STEP: f64 = 1.133_148_453_066_826_3; // The eighth root of e.
    let (mut table, mut power, mut steps) = ([1.0; 512], 1.0, 1);
    while steps < 256 {
        power *= STEP;
        (table[256 + steps], table[256 - steps]) = (power as f32, (1.0 / power) as f32);
        steps += 1;
    }
    table[0] = table[1];
    table
};

/// The steps to the eight points around, clockwise from the one above.
const RING: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The same as differences of point indices, starting from each of the four sides.
static TURNED_RINGS: [[u16; 8]; 4] = {
    let (mut rings, mut nth) = ([[0; 8]; 4], 0);
    while nth < 32 {
        let (right, up) = RING[(2 * (nth / 8) + nth % 8) % 8];
        rings[nth / 8][nth % 8] = Point::new(0, 0).offset(right, up).index() as u16;
        nth += 1;
    }
    rings
};

/// What one point adds to the pattern (in the low half) and the surround (in the high half), by
/// the player, the slot, and four times its liberties plus its cell code.
static CONTRIBUTIONS: [[[u32; 32]; 8]; 2] = {
    let (mut table, mut nth) = ([[[0; 32]; 8]; 2], 0usize);
    while nth < 512 {
        let (by, slot, liberties, cell) = (nth / 256, nth / 32 % 8, nth / 4 % 8, nth % 4);
        let seen = if cell < 2 { cell ^ by } else { cell };
        let state = if cell < 2 { 2 * liberties.saturating_sub(1) + seen } else { 6 + cell };
        let place = if slot % 2 == 0 { NEIGHBOUR_STATES.pow(3 - slot as u32 / 2) } else { 0 };
        table[by][slot][nth % 32] = (seen << (14 - 2 * slot) | (state * place) << 16) as u32;
        nth += 1;
    }
    table
};

/// The point in one of the eight directions, counted clockwise from above.
#[inline]
pub(super) fn step(from: Point, direction: usize) -> Point {
    Point::from_index(from.index() + usize::from(TURNED_RINGS[0][direction % 8]))
}

/// The points around an empty one, as a player sees them.
#[derive(Clone, Copy)]
pub(super) struct Sight(u32);

impl Sight {
    /// The first slot is the neighbour on the side `facing`, counted clockwise from above.
    #[inline(always)]
    pub(super) fn new(board: &Board, by: Colour, at: Point, facing: usize) -> Sight {
        let (ring, contributions) = (&TURNED_RINGS[facing % 4], &CONTRIBUTIONS[by as usize]);
        let mut code = 0;
        for slot in 0..8 {
            let point = Point::from_index(at.index() + usize::from(ring[slot]));
            let liberties = if slot % 2 == 0 { board.liberty_count(point).min(4) } else { 0 };
            code += contributions[slot][4 * liberties + board.cell(point) as usize];
        }
        Sight(code)
    }

    /// Whether no neighbour is empty and all the stones among them have one colour.
    #[inline]
    pub(super) fn is_walled_in(self) -> bool {
        const SIDES: u32 = 0x4444;
        (self.0 & SIDES == SIDES) | ((self.0 ^ self.0 >> 1) & SIDES == 0)
    }

    /// How many of the eight points are the opponent's stones or the edge.
    #[inline]
    pub(super) fn enemy_walls(self) -> u32 {
        (self.0 & 0x5555).count_ones()
    }

    #[inline]
    pub(super) fn features(self, context: Context) -> Features {
        [(context as usize * PATTERNS) as u32 + (self.0 & 0xffff), self.surround(context)]
    }

    #[inline]
    pub(super) fn surround(self, context: Context) -> u32 {
        (FIRST_SURROUND + context as usize * SURROUNDS) as u32 + (self.0 >> 16)
    }
}

impl Tactic {
    /// Larger traits count as 3.
    #[inline]
    pub(super) fn feature(self, traits: [usize; 4]) -> u32 {
        let detail = traits.into_iter().fold(0, |code, value| 4 * code + value.min(3));
        (FIRST_TACTIC + self as usize * TRAITS + detail) as u32
    }
}
