//! The moves worth trying in a fight for life, and their features.

use std::sync::LazyLock;

use super::breath::Breath;
use super::group::Group;
use crate::board::{Board, Cell, Colour, Move, Point, PointMap, PointSet, scramble};
use crate::pattern::drawn::{Catalogue, Purpose};
use crate::pattern::{Frequency, Shapes, View, ring_distance};
use crate::read::fight::{
    Candidates, Features, SHAPE_FEATURES, Spot, Strand, Web, bucket, plain_kind,
};
use crate::read::{Budget, Reader};

const POSITION_FEATURES: usize = 2700;
pub(crate) const FEATURES: usize =
    POSITION_FEATURES + SHAPE_FEATURES + 1700 + RING_ROWS[0] + RING_ROWS[1] + 420;

/// The rows that the two smallest shapes around a move are hashed into.
const RING_ROWS: [usize; 2] = [3072, 3072];
/// The shapes beyond those that are looked up in the players' table.
const LARGER_RINGS: usize = 3;
/// A pattern's constraints are checked at every node, so ladders and the model's first look must do.
const CONSTRAINT: Budget = Budget::nodes(1);

static SHAPES: LazyLock<Shapes> = LazyLock::new(Shapes::embedded);

/// What a point is to the group, one bit each.
mod role {
    pub const SPOILS_EYE: u8 = 1;
    pub const MAKES_EYE: u8 = 2;
    pub const INSIDE: u8 = 4;
    /// Next to an eye space, straight or diagonally.
    pub const RIM: u8 = 8;
    pub const LIBERTY: u8 = 16;
    /// Two steps from the group.
    pub const NEAR: u8 = 32;
    pub const RIVAL_LIBERTY: u8 = 64;
    /// Starts a ladder against a weak string.
    pub const LADDER: u8 = 128;
}

/// The kinds of point that [`plain_kind`] leaves to us, and two that we widen.
mod kind {
    pub const INSIDE: u8 = 1;
    pub const GROUP: u8 = 3;
    pub const FRIEND: u8 = 6;
    pub const STRONG_FRIEND: u8 = 7;
    pub const ENEMY: u8 = 10;
    pub const STRONG_ENEMY: u8 = 11;
    pub const LIBERTY: u8 = 12;
    pub const INVADER: u8 = 13;
}

/// One position of a fight for life.
pub(super) struct Survey<'a> {
    pub mover: Colour,
    pub last: Option<Point>,
    pub target: Point,
    pub group: &'a Group,
    pub rival: Option<&'a Group>,
    pub strong: &'a PointSet,
}

/// What the features of every move are read from.
struct Maps {
    kinds: PointMap<u8>,
    /// Each set holds the one before it.
    near_haven: [PointSet; 3],
    near_air: [PointSet; 2],
    rival_vitals: PointSet,
    tesuji: PointSet,
    /// The points next to, and two steps from, the open ground beyond the wall.
    gaps: [PointSet; 2],
}

