//! Eye spaces: how many eyes each makes, and where its vital points are.

mod table;

use arrayvec::ArrayVec;
pub(crate) use table::EyeTable;
use table::{Shape, Window, bits};

use crate::board::{Board, Cell, Point, PointSet, turn_fields};

/// Spaces of up to so many points, margins included, are solved; larger ones get wide bounds.
const LARGEST_SOLVED: usize = 8;
/// A window has eight columns, and one stays empty.
const WIDEST_SOLVED: usize = 7;

/// A connected region in which a group may make eyes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EyeSpace {
    /// Its points, with any enemy stones on them.
    pub points: PointSet,
    /// The eyes if the attacker moves first, at most two. A seki counts as two.
    pub least: u8,
    /// The eyes if the owner moves first.
    pub most: u8,
    /// The attacker's vital points, if the first move matters.
    pub spoils: PointSet,
    /// The owner's vital points, likewise.
    pub makes: PointSet,
    /// The number of empty points next to it through which the attacker can push in.
    pub margins: usize,
    /// The number of enemy stones in it.
    pub invaders: usize,
}

turn_fields!(EyeSpace: points, spoils, makes);

/// What a group's eye spaces lie in.
pub(super) struct Ground<'a> {
    pub board: &'a Board,
    /// Every point that belongs to some eye space.
    pub inside: &'a PointSet,
    /// The enemy stones that are outside, and taken to be safe.
    pub hostile: &'a PointSet,
}

impl Ground<'_> {
    pub fn evaluate(&self, points: PointSet, table: &mut EyeTable) -> EyeSpace {
        let margins = (points.grown() - points) & self.board.all(Cell::Empty);
        let invaders = (points - self.board.all(Cell::Empty)).len();
        let mut space = EyeSpace {
            points,
            least: 0,
            most: 0,
            spoils: PointSet::EMPTY,
            makes: PointSet::EMPTY,
            margins: margins.len(),
            invaders,
        };
        let size = points.len();
        if size + space.margins <= LARGEST_SOLVED
            && let Some((shape, corner)) = self.shape(&points, &margins)
        {
            let value = table.value(shape);
            let on_board = |window: Window| {
                bits(window)
                    .map(|bit| bit.trailing_zeros() as i32)
                    .map(|bit| corner.offset(bit % 8, bit / 8))
                    .collect()
            };
            (space.least, space.most) = (value.least, value.most);
            (space.spoils, space.makes) = (on_board(value.spoils), on_board(value.makes));
        } else {
            let secure = (2 * size).saturating_sub(2 * space.margins + 3 * invaders);
            space.least = [2, 15].into_iter().filter(|&needed| secure >= needed).count() as u8;
            space.most = if size >= 3 { 2 } else { 1 };
            if space.least < space.most {
                // Too large to solve, so the point that bears on most of it stands for the vital one.
                let contacts = |&at: &Point| (PointSet::from(at).grown() & points).len();
                let vital =
                    ((points | margins) & self.board.all(Cell::Empty)).iter().max_by_key(contacts);
                (space.spoils, space.makes) =
                    (vital.into_iter().collect(), vital.into_iter().collect());
            }
        }
        space
    }

    /// The space in a window, and the window's bottom left corner.
    fn shape(&self, points: &PointSet, margins: &PointSet) -> Option<(Shape, Point)> {
        let inner: ArrayVec<Point, LARGEST_SOLVED> = points.iter().collect();
        let mut outer: ArrayVec<Point, LARGEST_SOLVED> = margins.iter().collect();
        let mut flaws = [0; LARGEST_SOLVED];
        for (flaws, &at) in flaws.iter_mut().zip(&inner) {
            let open = |&diagonal: &Point| self.is_open(diagonal) && !margins.contains(diagonal);
            let hostile = at
                .diagonals()
                .into_iter()
                .filter(|&diagonal| self.hostile.contains(diagonal))
                .count();
            *flaws = hostile + self.board.count_neighbours(at, Cell::Outside).min(1);
            let contested =
                at.diagonals().into_iter().filter(|&diagonal| self.is_open(diagonal)).count();
            if *flaws < 2 && *flaws + contested >= 2 {
                for diagonal in at.diagonals().into_iter().filter(open) {
                    if !outer.contains(&diagonal) && inner.len() + outer.len() < LARGEST_SOLVED {
                        outer.push(diagonal);
                    }
                }
            }
        }
        let all = || inner.iter().chain(&outer);
        let corner =
            Point::new(all().map(|at| at.column()).min()?, all().map(|at| at.row()).min()?);
        let bit = |at: Point| {
            let (right, up) = corner.steps_to(at);
            (right.max(up) < WIDEST_SOLVED as i32).then(|| 1 << (8 * up + right))
        };
        let mut shape = Shape::default();
        for &at in &outer {
            shape.margins |= bit(at)?;
        }
        shape.space = shape.margins;
        for (&at, flaws) in inner.iter().zip(flaws) {
            let bit = bit(at)?;
            shape.space |= bit;
            shape.invaders |= if self.board.is_empty(at) { 0 } else { bit };
            shape.brittle |= if flaws >= 1 { bit } else { 0 };
            shape.false_points |= if flaws >= 2 { bit } else { 0 };
        }
        Some((shape, corner))
    }

    /// Whether the attacker could come to stand on an empty point outside the eye spaces.
    fn is_open(&self, at: Point) -> bool {
        self.board.is_empty(at) && !self.inside.contains(at)
    }
}

/// The eyes that several spaces make together when the owner, or else the attacker, moves first.
pub(super) fn total<'a>(
    spaces: impl IntoIterator<Item = &'a EyeSpace>,
    owner_first: bool,
) -> usize {
    let (mut eyes, mut swings) = (0, [0; 3]);
    for space in spaces {
        eyes += usize::from(space.least);
        swings[usize::from(space.most - space.least)] += 1;
    }
    // The players take the unsettled spaces in turn, largest first.
    let turns = std::iter::repeat_n(2, swings[2]).chain(std::iter::repeat_n(1, swings[1]));
    eyes + turns.skip(usize::from(!owner_first)).step_by(2).sum::<usize>()
}
