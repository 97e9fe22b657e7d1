//! A group at a glance: its stones, its eye spaces and its ways out.

use arrayvec::ArrayVec;

use crate::board::{Board, Cell, Colour, Point, PointSet};
use crate::read::eyes::{self, EyeSpace, EyeTable, Ground};
use crate::read::{SAFE_LIBERTIES, ladder};

/// More eye spaces than this say nothing more about life.
const MOST_EYE_SPACES: usize = 8;
/// A string of so many stones is no killing shape, even inside the group.
const LARGEST_INVADER: usize = 7;

/// An eye space of so many points has room for two eyes whatever its walls lack.
const ROOMY: usize = 11;

/// The points of open air and eye space with which a group has escaped, and what an eye counts as.
const ROOM_TO_ESCAPE: usize = 24;
const ROOM_OF_AN_EYE: usize = 4;

/// What can be seen of a group without reading.
#[derive(Clone, Debug)]
pub struct Group {
    /// Whose it is.
    pub owner: Colour,
    /// The strings that are linked so closely that no single move cuts them.
    pub stones: PointSet,
    /// Those, and the friends that one move would link.
    pub body: PointSet,
    /// The empty points next to `stones`.
    pub liberties: PointSet,
    /// The enemy stones that are neither inside the group nor as good as captured.
    pub hostile: PointSet,
    /// All the points of the eye spaces.
    pub inside: PointSet,
    /// The eye spaces.
    pub eye_spaces: ArrayVec<EyeSpace, MOST_EYE_SPACES>,
    /// The empty points outside the eye spaces that it reaches in three steps without touching
    /// the enemy.
    pub elbow_room: PointSet,
    /// The points above the second line that it reaches in two more.
    pub open_air: PointSet,
    /// The other friendly stones that it meets on the way.
    pub friends: PointSet,
}

impl Group {
    /// The group of the stone at `stone`. Enemy strings among `doomed` count as captured for as
    /// long as they have few liberties.
    pub(super) fn around(
        board: &mut Board,
        stone: Point,
        doomed: &PointSet,
        table: &mut EyeTable,
    ) -> Group {
        let owner = board.colour(stone).expect("a group starts from a stone");
        let (own, enemy, empty) =
            (board.all(owner), board.all(owner.opponent()), board.all(Cell::Empty));
        let (stones, captives) = link(board, stone, &enemy, doomed);
        let liberties = stones.grown() & empty;
        let near_friends =
            (liberties.grown() | ((liberties.grown() & empty) - enemy.grown()).grown()) & own;
        let body = stones
            | strings_where(board, near_friends - stones, |string| board.liberty_count(string) > 1);
        let (inside, hostile) = enclose(board, &body, &empty, &enemy, &captives);
        let ground = Ground { board, inside: &inside, hostile: &hostile };
        let eye_spaces = inside
            .components()
            .take(MOST_EYE_SPACES)
            .map(|points| ground.evaluate(points, table))
            .collect();

        let passable = (empty | (enemy - hostile)) - hostile.grown();
        let near = body.spread(&passable, 3);
        let far = near.spread(&passable, 2);
        let above_second_line = PointSet::whole(board.size()).shrunk().shrunk();
        Group {
            owner,
            stones,
            body,
            liberties,
            hostile,
            inside,
            eye_spaces,
            elbow_room: (near - inside) & empty,
            open_air: (far - near - inside) & above_second_line,
            friends: ((far.grown() & empty).grown() & own) - stones,
        }
    }

    /// The eyes it is left with if the attacker moves first.
    pub fn least_eyes(&self) -> usize {
        eyes::total(&self.eye_spaces, false)
    }

    /// The eyes it makes if its owner moves first.
    pub fn most_eyes(&self) -> usize {
        eyes::total(&self.eye_spaces, true)
    }

    /// Whether it has two eyes with no weakness in the walls around them.
    pub fn has_firm_eyes(&self, board: &Board) -> bool {
        self.least_eyes() >= 2 && eyes::total(self.firm_spaces(board), false) >= 2
    }

    /// Whether it has, and they do not rest on one small space between several strings, in which
    /// a shortage of liberties can do what the table of shapes does not know.
    pub(super) fn has_sure_eyes(&self, board: &Board) -> bool {
        let is_plain = |space: &&EyeSpace| {
            let mut walls =
                (space.points.grown() & self.stones).iter().map(|wall| board.anchor(wall));
            let first = walls.next();
            space.least < 2
                || space.points.len() >= ROOMY
                || walls.all(|wall| Some(wall) == first)
                    && first.is_some_and(|wall| {
                        board.liberties(wall).any(|at| !space.points.contains(at))
                    })
        };
        self.has_firm_eyes(board)
            && (eyes::total(self.firm_spaces(board).filter(is_plain), false) >= 2
                || self.firm_spaces(board).filter(|space| space.least > 0).count() >= 2)
    }

