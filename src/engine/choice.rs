//! The moves that a player chooses among, and those of them that are better than a pass.

use std::time::Duration;

use super::generate::Turn;
use super::{Engine, scoring};
use crate::board::{Cell, Move, PointSet};
use crate::game::Score;
use crate::read::benson::pass_alive;
use crate::search::Candidate;

/// Some three times the mean time that the scorer takes, which depends little on the board's size.
const SURVEY_TIME: Duration = Duration::from_millis(20);
/// A move that the scorer finds pointless may be played if it adds this much to the chance of winning...
const OVERRULING_GAIN: f32 = 0.06;
/// ...and brings it to this, so that a lost game is not dragged out with tricks.
pub(super) const OVERRULING_WIN_RATE: f32 = 0.4;

pub(super) struct Choice {
    pub(super) among: PointSet,
    /// Those that gain or protect something. If there is none, the usual move is a pass.
    pub(super) worthwhile: PointSet,
}

impl Choice {
    pub(super) fn is_usual(&self, played: Move) -> bool {
        played.point().map_or(self.worthwhile.is_empty(), |at| self.worthwhile.contains(at))
    }

    pub(super) fn best_usual<'c>(&self, candidates: &'c [Candidate]) -> Option<&'c Candidate> {
        candidates.iter().find(|candidate| self.is_usual(candidate.played))
    }
}

/// Whether a move that the scorer finds pointless wins so much more often that it must be wrong.
pub(super) fn wins_more_often(unusual: &Candidate, usual: &Candidate) -> bool {
    unusual.win_rate >= OVERRULING_WIN_RATE.max(usual.win_rate + OVERRULING_GAIN)
}

impl Engine {
    /// The moves that are better than a pass, as well as time allows to tell.
    pub(super) fn worthwhile(&self, turn: &Turn) -> PointSet {
        if turn.deadline.affords(SURVEY_TIME) {
            turn.among & scoring::worthwhile_moves(&self.game, turn.by, turn.cleanup)
        } else {
            self.unsettled(turn)
        }
    }

    /// What the game would come to if it ended now, unless a border is open or time is too short.
    pub(super) fn closing_count(&self, turn: &Turn) -> Option<Score> {
        let count = || scoring::if_ready_to_count(&self.game);
        Some(turn.deadline.affords(SURVEY_TIME).then(count)??.count.score)
    }

    /// The points that neither player is proved to own. Playing until none is left takes many
    /// moves, but no playouts.
    pub(super) fn unsettled(&self, turn: &Turn) -> PointSet {
        let (board, by) = (self.board(), turn.by);
        let mut own = pass_alive(board, by).territory;
        if turn.cleanup || !self.game.rules.removes_dead_stones {
            own -= (own & board.all(by.opponent())).flooded(&own);
        }
        (turn.among & board.all(Cell::Empty)) - own - pass_alive(board, by.opponent()).territory
    }
}
