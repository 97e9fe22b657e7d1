//! All that the net is told about a position.

use std::ops::Range;

use super::planes::{self, Plane};
use super::rank::Rank;
use crate::board::{Colour, Move, Point, PointMap, PointSet, Size};
use crate::game::{Counting, Game, KoRule};

/// Where the recent passes are among the global inputs.
const PASSES: Range<usize> = 0..2;

/// A position as one player sees it. Nothing in it tells Black from White.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    size: Size,
    points: PointMap<u32>,
    globals: [f32; Inputs::GLOBALS],
}

impl Inputs {
    /// Raised whenever an input changes its meaning, since weights fit only one meaning.
    pub const VERSION: u32 = 1;
    /// The number of inputs that belong to no point.
    pub const GLOBALS: usize = 16;

    /// The inputs for `mover`'s next move, as a player of `rank` would choose it.
    pub fn new(game: &Game, mover: Colour, rank: Rank) -> Inputs {
        let size = game.board().size();
        let mut passes = game.moves().rev().map(|(_, played)| played == Move::Pass);
        let flags = [
            passes.next() == Some(true),
            passes.next() == Some(true),
            game.rules.counting == Counting::Territory,
            game.rules.ko == KoRule::Simple,
            game.rules.ko == KoRule::Situational,
            game.rules.allows_suicide,
            !game.rules.removes_dead_stones,
        ];
        let parts: [&[f32]; 3] = [&flags.map(f32::from), &komi_inputs(game, mover), &rank.inputs()];
        let globals = parts.concat().try_into().expect("the parts fill the globals");
        Inputs { size, points: planes::describe(game, mover), globals }
    }

    /// The board's dimensions.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The planes that hold at a point: bit `plane as u32` for each.
    pub fn at(&self, point: Point) -> u32 {
        self.points[point]
    }

    /// The points where one plane holds.
    pub fn plane(&self, plane: Plane) -> PointSet {
        self.size.points().filter(|&at| self.points[at] & plane.bit() != 0).collect()
    }

    /// Recent passes, rules, komi and rank.
    pub fn globals(&self) -> &[f32; Inputs::GLOBALS] {
        &self.globals
    }

    /// Hides the recent moves, as in a position that was set up.
    pub fn forget_moves(&mut self) {
        let history: u32 = Plane::HISTORY.map(Plane::bit).iter().sum();
        self.size.points().for_each(|at| self.points[at] &= !history);
        self.globals[PASSES].fill(0.0);
    }
}

/// The points that `mover` leads by off the board, on two scales; whether they allow a draw; and
/// how they lie between the margins that area counting can give, which are two points apart.
fn komi_inputs(game: &Game, mover: Colour) -> [f32; 4] {
    let area = game.board().size().area() as f32;
    let bonus = -game.white_bonus() as f32 * mover.sign() as f32;
    let prisoners = game.prisoners(mover) as f32 - game.prisoners(mover.opponent()) as f32;
    let is_by_area = game.rules.counting == Counting::Area;
    let lead = if is_by_area { bonus } else { bonus + prisoners }.clamp(-area - 1.0, area + 1.0);
    // A triangle wave, which is +1 half a point above a drawing komi and -1 half a point below.
    let parity = 2.0 * ((lead + area - 0.5).rem_euclid(2.0) - 1.0).abs() - 1.0;
    [lead / 16.0, lead / area, f32::from(lead.fract() == 0.0), parity * f32::from(is_by_area)]
}
