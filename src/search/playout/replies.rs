//! The replies that the latest moves suggest: patterns around the last stone, and tactics.

use super::Playout;
use super::eye_space::{dividing_point, vital_point_around};
use super::menu::Menu;
use super::policy::{Context, Sight, Tactic, step};
use crate::board::{Point, PointSet};

/// Capturing races are fought while a string has at most this many liberties.
const RACE_LIBERTIES: usize = 4;
/// A point of a small eye space has a wall on at least so many of the eight points around it.
const FEWEST_WALLS: u32 = 4;

impl Playout {
    /// Fills an empty menu, and returns the stone that it answers; with none, nothing is offered.
    #[inline]
    pub(super) fn offer_replies(&self, menu: &mut Menu) -> Option<Point> {
        let (board, by) = (&self.board, self.to_move);
        let stone = self.latest[by.opponent()].filter(|&stone| board.has(by.opponent(), stone))?;
        let room = (self.vacancies.len() + 1).ilog2() as usize;
        let line = board.size().lines(stone).0;
        let tenuki = [
            Tactic::Tenuki.feature([0, 0, room / 4, room % 4]),
            Tactic::Tenuki.feature([1, 0, line - 1, board.liberty_count(stone) - 1]),
        ];
        menu.offer(stone, false, tenuki);
        self.offer_patterns(stone, menu);
        if board.liberty_count(stone) <= 2 {
            self.offer_attacks(stone, menu);
        }
        let mut defended = stone;
        for side in members(stone.neighbours().map(|next| self.is_pressed(next))) {
            let string = board.anchor(step(stone, 2 * side));
            if std::mem::replace(&mut defended, string) != string {
                self.offer_defences(string, menu);
            }
        }
        if board.stone_count(stone) + board.liberty_count(stone) <= 6
            && let Some(at) = dividing_point(board, by, stone)
        {
            let traits = [self.size_class(stone), board.liberty_count(stone) - 1, 0, 0];
            self.offer(at, Context::EyeSpace, Tactic::DivideEyes.feature(traits), menu);
        }
        if let Some(own) = self.latest[by] {
            self.offer_follow_ups(own, menu);
        }
        Some(stone)
    }

    #[inline]
    fn offer(&self, at: Point, context: Context, tactic: u32, menu: &mut Menu) {
        let sight = Sight::new(&self.board, self.to_move, at, 0);
        menu.offer(at, false, [tactic, sight.surround(context)]);
    }

    /// From 0 for a single stone to 3 for six or more.
    #[inline]
    fn size_class(&self, string: Point) -> usize {
        [0, 0, 1, 2, 2, 2, 3][self.board.stone_count(string).min(6)]
    }

    /// Whether the point holds a string of the player's that is short of liberties.
    #[inline]
    fn is_pressed(&self, at: Point) -> bool {
        let (liberties, stones) = (self.board.liberty_count(at), self.board.stone_count(at));
        self.board.has(self.to_move, at) & (liberties <= stones.clamp(2, RACE_LIBERTIES))
    }

    /// The empty points around `stone`, and the vital point of an eye space that it closed.
    #[inline]
    fn offer_patterns(&self, stone: Point, menu: &mut Menu) {
        let (board, by) = (&self.board, self.to_move);
        let is_empty: [bool; 8] = std::array::from_fn(|way| board.is_empty(step(stone, way)));
        for way in members(is_empty) {
            let (at, is_beside) = (step(stone, way), way % 2 == 0);
            let sight = Sight::new(board, by, at, way / 2 + 2);
            let context = if is_beside { Context::Beside } else { Context::Diagonal };
            menu.offer(at, true, sight.features(context));
            if is_beside & (sight.enemy_walls() >= FEWEST_WALLS) & !sight.is_walled_in()
                && let Some(vital) = vital_point_around(board, by.opponent(), at)
            {
                let traits = [(board.liberty_count(stone) - 1) / 3, 0, 0, 0];
                self.offer(vital, Context::EyeSpace, Tactic::SpoilEyes.feature(traits), menu);
            }
        }
    }

