//! Questions about eyes, life and death and capturing races, put to the readers at the engine's level.

use super::Engine;
use super::tactics::TACTICS;
use crate::board::{Colour, Illegal, Move, Point};
use crate::read::life::Race;
use crate::read::{Budget, EyeSpace, Reading, Verdict};

pub(super) const LIFE: Budget = Budget::nodes(1200);
/// A race takes up to three searches, each of which looks at two groups.
pub(super) const RACE: Budget = Budget::nodes(1000);
/// A threat takes a search for each first move that is tried.
const THREAT: Budget = Budget::nodes(150);

/// Each of these panics unless the groups that it names are stones.
impl Engine {
    /// Can the opponent, moving first, kill the group?
    pub fn kill(&mut self, target: Point) -> Reading {
        self.read(LIFE, [target], |on, [target]| on.reader.kill(on.board, target, on.budget))
    }

    /// Can the owner, moving first, make the group live?
    pub fn live(&mut self, target: Point) -> Reading {
        self.read(LIFE, [target], |on, [target]| on.reader.live(on.board, target, on.budget))
    }

    /// Is the group dead after the opponent's move `at`?
    pub fn kill_with(&mut self, target: Point, at: Point) -> Reading {
        self.read(LIFE, [target, at], |on, [target, at]| {
            on.reader.kill_with(on.board, target, at, on.budget)
        })
    }

    /// Is the group alive after the owner's move `at`?
    pub fn live_with(&mut self, target: Point, at: Point) -> Reading {
        self.read(LIFE, [target, at], |on, [target, at]| {
            on.reader.live_with(on.board, target, at, on.budget)
        })
    }

    /// Two moves in a row by which `by` kills the group, or makes it live if it is their own.
    pub fn life_threat(&mut self, target: Point, by: Colour) -> Option<(Verdict, Move)> {
        self.ask(THREAT, [target], |on, [target]| {
            on.reader.life_threat(on.board, target, on.facing.of(by), on.budget)
        })
    }

    /// Are both groups alive after the owner's move `at`?
    pub fn join_and_live(&mut self, [one, other]: [Point; 2], at: Point) -> Verdict {
        self.ask(LIFE, [one, other, at], |on, [one, other, at]| {
            on.reader.join_and_live(on.board, [one, other], at, on.budget)
        })
    }

    /// Does taking the string give its captor a living group?
    pub fn is_substantial(&mut self, target: Point) -> bool {
        self.ask(LIFE, [target], |on, [target]| {
            on.reader.is_substantial(on.board, target, on.budget)
        })
    }

    /// The eye space that a point lies in.
    pub fn eye_space(&mut self, at: Point) -> Option<EyeSpace> {
        self.ask(LIFE, [at], |on, [at]| on.reader.eye_space(on.board, at, on.budget))
    }

    /// The race between two hostile groups, with `own`'s owner moving first.
    pub fn race(&mut self, own: Point, other: Point) -> Race {
        self.ask(RACE, [own, other], |on, [own, other]| {
            on.reader.race(on.board, own, other, on.budget)
        })
    }

    /// The same after `by` has played `first`.
    pub fn race_after(
        &mut self,
        (by, first): (Colour, Move),
        own: Point,
        other: Point,
    ) -> Result<Race, Illegal> {
        let Move::Play(at) = first else { return Ok(self.race(own, other)) };
        self.board().check(by, at)?;
        Ok(self.ask(RACE, [own, other, at], |on, [own, other, at]| {
            let _ = on.board.force(on.facing.of(by), at);
            on.reader.race(on.board, own, other, on.budget)
        }))
    }

    /// The race between two hostile strings, on liberties alone.
    pub fn liberty_race(&mut self, own: Point, other: Point) -> Race {
        self.ask(TACTICS, [own, other], |on, [own, other]| {
            on.reader.liberty_race(on.board, own, other, on.budget)
        })
    }
}
