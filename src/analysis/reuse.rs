//! Which of a position's readings still hold after a move.

use super::Dragon;
use super::facts::{Facts, Outline};
use crate::board::{Board, Colour, Point, PointSet};
use crate::read::{Contest, SAFE_LIBERTIES, StringTactics};

/// Beyond so many, a weak group's liberties make no difference to its neighbours.
const AMPLE_LIBERTIES: usize = 8;

/// A change further from a string than this bears on its capture only through a ladder.
const TACTICAL_REACH: usize = 3;

/// The facts before a move, and the points where something has changed since.
pub struct Earlier<'a> {
    facts: &'a Facts,
    changed: PointSet,
}

impl<'a> Earlier<'a> {
    pub fn new(facts: &'a Facts, now: &Board) -> Earlier<'a> {
        let then = &facts.board;
        let differences = Colour::BOTH.map(|colour| differing(then.all(colour), now.all(colour)));
        let mut changed = differences[0] | differences[1];
        let touched = changed.grown() & now.occupied() & then.occupied();
        let is_short = |&stone: &Point| {
            then.liberty_count(stone).min(now.liberty_count(stone)) < SAFE_LIBERTIES
        };
        changed.extend(touched.iter().filter(is_short).flat_map(|stone| now.stones(stone)));
        changed.extend([then.ko(), now.ko()].into_iter().flatten().map(|ko| ko.point));
        Earlier { facts, changed }
    }

    /// The readings of weak strings that still hold, and the stones of the strings to read again.
    pub fn tactics(&self, now: &Board, laddered: PointSet) -> (Vec<StringTactics>, PointSet) {
        let changed = self.changed | differing(self.facts.laddered, laddered);
        let near = (0..TACTICAL_REACH).fold(changed, |reach, _| reach.grown()) & now.occupied();
        let anchors: PointSet = near.iter().map(|stone| now.anchor(stone)).collect();
        let stale: PointSet = anchors.iter().flat_map(|anchor| now.stones(anchor)).collect();
        let holds =
            |weak: &&StringTactics| !now.is_empty(weak.string) && !stale.contains(weak.string);
        (self.facts.strings.iter().filter(holds).cloned().collect(), stale)
    }

    /// Adds what the move has changed from afar: a ladder, or a group's health.
    pub fn compare(&mut self, now: &Facts) {
        self.changed |=
            differing(self.facts.lost, now.lost) | differing(self.facts.laddered, now.laddered);
        let health = |group: &Outline| {
            let is_weak = !group.has_escaped && !group.has_firm_eyes;
            is_weak.then_some((
                group.least_eyes,
                group.most_eyes,
                group.liberties.min(AMPLE_LIBERTIES),
            ))
        };
        for group in &now.groups {
            if self.facts.board.is_empty(group.heart)
                || health(group) != health(self.facts.group_at(group.heart))
            {
                self.changed |= group.stones;
            }
        }
    }

    pub fn link(&self, ends: (Point, Point)) -> Option<&'a Contest> {
        let link = self
            .facts
            .links
            .iter()
            .find(|link| link.ends == ends || link.ends == (ends.1, ends.0))?;
        let ground = link.contest.moves | PointSet::from_iter([ends.0, ends.1]);
        (!ground.grown().grown().intersects(&self.changed)).then_some(&link.contest)
    }

    pub fn life(&self, dragon: &Dragon) -> Option<&'a Contest> {
        let before = self.facts.dragons.iter().find(|before| before.stones == dragon.stones)?;
        let is_untouched = |life: &&Contest| {
            !(dragon.ground().grown() | life.moves).grown().intersects(&self.changed)
        };
        before.life.as_ref().filter(is_untouched)
    }
}

fn differing(one: PointSet, other: PointSet) -> PointSet {
    (one | other) - (one & other)
}