    /// Captures the string at `stone`, or gives it atari.
    #[inline]
    fn offer_attacks(&self, stone: Point, menu: &mut Menu) {
        let (board, by, size) = (&self.board, self.to_move, self.size_class(stone));
        let gain = |at| board.liberties_after(by.opponent(), at, 4).saturating_sub(1);
        if let Some(at) = board.atari_point(stone) {
            let is_safe = board.liberties_after(by, at, 2) >= 2;
            let tactic = Tactic::CaptureLast.feature([size, gain(at), is_safe.into(), 0]);
            self.offer(at, Context::Attack, tactic, menu);
        } else if let Some(pair) = board.liberty_pair(stone) {
            let gains = pair.map(gain);
            for nth in 0..2 {
                let tactic = Tactic::ChaseLast.feature([size, gains[nth], gains[1 - nth], 0]);
                self.offer(pair[nth], Context::Attack, tactic, menu);
            }
        }
    }

    /// Gains liberties for `string`, or takes them from a neighbour that has no more.
    #[inline]
    fn offer_defences(&self, string: Point, menu: &mut Menu) {
        let (board, by) = (&self.board, self.to_move);
        let (liberties, size) = (board.liberty_count(string), self.size_class(string));
        if liberties <= 2 {
            for at in board.liberties(string) {
                let after = board.liberties_after(by, at, liberties + 3);
                if after > liberties {
                    let traits = [size, liberties - 1, after - liberties, 0];
                    self.offer(at, Context::Defence, Tactic::Extend.feature(traits), menu);
                }
            }
        }
        let is_rival = |at| board.has(by.opponent(), at) & (board.liberty_count(at) <= liberties);
        let mut seen = PointSet::EMPTY;
        for stone in board.stones(string) {
            for side in members(stone.neighbours().map(is_rival)) {
                let rival = board.anchor(step(stone, 2 * side));
                if seen.insert(rival) {
                    self.offer_race(string, rival, menu);
                }
            }
        }
    }

    fn offer_race(&self, string: Point, rival: Point, menu: &mut Menu) {
        let board = &self.board;
        let [own, theirs] = [string, rival].map(|racer| board.liberty_count(racer) - 1);
        let traits = [self.size_class(string), own, theirs, self.size_class(rival)];
        for at in board.liberties(rival) {
            let race =
                if board.touches(at, string) { Tactic::RaceShared } else { Tactic::RaceOutside };
            self.offer(at, Context::Attack, race.feature(traits), menu);
        }
    }

    /// Carries out the threat of the player's own previous stone.
    #[inline]
    fn offer_follow_ups(&self, stone: Point, menu: &mut Menu) {
        let (board, by) = (&self.board, self.to_move);
        let is_prey = |at| board.has(by.opponent(), at) & (board.liberty_count(at) == 1);
        for side in members(stone.neighbours().map(is_prey)) {
            let prey = step(stone, 2 * side);
            if let Some(at) = board.atari_point(prey) {
                let escape = board.liberties_after(by.opponent(), at, 3);
                let tactic = Tactic::FollowUp.feature([self.size_class(prey), escape, 0, 0]);
                self.offer(at, Context::Attack, tactic, menu);
            }
        }
    }
}

/// The places that hold `true`. Looping over these costs one mispredicted branch, not one each.
#[inline]
pub(super) fn members<const N: usize>(flags: [bool; N]) -> impl Iterator<Item = usize> {
    let mut left = (0..N).fold(0u32, |bits, nth| bits | u32::from(flags[nth]) << nth);
    std::iter::from_fn(move || {
        let first = (left != 0).then(|| left.trailing_zeros() as usize)?;
        left &= left - 1;
        Some(first)
    })
}