impl Survey<'_> {
    pub fn list(
        &self,
        board: &mut Board,
        web: &mut Web,
        assistant: &mut Reader,
        candidates: &mut impl Candidates,
    ) {
        self.gather(board, web);
        let tesuji = self.tesuji(board, assistant);
        web.mark(board, tesuji, 0);
        let beyond = self.ground_beyond_gaps(board);
        candidates.describe(self.describe(board, web, beyond).rows());
        let maps = self.maps(board, web, tesuji, beyond[1]);
        for spot in web.spots() {
            if let Some(features) = self.describe_move(board, web, spot, &maps) {
                candidates.offer(spot.at.into(), features.rows());
            }
        }
        if self.mover == self.group.owner {
            candidates.offer(Move::Pass, &[POSITION_FEATURES as u16 - 1]);
        }
    }

    /// The most important first, since a very large group has more points than fit.
    fn gather(&self, board: &mut Board, web: &mut Web) {
        let (group, empty) = (self.group, board.all(Cell::Empty));
        web.reset([]);
        for space in &group.eye_spaces {
            web.mark(board, space.spoils, role::SPOILS_EYE);
            web.mark(board, space.makes, role::MAKES_EYE);
        }
        let rival_stones = self.rival.map_or(PointSet::EMPTY, |rival| rival.stones);
        let involved = (group.body | group.liberties | rival_stones).grown();
        web.add_among(board, involved & (group.body | rival_stones).grown(), 3, 1);
        web.add_among(board, involved, 2, 2);
        web.read_ladders(board, role::LADDER);
        web.spread(board);
        web.mark(board, group.inside, role::INSIDE);
        web.mark(board, group.liberties, role::LIBERTY);
        let rim = group.inside.iter().flat_map(Point::diagonals).collect::<PointSet>()
            | group.inside.grown();
        web.mark(board, rim - group.inside, role::RIM);
        if let Some(rival) = self.rival {
            web.mark(board, rival.liberties, role::RIVAL_LIBERTY);
            web.mark(
                board,
                rival.eye_spaces.iter().flat_map(|space| space.points | space.spoils | space.makes),
                0,
            );
            web.mark(board, rival.liberties.grown() & rival.elbow_room, 0);
        }
        let near = (group.liberties.grown() & empty) - group.liberties;
        web.mark(board, near, role::NEAR);
        web.mark(board, group.body.grown(), 0);
        // Knight's moves and caps, and the cuts in the surrounding wall.
        let knights = group.stones.iter().flat_map(Point::diagonals).collect::<PointSet>().grown();
        web.mark(board, near.grown() & (knights | group.friends.grown()), 0);
    }

    /// The moves near the group that a drawn pattern suggests.
    fn tesuji(&self, board: &mut Board, assistant: &mut Reader) -> PointSet {
        let (group, catalogue) = (self.group, Catalogue::embedded());
        let purpose = if self.mover == group.owner { Purpose::Live } else { Purpose::Kill };
        let near = (group.stones.grown() | group.inside).grown() & board.all(Cell::Empty);
        let is_suggested = |&at: &Point| {
            assistant
                .suggesting_pattern(catalogue, board, (self.mover, at), purpose, CONSTRAINT)
                .is_some()
        };
        near.iter().filter(is_suggested).collect()
    }

    /// The points above the second line that no hostile stone touches, and that the group reaches
    /// by pushing through gaps in the wall in up to two steps, and in up to four.
    fn ground_beyond_gaps(&self, board: &Board) -> [PointSet; 2] {
        let (group, whole) = (self.group, PointSet::whole(board.size()));
        let free = board.all(Cell::Empty) - group.inside;
        let open = whole.shrunk().shrunk() - group.hostile.grown();
        let mut reach = group.body;
        [(); 2].map(|()| {
            reach = (reach.grown() & free).grown() & free | reach;
            reach & free & open
        })
    }

    fn describe(&self, board: &Board, web: &Web, beyond: [PointSet; 2]) -> Features {
        let group = self.group;
        let (least, most) = (group.least_eyes(), group.most_eyes());
        let air = bucket(group.open_air.len());
        let liberties = group.liberties.len();
        let havens = group.friends & *self.strong;
        let haven = [
            !havens.is_empty(),
            group.body.intersects(self.strong),
            group.stones.intersects(self.strong),
        ];
        let haven = haven.into_iter().map(usize::from).sum();
        let banned = board.ko().is_some_and(|ko| ko.banned == self.mover);
        let walls = group.body.grown() & group.hostile;
        let mut features = Features::starting_at(0);
        features.fact([(least, 3), (most, 4), (air / 2, 6), (haven, 4)]);
        features.fact([(air, 11), (bucket(group.elbow_room.len()), 11)]);
        features.fact([(bucket(liberties), 9), (board.liberty_count(self.target), 7)]);
        features.fact([
            (bucket(group.stones.len()), 10),
            (bucket((group.body - group.stones).len()), 6),
        ]);
        features.fact([
            (bucket(group.inside.len()), 10),
            (group.has_firm_eyes(board).into(), 2),
            (banned.into(), 2),
        ]);
        features.fact([
            (bucket((group.friends - group.body).len()), 6),
            (bucket((walls - *self.strong).len()), 7),
        ]);
        let above_first_line = PointSet::whole(board.size()).shrunk();
        let rooms = [above_first_line, above_first_line.shrunk()]
            .map(|lines| bucket((group.elbow_room & lines).len()));
        features.fact([(rooms[0], 8), (rooms[1], 6), (most, 3)]);
        features.fact([(bucket(beyond[0].len()), 6), (bucket(beyond[1].len()), 9), (most, 3)]);
        let spaces = group.eye_spaces.iter().map(|space| {
            [
                usize::from(space.least + space.most + space.most / 2),
                bucket(space.points.len()) - 1,
                space.margins,
                space.invaders,
            ]
        });
        features.facts([6, 7, 5, 3], spaces);
        features.facts([Strand::KINDS], web.strands().iter().map(|strand| [strand.kind]));
        let strings = || group.stones.iter().filter(|&stone| board.anchor(stone) == stone);
        let fewest = strings().map(|string| board.liberty_count(string)).min().unwrap_or(0);
        features.fact([(strings().count(), 6), (fewest, 5), (least, 3)]);
        let place = |last: Point| {
            [group.inside, group.stones.grown(), group.body.grown().grown()]
                .iter()
                .filter(|set| set.contains(last))
                .count()
        };
        features.facts([4, 5], self.last.map(|last| [place(last), board.liberty_count(last)]));
        if let Some(rival) = self.rival {
            let (own, theirs) = (Breath::of(board, group, rival), Breath::of(board, rival, group));
            let (shared, lead) =
                (own.shared, (liberties + 5).saturating_sub(rival.liberties.len()));
            let eye_class = |group: &Group| group.least_eyes().min(1) + group.most_eyes().min(1);
            features.fact([(lead, 11), (shared, 4), (eye_class(group), 3), (eye_class(rival), 3)]);
            features.fact([
                (rival.least_eyes(), 3),
                (rival.most_eyes(), 3),
                (bucket(rival.elbow_room.len() + rival.open_air.len()), 9),
            ]);
            features.fact([(bucket(rival.liberties.len()), 8), (bucket(rival.stones.len()), 7)]);
            features.fact([
                (rival.body.intersects(self.strong).into(), 2),
                (rival.friends.intersects(self.strong).into(), 2),
            ]);
            let leads = [own.lead_over(theirs), theirs.lead_over(own)]
                .map(|lead| (lead + 4).max(0) as usize);
            let is_closed = [group, rival].iter().all(|side| {
                side.most_eyes() < 2
                    && side.elbow_room.len() < 4
                    && !side.body.intersects(self.strong)
            });
            features.fact([(leads[0], 9), (leads[1], 9), (is_closed.into(), 2)]);
            features.fact([(own.eye, 6), (theirs.eye, 6)]);
        }
        debug_assert!(features.end() < POSITION_FEATURES);
        features
    }

    fn maps(&self, board: &Board, web: &Web, tesuji: PointSet, beyond: PointSet) -> Maps {
        let group = self.group;
        let mut kinds = PointMap::filled(plain_kind(board, group.owner, Point::NOWHERE) as u8);
        let spots: PointSet = web.spots().iter().map(|spot| spot.at).collect();
        for at in spots.grown().grown() & PointSet::whole(board.size()) {
            let is_sturdy = board.liberty_count(at) >= 3;
            kinds[at] = match board.colour(at).map(|colour| colour == group.owner) {
                None if group.inside.contains(at) => kind::INSIDE,
                None if group.liberties.contains(at) => kind::LIBERTY,
                Some(false) if board.liberty_count(at) > 1 && group.inside.contains(at) => {
                    kind::INVADER
                }
                Some(true) if is_sturdy && self.strong.contains(at) => kind::STRONG_FRIEND,
                Some(true) if is_sturdy && group.stones.contains(at) => kind::GROUP,
                Some(true) if is_sturdy => kind::FRIEND,
                Some(false) if is_sturdy && self.strong.contains(at) => kind::STRONG_ENEMY,
                Some(false) if is_sturdy => kind::ENEMY,
                _ => plain_kind(board, group.owner, at) as u8,
            };
        }
        let empty = board.all(Cell::Empty);
        let step = |from: PointSet| from.grown() & empty;
        let by_haven = step(board.all(group.owner) & *self.strong);
        let rival_spaces = self.rival.into_iter().flat_map(|rival| &rival.eye_spaces);
        Maps {
            kinds,
            tesuji,
            gaps: [step(beyond), step(step(beyond))],
            near_haven: [by_haven, step(by_haven), step(step(by_haven))],
            near_air: [step(group.open_air), step(step(group.open_air))],
            rival_vitals: rival_spaces
                .fold(PointSet::EMPTY, |all, space| all | space.spoils | space.makes),
        }
    }

    #[inline]
    fn describe_move(
        &self,
        board: &Board,
        web: &Web,
        spot: &Spot,
        maps: &Maps,
    ) -> Option<Features> {
        let (at, group) = (spot.at, self.group);
        let own = board.liberties_after(self.mover, at, 4).checked_sub(1)?;
        let opposing = board.liberties_after(self.mover.opponent(), at, 4);
        let (line, other_line) = board.size().lines(at);
        let within = |sets: &[PointSet]| sets.iter().filter(|set| set.contains(at)).count();
        let joined = [group.owner, group.owner.opponent()]
            .map(|colour| board.strings_around(at, colour).len());
        let space = group
            .eye_spaces
            .iter()
            .find(|space| at.neighbours().into_iter().any(|next| space.points.contains(next)));
        let rival_role = self.rival.map_or(0, |rival| {
            usize::from(rival.inside.contains(at)) + 2 * usize::from(maps.rival_vitals.contains(at))
        });
        let mut features = Features::starting_at(POSITION_FEATURES);
        features.shape(at, |near| maps.kinds[near].into());
        features.fact([(spot.roles.into(), 256)]);
        features.fact([(own, 4), (opposing, 5), (joined[0], 3), (joined[1], 3)]);
        features.fact([(line - 1, 4), (other_line - 1, 5), (rival_role, 4)]);
        features.fact([
            (within(&maps.near_haven), 4),
            (within(&maps.near_air), 3),
            (group.elbow_room.contains(at).into(), 2),
            (usize::from(spot.roles >> 4 & 3), 3),
        ]);
        let open_sides =
            at.neighbours().into_iter().filter(|&next| group.inside.contains(next)).count();
        let value =
            |space: &crate::read::EyeSpace| usize::from(space.least + space.most + space.most / 2);
        features.facts(
            [6, 5, 16],
            space.map(|space| [value(space), open_sides, usize::from(spot.roles & 15)]),
        );
        features.facts([Strand::KINDS], web.kinds_at(spot).map(|kind| [kind]));
        features.facts([4], maps.tesuji.contains(at).then_some([usize::from(spot.roles >> 2 & 3)]));
        let mut keys = View { board, by: self.mover, last: self.last }.keys(at);
        let role = u64::from(spot.roles & (role::INSIDE | role::RIM));
        for (rows, key) in RING_ROWS.into_iter().zip(&mut keys) {
            features.fact([((scramble(key ^ role) % rows as u64) as usize, rows)]);
        }
        let gap =
            usize::from(maps.gaps[0].contains(at)) + 2 * usize::from(maps.gaps[1].contains(at));
        features.fact([
            (gap, 4),
            (line - 1, 3),
            (usize::from(spot.roles >> 4 & 3), 3),
            (bucket(group.open_air.len()).div_ceil(3), 3),
        ]);
        let known = keys.take(LARGER_RINGS).map_while(|key| SHAPES.find(key)).enumerate().last();
        let rarity =
            |shape: Frequency| ((shape.log_odds() - Frequency::MIN_LOG_ODDS) * 1.5) as usize;
        features.fact([
            (known.map_or(0, |(ring, _)| 1 + ring), 1 + LARGER_RINGS),
            (known.map_or(0, |(_, (_, shape))| rarity(shape)), 18),
        ]);
        let nearness = self.last.map_or(0, |last| ring_distance(at.steps_to(last)).max(2) - 1);
        features.fact([
            (nearness, 11),
            (usize::from(spot.roles >> 4 & 3), 3),
            (group.inside.contains(at).into(), 2),
        ]);
        debug_assert!(features.end() <= FEATURES);
        Some(features)
    }
}
