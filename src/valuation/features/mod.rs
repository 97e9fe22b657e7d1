//! Describes moves as lists of features: the one piece of code behind both fitting and play.

mod dragons;
mod frame;
mod groups;
mod layout;

use crate::analysis::field::{Field, Terrain};
use crate::board::{Board, Colour, Move, PerColour, Point, PointMap, PointSet, Size};
use crate::game::Game;
use crate::pattern::{Frequency, Matches, OFFSETS, Shapes, View, ring_distance};
use crate::read::{Status, bucket};
use dragons::Dragons;
use frame::Frame;
use groups::Groups;
pub use layout::{COUNT, Family, MAX_PER_MOVE, fingerprint};
use layout::{Features, SEEN_POINTS};

use super::Reason;
use super::tactics::{Reading, Tactics};

/// The length of the random walks that influence is measured by.
const INFLUENCE_STEPS: usize = 14;
/// How many moves back a move's features look.
const HISTORY: usize = 4;

/// The latest moves, newest first, as far back as the players took turns.
#[derive(Clone, Copy)]
pub struct History([Option<Move>; HISTORY]);

impl History {
    pub const NONE: History = History([None; HISTORY]);

    pub fn of(game: &Game, by: Colour) -> History {
        let turns = game.moves().rev().zip([by.opponent(), by].into_iter().cycle());
        let mut moves = turns.map_while(|((by, played), due)| (by == due).then_some(played)).fuse();
        History(std::array::from_fn(|_| moves.next()))
    }

    /// The position with the last move marked, as shapes are counted and matched.
    pub fn view(self, board: &Board, by: Colour) -> View<'_> {
        View { board, by, last: self.point(0) }
    }

    fn point(self, age: usize) -> Option<Point> {
        self.0[age]?.point()
    }
}

/// All that is known of one move.
pub struct Description {
    pub features: Features,
    pub reasons: Vec<Reason>,
}

/// What the descriptions of a position's moves share.
pub struct Position<'a> {
    game: &'a Game,
    view: View<'a>,
    history: History,
    shapes: &'a Shapes,
    tactics: Tactics<'a>,
    dragons: Option<Dragons<'a>>,
    /// The stones that are tactically lost or, by the analysis, dead.
    dead: PointSet,
    groups: Groups,
    influence: PerColour<Field>,
    /// The side and condition of each stone.
    stones: PointMap<Option<(u8, u8)>>,
    /// The features that every move has.
    common: Features,
}