    fn firm_spaces(&self, board: &Board) -> impl Iterator<Item = &EyeSpace> {
        let own = board.all(self.owner);
        self.eye_spaces.iter().filter(move |space| {
            let needed = if space.invaders > 0 || space.margins > 0 { 3 } else { 2 };
            (space.points.grown() & own)
                .iter()
                .all(|wall| self.stones.contains(wall) && board.liberty_count(wall) >= needed)
        })
    }

    /// Whether its one eye has three enemy stones in the corner, which can become a bent four. Only
    /// the attacker can start that ko, and will do so when there are no threats left.
    pub(super) fn has_bent_four(&self, board: &Board) -> bool {
        let is_bent_four = |space: &EyeSpace| {
            (space.points.len(), space.invaders, space.margins, space.most) == (5, 3, 0, 1)
                && space.points.iter().any(|at| {
                    board.size().lines(at) == (1, 1)
                        && !board.is_empty(at)
                        && board.stone_count(at) == 3
                })
        };
        self.most_eyes() < 2 && self.eye_spaces.iter().any(is_bent_four)
    }

    /// Whether it has so much room that it cannot be shut in.
    pub fn has_escaped(&self) -> bool {
        let room = self.open_air.len() + self.inside.len() + ROOM_OF_AN_EYE * self.least_eyes();
        room >= ROOM_TO_ESCAPE
            && self.liberties.len() >= SAFE_LIBERTIES
            && !self.open_air.is_empty()
    }

    /// Whether it looks alive without reading.
    pub fn looks_alive(&self, board: &Board) -> bool {
        self.has_escaped() || self.has_firm_eyes(board)
    }
}

/// The whole of each string that has a stone among `stones` and is `wanted`.
#[inline]
pub(super) fn strings_where(
    board: &Board,
    stones: PointSet,
    mut wanted: impl FnMut(Point) -> bool,
) -> PointSet {
    let (mut seen, mut found) = (PointSet::EMPTY, PointSet::EMPTY);
    for stone in stones {
        if seen.insert(board.anchor(stone)) && wanted(stone) {
            found.extend(board.stones(stone));
        }
    }
    found
}

/// The strings linked to `stone`, and the enemy strings next to them that cannot get away.
fn link(
    board: &mut Board,
    stone: Point,
    enemy: &PointSet,
    doomed: &PointSet,
) -> (PointSet, PointSet) {
    let owner = board.colour(stone).expect("a group starts from a stone");
    let (own, empty) = (board.all(owner), board.all(Cell::Empty));
    let mut stones: PointSet = board.stones(stone).collect();
    let (mut captives, mut judged) = (PointSet::EMPTY, PointSet::EMPTY);
    loop {
        let around = stones.grown();
        for neighbour in around & *enemy {
            let liberties = board.liberty_count(neighbour);
            if liberties <= 3
                && judged.insert(board.anchor(neighbour))
                && (doomed.contains(neighbour)
                    || liberties == 1 && ladder::is_caught(board, neighbour))
            {
                captives.extend(board.stones(neighbour));
            }
        }
        let (liberties, by_captives) = (around & empty, captives.grown());
        let joined =
            strings_where(board, ((liberties.grown() | by_captives) & own) - stones, |friend| {
                let mut shared = board.liberties(friend).filter(|&at| liberties.contains(at));
                board.liberty_count(friend) > 1
                    && (by_captives.contains(friend)
                        || shared.next().is_some_and(|at| {
                            shared.next().is_some()
                                || board.liberties_after(owner.opponent(), at, 2) < 2
                                    && board.captures_at(owner.opponent(), at) == 0
                        }))
            });
        if joined.is_empty() {
            return (stones, captives);
        }
        stones |= joined;
    }
}

/// The points that `body` shelters, and the enemy stones that are outside them.
fn enclose(
    board: &Board,
    body: &PointSet,
    empty: &PointSet,
    enemy: &PointSet,
    captives: &PointSet,
) -> (PointSet, PointSet) {
    let anything = *empty | *enemy;
    let vicinity = body.spread(&anything, 2);
    let suspects = strings_where(board, *enemy & vicinity, |string| {
        board.stone_count(string) < LARGEST_INVADER
            && board.stones(string).all(|stone| vicinity.contains(stone))
    });
    let mut invaders = suspects | *captives;
    loop {
        let (hostile, free) = (*enemy - invaders, *empty | invaders);
        let near = body.spread(&free, 2);
        let reach = near.spread(&free, 2);
        let exposed = hostile.grown() & free;
        // What is far from the group is outside, unless the group has it walled off.
        let far = free - near;
        let outside = (far & (exposed | (far - reach))).flooded(&(far & reach));
        let inside = (reach & free) - outside.spread(&free, 2) - exposed;
        let inside = inside | *captives;
        let escaped = strings_where(board, invaders - *captives, |string| {
            board.stones(string).any(|stone| !inside.contains(stone))
                || board.liberties(string).filter(|&at| !inside.contains(at)).count() >= 2
        });
        if escaped.is_empty() {
            return (inside, hostile);
        }
        invaders -= escaped;
    }
}
