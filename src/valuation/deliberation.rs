//! From moves ranked by their looks to moves valued in points.

use super::count::Ledger;
use super::{Argument, Reason, Scales, Target, Term, Valuation, ValuedMove, ko, network, raids};
use crate::analysis::{Analysis, Fate};
use crate::board::{Colour, Move, Point, PointSet};
use crate::read::{Reader, Status};

/// A move this much less likely than the favourite, in natural units, needs a reader's word.
const IMPLAUSIBLE: f32 = 4.5;
/// So many more moves may be counted when the finalists turn out to be poor.
const SECOND_THOUGHTS: usize = 6;
/// Still positive when printed with two decimals.
const LEAST_VALUE: f32 = 0.01;
/// A fight over fewer stones than this is left to the shapes to propose.
const URGENT_STONES: usize = 3;

pub struct Deliberation<'a> {
    /// The likeliest first, with the chances that their looks give them.
    moves: Vec<ValuedMove>,
    scales: &'a Scales,
    /// Moves that a reader has spoken for, and the points at stake.
    proposed: Vec<(Point, f32)>,
    /// The prey of the combinations that the player has already.
    combinable: Vec<Target>,
}

impl<'a> Deliberation<'a> {
    pub fn new(moves: Vec<ValuedMove>, scales: &'a Scales) -> Deliberation<'a> {
        Deliberation { moves, scales, proposed: Vec::new(), combinable: Vec::new() }
    }

    pub fn hear(&mut self, findings: Vec<(Point, Argument)>) {
        for (at, argument) in findings {
            if let Some(valued) = self.moves.iter_mut().find(|valued| valued.at == at) {
                valued.reasons.push(argument);
                if let Reason::Combination(prey) = argument.reason {
                    self.combinable.push(prey);
                }
                self.proposed.push((at, argument.points));
            }
        }
    }

    /// Counts the likeliest allowed moves and the readers' proposals. Then it makes sure that the
    /// best move is one that has been counted, since only a count shows a blunder.
    pub fn count(
        &mut self,
        analysis: &Analysis,
        by: Colour,
        reader: &mut Reader,
        finalists: usize,
        allowed: &PointSet,
        has_time: impl Fn() -> bool,
    ) {
        if finalists == 0 || !has_time() {
            return;
        }
        let ko = ko::banned_ko(analysis, by, reader);
        self.propose_fights(analysis, by, ko.is_some());
        // With no move allowed, the values still have to show that none gains anything.
        let is_open = |&nth: &usize| allowed.is_empty() || allowed.contains(self.moves[nth].at);
        let open: Vec<usize> = (0..self.moves.len()).filter(is_open).collect();
        let odds = |nth: usize| self.moves[nth].log_probability;
        let mut queue: Vec<usize> = open
            .iter()
            .copied()
            .take(finalists)
            .filter(|&nth| odds(nth) > odds(open[0]) - IMPLAUSIBLE)
            .collect();
        let promise = |nth: usize| {
            let stakes = self
                .proposed
                .iter()
                .filter(|&&(at, _)| at == self.moves[nth].at)
                .map(|&(_, stake)| stake);
            stakes.reduce(f32::max).map(|stake| {
                stake + self.scales.0[Term::Shape as usize] * (odds(nth) - odds(open[0]))
            })
        };
        let mut proposed: Vec<_> =
            open.iter().filter_map(|&nth| Some((nth, promise(nth)?))).collect();
        proposed.retain(|(nth, promise)| !queue.contains(nth) && *promise > -IMPLAUSIBLE);
        proposed.sort_by(|one, other| other.1.total_cmp(&one.1));
        queue.extend(proposed.into_iter().map(|(nth, _)| nth).take(finalists.div_ceil(2)));
        let mut queue = queue.into_iter();
        for _ in (0..2 * finalists + SECOND_THOUGHTS).take_while(|_| has_time()) {
            let unchecked_best = || {
                let scores = self.scores();
                let best = open
                    .iter()
                    .copied()
                    .max_by(|&one, &other| scores[one].total_cmp(&scores[other]));
                best.filter(|&best| self.moves[best].terms.is_none())
            };
            let Some(nth) = queue.next().or_else(unchecked_best) else { break };
            let log_odds = self.log_odds(nth);
            let valued = &mut self.moves[nth];
            let after = analysis.after(by, valued.at, reader).expect("a candidate is legal");
            Ledger::new(analysis, &after, by, valued.at).settle(&mut valued.reasons);
            if let Some(ko) = ko {
                let needs_threat =
                    !valued.reasons.iter().any(|argument| argument.reason.is_threat());
                let is_new = |threat: &Argument| {
                    !self
                        .combinable
                        .iter()
                        .any(|&prey| threat.reason == Reason::ThreatensCombination(prey))
                };
                valued.reasons.extend(
                    needs_threat
                        .then(|| raids::combination_threat(&after, by, reader))
                        .flatten()
                        .filter(is_new),
                );
                ko::weigh_threat(ko, &mut valued.reasons);
            }
            valued.terms = Some(Term::sums(&valued.reasons, log_odds));
        }
    }

    /// The moves that decide a dragon or a string, and in a ko those that may threaten one.
    fn propose_fights(&mut self, analysis: &Analysis, by: Colour, is_ko: bool) {
        let board = analysis.board();
        for dragon in
            analysis.dragons().iter().filter(|dragon| dragon.stones.len() >= URGENT_STONES)
        {
            if let Fate::Critical { kill, save } = dragon.fate
                && let Move::Play(at) = if dragon.owner == by { save } else { kill }
            {
                self.proposed.push((at, 2.0 * dragon.ground().len() as f32 * dragon.swing()));
            }
        }
        for weak in analysis.weak_strings().iter().filter(|weak| weak.status() == Status::Critical)
        {
            let moves = if board.has(by, weak.string) { weak.saves } else { weak.captures };
            let stones = board.stone_count(weak.string);
            self.proposed.extend(
                moves
                    .iter()
                    .filter(|_| stones >= URGENT_STONES)
                    .map(|at| (at, 2.0 * stones as f32)),
            );
        }
        for dragon in analysis
            .dragons()
            .iter()
            .filter(|dragon| is_ko && (dragon.owner == by) == (dragon.fate == Fate::Dead))
        {
            let attempt = dragon
                .life
                .iter()
                .map(|life| if dragon.owner == by { &life.defence } else { &life.attack });
            let tries = attempt.flat_map(|attempt| attempt.prospects.first());
            self.proposed.extend(tries.map(|prospect| (prospect.at, dragon.ground().len() as f32)));
        }
        for string in board.strings().filter(|&string| is_ko && !board.has(by, string)) {
            let ataris = board.liberty_pair(string).into_iter().flatten();
            self.proposed.extend(ataris.map(|at| (at, 2.0 * board.stone_count(string) as f32)));
        }
    }

    fn log_odds(&self, nth: usize) -> f32 {
        self.moves[nth].log_probability - self.moves[0].log_probability
    }

    /// A move that has not been counted is taken to gain as little as the poorest that has, unless
    /// that one does harm. With none counted, only the plausible moves get a value above zero.
    fn scores(&self) -> Vec<f32> {
        let per_unit = self.scales.0[Term::Shape as usize];
        let counted = self.moves.iter().filter_map(|valued| valued.terms);
        let gains =
            counted.map(|terms| self.scales.weigh(&terms) - per_unit * terms[Term::Shape as usize]);
        let guess =
            gains.reduce(f32::min).map_or(per_unit * IMPLAUSIBLE, |poorest| poorest.max(0.0));
        let score = |(nth, valued): (usize, &ValuedMove)| match &valued.terms {
            Some(terms) => self.scales.weigh(terms),
            None => {
                let book = Term::sums(&valued.reasons, 0.0)[Term::Book as usize];
                guess + per_unit * self.log_odds(nth) + self.scales.0[Term::Book as usize] * book
            }
        };
        self.moves.iter().enumerate().map(score).collect()
    }

    pub fn conclude(mut self) -> Valuation {
        let scores = self.scores();
        let mut odds: Vec<f32> =
            scores.iter().map(|score| score / self.scales.0[Term::Shape as usize]).collect();
        network::log_softmax(&mut odds);
        for ((valued, score), odds) in self.moves.iter_mut().zip(scores).zip(odds) {
            valued.value =
                if score >= 1.0 { score } else { (2.0 - score).recip().max(LEAST_VALUE) };
            valued.log_probability = odds;
            valued.reasons.sort_by(|one, other| other.points.abs().total_cmp(&one.points.abs()));
        }
        self.moves.sort_by(|one, other| other.log_probability.total_cmp(&one.log_probability));
        Valuation { moves: self.moves }
    }
}
