//! What a second move would newly gain, which is what makes a move sente.

use super::{Argument, Reason, Target};
use crate::analysis::{Analysis, Dragon, Fate, Region};
use crate::board::{Cell, Colour, Point, PointSet};
use crate::read::Status;

/// A move that raises the swing of some points by this much threatens them.
const THREATENING: f32 = 0.25;
/// A second move reaches so many steps into a territory.
const RAID: usize = 3;

/// The position before a move by `by`, and after it.
pub struct FollowUp<'a> {
    pub before: &'a Analysis,
    pub after: &'a Analysis,
    pub by: Colour,
}

impl FollowUp<'_> {
    /// The greatest threat of the move `at`. Of equals the last is taken, so the more exact come later.
    pub fn greatest(&self, at: Point) -> Option<Argument> {
        let threats =
            self.on_territory(at).into_iter().chain(self.on_dragons()).chain(self.on_strings());
        threats.max_by(|one, other| one.points.total_cmp(&other.points))
    }

    fn on_territory(&self, at: Point) -> Option<Argument> {
        let (empty, opponent) = (self.after.board().all(Cell::Empty), self.by.opponent());
        let near = PointSet::from(at).spread(&empty, RAID) & empty;
        let held = self.after.outlook(opponent).held(near, Region::Moyo)[opponent];
        let exposed = held.iter().filter(|&point| self.is_new(&point.into())).collect::<PointSet>();
        self.threat(Reason::ThreatensToBreakIn(exposed.first()?), exposed, exposed)
    }

    fn on_dragons(&self) -> impl Iterator<Item = Argument> {
        let prizes = self.after.dragons().iter().filter(|dragon| self.is_prize(dragon.heart));
        prizes.filter_map(|dragon| {
            self.threat(
                self.against(dragon),
                dragon.stones & self.before.board().occupied(),
                dragon.ground(),
            )
        })
    }

    /// A dragon whose link has newly come into question is threatened through that link.
    fn against(&self, dragon: &Dragon) -> Reason {
        let is_own = dragon.owner == self.by;
        let loosened = self.after.links().iter().find(|link| {
            let ((one, other), contest) = (link.ends, &link.contest);
            let were_one =
                self.before.dragon_at(one).is_some_and(|before| before.stones.contains(other));
            dragon.stones.contains(one) != dragon.stones.contains(other)
                && contest.attack.guess().succeeds()
                && contest.defence.guess().succeeds()
                && were_one != is_own
        });
        match (loosened.map(|link| link.ends), is_own) {
            (Some((one, other)), true) => Reason::ThreatensToConnect(one, other),
            (Some((one, other)), false) => Reason::ThreatensToCut(one, other),
            (None, true) => Reason::ThreatensToLive(Target::group(dragon)),
            (None, false) => Reason::ThreatensToKill(Target::group(dragon)),
        }
    }

    fn on_strings(&self) -> impl Iterator<Item = Argument> {
        let board = self.after.board();
        let critical =
            self.after.weak_strings().iter().filter(|weak| weak.status() == Status::Critical);
        critical.filter(|weak| self.is_prize(weak.string)).filter_map(|weak| {
            let reason = if board.has(self.by, weak.string) {
                Reason::ThreatensToSave
            } else {
                Reason::ThreatensToCapture
            };
            let stones: PointSet = board.stones(weak.string).collect();
            self.threat(
                reason(Target::new(board, weak.string)),
                stones & self.before.board().occupied(),
                stones.grown(),
            )
        })
    }

    /// Leaving one's own living stones in need of a move is no threat.
    fn is_prize(&self, stone: Point) -> bool {
        !self.after.board().has(self.by, stone)
            || self.before.dragon_at(stone).is_some_and(|dragon| dragon.fate == Fate::Dead)
    }

    /// The `ground` that goes with some `points`, if the move has put those at stake.
    fn threat(&self, reason: Reason, points: PointSet, ground: PointSet) -> Option<Argument> {
        let ground = ground & PointSet::whole(self.after.board().size());
        self.is_new(&points).then(|| Argument {
            reason,
            points: 2.0 * ground.len() as f32 * self.swing(self.after, &ground),
        })
    }

    fn is_new(&self, points: &PointSet) -> bool {
        self.swing(self.after, points) - self.swing(self.before, points) > THREATENING
    }

    /// How much the player's share of some points depends on who moves first.
    fn swing(&self, analysis: &Analysis, points: &PointSet) -> f32 {
        analysis.outlook(self.by).share(self.by, points)
            - analysis.outlook(self.by.opponent()).share(self.by, points)
    }
}
