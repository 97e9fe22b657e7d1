//! What a string's chance of surviving is fitted from: the readers' findings about it, its group
//! and its dragon, and how strong the stones around it seemed in the round before.

use super::field::{Field, Terrain};
use super::perceptron::Inputs;
use super::{Dragon, Facts};
use crate::board::{Board, Cell, Colour, PerColour, Point, PointMap, PointSet};
use crate::read::{Attempt, Status, Verdict};

/// Each stone's chance of surviving.
pub type Survival = PointMap<f32>;

/// The chances that the readers alone give, with `first` to move.
pub fn as_read(facts: &Facts, first: Colour) -> Survival {
    let mut survival = Survival::default();
    for dragon in &facts.dragons {
        let chance = match &dragon.life {
            _ if facts.lost.contains(dragon.heart) => 0.1,
            Some(life) if first == dragon.owner => life.defence.chance(),
            Some(life) => 1.0 - life.attack.chance(),
            None => 0.95,
        };
        dragon.stones.iter().for_each(|stone| survival[stone] = chance);
    }
    survival
}

/// What a stone gives to `owner`'s influence: a dying stone radiates for its captor.
pub fn sources<'a>(
    board: &'a Board,
    survival: &'a Survival,
    owner: Colour,
) -> impl Iterator<Item = (Point, f32)> + 'a {
    let strength =
        move |stone| if board.has(owner, stone) { survival[stone] } else { 1.0 - survival[stone] };
    board.occupied().iter().map(move |stone| (stone, strength(stone)))
}

/// Gives `receive` the anchor and the inputs of each string.
pub fn describe(
    facts: &Facts,
    first: Colour,
    survival: &Survival,
    mut receive: impl FnMut(Point, &Inputs),
) {
    let board = &facts.board;
    let terrain = Terrain::new(board.size(), board.all(Cell::Empty));
    let round = Round {
        facts,
        first,
        survival,
        fields: PerColour::from_fn(|owner| {
            terrain.spread(sources(board, survival, owner), [12])[0].clone()
        }),
        strengths: facts.dragons.iter().map(|dragon| mean(survival, &dragon.stones)).collect(),
        plainly_alive: facts.plainly_alive(),
        greatest_stake: facts.dragons.iter().map(|dragon| stake(facts, dragon)).fold(1.0, f32::max),
    };
    for dragon in &facts.dragons {
        let mut shared = Inputs::new();
        round.add_dragon(dragon, &mut shared);
        round.add_reading(dragon, &mut shared);
        round.add_neighbours(dragon, &mut shared);
        round.add_surroundings(dragon, &mut shared);
        for string in dragon.stones.iter().filter(|&stone| board.anchor(stone) == stone) {
            let mut inputs = shared.clone();
            round.add_string(string, dragon, &mut inputs);
            receive(string, &inputs);
        }
    }
}

fn mean(survival: &Survival, stones: &PointSet) -> f32 {
    stones.iter().map(|stone| survival[stone]).sum::<f32>() / stones.len().max(1) as f32
}

/// Roughly the stones that go to whoever plays here first. A player attends to the largest stake.
fn stake(facts: &Facts, dragon: &Dragon) -> f32 {
    let vital =
        dragon.life.as_ref().map_or(0.0, |life| life.attack.chance() * life.defence.chance());
    let critical = facts
        .strings
        .iter()
        .filter(|weak| dragon.stones.contains(weak.string) && weak.status() == Status::Critical);
    let tactical = critical.map(|weak| facts.board.stone_count(weak.string)).max().unwrap_or(0);
    (vital * (dragon.stones.len() + dragon.inside.len()) as f32).max(tactical as f32)
}

struct Round<'a> {
    facts: &'a Facts,
    first: Colour,
    survival: &'a Survival,
    fields: PerColour<Field>,
    /// By dragon.
    strengths: Vec<f32>,
    plainly_alive: PointSet,
    greatest_stake: f32,
}

