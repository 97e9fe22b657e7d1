//! Putting the readers' questions: strings first, then groups, their links, and the dragons' life.

use std::cmp::Reverse;

use super::reuse::Earlier;
use super::{Dragon, Effort, Fate, Link};
use crate::board::{
    Board, Cell, Colour, Orientation, PerColour, Point, PointMap, PointSet, turn_fields,
};
use crate::read::life::{Group, importance};
use crate::read::{Reader, Status, StringTactics, benson, ladder};

/// Firm eyes in less room than this can still hide a tesuji.
const AMPLE_ROOM: usize = 14;
/// The most links that are read. Real games have under a hundred.
const MOST_LINKS: usize = 300;

/// What is kept of a [`Group`].
#[derive(Clone, Debug)]
pub struct Outline {
    pub heart: Point,
    pub stones: PointSet,
    pub inside: PointSet,
    pub open_air: PointSet,
    pub liberties: usize,
    pub elbow_room: usize,
    /// The friendly stones that one move would link.
    pub nearly_linked: usize,
    pub least_eyes: usize,
    pub most_eyes: usize,
    pub has_firm_eyes: bool,
    pub has_escaped: bool,
}

turn_fields!(Outline: heart, stones, inside, open_air);

impl Outline {
    fn new(board: &Board, group: &Group, heart: Point, stones: PointSet) -> Outline {
        Outline {
            heart,
            stones,
            inside: group.inside,
            open_air: group.open_air,
            liberties: group.liberties.len(),
            elbow_room: group.elbow_room.len(),
            nearly_linked: (group.body - stones).len(),
            least_eyes: group.least_eyes(),
            most_eyes: group.most_eyes(),
            has_firm_eyes: group.has_firm_eyes(board),
            has_escaped: group.has_escaped(),
        }
    }

    pub fn plainly_lives(&self) -> bool {
        self.has_escaped
            || self.has_firm_eyes && (self.least_eyes > 2 || self.inside.len() >= AMPLE_ROOM)
    }
}

/// What the readers found, before any weights are applied.
#[derive(Clone)]
pub struct Facts {
    pub board: Board,
    pub effort: Effort,
    pub strings: Vec<StringTactics>,
    /// The stones that are tactically lost.
    pub lost: PointSet,
    /// The stones that a ladder takes, which a move far away can change.
    pub laddered: PointSet,
    /// What each player keeps without playing again.
    pub proven: PerColour<PointSet>,
    pub groups: Vec<Outline>,
    pub links: Vec<Link>,
    pub dragons: Vec<Dragon>,
    /// Each stone's place in `groups` and in `dragons`.
    places: PointMap<(u16, u16)>,
}

impl Facts {
    pub(crate) fn afresh(board: &Board, reader: &mut Reader, effort: Effort) -> Facts {
        Facts::read(board.clone(), reader, effort, None)
    }

    pub(super) fn read(
        mut board: Board,
        reader: &mut Reader,
        effort: Effort,
        mut earlier: Option<Earlier>,
    ) -> Facts {
        let laddered = laddered(&mut board);
        let (mut strings, stale) = match &earlier {
            Some(earlier) => earlier.tactics(&board, laddered),
            None => (Vec::new(), board.occupied()),
        };
        strings.extend(reader.survey_among(&mut board, stale, effort.tactics));
        let lost = strings.iter().filter(|string| string.status() == Status::Lost);
        let lost = lost.flat_map(|string| board.stones(string.string)).collect();
        let proven = PerColour::from_fn(|owner| benson::pass_alive(&board, owner).area());
        let (groups, links, dragons, places) = Default::default();
        let mut facts = Facts {
            board,
            effort,
            strings,
            lost,
            laddered,
            proven,
            groups,
            links,
            dragons,
            places,
        };
        facts.find_groups(reader);
        if let Some(earlier) = &mut earlier {
            earlier.compare(&facts);
        }
        let leaders = facts.read_links(reader, earlier.as_ref());
        facts.find_dragons(&leaders);
        facts.read_lives(reader, earlier.as_ref());
        facts
    }

    /// The same facts on `board`, which is this one turned.
    pub(super) fn turned(self, by: Orientation, board: &Board) -> Facts {
        let mut turned = Facts {
            board: board.clone(),
            strings: by.of(self.strings),
            lost: by.of(self.lost),
            laddered: by.of(self.laddered),
            proven: PerColour::from_fn(|owner| by.of(self.proven[by.of(owner)])),
            groups: by.of(self.groups),
            links: by.of(self.links),
            dragons: by.of(self.dragons),
            effort: self.effort,
            places: PointMap::default(),
        };
        turned.strings.iter_mut().for_each(|weak| weak.string = board.anchor(weak.string));
        turned.dragons.iter_mut().for_each(|dragon| dragon.heart = board.anchor(dragon.heart));
        self.board
            .occupied()
            .iter()
            .for_each(|stone| turned.places[by.of(stone)] = self.places[stone]);
        turned
    }

    pub fn group_at(&self, stone: Point) -> &Outline {
        &self.groups[self.group_number(stone)]
    }

    pub fn dragon_at(&self, stone: Point) -> &Dragon {
        &self.dragons[self.dragon_number(stone)]
    }

    pub fn dragon_number(&self, stone: Point) -> usize {
        self.places[stone].1.into()
    }

    fn group_number(&self, stone: Point) -> usize {
        self.places[stone].0.into()
    }

