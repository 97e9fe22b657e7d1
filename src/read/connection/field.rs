//! The ground that a connection is fought over: its candidate moves and their features.

use arrayvec::ArrayVec;

use super::goal::Goal;
use super::routes::{REACH, Routes, WIDEST_SLACK, Waypoint};
use crate::board::{Board, Colour, Move, Point, PointMap};
use crate::read::fight::{
    Candidates, Features, SHAPE_FEATURES, Spot, Strand, Web, bucket, plain_kind,
};
use crate::read::ladder;

const POSITION_FEATURES: usize = 850;
pub(crate) const FEATURES: usize = POSITION_FEATURES + SHAPE_FEATURES + 2400;

/// A place with no more slack than this is on a main route.
const MAIN_SLACK: u8 = 1;
/// A weak string with no more slack than this is a pivot.
const PIVOT_SLACK: u8 = 5;
const MOST_PIVOTS: usize = 12;
/// The values of [`slack_class`].
const SLACKS: usize = 7;
/// The kinds, in a shape, of an empty point on a main route and elsewhere in the corridor.
const EMPTY_KINDS: [u8; 2] = [1, 12];
/// The kinds of the owner's stones before and beyond the corridor's middle.
const STONE_KINDS: [u8; 2] = [3, 13];

/// Why a point is a candidate, besides lying in the corridor or being a liberty of a strand.
mod role {
    /// A liberty of one of the owner's pivots, or of one of the cutter's.
    pub const LIBERTY: [u8; 2] = [1, 2];
    pub const ANY_LIBERTY: u8 = LIBERTY[0] | LIBERTY[1];
    /// Next to such a liberty: nets, jumps and approach moves.
    pub const NEAR_LIBERTY: [u8; 2] = [4, 8];
    /// Around an empty point of a main route: peeps, attachments and tiger's mouths.
    pub const BESIDE_ROUTE: u8 = 16;
    /// Starts a ladder against a pivot or a strand.
    pub const LADDER: u8 = 32;
    pub const COMBINATIONS: usize = 64;
}

/// A weak string on a route: an end, a stepping stone or a cutting stone.
#[derive(Clone, Copy)]
struct Pivot {
    anchor: Point,
    /// Which of those it is, its slack, liberties and size, and whether a ladder takes it.
    kind: usize,
}

impl Pivot {
    const KINDS: usize = 3 * 3 * 4 * 3 * 2;
}

/// Gathers and describes the moves of one position. It is reused from node to node.
pub(super) struct Field {
    owner: Colour,
    routes: Routes,
    /// The hash of the position whose routes are explored, until it is listed.
    explored: Option<u64>,
    pivots: ArrayVec<Pivot, MOST_PIVOTS>,
    web: Web,
    /// The kinds that the corridor's places have in shapes; zero elsewhere.
    paint: PointMap<u8>,
}

/// 0, 1, 2, 3, 4-5, 6-7, and outside the corridor.
fn slack_class(slack: u8) -> usize {
    bucket(slack.into()).min(SLACKS - 1)
}

impl Field {
    pub fn new(owner: Colour) -> Field {
        let (routes, web) = (Routes::new(owner), Web::new(owner));
        Field {
            owner,
            routes,
            explored: None,
            pivots: ArrayVec::new(),
            web,
            paint: PointMap::default(),
        }
    }

    /// Whether some route from `start` to the goal costs at most `reach`.
    pub fn explore(&mut self, board: &Board, start: Point, goal: &Goal, reach: u8) -> bool {
        self.explored = Some(board.hash());
        self.routes.explore(board, start, goal, reach)
    }

    /// Offers the moves of `mover`.
    pub fn list(
        &mut self,
        board: &mut Board,
        start: Point,
        goal: &Goal,
        mover: Colour,
        candidates: &mut impl Candidates,
    ) {
        if self.explored.take() != Some(board.hash()) {
            self.routes.explore(board, start, goal, REACH);
        }
        self.routes.find_corridor(board, start, goal);
        self.find_pivots(board, start, goal);
        self.gather(board);
        self.paint_corridor(board);
        candidates.describe(self.describe(board, start, goal, mover).rows());
        for spot in self.web.spots() {
            if let Some(features) = self.describe_move(board, goal, mover, spot) {
                candidates.offer(spot.at.into(), features.rows());
            }
        }
        self.routes.waypoints().for_each(|(place, _)| self.paint[place] = 0);
        if mover != self.owner {
            candidates.offer(Move::Pass, &[POSITION_FEATURES as u16 - 1]);
        }
    }

    fn find_pivots(&mut self, board: &Board, start: Point, goal: &Goal) {
        let ends = [start, goal.stone().unwrap_or(start)].map(|end| board.anchor(end));
        let strings = || {
            self.routes
                .waypoints()
                .filter(|&(at, way)| !board.is_empty(at) && way.slack <= PIVOT_SLACK)
        };
        // Four liberties are a weakness only in a race with a cutting stone.
        let is_race = strings().any(|(string, _)| !board.has(self.owner, string));
        let weak = strings().filter(|&(at, _)| board.liberty_count(at) <= 3 + usize::from(is_race));
        let pivots = weak.map(|(anchor, way)| {
            let part =
                usize::from(board.has(self.owner, anchor)) + usize::from(ends.contains(&anchor));
            let place = part * 3 + usize::from(way.slack.div_ceil(3));
            let size = board.stone_count(anchor).min(3) - 1;
            Pivot { anchor, kind: ((place * 4 + board.liberty_count(anchor) - 1) * 3 + size) * 2 }
        });
        self.pivots = pivots.take(MOST_PIVOTS).collect();
    }

