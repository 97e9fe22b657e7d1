//! The cheapest routes from a string to its goal, and the corridor of those nearly as cheap.
//!
//! A route runs through *places*: empty points, and whole strings, named by their anchors. Each
//! place has a toll, about three for each move that it takes to make it one's own.

use arrayvec::ArrayVec;

use super::goal::Goal;
use crate::board::{Board, Cell, Colour, Point, PointMap, Size};

/// The dearest route that the connector can hope to complete, moving first.
pub(super) const REACH: u8 = 23;
/// How much dearer than the cheapest a route in the corridor may be.
pub(super) const WIDEST_SLACK: u8 = 7;
/// How far beyond the cheapest route's length the search from the start goes on.
const OVERSHOOT: u8 = 2;
/// The step between two friendly strings that share two liberties.
const DOUBLE_LINK: u8 = 1;
/// The tolls of strings, by their liberties. An enemy with more is a wall.
const FRIEND_TOLLS: [u8; 4] = [0, 3, 1, 0];
const ENEMY_TOLLS: [u8; 7] = [0, 2, 6, 10, 13, 16, FAR];
/// The distance of a place that no route reaches.
const FAR: u8 = 100;
const LEVELS: usize = 64;

/// Where a place lies in the corridor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    /// The tolls before it, on the way from the start and on the way from the goal.
    pub before: [u8; 2],
    pub toll: u8,
    /// How much dearer the cheapest route through it is than the cheapest of all.
    pub slack: u8,
}

/// The routes of one position. It is reused from node to node.
pub(super) struct Routes {
    owner: Colour,
    /// From the start and from the goal, each place's own toll included.
    distances: [PointMap<u8>; 2],
    tolls: PointMap<u8>,
    /// The places that the search from the start has seen. All others are `FAR` in both maps.
    seen: ArrayVec<Point, { Size::MAX_AREA }>,
    corridor: ArrayVec<Point, { Size::MAX_AREA }>,
    queue: Queue,
    length: u8,
    /// For each distance from the start, the two least slacks of the places that span it.
    crossings: [[u8; 2]; LEVELS],
}

/// The place that a point of the board belongs to.
#[inline]
fn place_of(board: &Board, at: Point) -> Point {
    if board.is_empty(at) { at } else { board.anchor(at) }
}

impl Routes {
    pub fn new(owner: Colour) -> Routes {
        Routes {
            owner,
            distances: [const { PointMap::filled(FAR) }; 2],
            tolls: PointMap::default(),
            seen: ArrayVec::new(),
            corridor: ArrayVec::new(),
            queue: Queue { heads: [0; _], entries: ArrayVec::new() },
            length: FAR,
            crossings: [[FAR; 2]; _],
        }
    }

    /// The tolls of the cheapest route.
    pub fn length(&self) -> u8 {
        self.length
    }

    /// The places on routes that are nearly the cheapest, with both ends.
    #[inline]
    pub fn waypoints(&self) -> impl Iterator<Item = (Point, Waypoint)> {
        self.corridor.iter().filter_map(|&place| Some((place, self.waypoint(place)?)))
    }

    /// `None` outside the corridor.
    #[inline]
    pub fn waypoint(&self, place: Point) -> Option<Waypoint> {
        let (out, back) = (self.distances[0][place], self.distances[1][place]);
        (back != FAR).then(|| {
            let toll = self.tolls[place];
            let slack = (out + back - toll).saturating_sub(self.length);
            Waypoint { before: [out - toll, back - toll], toll, slack }
        })
    }

    /// The least slack that a route must have to avoid this place.
    #[inline]
    pub fn detour(&self, waypoint: Waypoint) -> u8 {
        let spanned = &self.crossings[self.levels(waypoint)];
        let rivals = spanned.iter().map(|best| best[usize::from(best[0] == waypoint.slack)]);
        rivals.max().unwrap_or(0)
    }

    #[inline]
    fn levels(&self, Waypoint { before: [out, _], toll, .. }: Waypoint) -> std::ops::Range<usize> {
        out.min(self.length).into()..(out + toll).min(self.length).into()
    }

    /// Finds the length of the cheapest route, and says whether it is at most `reach`.
    pub fn explore(&mut self, board: &Board, start: Point, goal: &Goal, reach: u8) -> bool {
        for place in self.seen.drain(..) {
            self.distances.iter_mut().for_each(|distances| distances[place] = FAR);
        }
        self.corridor.clear();
        self.queue.clear();
        self.length = FAR;
        let start = board.anchor(start);
        self.seen.push(start);
        (self.distances[0][start], self.tolls[start]) = (0, 0);
        self.queue.push(start, 0);
        let far_end = goal.stone().map(|stone| board.anchor(stone));
        let (mut level, mut last_level) = (0, reach);
        while let Some(place) = self.queue.pop(&mut level, last_level) {
            if self.distances[0][place] != level {
                continue;
            }
            if self.length == FAR && goal.includes(board, place) {
                (self.length, last_level) = (level, level + OVERSHOOT);
            }
            if Some(place) == far_end {
                continue;
            }
            steps(board, self.owner, place, |next, step| {
                let known = self.distances[0][next];
                if known == FAR {
                    let toll =
                        if Some(next) == far_end { 0 } else { toll(board, self.owner, next) };
                    if toll == FAR {
                        return;
                    }
                    self.tolls[next] = toll;
                    self.seen.push(next);
                }
                let distance = level + step + self.tolls[next];
                if distance < known {
                    self.distances[0][next] = distance;
                    self.queue.push(next, distance);
                }
            });
        }
        self.length != FAR
    }