impl<'a> Position<'a> {
    pub fn new(
        game: &'a Game,
        by: Colour,
        history: History,
        shapes: &'a Shapes,
        reading: Reading<'a>,
    ) -> Position<'a> {
        let board = game.board();
        let dragons = reading.as_ref().map(|&(analysis, _)| Dragons::new(analysis, by));
        let tactics = Tactics::new(board, by, reading);
        let dead = tactics.lost() | dragons.as_ref().map_or(PointSet::EMPTY, Dragons::dead);
        let alive = PerColour::from_fn(|colour| board.all(colour) - dead);
        let terrain =
            Terrain::new(board.size(), PointSet::whole(board.size()) - alive.0[0] - alive.0[1]);
        let mut position = Position {
            game,
            view: history.view(board, by),
            history,
            shapes,
            tactics,
            dragons,
            dead,
            groups: Groups::new(board.size(), &alive),
            influence: PerColour::from_fn(|colour| {
                let [field] = terrain
                    .spread(alive[colour].iter().map(|stone| (stone, 1.0)), [INFLUENCE_STEPS]);
                field
            }),
            stones: PointMap::default(),
            common: Features::default(),
        };
        for (side, colour) in position.sides() {
            for stone in board.all(colour) {
                position.stones[stone] = Some((side as u8, position.condition(stone)));
            }
        }
        position.common = position.common_features();
        position
    }

    pub fn view(&self) -> View<'a> {
        self.view
    }

    /// The moves that are legal under every rule set and fill no eye of the player's.
    pub fn candidates(&self) -> impl Iterator<Item = Point> + use<'a> {
        let (game, View { board, by, .. }) = (self.game, self.view);
        board.points().filter(move |&at| game.is_playable(by, at))
    }

    pub fn matches(&self, at: Point) -> Matches {
        self.shapes.matches(self.view, at)
    }

    /// Whether the readers think that the move decides a string or a dragon.
    pub fn is_decisive(&self, at: Point) -> bool {
        self.tactics.settles_a_string(at)
            || self.dragons.as_ref().is_some_and(|dragons| dragons.is_vital(at))
    }

    /// Describes one of the [`candidates`](Self::candidates), given its [`matches`](Self::matches).
    pub fn describe(&mut self, at: Point, matches: &Matches) -> Description {
        let mut reasons = Vec::new();
        self.tactics.explain(at, &mut reasons);
        reasons.extend(matches.last().map(|largest| Reason::Shape {
            points: Shapes::SIZES[matches.len() - 1],
            probability: largest.probability(),
        }));
        let mut features = self.common.clone();
        let frame = Frame::new(self.view, at);
        self.add_reasons(&reasons, &mut features);
        self.add_shapes(at, matches, frame, &mut features);
        self.add_place(at, frame, &mut features);
        self.add_strings(at, &mut features);
        self.add_surroundings(at, &mut features);
        if let Some(dragons) = &self.dragons {
            dragons.add(at, &mut features);
        }
        for (place, &step) in OFFSETS[..SEEN_POINTS].iter().enumerate() {
            if let Some((side, condition)) = self.stones[frame.point(step)] {
                let stone = [frame.is_answer.into(), place, side.into(), condition.into()];
                features.add(Family::Stone, stone);
            }
        }
        Description { features, reasons }
    }

    /// The player is side 0 and the opponent side 1.
    fn sides(&self) -> [(usize, Colour); 2] {
        [(0, self.view.by), (1, self.view.by.opponent())]
    }

    /// From 0 for a dead stone, through shortage of liberties and then of room, to 6.
    fn condition(&self, stone: Point) -> u8 {
        match (self.tactics.status(stone), self.view.board.liberty_count(stone)) {
            _ if self.dead.contains(stone) => 0,
            (_, 1) => 1,
            (Status::Critical, _) => 2,
            (_, 2) => 3,
            (_, 3) => 4,
            _ if self.groups.of(stone).room < 10 => 5,
            _ => 6,
        }
    }

    fn common_features(&self) -> Features {
        let (mut features, View { board, last, .. }) = (Features::default(), self.view);
        let stones: usize = Colour::BOTH.map(|colour| board.all(colour).len()).iter().sum();
        features.add(Family::Stage, [size_class(board.size()), 18 * stones / board.size().area()]);
        let last_move = match self.history.0[0] {
            None => 0,
            Some(Move::Pass) => 1,
            Some(Move::Play(_)) => 2 + usize::from(board.ko().is_some()),
        };
        features.add(Family::Circumstances, [self.tactics.has_reader().into(), last_move]);
        features.add(Family::GreatestStake, [bucket(self.tactics.largest_critical())]);
        if let Some(last) = last.filter(|&last| !board.is_empty(last)) {
            let status = self.tactics.status(last) as usize;
            features.add(Family::LastString, [status, board.liberty_count(last) - 1]);
            for (side, colour) in self.sides() {
                let around = OFFSETS[..20].iter().map(|&(right, up)| last.offset(right, up));
                let stones = around.chain([last]).filter(|&point| board.has(colour, point));
                if let Some(room) = stones.map(|stone| self.groups.of(stone).room).min() {
                    features.add(Family::LastGroup, [side, bucket(room.into())]);
                }
            }
        }
        if let Some(dragons) = &self.dragons {
            dragons.add_common(last, &mut features);
        }
        features
    }

    fn add_reasons(&self, reasons: &[Reason], features: &mut Features) {
        let View { board, last, .. } = self.view;
        let mut stake = 0;
        for &reason in reasons {
            let (kind, target, is_gain) = match reason {
                Reason::Takes(target) => (0, Some(target), true),
                Reason::TakesLost(target) => (1, Some(target), false),
                Reason::TakesKo => (2, None, false),
                Reason::Captures(target) => (3, Some(target), true),
                Reason::CapturesByKo(target) => (4, Some(target), true),
                Reason::Saves(target) => (5, Some(target), true),
                Reason::SavesByKo(target) => (6, Some(target), true),
                Reason::Atari(target) => (7, Some(target), false),
                Reason::ThreatensLadder(target) => (8, Some(target), false),
                Reason::AddsToLost(target) => (9, Some(target), false),
                Reason::RunsLostLadder(target) => (10, Some(target), false),
                Reason::SelfAtari(target) => (11, Some(target), false),
                Reason::Capturable(target) => (12, Some(target), false),
                _ => continue,
            };
            let stones = target.map_or(1, |target| target.stones);
            let is_fresh = target.zip(last).is_some_and(|(target, last)| {
                !board.is_empty(target.at) && {
                    let anchor = board.anchor(target.at);
                    board.anchor(last) == anchor || board.touches(last, anchor)
                }
            });
            features.add(Family::Reason, [kind, is_fresh.into(), bucket(stones) - 1]);
            stake += if is_gain { stones } else { 0 };
        }
        if stake > 0 {
            features.add(Family::Stake, [bucket(stake) - 1]);
        }
    }

    fn add_shapes(&self, at: Point, matches: &Matches, frame: Frame, features: &mut Features) {
        let grade = |shape: &Frequency, steps_per_unit: f32| {
            ((shape.log_odds() - Frequency::MIN_LOG_ODDS) * steps_per_unit) as usize
        };
        for (ring, shape) in matches.iter().enumerate() {
            features.add(Family::RingOdds, [ring, grade(shape, 3.0)]);
        }
        let evidence = matches.last().map_or(0, |largest| largest.evidence());
        features.add(Family::Evidence, [matches.len(), evidence]);
        let mut add_largest = |whose, matches: &Matches| {
            if let Some(largest) = matches.last() {
                features.add(Family::LargestOdds, [whose, matches.len() / 3, grade(largest, 2.0)]);
            }
        };
        add_largest(0, matches);
        let unmarked = View { last: None, ..self.view };
        if frame.is_answer {
            add_largest(1, &self.shapes.matches(unmarked, at));
        }
        add_largest(2, &self.shapes.matches(View { by: unmarked.by.opponent(), ..unmarked }, at));
    }

    fn add_place(&self, at: Point, frame: Frame, features: &mut Features) {
        let size = self.view.board.size();
        let (lower, higher) = size.lines(at);
        features.add(Family::Lines, [size_class(size), lower - 1, higher - 1]);
        for (direction, room) in frame.room_to_edges(size).into_iter().enumerate() {
            if frame.is_answer && room < 6 {
                features.add(Family::Edge, [direction, room]);
            }
        }
        for age in 0..HISTORY {
            let Some(earlier) = self.history.point(age) else { continue };
            features.add(Family::Distance, [age, ring_distance(at.steps_to(earlier))]);
            match (age, frame.steps_to(earlier)) {
                (0, (ahead, aside)) if frame.is_answer => {
                    features.add(Family::LastStep, [ahead as usize, aside as usize]);
                }
                (1 | 2, (ahead @ -4..=4, aside @ -4..=4)) => {
                    let [ahead, aside] = [ahead, aside].map(|steps| (steps + 4) as usize);
                    features
                        .add(Family::EarlierStep, [frame.is_answer.into(), age - 1, ahead, aside]);
                }
                _ => {}
            }
        }
    }

    fn add_strings(&mut self, at: Point, features: &mut Features) {
        let View { board, by, .. } = self.view;
        let touched = self.sides().map(|(_, colour)| board.strings_around(at, colour));
        let traits = |stone: Point| {
            let (side, status) = (usize::from(!board.has(by, stone)), self.tactics.status(stone));
            let size = (2 * board.stone_count(stone) - 1).ilog2() as usize;
            [side, status as usize, board.liberty_count(stone) - 1, size]
        };
        touched.iter().flatten().for_each(|&string| features.add(Family::Adjacent, traits(string)));
        for corner in at.diagonals() {
            if board.colour(corner).is_some() && !board.touches(at, board.anchor(corner)) {
                features.add(Family::Diagonal, traits(corner));
            }
        }
        features.add(Family::StringsTouched, [touched[0].len(), touched[1].len()]);
        let fewest = touched[0].iter().map(|&friend| board.liberty_count(friend)).min();
        features
            .add(Family::Liberties, [fewest.unwrap_or(0), board.liberties_after(by, at, 7) - 1]);
        let enemy_liberties = board.liberties_after(by.opponent(), at, 5);
        let is_guarded = enemy_liberties < 3 && self.tactics.is_guarded(at);
        features.add(Family::EnemyLiberties, [is_guarded.into(), enemy_liberties]);
    }

    fn add_surroundings(&self, at: Point, features: &mut Features) {
        let near = self.sides().map(|(_, colour)| self.groups.near(colour, at));
        features.add(Family::Closeness, near.map(|near| near.closeness.into()));
        features.add(Family::GroupsNear, near.map(|near| near.groups.into()));
        let mut openness = 1.0;
        for (side, colour) in self.sides() {
            if let Some((group, steps)) = near[side].weakest {
                let [room, enclosed, stones] =
                    [group.room, group.enclosed, group.stones].map(|n| bucket(n.into()));
                features.add(Family::GroupRoom, [side, usize::from(steps) - 1, room]);
                features.add(Family::GroupSize, [side, enclosed, stones.saturating_sub(2)]);
            }
            let influence = self.influence[colour].at(at);
            features.add(Family::Influence, [side, (16.0 * influence) as usize]);
            openness -= influence;
            let around = at.neighbours().into_iter().chain(at.diagonals());
            let open = around.filter(|&point| self.view.board.is_empty(point));
            let most = open.map(|point| self.influence[colour].at(point)).fold(0.0, f32::max);
            features.add(Family::InfluenceBeside, [side, (12.0 * most) as usize]);
        }
        features.add(Family::Openness, [(16.0 * openness.max(0.0).sqrt()) as usize]);
    }
}

/// Small, middling or large: like 9x9, 13x13 or 19x19.
fn size_class(size: Size) -> usize {
    usize::from(size.area() > 110) + usize::from(size.area() > 230)
}
