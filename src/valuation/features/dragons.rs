//! What the analysis says about each move before it is played.

use super::Family;
use super::groups::ripples;
use super::layout::Features;
use crate::analysis::{Analysis, Dragon};
use crate::board::{Cell, Colour, Point, PointMap, PointSet};
use crate::read::{Contest, bucket};

/// How far a dragon's weakness is felt, in steps through empty points.
const FELT: usize = 3;

/// The fight that a move matters most to, among those over one side's stones.
#[derive(Clone, Copy, Default)]
struct Bearing {
    /// What the fights at a point are compared by; zero for none.
    weight: f32,
    grades: [u8; 3],
}

/// By side: the player's stones, then the opponent's.
type Bearings = [PointMap<Bearing>; 2];

pub struct Dragons<'a> {
    analysis: &'a Analysis,
    by: Colour,
    weakness: Bearings,
    life: Bearings,
    links: Bearings,
}

fn grade(share: f32, grades: usize) -> usize {
    ((share.max(0.0) * grades as f32) as usize).min(grades - 1)
}

fn size(dragon: &Dragon) -> usize {
    dragon.stones.len() + dragon.inside.len() / 2
}

fn offer(bearing: &mut Bearing, weight: f32, grades: [usize; 3]) {
    if weight > bearing.weight {
        *bearing = Bearing { weight, grades: grades.map(|grade| grade as u8) };
    }
}

impl<'a> Dragons<'a> {
    pub fn new(analysis: &'a Analysis, by: Colour) -> Dragons<'a> {
        let (weakness, life, links) = Default::default();
        let mut this = Dragons { analysis, by, weakness, life, links };
        let empty = analysis.board().all(Cell::Empty);
        for dragon in analysis.dragons() {
            let (side, strength) = (usize::from(dragon.owner != by), dragon.strength());
            let doubt = (strength * (1.0 - strength) + dragon.swing().max(0.0))
                * (size(dragon) as f32).sqrt();
            for (steps, ring) in ripples(dragon.stones, empty).take(FELT).enumerate() {
                let grades = [steps, bucket(size(dragon)), grade(strength, 8)];
                ring.iter().for_each(|at| {
                    offer(&mut this.weakness[side][at], doubt / (1 + steps) as f32, grades)
                });
            }
            if let Some(life) = &dragon.life {
                weigh(&mut this.life[side], life, side, size(dragon) as f32, grade(strength, 4));
            }
        }
        for link in analysis.links() {
            let ends = [link.ends.0, link.ends.1]
                .map(|end| analysis.dragon_at(end).expect("an end is a stone"));
            let [weaker, stronger] =
                if ends[0].strength() < ends[1].strength() { ends } else { [ends[1], ends[0]] };
            let side = usize::from(weaker.owner != by);
            let stake = 4.0 * (1.0 - weaker.strength()) * stronger.strength() * size(weaker) as f32;
            weigh(
                &mut this.links[side],
                &link.contest,
                side,
                1.0 + stake,
                grade(weaker.strength(), 4),
            );
        }
        this
    }

    /// The stones of both colours that are as good as dead.
    pub fn dead(&self) -> PointSet {
        let dead =
            self.analysis.dragons().iter().filter(|dragon| dragon.survival[dragon.owner] < 0.15);
        dead.fold(PointSet::EMPTY, |all, dragon| all | dragon.stones)
    }

    /// Whether the move may decide a dragon's life.
    pub fn is_vital(&self, at: Point) -> bool {
        self.life.iter().any(|side| side[at].weight > 2.0)
    }

    pub fn add_common(&self, last: Option<Point>, features: &mut Features) {
        let stakes =
            self.analysis.dragons().iter().map(|dragon| dragon.swing() * size(dragon) as f32);
        features.add(Family::GreatestSwing, [bucket(stakes.fold(0.0, f32::max) as usize)]);
        if let Some(dragon) = last.and_then(|last| self.analysis.dragon_at(last)) {
            features
                .add(Family::LastDragon, [grade(dragon.swing(), 3), grade(dragon.strength(), 6)]);
        }
    }

    pub fn add(&self, at: Point, features: &mut Features) {
        let Dragons { analysis, by, .. } = *self;
        let [if_first, if_second] =
            [by, by.opponent()].map(|first| 0.5 + 0.5 * analysis.outlook(first).lean(by, at));
        features.add(
            Family::Ownership,
            [grade(2.0 * (if_first - if_second), 4), grade((if_first + if_second) / 2.0, 16)],
        );
        let around = at
            .neighbours()
            .into_iter()
            .chain(at.diagonals())
            .filter(|&next| analysis.board().contains(next));
        let leans = around.map(|next| analysis.outlook(by.opponent()).lean(by, next));
        let (least, most) =
            leans.fold((1.0f32, -1.0f32), |(least, most), lean| (least.min(lean), most.max(lean)));
        features.add(Family::Border, [least, most].map(|lean| grade(0.5 + 0.5 * lean, 8)));
        for (distance, points) in [at.neighbours(), at.diagonals()].into_iter().enumerate() {
            for (stone, owner) in
                points.into_iter().filter_map(|next| Some((next, analysis.board().colour(next)?)))
            {
                let chance = |first| 0.5 + 0.5 * analysis.outlook(first).lean(owner, stone);
                let swing = grade(chance(owner) - chance(owner.opponent()), 3);
                features.add(
                    Family::StoneStrength,
                    [usize::from(owner != by), distance, swing, grade(chance(by.opponent()), 6)],
                );
            }
        }
        for (family, bearings) in [
            (Family::DragonNear, &self.weakness),
            (Family::LifeMove, &self.life),
            (Family::LinkMove, &self.links),
        ] {
            for (side, bearing) in bearings
                .iter()
                .map(|map| map[at])
                .enumerate()
                .filter(|(_, bearing)| bearing.weight > 0.0)
            {
                let [first, second, third] = bearing.grades.map(usize::from);
                features.add(family, [side, first, second, third]);
            }
        }
    }
}

/// Notes by how much each of the player's likely moves in a fight does better than a pass.
fn weigh(
    bearings: &mut PointMap<Bearing>,
    contest: &Contest,
    side: usize,
    stake: f32,
    strength: usize,
) {
    let attempts = [&contest.defence, &contest.attack];
    let if_passed = 1.0 - attempts[1 - side].chance();
    for prospect in &attempts[side].prospects {
        let gain = prospect.chance - if_passed;
        offer(
            &mut bearings[prospect.at],
            gain * stake,
            [strength, bucket(stake as usize) / 2, grade(gain, 6)],
        );
    }
}
