//! The reasons that come from the tactical reader, or from ladders alone when time is short.

use super::{Reason, Target};
use crate::analysis::Analysis;
use crate::board::{Board, Colour, Point, PointMap, PointSet};
use crate::read::{Budget, Reader, Status, StringTactics, ladder};

/// The position's analysis, and a reader for further questions; with none, only ladders are read.
pub type Reading<'a> = Option<(&'a Analysis, &'a mut Reader)>;

pub struct Tactics<'a> {
    board: Board,
    by: Colour,
    reading: Reading<'a>,
    /// By stone.
    statuses: PointMap<Status>,
    critical: Vec<StringTactics>,
    /// The moves that capture or save a critical string.
    settling: PointSet,
    lost: PointSet,
}

impl<'a> Tactics<'a> {
    pub fn new(board: &Board, by: Colour, reading: Reading<'a>) -> Tactics<'a> {
        let mut board = board.clone();
        let mut survey = match &reading {
            Some((analysis, _)) => analysis.weak_strings().to_vec(),
            None => Reader::new().survey(&mut board, Budget::NONE),
        };
        let mut statuses = PointMap::filled(Status::Safe);
        let (mut settling, mut lost) = (PointSet::EMPTY, PointSet::EMPTY);
        for string in &survey {
            board.stones(string.string).for_each(|stone| statuses[stone] = string.status());
            settling |= if board.has(by, string.string) { string.saves } else { string.captures };
            if string.status() == Status::Lost {
                lost.extend(board.stones(string.string));
            }
        }
        survey.retain(|string| string.status() == Status::Critical);
        Tactics { board, by, reading, statuses, critical: survey, settling, lost }
    }

    pub fn has_reader(&self) -> bool {
        self.reading.is_some()
    }

    #[inline]
    pub fn status(&self, stone: Point) -> Status {
        self.statuses[stone]
    }

    /// The stones of both colours that cannot be saved.
    pub fn lost(&self) -> PointSet {
        self.lost
    }

    /// The size of the largest string whose fate depends on who moves first.
    pub fn largest_critical(&self) -> usize {
        self.critical.iter().map(|found| self.board.stone_count(found.string)).max().unwrap_or(0)
    }

    #[inline]
    pub fn settles_a_string(&self, at: Point) -> bool {
        self.settling.contains(at)
    }

    /// Whether a ladder would catch a stone of the opponent's on this point.
    #[inline]
    pub fn is_guarded(&mut self, at: Point) -> bool {
        ladder::catches_move(&mut self.board, self.by.opponent(), at)
    }

    /// Adds the reasons for and against the legal move `at`.
    pub fn explain(&mut self, at: Point, reasons: &mut Vec<Reason>) {
        if self.settles_a_string(at) {
            reasons.extend(self.critical.iter().filter_map(|string| self.settlement(string, at)));
        }
        let mut presses = false;
        for enemy in self.board.strings_around(at, self.by.opponent()) {
            let target = Target::new(&self.board, enemy);
            match (self.board.liberty_count(enemy), self.status(enemy)) {
                (1, Status::Lost) => reasons.push(Reason::TakesLost(target)),
                (1, _) => reasons.push(Reason::Takes(target)),
                (2, _) => reasons.push(Reason::Atari(target)),
                _ => {}
            }
            presses |= self.board.liberty_count(enemy) <= 3;
        }
        if presses || self.board.liberties_after(self.by, at, 3) < 3 || self.joins_weak(at) {
            self.explain_by_playing(at, reasons);
        }
    }

    fn settlement(&self, string: &StringTactics, at: Point) -> Option<Reason> {
        let target = Target::new(&self.board, string.string);
        if target.colour == self.by {
            let reason = if string.defence.is_ko() { Reason::SavesByKo } else { Reason::Saves };
            string.saves.contains(at).then(|| reason(target))
        } else {
            let reason =
                if string.attack.is_ko() { Reason::CapturesByKo } else { Reason::Captures };
            let is_taken = self.board.atari_point(target.at) == Some(at);
            (string.captures.contains(at) && !is_taken).then(|| reason(target))
        }
    }

    fn joins_weak(&self, at: Point) -> bool {
        let is_weak = |next| self.board.has(self.by, next) && self.status(next) != Status::Safe;
        at.neighbours().into_iter().any(is_weak)
    }

    /// The reasons that show only with the stone on the board.
    fn explain_by_playing(&mut self, at: Point, reasons: &mut Vec<Reason>) {
        let friends = self.board.strings_around(at, self.by).into_iter();
        let lost = friends.clone().filter(|&friend| self.status(friend) == Status::Lost);
        reasons.extend(lost.map(|friend| Reason::AddsToLost(Target::new(&self.board, friend))));
        let runner = friends.filter(|&friend| self.board.liberty_count(friend) == 1).min();
        let runner = runner.map(|friend| Target::new(&self.board, friend));
        // The survey has read the moves that save a string, and whether they do.
        let is_read = reasons.iter().any(
            |reason| matches!(reason, Reason::Saves(saved) if self.board.touches(at, saved.at)),
        );
        let doubtful_liberties = if self.joins_weak(at) { 3 } else { 2 };

        let undo = self.board.force(self.by, at);
        let board = &mut self.board;
        for enemy in board.strings_around(at, self.by.opponent()) {
            let is_threatened = self.statuses[enemy] == Status::Safe
                && board.liberty_count(enemy) == 2
                && ladder::attack(board, enemy).is_some();
            reasons
                .extend(is_threatened.then(|| Reason::ThreatensLadder(Target::new(board, enemy))));
        }
        let (own, liberties) = (Target::new(board, at), board.liberty_count(at));
        if board.ko().is_some() {
            reasons.push(Reason::TakesKo);
        } else if liberties == 1 {
            reasons.push(Reason::SelfAtari(own));
        } else if ladder::attack(board, at).is_some() {
            reasons.push(Reason::Capturable(own));
            reasons.extend(runner.map(Reason::RunsLostLadder));
        } else if liberties <= doubtful_liberties
            && !is_read
            && let Some((analysis, reader)) = &mut self.reading
            && !analysis.effort().tactics.is_none()
            && reader.attack(board, at, analysis.effort().tactics).is_win()
        {
            reasons.push(Reason::Capturable(own));
        }
        board.undo(undo);
    }
}
