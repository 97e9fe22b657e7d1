//! Counting what a move gains: the analysis after it against the analysis after a pass.
//!
//! Each point's change of owner is credited to one reason only: first to a dragon whose fate has
//! changed, then to a string, and what is left is territory.

use super::threats::FollowUp;
use super::{Argument, Reason, Target};
use crate::analysis::{Analysis, Dragon, Fate};
use crate::board::{Cell, Colour, Point, PointSet};

/// A smaller change in a dragon's chance is not worth a reason of its own.
const NOTICEABLE: f32 = 0.1;
/// A change of this much that crosses an even chance is a change of fate.
const DECISIVE: f32 = 0.3;

/// One move's gains, as they are shared out.
pub struct Ledger<'a> {
    before: &'a Analysis,
    after: &'a Analysis,
    by: Colour,
    at: Point,
    unclaimed: PointSet,
}

impl<'a> Ledger<'a> {
    pub fn new(before: &'a Analysis, after: &'a Analysis, by: Colour, at: Point) -> Ledger<'a> {
        Ledger { before, after, by, at, unclaimed: PointSet::whole(before.board().size()) }
    }

    /// Puts points on the move's `arguments`, and adds those that only the count shows.
    pub fn settle(mut self, arguments: &mut Vec<Argument>) {
        self.count_dragons(arguments);
        self.note_links(arguments);
        for Argument { reason, points } in
            arguments.iter_mut().filter(|argument| argument.points == 0.0)
        {
            if let Some(target) = reason.settled_string() {
                *points =
                    self.claim(self.before.board().stones(target.at).collect::<PointSet>().grown());
            }
        }
        let rest = self.claim(PointSet::whole(self.before.board().size()));
        arguments.push(Argument {
            reason: if rest < 0.0 { Reason::LosesGround } else { Reason::GainsGround },
            points: rest,
        });
        // A break-in or a combination promises a gain, which the count may already show.
        let (promises, counted): (Vec<_>, Vec<_>) =
            arguments.iter_mut().partition(|argument| argument.reason.is_promise());
        let shown = counted.iter().map(|argument| argument.points).sum::<f32>().max(0.0);
        promises.into_iter().for_each(|promise| promise.points = (promise.points - shown).max(0.0));
        arguments.extend(self.adds_to_dead());
        arguments.extend(
            FollowUp { before: self.before, after: self.after, by: self.by }.greatest(self.at),
        );
    }

    /// The gain on the points of `ground` that no other reason has, which then are taken.
    fn claim(&mut self, ground: PointSet) -> f32 {
        let (claimed, next) = (ground & self.unclaimed, self.by.opponent());
        self.unclaimed -= claimed;
        let gain = |at| {
            self.after.outlook(next).lean(self.by, at) - self.before.outlook(next).lean(self.by, at)
        };
        claimed.iter().map(gain).sum()
    }

    /// Its chance after a pass, and after the move.
    fn chances(&self, dragon: &Dragon) -> (f32, f32) {
        let next = self.by.opponent();
        let left = dragon.stones & self.after.board().all(dragon.owner);
        let share = self.after.outlook(next).share(dragon.owner, &left);
        (dragon.survival[next], share * left.len() as f32 / dragon.stones.len() as f32)
    }

    fn count_dragons(&mut self, arguments: &mut Vec<Argument>) {
        let board = self.before.board();
        let change = |dragon: &Dragon| (self.chances(dragon).1 - self.chances(dragon).0).abs();
        let mut changed: Vec<_> =
            self.before.dragons().iter().filter(|dragon| change(dragon) > NOTICEABLE).collect();
        let weight = |dragon: &Dragon| change(dragon) * dragon.stones.len() as f32;
        changed.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
        let first = arguments.len();
        for dragon in changed {
            let points =
                self.claim(dragon.stones | (dragon.ground().grown() & board.all(Cell::Empty)));
            let is_about = |argument: &&mut Argument| {
                let string = argument.reason.settled_string();
                string.is_some_and(|string| {
                    dragon.stones.contains(string.at) && 2 * string.stones > dragon.stones.len()
                })
            };
            match arguments.iter_mut().find(is_about) {
                Some(tactical) => tactical.points += points,
                None => arguments.push(Argument { reason: self.change_of_fate(dragon), points }),
            }
        }
        self.join_races(arguments, first);
    }

    fn change_of_fate(&self, dragon: &Dragon) -> Reason {
        let ((before, after), group) = (self.chances(dragon), Target::group(dragon));
        let is_decisive = (after - before).abs() > DECISIVE && (before > 0.5) != (after > 0.5);
        match (dragon.owner == self.by, after > before) {
            (true, true) if is_decisive => Reason::Lives(group),
            (true, true) => Reason::Defends(group),
            (true, false) if is_decisive => Reason::KillsOwn(group),
            (true, false) => Reason::Weakens(group),
            (false, false) if is_decisive => Reason::Kills(group),
            (false, false) => Reason::Attacks(group),
            (false, true) => Reason::Strengthens(group),
        }
    }

    /// A group that lives as its neighbour dies has won a race, which is one reason and not two.
    fn join_races(&self, arguments: &mut Vec<Argument>, first: usize) {
        let stones = |group: Target| {
            self.before.dragon_at(group.at).map_or(PointSet::EMPTY, |dragon| dragon.stones)
        };
        let mut pairs = (first..arguments.len())
            .flat_map(|one| (first..arguments.len()).map(move |other| (one, other)));
        let race =
            pairs.find_map(|(one, other)| match (arguments[one].reason, arguments[other].reason) {
                (Reason::Lives(own), Reason::Kills(rival))
                    if stones(own).grown().intersects(&stones(rival)) =>
                {
                    Some((one, other, Reason::WinsRace { own, rival }))
                }
                _ => None,
            });
        if let Some((one, other, reason)) = race {
            arguments[one] =
                Argument { reason, points: arguments[one].points + arguments[other].points };
            arguments.remove(other);
        }
    }

    /// What a link is worth shows in the strength of its ends, so it takes over their points.
    fn note_links(&self, arguments: &mut Vec<Argument>) {
        let mut mentioned = PointSet::EMPTY;
        for link in self.before.links().iter().filter(|link| !link.holds()) {
            let ((one, other), is_own) = (link.ends, self.before.board().has(self.by, link.ends.0));
            let [own, theirs] = [&link.contest.defence, &link.contest.attack];
            let (own, theirs) = if is_own { (own, theirs) } else { (theirs, own) };
            let is_joined = |analysis: &Analysis| {
                analysis.dragon_at(one).is_some_and(|dragon| dragon.stones.contains(other))
            };
            let is_likely = own
                .prospects
                .iter()
                .any(|prospect| prospect.at == self.at && prospect.chance > 0.6);
            let works =
                if is_own { is_joined(self.after) } else { is_likely && !is_joined(self.after) };
            let is_implied = mentioned.contains(one) && mentioned.contains(other);
            if !works || theirs.chance() < 0.5 || is_joined(self.before) || is_implied {
                continue;
            }
            mentioned.extend(
                [one, other]
                    .into_iter()
                    .filter_map(|end| self.before.dragon_at(end))
                    .flat_map(|dragon| dragon.stones),
            );
            let is_end = |group: Target| {
                [one, other].iter().any(|&end| {
                    self.before.dragon_at(end).is_some_and(|dragon| dragon.heart == group.at)
                })
            };
            let follows = |argument: &mut Argument| match argument.reason {
                Reason::Defends(group) | Reason::Attacks(group) => is_end(group),
                _ => false,
            };
            let points = arguments.extract_if(.., follows).map(|argument| argument.points).sum();
            let reason =
                if is_own { Reason::Connects(one, other) } else { Reason::Cuts(one, other) };
            arguments.push(Argument { reason, points });
        }
    }

    fn adds_to_dead(&self) -> Option<Argument> {
        let joined =
            self.at.neighbours().into_iter().filter(|&next| self.before.board().has(self.by, next));
        let mut dead = joined
            .filter_map(|stone| self.before.dragon_at(stone))
            .filter(|dragon| dragon.fate == Fate::Dead);
        let stays_dead = self.after.dragon_at(self.at)?.fate == Fate::Dead;
        dead.find(|_| stays_dead).map(|dragon| Reason::AddsToDead(Target::group(dragon)).into())
    }
}
