//! Counting liberties in a race, as players do before they read.

use super::Group;
use crate::board::{Board, Point, PointSet};

/// The moves that it takes to fill an eye of each size, since a big one is captured in and refilled.
const MOVES_TO_FILL: [usize; 8] = [0, 1, 2, 3, 5, 8, 12, 17];

/// One group's side of a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Breath {
    /// The moves that it takes to fill its outside liberties and its eye, approach moves included.
    own: usize,
    /// The liberties that it shares with the other group.
    pub shared: usize,
    /// 0 with no eye, 1 with a small one, and from 2 with a big one, by its size.
    pub eye: usize,
}

impl Breath {
    pub fn of(board: &Board, group: &Group, rival: &Group) -> Breath {
        let shared = (group.liberties & rival.liberties) - group.inside;
        let outside = group.liberties - group.inside - shared;
        let approaches = outside.iter().filter(|&at| board.liberties_after(rival.owner, at, 2) < 2);
        let (mut own, mut eye) = (outside.len() + approaches.count(), 0);
        for space in &group.eye_spaces {
            let size = space.points.len().min(MOVES_TO_FILL.len() - 1);
            let is_eye = space.least > 0;
            own += if is_eye { MOVES_TO_FILL[size] } else { size }.saturating_sub(space.invaders);
            eye = eye.max(if is_eye { size.max(3) - 2 } else { 0 });
        }
        Breath { own, shared: shared.len(), eye }
    }

    /// The moves that it has to spare in capturing the other, if it moves first.
    pub fn lead_over(self, other: Breath) -> isize {
        let (lead, shared) = (self.own as isize - other.own as isize, self.shared as isize);
        // The shared liberties count for the better eye, and otherwise against the attacker, who
        // with no eye can leave the last one for the capture.
        match self.eye.cmp(&other.eye) {
            std::cmp::Ordering::Greater => lead + shared,
            std::cmp::Ordering::Equal if self.eye == 0 => lead - (shared - 1).max(0),
            _ => lead - shared,
        }
    }
}

/// Whether `attacker`, moving first, captures `target`, if their race is so plain that counting
/// settles it. The stones of `strong` are taken to live.
pub(super) fn wins_by_count(
    board: &Board,
    attacker: &Group,
    target: &Group,
    strong: &PointSet,
) -> Option<bool> {
    let is_plain = attacker.stones.grown().intersects(&target.stones)
        && has_no_resource(board, attacker, target, strong)
        && has_no_resource(board, target, attacker, strong);
    is_plain.then(|| {
        Breath::of(board, attacker, target).lead_over(Breath::of(board, target, attacker)) >= 0
    })
}

/// Whether the group is one string that can do nothing but fill its rival's liberties. With fewer
/// than three of its own, the end is near enough to be read.
fn has_no_resource(board: &Board, group: &Group, rival: &Group, strong: &PointSet) -> bool {
    let liberties = group.liberties.len();
    let is_sturdy = |wall: Point| {
        board.liberty_count(wall) > if strong.contains(wall) { 2 } else { liberties.min(5) }
    };
    let gains = |at: Point| board.liberties_after(group.owner, at, liberties + 1) > liberties;
    liberties >= 3
        && group.most_eyes() < 2
        && group.stones.first().is_some_and(|stone| board.stone_count(stone) == group.stones.len())
        && group.eye_spaces.iter().all(|space| space.least == space.most)
        && ((group.stones.grown() & group.hostile) - rival.stones).iter().all(is_sturdy)
        && !(group.liberties - group.inside).iter().any(gains)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_liberties_go_to_the_eye_and_otherwise_make_a_seki() {
        let side = |own, eye| Breath { own, shared: 3, eye };
        assert_eq!([side(2, 1).lead_over(side(4, 0)), side(4, 0).lead_over(side(2, 1))], [1, -1]);
        assert_eq!([side(3, 0).lead_over(side(2, 0)), side(2, 0).lead_over(side(3, 0))], [-1, -3]);
    }
}
