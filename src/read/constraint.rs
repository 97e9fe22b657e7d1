//! Checking the constraints of drawn patterns.

use super::{Budget, Reader, Verdict};
use crate::board::{Board, Colour, Point};
use crate::pattern::drawn::{Catalogue, Constraint, Pattern, Placement, Purpose, Step, Test};

impl Reader {
    /// The first pattern for `purpose` that suggests the move `at` and whose constraints hold.
    /// Each constraint is one question, and where `budget` ends the likeliest answer counts.
    #[inline]
    pub fn suggesting_pattern<'a>(
        &mut self,
        catalogue: &'a Catalogue,
        board: &mut Board,
        (by, at): (Colour, Point),
        purpose: Purpose,
        budget: Budget,
    ) -> Option<&'a Pattern> {
        let placements: Vec<Placement> = catalogue.matches(board, by, purpose, at).collect();
        let applies = |placement: &Placement| {
            placement.pattern.constraints.iter().all(|Constraint { after, test, expected }| {
                self.answer(board, by, placement, after, *test, budget) == Some(*expected)
            })
        };
        placements.into_iter().find(applies).map(|placement| placement.pattern)
    }

    /// Nothing if one of the moves is illegal.
    fn answer(
        &mut self,
        board: &mut Board,
        by: Colour,
        placement: &Placement,
        after: &[Step],
        test: Test,
        budget: Budget,
    ) -> Option<bool> {
        if let Some((&first, rest)) = after.split_first() {
            let read = |board: &mut Board| {
                self.answer(board, by.opponent(), placement, rest, test, budget)
            };
            return board.with_move(by, placement.point(first), read).ok().flatten();
        }
        let stone = |step| Some(placement.point(step)).filter(|&at| !board.is_empty(at));
        Some(match test {
            Test::LibertiesAtMost(string, most) => {
                board.liberty_count(placement.point(string)) <= most
            }
            Test::Capturable(string) => stone(string).is_none_or(|string| {
                self.guess(|reader| reader.attack(board, string, budget)).succeeds()
            }),
            Test::Lost(string) => stone(string).is_none_or(|string| {
                self.guess(|reader| reader.defend(board, string, budget)) == Verdict::Loss
            }),
            Test::Connected(one, other) => {
                stone(one).zip(stone(other)).is_some_and(|(one, other)| {
                    board.colour(one) == board.colour(other)
                        && self.guess(|reader| reader.disconnect(board, one, other, budget))
                            == Verdict::Loss
                })
            }
        })
    }
}