    /// The largest strings come first, so each group's heart is its main string.
    fn find_groups(&mut self, reader: &mut Reader) {
        let board = &mut self.board;
        let mut strings: Vec<Point> = board.strings().collect();
        strings.sort_by_key(|&string| Reverse(importance(board, string)));
        let mut taken = PointSet::EMPTY;
        for string in strings {
            if taken.contains(string) {
                continue;
            }
            let group = reader.sketch(board, string, &self.lost);
            let stones = if self.lost.contains(string) {
                board.stones(string).collect()
            } else {
                group.stones - self.lost - taken
            };
            taken |= stones;
            stones.iter().for_each(|stone| self.places[stone].0 = self.groups.len() as u16);
            self.groups.push(Outline::new(board, &group, string, stones));
        }
    }

    /// A stone from each of two friendly groups, for all that are close, the closest first.
    fn close_pairs(&self) -> Vec<(Point, Point)> {
        let (board, empty) = (&self.board, self.board.all(Cell::Empty));
        let open = PerColour::from_fn(|owner: Colour| {
            empty - (board.all(owner.opponent()) - self.lost).grown()
        });
        let mut pairs = Vec::new();
        for (number, group) in
            self.groups.iter().enumerate().filter(|(_, group)| !self.lost.contains(group.heart))
        {
            let owner = board.colour(group.heart).expect("a heart is a stone");
            // A large knight's move or a three-space jump counts only where no enemy touches it.
            let far = (0..3).fold(group.stones, |reach, _| reach.grown() & open[owner]).grown();
            let mut near = ((group.stones.grown().grown().grown() | far) & board.all(owner))
                - self.lost
                - group.stones;
            while let Some(stone) = near.first() {
                let theirs = near & self.group_at(stone).stones;
                near -= theirs;
                if self.group_number(stone) > number {
                    let all = theirs
                        .iter()
                        .flat_map(|other| group.stones.iter().map(move |own| (own, other)));
                    let weight = |(own, other): (Point, Point)| {
                        board.stone_count(own).min(board.stone_count(other))
                    };
                    pairs.extend(
                        all.min_by_key(|&pair| (pair.0.distance(pair.1), Reverse(weight(pair)))),
                    );
                }
            }
        }
        pairs.sort_by_key(|&(one, other)| one.distance(other));
        pairs
    }

    /// Returns, for each group, the first group of its dragon.
    fn read_links(&mut self, reader: &mut Reader, earlier: Option<&Earlier>) -> Vec<usize> {
        let mut leaders: Vec<usize> = (0..self.groups.len()).collect();
        let pairs = if self.effort.connection.is_none() { Vec::new() } else { self.close_pairs() };
        for ends @ (one, other) in pairs {
            let [first, second] = [one, other].map(|end| leaders[self.group_number(end)]);
            if first == second || self.links.len() == MOST_LINKS {
                continue;
            }
            let contest = earlier.and_then(|earlier| earlier.link(ends)).cloned();
            let contest = contest.unwrap_or_else(|| {
                reader.link_contest(&mut self.board, one, other, self.effort.connection)
            });
            let link = Link { ends, contest };
            if link.holds() {
                leaders
                    .iter_mut()
                    .filter(|leader| **leader == first.max(second))
                    .for_each(|leader| *leader = first.min(second));
            }
            self.links.push(link);
        }
        leaders
    }

    fn find_dragons(&mut self, leaders: &[usize]) {
        for (number, (group, &leader)) in self.groups.iter().zip(leaders).enumerate() {
            let place = if leader == number {
                self.dragons.len()
            } else {
                self.dragon_number(self.groups[leader].heart)
            };
            if leader == number {
                self.dragons.push(Dragon {
                    owner: self.board.colour(group.heart).expect("a heart is a stone"),
                    heart: group.heart,
                    stones: PointSet::EMPTY,
                    inside: PointSet::EMPTY,
                    open_air: PointSet::EMPTY,
                    least_eyes: 0,
                    most_eyes: 0,
                    life: None,
                    survival: PerColour::default(),
                    fate: Fate::Alive,
                });
            }
            let dragon = &mut self.dragons[place];
            // Groups that are close see the same eye spaces.
            let combine = if dragon.inside.intersects(&group.inside) {
                usize::max
            } else {
                usize::saturating_add
            };
            dragon.least_eyes = combine(dragon.least_eyes, group.least_eyes);
            dragon.most_eyes = combine(dragon.most_eyes, group.most_eyes);
            dragon.stones |= group.stones;
            dragon.inside |= group.inside;
            dragon.open_air |= group.open_air;
            group.stones.iter().for_each(|stone| self.places[stone].1 = place as u16);
        }
    }

    /// The stones of the groups that need no reading to be called alive.
    pub fn plainly_alive(&self) -> PointSet {
        let proven = Colour::BOTH.map(|owner| self.proven[owner] & self.board.all(owner));
        let groups = self.groups.iter().filter(|group| group.plainly_lives());
        groups.fold(proven[0] | proven[1], |all, group| all | group.stones) - self.lost
    }

    fn read_lives(&mut self, reader: &mut Reader, earlier: Option<&Earlier>) {
        if self.effort.life.is_none() {
            return;
        }
        let settled = self.plainly_alive()
            | self.lost
            | self.proven[Colour::Black]
            | self.proven[Colour::White];
        for dragon in self.dragons.iter_mut().filter(|dragon| !dragon.stones.intersects(&settled)) {
            let known = earlier.and_then(|earlier| earlier.life(dragon)).cloned();
            dragon.life = known.or_else(|| {
                Some(reader.life_contest_with(
                    &mut self.board,
                    dragon.heart,
                    &self.lost,
                    self.effort.life,
                ))
            });
        }
    }
}

fn laddered(board: &mut Board) -> PointSet {
    let mut stones = PointSet::EMPTY;
    for string in board.strings().collect::<Vec<_>>() {
        if ladder::takes(board, string) {
            stones.extend(board.stones(string));
        }
    }
    stones
}
