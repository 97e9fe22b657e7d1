//! A move that lost points, and the words for it.

use std::fmt;

use super::{Finding, player_name};
use crate::board::{Board, Colour, Move};
use crate::game::Score;

/// A move that lost points. It prints as a heading and the reasons.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Its place in the game, counted from 1.
    pub number: usize,
    /// The player.
    pub by: Colour,
    /// The move.
    pub played: Move,
    /// The searches' choice.
    pub better: Move,
    /// The points between the two.
    pub loss: f64,
    /// The expected result after the move.
    pub score: Score,
    /// The same after the better one.
    pub better_score: Score,
    /// What makes the difference, the weightiest first. There is one at least.
    pub findings: Vec<Finding>,
    /// The expected answers to the move, the opponent's first.
    pub played_line: Vec<Move>,
    /// The same for the better one.
    pub better_line: Vec<Move>,
    /// The numbers of the player's other moves that lost points by missing the same move.
    pub repeats: Vec<usize>,
    /// The position before the move.
    pub board: Board,
}

impl Mistake {
    /// The reasons: `This leaves the black group at R16 dead; S18 lives (12 points).`
    pub fn explanation(&self) -> String {
        let mut sentences: Vec<_> =
            self.findings.iter().map(|finding| finding.sentence(self.by, self.better)).collect();
        let points = self.loss.round().max(1.0);
        if let Some(first) = sentences.first_mut() {
            *first += &format!(" ({points} point{})", if points > 1.0 { "s" } else { "" });
        }
        if !self.repeats.is_empty() {
            let numbers: Vec<_> = self.repeats.iter().map(usize::to_string).collect();
            let plural = if numbers.len() > 1 { "s" } else { "" };
            let (better, numbers) = (self.better, numbers.join(", "));
            sentences.push(format!("{better} was also missed at move{plural} {numbers}"));
        }
        sentences.join(". ") + "."
    }

    /// The move and its expected answers, with their players.
    pub fn refutation(&self) -> Vec<(Colour, Move)> {
        self.in_turns(self.played, &self.played_line)
    }

    /// The same for the better move.
    pub fn variation(&self) -> Vec<(Colour, Move)> {
        self.in_turns(self.better, &self.better_line)
    }

    /// `Move 45, Black R15`
    pub(super) fn heading(&self) -> String {
        format!("Move {}, {} {}", self.number, player_name(self.by), self.played)
    }

    fn in_turns(&self, first: Move, answers: &[Move]) -> Vec<(Colour, Move)> {
        let players = [self.by, self.by.opponent()].into_iter().cycle();
        players.zip([first].into_iter().chain(answers.iter().copied())).collect()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.heading(), self.explanation())
    }
}

/// `S18 T17 S19`
pub(super) fn spell_line(line: &[(Colour, Move)]) -> String {
    line.iter().map(|(_, played)| played.to_string()).collect::<Vec<_>>().join(" ")
}
