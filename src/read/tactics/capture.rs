//! The fight over one string: its goal, its candidate moves and their features.

use arrayvec::ArrayVec;

use crate::board::{Board, Cell, Colour, Move, Point, PointSet};
use crate::read::fight::{
    Candidates, Decision, Features, Fight, SHAPE_FEATURES, Spot, Strand, Subject, Web, bucket,
    plain_kind,
};
use crate::read::ladder;

/// A string with this many liberties is beyond tactics.
pub const SAFE_LIBERTIES: usize = 5;

const POSITION_FEATURES: usize = 1900;
pub(crate) const FEATURES: usize = POSITION_FEATURES + SHAPE_FEATURES + 2700;

/// Why a point is a candidate, besides being a liberty of a weak string.
mod role {
    pub const LIBERTY: u8 = 1;
    /// Next to a liberty: nets, jumps, eyes and approach moves.
    pub const NEAR_LIBERTY: u8 = 2;
    /// Diagonal to a liberty: loose nets.
    pub const LOOSE: u8 = 4;
    /// Next to a liberty of a weak neighbour: nets and approach moves against that one.
    pub const NEAR_NEIGHBOUR: u8 = 8;
    /// Starts a ladder against the target or a neighbour.
    pub const LADDER: u8 = 16;
    pub const COMBINATIONS: usize = 32;
}

/// The attacker wants the string at `target` off the board.
pub(crate) struct Capture {
    target: Point,
    defender: Colour,
    web: Web,
}

impl Capture {
    pub fn new(target: Point, defender: Colour) -> Capture {
        Capture { target, defender, web: Web::new(defender) }
    }

    fn gather(&mut self, board: &mut Board, liberties: &[Point], must_escape: bool) {
        let web = &mut self.web;
        web.reset([board.anchor(self.target)]);
        web.mark(board, liberties.iter().copied(), role::LIBERTY);
        if must_escape {
            return web.add_enemies(board, self.target, 1, 1);
        }
        web.add_enemies(board, self.target, (liberties.len() + 1).min(SAFE_LIBERTIES - 1), 1);
        for &liberty in liberties {
            web.mark(board, liberty.neighbours(), role::NEAR_LIBERTY);
            if liberties.len() <= 2 {
                web.mark(board, liberty.diagonals(), role::LOOSE);
            }
            web.add_around(board, liberty, 3, 1);
        }
        for nth in 0..web.strands().len() {
            for liberty in board.liberty_pair(web.strands()[nth].anchor).into_iter().flatten() {
                web.mark(board, liberty.neighbours(), role::NEAR_NEIGHBOUR);
            }
        }
        web.read_ladders(board, role::LADDER);
        web.spread(board);
    }

    fn describe(
        &self,
        board: &Board,
        mover: Colour,
        liberties: &[Point],
        threatened: bool,
    ) -> Features {
        let count = (liberties.len().saturating_sub(1), 4);
        let near = self.web.spots().iter().filter(|spot| spot.roles & 3 == role::NEAR_LIBERTY);
        let exits = liberties.iter().take(4).map(|&at| {
            let room = board.liberties_after(self.defender, at, 7);
            let approach = board.liberties_after(self.defender.opponent(), at, 4);
            [count.0, room, approach, board.size().lines(at).0 - 1]
        });
        let strands = self.web.strands().iter().map(|strand| [count.0, strand.kind]);
        let banned = board.ko().is_some_and(|ko| ko.banned == mover);
        let mut features = Features::starting_at(0);
        features.facts([4, 8, 5, 3], exits);
        features.facts([4, Strand::KINDS], strands);
        features.fact([count, (bucket(board.stone_count(self.target)), 8)]);
        features.fact([count, (near.count(), 11)]);
        features.fact([count, (banned.into(), 2), (threatened.into(), 2)]);
        debug_assert!(features.end() < POSITION_FEATURES);
        features
    }

    #[inline]
    fn describe_move(
        &self,
        board: &Board,
        mover: Colour,
        spot: &Spot,
        liberties: &PointSet,
    ) -> Option<Features> {
        let at = spot.at;
        let own = board.liberties_after(mover, at, 5).checked_sub(1)?;
        let opposing = board.liberties_after(mover.opponent(), at, 5);
        let count = (board.liberty_count(self.target).saturating_sub(1), 4);
        let (line, other_line) = board.size().lines(at);
        let anchor = board.anchor(self.target);
        let mut features = Features::starting_at(POSITION_FEATURES);
        features.shape(at, |near| {
            let special = 3 * usize::from(board.anchor(near) == anchor)
                + usize::from(liberties.contains(near));
            if special > 0 { special } else { plain_kind(board, self.defender, near) }
        });
        features.fact([
            count,
            (spot.roles.into(), role::COMBINATIONS),
            (line - 1, 3),
            (other_line - 1, 3),
        ]);
        features.fact([count, ((spot.roles & role::LIBERTY).into(), 2), (own, 5), (opposing, 6)]);
        features.facts([4, Strand::KINDS], self.web.kinds_at(spot).map(|kind| [count.0, kind]));
        debug_assert!(features.end() <= FEATURES);
        Some(features)
    }
}

impl Fight for Capture {
    const SUBJECT: Subject = Subject::Tactics;

    fn defender(&self) -> Colour {
        self.defender
    }

    fn decide(&mut self, board: &mut Board, mover: Colour) -> Option<Decision> {
        let attacker = self.defender.opponent();
        if !board.has(self.defender, self.target) {
            // A lone stone is not lost while it can come back in a ko or a snapback.
            let returns = mover == self.defender
                && board.count_neighbours(self.target, Cell::Empty) == 0
                && board.captures_at(mover, self.target) > 0;
            return if returns { None } else { Decision::won_by(attacker) };
        }
        match board.liberty_count(self.target) {
            SAFE_LIBERTIES.. => Decision::won_by(self.defender),
            1 | 2 if mover == attacker => {
                Decision::won_with(attacker, ladder::attack(board, self.target)?)
            }
            _ => None,
        }
    }

    fn list(
        &mut self,
        board: &mut Board,
        mover: Colour,
        _: Option<Point>,
        candidates: &mut impl Candidates,
    ) {
        if !board.has(self.defender, self.target) {
            return candidates.offer(self.target.into(), &[]);
        }
        let liberties: ArrayVec<Point, SAFE_LIBERTIES> =
            board.liberties(self.target).take(SAFE_LIBERTIES).collect();
        // In atari, only extending and capturing can help.
        let must_escape =
            mover == self.defender && ladder::clean_capture(board, self.target).is_some();
        self.gather(board, &liberties, must_escape);
        let threat = (mover == self.defender && liberties.len() == 2)
            .then(|| ladder::attack(board, self.target))
            .flatten();
        self.web.mark(board, threat, role::LADDER);
        candidates.describe(self.describe(board, mover, &liberties, threat.is_some()).rows());
        let liberties = liberties.into_iter().collect();
        for spot in self.web.spots() {
            if let Some(features) = self.describe_move(board, mover, spot, &liberties) {
                candidates.offer(spot.at.into(), features.rows());
            }
        }
        if mover == self.defender && !must_escape {
            candidates.offer(Move::Pass, &[POSITION_FEATURES as u16 - 1]);
        }
    }
}
