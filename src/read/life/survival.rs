//! The fight over a group's life: when it is over.

use super::breath::wins_by_count;
use super::candidates::Survey;
use super::group::Group;
use super::setting::Setting;
use crate::board::{Board, Cell, Colour, Point, PointSet};
use crate::read::eyes::EyeTable;
use crate::read::fight::{Candidates, Decision, Fight, Strategy, Subject, Web};
use crate::read::{Reader, SAFE_LIBERTIES, benson, ladder};

/// With no more room than this above the first line, a group makes no eye that it does not have.
const CRAMPED: usize = 4;

/// The attacker wants the group dead. Two eyes, seki, escape and joining a living friend are life.
pub(super) struct Survival<'a> {
    setting: Setting,
    eyes: &'a mut EyeTable,
    assistant: &'a mut Reader,
    web: Web,
    /// The target, its group and its rival in the position last decided.
    seen: Option<(Point, Group, Option<Group>)>,
}

impl<'a> Survival<'a> {
    pub fn new(setting: Setting, eyes: &'a mut EyeTable, assistant: &'a mut Reader) -> Self {
        Survival { web: Web::new(setting.defender), setting, eyes, assistant, seen: None }
    }

    /// Judgements are made only for the side that has a move in hand, so that the other side has
    /// always had its say.
    fn judge(
        &self,
        board: &Board,
        mover: Colour,
        target: Point,
        group: &Group,
        rival: Option<&Group>,
    ) -> bool {
        if mover == self.setting.defender {
            let is_sound = board.liberty_count(target) >= 3;
            group.has_sure_eyes(board) && board.liberty_count(target) >= 2
                || is_sound
                    && (group.stones.intersects(&self.setting.strong) || group.has_escaped())
        } else {
            group.most_eyes() < 2 && self.is_shut_in(board, group, rival)
        }
    }

    fn is_shut_in(&self, board: &Board, group: &Group, rival: Option<&Group>) -> bool {
        let breath = (group.body.grown() & board.all(Cell::Empty)).len()
            + group.inside.len().saturating_sub(3);
        let could_fall = |wall: Point| {
            let outlasts = if self.setting.strong.contains(wall) {
                2
            } else {
                (breath + 1).clamp(2, SAFE_LIBERTIES)
            };
            board.liberty_count(wall) <= outlasts
        };
        // Crawling along the edge leads nowhere, and a group with no eye needs more room for two.
        let room = (group.elbow_room & PointSet::whole(board.size()).shrunk()).len();
        room + 2 * group.most_eyes() <= CRAMPED
            && group.open_air.is_empty()
            && (group.friends - group.body).is_empty()
            && !group.body.intersects(&self.setting.strong)
            && !(group.body.grown() & group.hostile).iter().any(could_fall)
            && rival
                .is_none_or(|rival| rival.looks_alive(board) || rival.liberties.len() > breath + 3)
    }
}

impl Fight for Survival<'_> {
    const SUBJECT: Subject = Subject::Life;
    const STRATEGY: Strategy = Strategy::Averaging;

    fn defender(&self) -> Colour {
        self.setting.defender
    }

    fn decide(&mut self, board: &mut Board, mover: Colour) -> Option<Decision> {
        let Setting { defender, ref doomed, .. } = self.setting;
        let Some(&target) = self.setting.heirs.iter().find(|&&heir| board.has(defender, heir))
        else {
            return Decision::won_by(defender.opponent());
        };
        let is_last =
            self.setting.heirs.iter().all(|&heir| {
                !board.has(defender, heir) || board.anchor(heir) == board.anchor(target)
            });
        if is_last
            && mover != defender
            && board.liberty_count(target) <= 2
            && let Some(capture) = ladder::attack(board, target)
        {
            return Decision::won_with(mover, capture);
        }
        let group = Group::around(board, target, doomed, self.eyes);
        let rival = self.setting.rival.filter(|&stone| board.has(defender.opponent(), stone));
        let rival = rival.map(|stone| Group::around(board, stone, doomed, self.eyes));
        if group.has_bent_four(board) && self.is_shut_in(board, &group, None) {
            return Decision::judged_for(defender.opponent());
        }
        // Otherwise the question itself is always read, which also finds a move to answer it with.
        if board.hash() != self.setting.start {
            let closed =
                group.eye_spaces.iter().filter(|space| space.margins == 0 && space.least > 0);
            if closed.count() >= 2
                && benson::pass_alive_within(board, defender, &group.inside).stones.contains(target)
            {
                return Decision::won_by(defender);
            }
            if self.judge(board, mover, target, &group, rival.as_ref()) {
                return Decision::judged_for(mover);
            }
            if let Some(rival) = rival.as_ref().filter(|_| mover != defender)
                && let Some(wins) = wins_by_count(board, rival, &group, &self.setting.strong)
            {
                return Decision::judged_for(if wins { mover } else { defender });
            }
        }
        self.seen = Some((target, group, rival));
        None
    }

    fn list(
        &mut self,
        board: &mut Board,
        mover: Colour,
        last: Option<Point>,
        candidates: &mut impl Candidates,
    ) {
        let (target, group, rival) = self.seen.as_ref().expect("the position has been decided on");
        let survey = Survey {
            mover,
            last,
            target: *target,
            group,
            rival: rival.as_ref(),
            strong: &self.setting.strong,
        };
        survey.list(board, &mut self.web, self.assistant, candidates);
    }
}