impl Round<'_> {
    fn strength(&self, stone: Point) -> f32 {
        self.strengths[self.facts.dragon_number(stone)]
    }

    fn liberties(&self, dragon: &Dragon) -> PointSet {
        dragon.stones.grown() & self.facts.board.all(Cell::Empty)
    }

    fn add_dragon(&self, dragon: &Dragon, inputs: &mut Inputs) {
        let board = &self.facts.board;
        let area = board.size().area() as f32;
        inputs.numbers([2.0 * board.occupied().len() as f32 / area, area.min(361.0) / 361.0]);
        inputs.flags([self.first == dragon.owner, dragon.stones.intersects(&self.plainly_alive)]);
        inputs.flags([
            dragon.least_eyes >= 1,
            dragon.least_eyes >= 2,
            dragon.most_eyes >= 1,
            dragon.most_eyes >= 2,
        ]);
        inputs.counts(
            [dragon.stones, self.liberties(dragon), dragon.inside, dragon.open_air]
                .map(|set| set.len()),
        );
        inputs.numbers([stake(self.facts, dragon) / self.greatest_stake]);
        inputs.odds([self.strength(dragon.heart)]);
    }

    fn add_reading(&self, dragon: &Dragon, inputs: &mut Inputs) {
        let depth = (1.0 + self.facts.effort.life.node_count() as f32).ln() / 4.0;
        inputs.flags([dragon.life.is_some(), self.facts.effort.connection.is_none()]);
        inputs.numbers([depth]);
        let attempts = dragon.life.as_ref().map(|life| [Some(&life.attack), Some(&life.defence)]);
        for attempt in attempts.unwrap_or_default() {
            let chance = attempt.map_or(0.5, Attempt::chance);
            let second_best = attempt.and_then(|attempt| attempt.prospects.get(1));
            inputs.odds([chance, second_best.map_or(chance, |prospect| prospect.chance)]);
            inputs.numbers([depth * (2.0 * chance - 1.0)]);
            inputs.flags([attempt.is_some_and(|attempt| attempt.guess().is_ko())]);
        }
    }

    fn add_neighbours(&self, dragon: &Dragon, inputs: &mut Inputs) {
        let Round { facts, .. } = self;
        let liberties = self.liberties(dragon);
        let enemies =
            (dragon.stones | liberties).grown() & facts.board.all(dragon.owner.opponent());
        // What capturing a weak neighbour would bring depends on its size.
        let promise = |stone: Point| {
            (1.0 - self.strength(stone))
                * (facts.dragon_at(stone).stones.len().min(5) as f32).sqrt()
        };
        let prey = enemies.iter().max_by(|&one, &other| promise(one).total_cmp(&promise(other)));
        let rival = prey.map(|stone| facts.dragon_at(stone));
        let counts = rival.map(|rival| {
            let theirs = self.liberties(rival);
            [
                rival.stones.len(),
                theirs.len(),
                (theirs & liberties).len(),
                3 * rival.least_eyes,
                3 * rival.most_eyes,
            ]
        });
        inputs.counts(counts.unwrap_or_default());
        let wall = if enemies.is_empty() { 0.5 } else { mean(self.survival, &enemies) };
        inputs.odds([prey.map_or(1.0, |stone| self.strength(stone)), wall]);

        let (mut if_first, mut if_second, mut ways) = (0.0f32, 0.0f32, 0.0);
        for link in &facts.links {
            let friend = match [link.ends.0, link.ends.1].map(|end| dragon.stones.contains(end)) {
                [true, false] => link.ends.1,
                [false, true] => link.ends.0,
                _ => continue,
            };
            let strength = self.strength(friend);
            if_first = if_first.max(link.contest.defence.chance() * strength);
            if_second = if_second.max((1.0 - link.contest.attack.chance()) * strength);
            ways += link.contest.defence.chance() * strength;
        }
        inputs.numbers([if_first, if_second, ways.min(4.0) / 2.0]);
    }

    /// Who holds the ground at growing distances, which says whether running would help.
    fn add_surroundings(&self, dragon: &Dragon, inputs: &mut Inputs) {
        let board = &self.facts.board;
        let (empty, sides) = (board.all(Cell::Empty), [dragon.owner, dragon.owner.opponent()]);
        let mut reached = dragon.stones;
        for _ in 0..3 {
            let further = (reached.grown() & empty).grown() & empty;
            let (ring, met) =
                ((further | reached.grown() & empty) - reached, further.grown() - reached);
            reached |= ring;
            inputs.counts([ring.len() / 2]);
            inputs.numbers(sides.map(|side| self.fields[side].mean(&ring)));
            inputs.numbers(sides.map(|side| {
                let stones = (met & board.all(side)) - dragon.stones;
                (stones.iter().map(|stone| self.survival[stone]).sum::<f32>() / 6.0).sqrt()
            }));
        }
    }

    fn add_string(&self, string: Point, dragon: &Dragon, inputs: &mut Inputs) {
        let Round { facts, .. } = self;
        let (board, group) = (&facts.board, facts.group_at(string));
        let (stones, liberties): (PointSet, _) =
            (board.stones(string).collect(), board.liberty_count(string));
        let weak = facts.strings.iter().find(|weak| weak.string == string);
        let status = weak.map_or(Status::Safe, |weak| weak.status());
        let is_ko = |verdict: Verdict| verdict.is_ko();
        inputs.flags([liberties == 1, liberties == 2, liberties == 3]);
        inputs.flags([Status::Critical, Status::Lost, Status::Unread].map(|kind| status == kind));
        inputs.flags([
            weak.is_some_and(|weak| is_ko(weak.attack) || is_ko(weak.defence)),
            facts.proven[dragon.owner].contains(string),
        ]);
        inputs.flags([
            group.least_eyes >= 1,
            group.least_eyes >= 2,
            group.most_eyes >= 2,
            group.has_firm_eyes,
            group.has_escaped,
        ]);
        inputs.flags([group.stones.contains(dragon.heart)]);
        inputs.counts([stones.len(), liberties, group.stones.len(), group.liberties]);
        inputs.counts([
            group.inside.len(),
            group.open_air.len(),
            group.elbow_room,
            group.nearly_linked,
        ]);
        let (mut lowest, mut highest, mut cornered) = (usize::MAX, 0, usize::MAX);
        for (line, other_line) in stones.iter().map(|stone| board.size().lines(stone)) {
            (lowest, highest, cornered) =
                (lowest.min(line), highest.max(line), cornered.min(other_line));
        }
        inputs.counts([lowest, highest, cornered].map(|line| 2 * (line - 1)));
        let around = stones.grown();
        let friends = (around.grown() & board.all(dragon.owner)) - stones;
        let enemies = around & board.all(dragon.owner.opponent());
        let weakest_enemy = enemies.iter().map(|stone| self.survival[stone]).fold(1.0, f32::min);
        let best_friend = friends.iter().map(|stone| self.survival[stone]).fold(0.0, f32::max);
        inputs.odds([self.survival[string], weakest_enemy, best_friend]);
        inputs.counts([enemies.len(), friends.len()]);
        inputs.numbers([
            self.fields[dragon.owner.opponent()].mean(&(around & board.all(Cell::Empty)))
        ]);
    }
}
