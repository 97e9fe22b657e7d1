//! Local replies to the latest moves, most urgent first.

use arrayvec::ArrayVec;
use rand::Rng;

use super::eye_space::{dividing_point, vital_point_around};
use super::{Playout, below, is_reckless, prepared};
use crate::board::{Cell, Point};

/// The moves that one rule proposes; any beyond the capacity are dropped.
type Proposals = ArrayVec<Point, 12>;

/// A rule: it proposes answers to the stone at a point.
type Rule = fn(&Playout, Point, &mut Proposals);

/// Capturing races are fought while a string has at most this many liberties.
const RACE_LIBERTIES: usize = 4;

impl Playout {
    #[inline]
    pub(super) fn reply(&self, rng: &mut impl Rng) -> Option<Point> {
        let (theirs, ours) = (self.latest[self.to_move.opponent()], self.latest[self.to_move]);
        let mut dice = rng.next_u64();
        let mut proposals = Proposals::new();
        // Each rule is skipped now and then, so that no mistake is made in every playout.
        let mut fires = |rule: Rule, stone: Option<Point>, percent: u64| {
            dice = dice.rotate_right(8);
            if let Some(stone) = stone.filter(|_| (dice & 0xff) * 100 < percent * 256) {
                rule(self, stone, &mut proposals);
            }
            !proposals.is_empty()
        };
        let fired = fires(Playout::answer_atari, theirs, 98)
            || fires(Playout::take_vital_point, theirs, 98)
            || fires(Playout::capture_around, ours, 90)
            || fires(Playout::fight_for_liberties, theirs, 90)
            || fires(Playout::block, theirs, 80);
        fired.then(|| proposals[below(rng, proposals.len())])
    }

    #[inline]
    fn propose(&self, at: Point, proposals: &mut Proposals) {
        if self.vacancies.contains(at) && !is_reckless(&self.board, self.to_move, at) {
            let _ = proposals.try_push(at);
        }
    }

    /// Saves the strings that `stone` put in atari, or captures `stone`.
    #[inline]
    fn answer_atari(&self, stone: Point, proposals: &mut Proposals) {
        let (board, by) = (&self.board, self.to_move);
        if let Some(capture) = board.atari_point(stone).filter(|_| !board.has(by, stone)) {
            self.propose(capture, proposals);
        }
        if !proposals.is_empty() {
            return;
        }
        for string in board.strings_around(stone, by) {
            let Some(escape) = board.atari_point(string) else { continue };
            for capture in board.enemies_of(string).filter_map(|enemy| board.atari_point(enemy)) {
                self.propose(capture, proposals);
            }
            if proposals.is_empty() && board.liberties_after(by, escape, 2) >= 2 {
                self.propose(escape, proposals);
            }
        }
    }

    /// Carries out the threat of the player's own previous stone.
    #[inline]
    fn capture_around(&self, stone: Point, proposals: &mut Proposals) {
        for next in stone.neighbours() {
            if self.board.has(self.to_move.opponent(), next)
                && let Some(capture) = self.board.atari_point(next)
            {
                self.propose(capture, proposals);
            }
        }
    }

    /// Defends an eye space that `stone` entered, or spoils one that it closed.
    #[inline]
    fn take_vital_point(&self, stone: Point, proposals: &mut Proposals) {
        let (board, by) = (&self.board, self.to_move);
        if !board.has(by.opponent(), stone) {
            return;
        }
        if let Some(point) = dividing_point(board, by, stone) {
            self.propose(point, proposals);
        }
        for next in stone.neighbours() {
            if board.is_empty(next)
                && let Some(vital) = vital_point_around(board, by.opponent(), next)
            {
                self.propose(vital, proposals);
            }
        }
    }

    /// Answers the loss of a liberty in kind, or chases `stone` if it has only two.
    #[inline]
    fn fight_for_liberties(&self, stone: Point, proposals: &mut Proposals) {
        let (board, by) = (&self.board, self.to_move);
        for string in board.strings_around(stone, by) {
            let liberties = board.liberty_count(string);
            let is_racing = liberties <= RACE_LIBERTIES && board.stone_count(string) >= liberties;
            if liberties != 2 && !(liberties > 2 && is_racing) {
                continue;
            }
            for enemy in board.enemies_of(string) {
                if board.liberty_count(enemy) <= liberties {
                    self.take_liberty(enemy, string, proposals);
                }
            }
            if let Some(pair) = board.liberty_pair(string) {
                for at in pair {
                    if !board.is_eye(by, at) && board.liberties_after(by, at, 3) >= 3 {
                        self.propose(at, proposals);
                    }
                }
            }
        }
        if board.liberty_count(stone) == 2 && board.has(by.opponent(), stone) {
            self.take_liberty(stone, stone, proposals);
        }
    }

    /// Proposes the liberties of `enemy` that it could best extend at, leaving for last those
    /// that it shares with `racer`.
    fn take_liberty(&self, enemy: Point, racer: Point, proposals: &mut Proposals) {
        let (board, by) = (&self.board, self.to_move);
        let ranked = board.liberties(enemy).filter_map(|at| {
            let is_outside = !board.touches(at, board.anchor(racer));
            let gain = board.liberties_after(by.opponent(), at, RACE_LIBERTIES + 1);
            let play = prepared(board, by, at).filter(|&at| self.vacancies.contains(at))?;
            let is_safe = board.liberties_after(by, play, 2) >= 2;
            (is_safe || board.liberty_count(enemy) == 1).then_some(((is_outside, gain), play))
        });
        let ranked: ArrayVec<_, RACE_LIBERTIES> = ranked.collect();
        let best = ranked.iter().map(|&(rank, _)| rank).max();
        for (_, at) in ranked.into_iter().filter(|&(rank, _)| Some(rank) == best) {
            let _ = proposals.try_push(at);
        }
    }

    /// Whether a stone leaves its string with three liberties, or with two and none fewer than
    /// before. Blocking at any other price loses capturing races.
    #[inline]
    fn keeps_liberties(&self, at: Point) -> bool {
        let (board, by) = (&self.board, self.to_move);
        match board.liberties_after(by, at, 3) {
            0 | 1 => false,
            2 => board.strings_around(at, by).iter().all(|&own| board.liberty_count(own) <= 2),
            _ => true,
        }
    }

    /// Stops `stone` from pushing on past the player's stones, or from cutting them.
    #[inline]
    fn block(&self, stone: Point, proposals: &mut Proposals) {
        let (board, own) = (&self.board, Cell::from(self.to_move));
        let (sides, corners) = (stone.neighbours(), stone.diagonals());
        for side in 0..4 {
            let (at, left, right) = (sides[side], corners[(side + 3) % 4], corners[side]);
            if board.is_empty(at)
                && (board.cell(left) == own || board.cell(right) == own)
                && self.keeps_liberties(at)
            {
                self.propose(at, proposals);
            }
        }
    }
}
