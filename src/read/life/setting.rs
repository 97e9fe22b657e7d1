//! What a life-and-death search takes for granted about the stones around its target.

use super::group::{Group, strings_where};
use crate::board::{Board, Colour, Point, PointSet};
use crate::read::{Budget, Reader, Verdict};

/// Enough to see that a few stones are caught in a net.
const GLANCE: Budget = Budget::nodes(20);
/// How many steps from a group another can take part in its fight.
const NEIGHBOURHOOD: usize = 5;

/// The surroundings of a group when a search starts.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub defender: Colour,
    /// The position's hash.
    pub start: u64,
    /// A stone of each of the group's strings, most important first. The fight is about the first
    /// that is still on the board.
    pub heirs: Vec<Point>,
    /// Nearby stones of both colours whose groups look alive.
    pub strong: PointSet,
    /// Nearby stones of both colours that are tactically lost.
    pub doomed: PointSet,
    /// A stone of an enemy group that is in a race with this one.
    pub rival: Option<Point>,
}

impl Reader {
    /// The group of the stone at `stone`, as it looks with no more than tactical reading.
    ///
    /// # Panics
    /// If there is no stone there.
    pub fn group(&mut self, board: &mut Board, stone: Point) -> Group {
        let sketch = self.sketch(board, stone, &PointSet::EMPTY);
        let doomed = self.doomed_among(board, sketch.body.grown() & sketch.hostile);
        if doomed.is_empty() { sketch } else { self.sketch(board, stone, &doomed) }
    }

    /// The same, for a caller who knows which stones are tactically lost.
    pub fn sketch(&mut self, board: &mut Board, stone: Point, lost: &PointSet) -> Group {
        Group::around(board, stone, lost, &mut self.eyes)
    }

    fn doomed_among(&mut self, board: &mut Board, stones: PointSet) -> PointSet {
        let mut anchors: PointSet = stones.iter().map(|stone| board.anchor(stone)).collect();
        anchors = anchors
            .into_iter()
            .filter(|&string| {
                board.liberty_count(string) <= 3
                    && self.defend(board, string, GLANCE) == Verdict::Loss
            })
            .collect();
        strings_where(board, anchors, |_| true)
    }

    /// `rival` overrides the choice of an enemy group to race with.
    pub(super) fn setting(
        &mut self,
        board: &mut Board,
        target: Point,
        rival: Option<Point>,
    ) -> Setting {
        let body = self.sketch(board, target, &PointSet::EMPTY).body;
        let lost = self.doomed_among(board, (body.grown() & board.occupied()) - body);
        self.setting_with(board, target, rival, &lost)
    }

    /// The same, for a caller who knows which stones are tactically lost.
    pub(super) fn setting_with(
        &mut self,
        board: &mut Board,
        target: Point,
        rival: Option<Point>,
        lost: &PointSet,
    ) -> Setting {
        let group = self.sketch(board, target, lost);
        let (whole, stones) = (PointSet::whole(board.size()), board.occupied());
        let doomed = strings_where(board, (group.body.grown() & *lost) - group.body, |string| {
            board.liberty_count(string) <= 3
        });
        let neighbourhood = (0..NEIGHBOURHOOD).fold(group.stones, |reach, _| reach.grown() & whole);
        let mut unseen = (neighbourhood & stones) - group.stones - doomed;
        let (mut strong, mut weakest) = (PointSet::EMPTY, None);
        let contact = (group.stones | group.liberties).grown();
        // Largest first, so that the result does not depend on which way the board is turned.
        while let Some(stone) = unseen.iter().max_by_key(|&stone| importance(board, stone)) {
            let other = Group::around(board, stone, &doomed, &mut self.eyes);
            unseen -= other.stones;
            if other.looks_alive(board) {
                strong |= other.stones - group.stones;
            } else if other.owner != group.owner
                && other.stones.intersects(&contact)
                && other.stones.len() >= 3
            {
                let vigour = other.liberties.len() + other.open_air.len() + 4 * other.least_eyes();
                let urgency = (vigour as i32 - other.stones.len().min(8) as i32, stone);
                if vigour <= group.liberties.len() + 10
                    && weakest.is_none_or(|known| urgency < known)
                {
                    weakest = Some(urgency);
                }
            }
        }
        let mut heirs: Vec<Point> =
            group.stones.iter().filter(|&stone| board.anchor(stone) == stone).collect();
        heirs.sort_by_key(|&stone| {
            std::cmp::Reverse((importance(board, stone), stone == board.anchor(target)))
        });
        // Losing all but a stone or two is no life.
        let largest = board.stone_count(heirs[0]);
        heirs.retain(|&stone| 3 * board.stone_count(stone) >= largest);
        if let Some(rival) = rival {
            strong -= board.stones(rival).collect();
        }
        let rival = rival.or(weakest.map(|(_, stone)| stone));
        Setting { defender: group.owner, start: board.hash(), heirs, strong, doomed, rival }
    }
}

/// Which of a group's strings stands for it: the one with the most of this.
pub(crate) fn importance(board: &Board, stone: Point) -> usize {
    board.stone_count(stone) + board.liberty_count(stone).min(4)
}
