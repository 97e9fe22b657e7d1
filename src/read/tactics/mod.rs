//! Tactics: can a string of up to four liberties be captured?

mod capture;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

pub use capture::SAFE_LIBERTIES;
pub(crate) use capture::{Capture, FEATURES};

use super::fight::Search;
use super::{Budget, Example, Reader, Status, Verdict, ladder};
use crate::board::{Board, Colour, Move, Point, PointSet, turn_fields};

/// All that the tactical reader knows of one string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StringTactics {
    /// The string's anchor.
    pub string: Point,
    /// What the opponent achieves by moving first.
    pub attack: Verdict,
    /// What the owner achieves by moving first.
    pub defence: Verdict,
    /// If the string is critical, the moves that do as well as `attack`.
    pub captures: PointSet,
    /// If the string is critical, the moves that do as well as `defence`.
    pub saves: PointSet,
}

turn_fields!(StringTactics: string, attack, defence, captures, saves);

impl StringTactics {
    /// Whether the string is safe, lost, or decided by who moves first.
    pub fn status(&self) -> Status {
        Status::of(self.attack, self.defence)
    }

    /// What the reader would say of a string that a ladder catches, if it knew only ladders.
    fn by_ladder(board: &mut Board, string: Point) -> Option<StringTactics> {
        let (owner, capture) = (board.colour(string)?, ladder::attack(board, string)?);
        let counters = board.enemies_of(string).filter_map(|enemy| board.atari_point(enemy));
        let tries: PointSet = board.liberties(string).chain(counters).collect();
        let escapes = |&at: &Point| {
            board.with_move(owner, at, |after| ladder::attack(after, string).is_none()) == Ok(true)
        };
        let saves: PointSet = tries.iter().filter(escapes).collect();
        let defence = saves.first().map_or(Verdict::Loss, |at| Verdict::Win(at.into()));
        let captures = if saves.is_empty() { PointSet::EMPTY } else { capture.into() };
        Some(StringTactics {
            string,
            attack: Verdict::Win(capture.into()),
            defence,
            captures,
            saves,
        })
    }
}

/// Each of these panics if there is no stone at `target`, and leaves the board as it was.
impl Reader {
    /// Can the opponent, moving first, capture the string at `target`?
    pub fn attack(&mut self, board: &mut Board, target: Point, budget: Budget) -> Verdict {
        let (mut search, owner) = self.capture(board, target, budget);
        search.solve(board, owner.opponent())
    }

    /// Can the owner, moving first, save the string at `target`? A safe string wins by passing.
    pub fn defend(&mut self, board: &mut Board, target: Point, budget: Budget) -> Verdict {
        let (mut search, owner) = self.capture(board, target, budget);
        search.solve_preferring_pass(board, owner)
    }

    /// Does the opponent's move `at` capture the string at `target`?
    pub fn attack_with(
        &mut self,
        board: &mut Board,
        target: Point,
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.capture(board, target, budget);
        search.solve_with(board, owner.opponent(), at.into())
    }

    /// Does the owner's move `at` save the string at `target`?
    pub fn defend_with(
        &mut self,
        board: &mut Board,
        target: Point,
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let (mut search, owner) = self.capture(board, target, budget);
        search.solve_with(board, owner, at.into())
    }

    /// Reads the string at `target` from both sides.
    pub fn string_tactics(
        &mut self,
        board: &mut Board,
        target: Point,
        budget: Budget,
    ) -> StringTactics {
        let (mut search, owner) = self.capture(board, target, budget);
        let attack = search.solve(board, owner.opponent());
        let defence = match attack {
            Verdict::Loss => Verdict::Win(Move::Pass),
            _ => search.solve(board, owner),
        };
        let [mut captures, mut saves] = [PointSet::EMPTY; 2];
        if Status::of(attack, defence) == Status::Critical {
            captures = search.moves_as_good_as(board, owner.opponent(), attack);
            saves = search.moves_as_good_as(board, owner, defence);
        }
        StringTactics { string: board.anchor(target), attack, defence, captures, saves }
    }

    /// Reads every string with fewer than [`SAFE_LIBERTIES`], and returns those that are not known
    /// to be safe. Ladders answer where the budget ends, and alone if there is none.
    pub fn survey(&mut self, board: &mut Board, budget: Budget) -> Vec<StringTactics> {
        self.survey_among(board, board.occupied(), budget)
    }

    /// The same for the strings whose anchors are among `stones`.
    pub fn survey_among(
        &mut self,
        board: &mut Board,
        stones: PointSet,
        budget: Budget,
    ) -> Vec<StringTactics> {
        let is_weak = |&string: &Point| {
            stones.contains(string) && board.liberty_count(string) < SAFE_LIBERTIES
        };
        let weak: Vec<Point> = board.strings().filter(is_weak).collect();
        let read = weak.into_iter().filter_map(|string| {
            match (!budget.is_none()).then(|| self.string_tactics(board, string, budget)) {
                Some(read) if read.status() != Status::Unread => Some(read),
                unread => StringTactics::by_ladder(board, string).or(unread),
            }
        });
        read.filter(|tactics| tactics.status() != Status::Safe).collect()
    }

    pub(super) fn capture(
        &mut self,
        board: &Board,
        target: Point,
        budget: Budget,
    ) -> (Search<'_, Capture>, Colour) {
        let owner = board.colour(target).expect("the target is a stone");
        (self.search(Capture::new(target, owner), budget), owner)
    }
}

/// Most strings are plainly safe or plainly lost, so a lesson takes only this share of those.
const FOREGONE_SHARE: f64 = 0.04;

pub(super) fn lesson(
    reader: &mut Reader,
    board: &mut Board,
    mover: Colour,
    budget: Budget,
    rng: &mut impl Rng,
) -> Option<Vec<Example>> {
    let mut weak: Vec<_> =
        board.strings().filter(|&string| board.liberty_count(string) < SAFE_LIBERTIES).collect();
    weak.shuffle(rng);
    let glance = Budget::nodes(12);
    let target = weak.into_iter().take(3).find(|&target| {
        let hard = board.liberty_count(target) + board.stone_count(target).min(3) > 3;
        rng.random_bool(FOREGONE_SHARE)
            || reader.attack(board, target, glance) != Verdict::Loss
                && (reader.defend(board, target, glance) != Verdict::Loss || hard && rng.random())
    })?;
    Some(reader.capture(board, target, budget).0.teach(board, mover, rng))
}
