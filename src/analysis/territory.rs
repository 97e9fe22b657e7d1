//! What an empty point's owner is fitted from: influence, how easily each side gets there, and
//! the stones around it.

use super::Facts;
use super::field::{Field, Terrain};
use super::perceptron::Inputs;
use super::strength::{Survival, sources};
use crate::board::{Board, Cell, Colour, PerColour, Point, PointMap, PointSet};

/// The furthest that steps from a living stone are counted.
const HORIZON: u8 = 7;

/// One side's hold on the board.
struct Presence {
    /// From the stones, for walks of growing length.
    influence: [Field; 3],
    /// From the stones and the points that only they touch, which closes the gaps in a loose wall.
    shelter: [Field; 2],
    /// How near a living stone is by a path that passes no enemy, and by one that slips through gaps.
    nearness: [PointMap<u8>; 2],
    eye_spaces: PointSet,
}

/// What the descriptions of a position's empty points share.
pub struct Landscape<'a> {
    board: &'a Board,
    first: Colour,
    survival: &'a Survival,
    sides: PerColour<Presence>,
    shared: Inputs,
}

impl<'a> Landscape<'a> {
    pub fn new(facts: &'a Facts, first: Colour, survival: &'a Survival) -> Landscape<'a> {
        let board = &facts.board;
        let (size, empty) = (board.size(), board.all(Cell::Empty));
        let living = PerColour::from_fn(|owner| {
            board.all(owner).iter().filter(|&stone| survival[stone] > 0.5).collect::<PointSet>()
        });
        let free = PointSet::whole(size) - living[Colour::Black] - living[Colour::White];
        let touched = PerColour::from_fn(|owner| living[owner].grown() & empty);
        let guarded =
            PerColour::from_fn(|owner: Colour| touched[owner] - touched[owner.opponent()]);
        let plain = Terrain::new(size, empty);
        let walled = Terrain::new(size, empty - guarded[Colour::Black] - guarded[Colour::White]);
        let sides = PerColour::from_fn(|owner: Colour| {
            let enemy = owner.opponent();
            let guard = |at: Point| {
                at.neighbours()
                    .into_iter()
                    .filter(|&next| living[owner].contains(next))
                    .map(|next| survival[next])
                    .fold(0.0, f32::max)
            };
            let is_narrow = |&at: &Point| {
                let walls = at
                    .neighbours()
                    .into_iter()
                    .filter(|&next| living[enemy].contains(next) || !board.contains(next));
                walls.count() >= 2
            };
            let dragons = facts
                .dragons
                .iter()
                .filter(|dragon| dragon.owner == owner && living[owner].contains(dragon.heart));
            Presence {
                influence: plain.spread(sources(board, survival, owner), [2, 8, 28]),
                shelter: walled.spread(
                    sources(board, survival, owner)
                        .chain(guarded[owner].iter().map(|at| (at, guard(at)))),
                    [3, 14],
                ),
                nearness: [touched[enemy], touched[enemy].iter().filter(is_narrow).collect()]
                    .map(|barred| nearness(living[owner], free, barred)),
                eye_spaces: dragons.fold(PointSet::EMPTY, |all, dragon| all | dragon.inside),
            }
        });
        let (mut shared, area) = (Inputs::new(), size.area() as f32);
        shared.numbers([2.0 * board.occupied().len() as f32 / area, area.min(361.0) / 361.0]);
        Landscape { board, first, survival, sides, shared }
    }

    /// For the chance that the point goes to the player who moves first.
    pub fn describe(&self, at: Point) -> Inputs {
        let mut inputs = self.shared.clone();
        let (line, other_line) = self.board.size().lines(at);
        inputs.flags([line == 1, line == 2, line == 3]);
        inputs.counts([line - 1, other_line - 1]);
        for owner in [self.first, self.first.opponent()] {
            let Presence { influence, shelter, nearness, eye_spaces } = &self.sides[owner];
            let support = |points: [Point; 4]| {
                points
                    .into_iter()
                    .filter(|&next| self.board.has(owner, next))
                    .map(|next| self.survival[next])
                    .sum::<f32>()
                    / 2.0
            };
            inputs.numbers(influence.each_ref().map(|field| 2.0 * field.at(at)));
            inputs.numbers(shelter.each_ref().map(|field| 2.0 * field.at(at)));
            inputs.numbers(
                [&influence[1], &influence[2], &shelter[1]].map(|field| 2.0 * field.at(at).sqrt()),
            );
            inputs.numbers(nearness.each_ref().map(|steps| f32::from(steps[at]) / 4.0));
            inputs.numbers([support(at.neighbours()), support(at.diagonals())]);
            let liberties = self.board.liberties_after(owner, at, 3);
            inputs.flags([eye_spaces.contains(at), liberties < 2, liberties < 3]);
        }
        inputs
    }
}

/// [`HORIZON`] next to `stones` and one less with each step through `free`. Paths end on `barred`.
fn nearness(stones: PointSet, free: PointSet, barred: PointSet) -> PointMap<u8> {
    let (mut nearness, mut reached) = (PointMap::default(), stones);
    for value in (1..=HORIZON).rev() {
        let ring = ((reached - barred).grown() & free) - reached;
        ring.iter().for_each(|at| nearness[at] = value);
        reached |= ring;
    }
    nearness
}