    fn gather(&mut self, board: &mut Board) {
        let web = &mut self.web;
        web.reset(self.pivots.iter().map(|pivot| pivot.anchor));
        for pivot in &mut self.pivots {
            let (anchor, count) = (pivot.anchor, board.liberty_count(pivot.anchor));
            let side = usize::from(!board.has(self.owner, anchor));
            web.mark(board, board.liberties(anchor), role::LIBERTY[side]);
            if count <= 2 + side {
                let near = board.liberties(anchor).flat_map(Point::neighbours);
                web.mark(board, near, role::NEAR_LIBERTY[side]);
            }
            web.add_enemies(board, anchor, (count + 1).min(3), 1);
            let ladder = board.liberty_pair(anchor).and_then(|_| ladder::attack(board, anchor));
            web.mark(board, ladder, role::LADDER);
            pivot.kind |= usize::from(ladder.is_some() || ladder::is_caught(board, anchor));
        }
        for (at, way) in self.routes.waypoints() {
            web.mark(board, [at], 0);
            if board.is_empty(at) && way.slack <= MAIN_SLACK {
                web.mark(board, at.neighbours(), role::BESIDE_ROUTE);
                web.mark(board, at.diagonals(), role::BESIDE_ROUTE);
                web.add_around(board, at, 3, 1);
            }
        }
        web.read_ladders(board, role::LADDER);
        web.spread(board);
    }

    fn describe(&self, board: &Board, start: Point, goal: &Goal, mover: Colour) -> Features {
        let is_area = (usize::from(goal.stone().is_none()), 2);
        let length = usize::from(self.routes.length());
        let mut liberties = [start, goal.stone().unwrap_or(start)].map(|e| board.liberty_count(e));
        liberties.sort_unstable();
        let gaps = || self.routes.waypoints().filter(|&(_, way)| way.slack == 0 && way.toll > 1);
        let worst_detour = gaps().map(|(_, way)| self.routes.detour(way)).max().unwrap_or(0);
        let banned = board.ko().is_some_and(|ko| ko.banned == mover);
        let mut features = Features::starting_at(0);
        features.fact([is_area, (length * 3 / 4, 18)]);
        features.fact([(bucket(length), 9), (slack_class(worst_detour), SLACKS)]);
        features.fact([(bucket(length), 9), (bucket(gaps().count()), 8)]);
        features.fact([(bucket(length), 9), (bucket(self.routes.waypoints().count()), 11)]);
        features.fact([is_area, (liberties[0] - 1, 6), (liberties[1] - 1, 6)]);
        features.fact([(banned.into(), 2)]);
        features.facts([Pivot::KINDS], self.pivots.iter().map(|pivot| [pivot.kind]));
        features.facts([Strand::KINDS], self.web.strands().iter().map(|strand| [strand.kind]));
        debug_assert!(features.end() < POSITION_FEATURES);
        features
    }

    #[inline]
    fn describe_move(
        &self,
        board: &mut Board,
        goal: &Goal,
        mover: Colour,
        spot: &Spot,
    ) -> Option<Features> {
        let at = spot.at;
        let own = board.liberties_after(mover, at, 5).checked_sub(1)?;
        let opposing = board.liberties_after(mover.opponent(), at, 5);
        let way = self.routes.waypoint(at);
        let slack = way.map_or(WIDEST_SLACK + 1, |way| way.slack);
        let cut_fails =
            slack <= MAIN_SLACK && ladder::catches_move(board, self.owner.opponent(), at);
        let slack = (slack_class(slack), SLACKS);
        let line = (board.size().lines(at).0 - 1, 3);
        let is_area = goal.stone().is_none();
        let mut features = Features::starting_at(POSITION_FEATURES);
        features.shape(at, |near| self.kind_of(board, near));
        features.facts(
            [SLACKS - 1, SLACKS, 7, 2],
            way.map(|way| {
                let detour = slack_class(self.routes.detour(way));
                [slack.0, detour, usize::from(way.toll) - 1, cut_fails.into()]
            }),
        );
        features.facts(
            [2, 8, 8, 3],
            way.map(|Waypoint { mut before, slack, .. }| {
                if !is_area {
                    before.sort_unstable();
                }
                let [near, far] = before.map(|tolls| bucket(tolls.into()));
                [is_area.into(), near, far, slack.div_ceil(3).into()]
            }),
        );
        features.fact([slack, (bucket(self.routes.length().into()), 9), line]);
        features.fact([(spot.roles.into(), role::COMBINATIONS), line]);
        features.fact([
            (usize::from(spot.roles & role::ANY_LIBERTY), 4),
            (slack.0.div_ceil(3), 3),
            (own, 5),
            (opposing, 6),
        ]);
        let pivots = self.pivots.iter().filter(|_| spot.roles & role::ANY_LIBERTY != 0);
        let touched = pivots.filter(|pivot| board.touches(at, pivot.anchor));
        features.facts([Pivot::KINDS], touched.map(|pivot| [pivot.kind]));
        features.facts([Strand::KINDS], self.web.kinds_at(spot).map(|kind| [kind]));
        debug_assert!(features.end() <= FEATURES);
        Some(features)
    }

    fn paint_corridor(&mut self, board: &Board) {
        for (place, way) in self.routes.waypoints() {
            if board.is_empty(place) {
                self.paint[place] = EMPTY_KINDS[usize::from(way.slack > MAIN_SLACK)];
            } else if board.has(self.owner, place) && way.slack <= PIVOT_SLACK {
                self.paint[place] = STONE_KINDS[usize::from(way.before[0] > way.before[1])];
            }
        }
    }

    #[inline]
    fn kind_of(&self, board: &Board, at: Point) -> usize {
        let painted = usize::from(self.paint[at] | self.paint[board.anchor(at)]);
        painted + usize::from(painted == 0) * plain_kind(board, self.owner, at)
    }
}