    /// Works back from the goal to find the corridor, after [`explore`](Self::explore).
    pub fn find_corridor(&mut self, board: &Board, start: Point, goal: &Goal) {
        if self.length == FAR {
            return;
        }
        let [out, back] = &mut self.distances;
        let (start, longest) = (board.anchor(start), self.length + WIDEST_SLACK);
        self.queue.clear();
        for &place in &self.seen {
            if out[place] <= longest && goal.includes(board, place) {
                back[place] = self.tolls[place];
                self.queue.push(place, back[place]);
            }
        }
        let mut level = 0;
        while let Some(place) = self.queue.pop(&mut level, longest) {
            if back[place] != level {
                continue;
            }
            self.corridor.push(place);
            if place == start {
                continue;
            }
            steps(board, self.owner, place, |next, step| {
                let distance = level + step + self.tolls[next];
                if out[next] + level + step <= longest && distance < back[next] {
                    back[next] = distance;
                    self.queue.push(next, distance);
                }
            });
        }
        self.drop_dead_ends(board);
        self.crossings = [[FAR; 2]; _];
        for nth in 0..self.corridor.len() {
            let Some(waypoint) = self.waypoint(self.corridor[nth]) else { continue };
            let levels = self.levels(waypoint);
            for best in &mut self.crossings[levels] {
                *best = [best[0].min(waypoint.slack), best[1].min(best[0].max(waypoint.slack))];
            }
        }
    }

    /// A route that steps from a string to its liberty and straight back is no route.
    fn drop_dead_ends(&mut self, board: &Board) {
        let [out, back] = &mut self.distances;
        self.corridor.retain(|&mut at| {
            let toll = self.tolls[at];
            let is_dead_end =
                board.is_empty(at)
                    && at.neighbours().into_iter().map(|next| board.anchor(next)).any(|string| {
                        out[string] + toll == out[at] && back[string] + toll == back[at]
                    });
            if is_dead_end {
                back[at] = FAR;
            }
            !is_dead_end
        });
    }
}

#[inline]
fn toll(board: &Board, owner: Colour, place: Point) -> u8 {
    let by_liberties = |tolls: &[u8]| tolls[board.liberty_count(place).min(tolls.len() - 1)];
    match board.colour(place) {
        Some(colour) if colour == owner => by_liberties(&FRIEND_TOLLS),
        Some(_) => by_liberties(&ENEMY_TOLLS),
        None => {
            let [friends, enemies, open] = [owner.into(), owner.opponent().into(), Cell::Empty]
                .map(|cell| board.count_neighbours(place, cell));
            match (friends, enemies, open) {
                // A stone here would be in atari: the enemy's, or else the owner's.
                (1.., 0, 0..=1) => 1,
                (0, 1.., 0..=1) => 7,
                (1.., 0, 2) => 2,
                (_, 0, _) => 3,
                (_, 1, _) => 4,
                _ => 5,
            }
        }
    }
}

/// Calls `visit` with each place next to `place`, perhaps repeatedly, and the cost of the step.
#[inline]
fn steps(board: &Board, owner: Colour, place: Point, mut visit: impl FnMut(Point, u8)) {
    let mut step_from = |at: Point| {
        for next in at.neighbours() {
            if board.contains(next) & (board.anchor(next) != place) {
                visit(place_of(board, next), 0);
            }
        }
    };
    if board.is_empty(place) {
        return step_from(place);
    }
    board.stones(place).for_each(step_from);
    if board.has(owner, place) {
        let mut linked = ArrayVec::<Point, 32>::new();
        let shared =
            board.liberties(place).filter(|&at| board.count_neighbours(at, owner.into()) > 1);
        for friend in shared.flat_map(|at| board.strings_around(at, owner)) {
            if linked.contains(&friend) {
                visit(friend, DOUBLE_LINK);
            } else if friend != place {
                let _ = linked.try_push(friend);
            }
        }
    }
}

/// Places by distance: one linked list for each.
struct Queue {
    /// One more than the place in `entries` of each list's first entry, or zero.
    heads: [u16; LEVELS],
    /// A place and the rest of its list. Only a double link can enter a place a second time.
    entries: ArrayVec<(Point, u16), { 2 * Size::MAX_AREA }>,
}

impl Queue {
    fn clear(&mut self) {
        self.heads = [0; _];
        self.entries.clear();
    }

    #[inline]
    fn push(&mut self, place: Point, distance: u8) {
        let head = &mut self.heads[usize::from(distance)];
        self.entries.push((place, *head));
        *head = self.entries.len() as u16;
    }

    /// Takes a nearest place and raises `level` to its distance, which is at most `last_level`.
    #[inline]
    fn pop(&mut self, level: &mut u8, last_level: u8) -> Option<Point> {
        while *level <= last_level {
            let head = &mut self.heads[usize::from(*level)];
            if let Some(first) = head.checked_sub(1) {
                let place;
                (place, *head) = self.entries[usize::from(first)];
                return Some(place);
            }
            *level += 1;
        }
        None
    }
}
