//! The neural player: a tree search with the net, which asks the scorer when the end is near.

use rand::seq::IndexedRandom;

use super::Engine;
use super::choice::{Choice, OVERRULING_WIN_RATE, wins_more_often};
use super::generate::Turn;
use crate::board::{Colour, Move, PointSet};
use crate::game::{Counting, Score};
use crate::net::{Outputs, Rank};
use crate::search::{Candidate, Report, Roots, chances};

/// The end is near when the net leaves less than this share of the board undecided...
const NEARLY_DECIDED: f32 = 0.15;
/// ...and may have come when it gives a pass this chance.
const PLAUSIBLE_PASS: f32 = 0.02;
/// The least prior of the likeliest move that the scorer approves.
const LEAST_USUAL_PRIOR: f32 = 0.2;
/// The points that a stone must gain to be played though the scorer finds it pointless.
const OVERRULING_POINTS: f64 = 2.0;
/// The same for a pass. Under area counting a needless stone is free, so only a blunder loses more.
const PASSING_POINTS_BY_TERRITORY: f64 = 0.7;
const PASSING_POINTS_BY_AREA: f64 = 6.0;
/// The opening varies until stones stand on this share of the board.
const OPENING: f32 = 0.06;
/// Moves count as equal if they have this share of the best's visits, and lose only this utility.
const EQUAL_VISITS: f32 = 0.5;
const EQUAL_UTILITY: f32 = 0.005;

impl Engine {
    pub(super) fn neural_move(&mut self, turn: &mut Turn) -> Move {
        let outputs = self.outputs(turn.by, Rank::PROFESSIONAL, turn.salt);
        let (choice, may_be_over) = self.choice_by_net(turn, &outputs);
        // Against the scorer's advice, a pass needs closed borders and a count that bears it out.
        let may_dissent = may_be_over && !choice.worthwhile.is_empty() && !turn.cleanup;
        let count = may_dissent.then(|| self.closing_count(turn)).flatten();
        let may_pass = choice.worthwhile.is_empty() || count.is_some();
        let mut roots = Roots::new(policy(&outputs, choice.among, may_pass));
        if let Some(usual) = roots.priors.iter().position(|&(played, _)| choice.is_usual(played)) {
            roots.priors[..=usual].rotate_right(1);
        }
        if may_be_over {
            roots.assure(roots.priors[0].0, LEAST_USUAL_PRIOR);
        }
        self.consult_advisers(turn, &choice.among, &mut roots);
        roots.merge_twins(self.board(), choice.worthwhile, turn.draw_seed());
        self.unvalued = Some(self.position_for(turn.by));
        self.search_turn(turn, &roots);
        let best = self.report.as_ref().and_then(|report| {
            if may_be_over {
                self.conclude(report, &choice, count)
            } else {
                self.vary(report, turn)
            }
        });
        best.unwrap_or(roots.priors[0].0)
    }

    /// The moves, and whether the game may be over. The scorer is asked only when the net's
    /// `outputs` say that the end is near.
    pub(super) fn choice_by_net(&self, turn: &Turn, outputs: &Outputs) -> (Choice, bool) {
        let (board, by) = (self.board(), turn.by);
        let undecided: f32 = board.points().map(|at| 1.0 - outputs.ownership[at].abs()).sum();
        let is_plausible_pass =
            |&(played, prior): &_| played == Move::Pass && prior > PLAUSIBLE_PASS;
        let moves = policy(outputs, PointSet::whole(board.size()), true);
        let may_be_over = self.game.opponent_has_passed(by) || moves.iter().any(is_plausible_pass);
        let unsettled = self.game.playable(by, self.unsettled(turn));
        if !may_be_over && undecided > NEARLY_DECIDED * board.size().area() as f32 {
            return (Choice { among: unsettled, worthwhile: unsettled }, false);
        }
        let worthwhile = self.game.playable(by, self.worthwhile(turn));
        (Choice { among: unsettled | worthwhile, worthwhile }, may_be_over || worthwhile.is_empty())
    }

    /// A pass and the moves on `points`, with the net's priors.
    pub(super) fn policy_roots(&mut self, by: Colour, points: PointSet) -> Roots {
        let outputs = self.outputs(by, Rank::PROFESSIONAL, self.seed);
        Roots::new(policy(&outputs, self.game.playable(by, points), true))
    }

    /// The best move, or in the opening any that is its equal.
    fn vary(&self, report: &Report, turn: &mut Turn) -> Option<Move> {
        let (best, board) = (report.candidates.first()?, self.board());
        let is_opening = board.occupied().len() as f32 <= OPENING * board.size().area() as f32;
        let Some(random) = turn.random.as_mut().filter(|_| is_opening) else {
            return Some(best.played);
        };
        let is_equal = |tried: &&Candidate| {
            tried.visits as f32 >= EQUAL_VISITS * best.visits as f32
                && tried.utility >= best.utility - EQUAL_UTILITY
        };
        let equals: Vec<_> = report.candidates.iter().filter(is_equal).collect();
        equals.choose(random).map(|tried| tried.played)
    }

    /// The search's best move, unless the scorer objects and that move gains nothing clear.
    fn conclude(&self, report: &Report, choice: &Choice, count: Option<Score>) -> Option<Move> {
        let (best, by) = (report.candidates.first()?, report.to_move);
        let usual = choice.best_usual(&report.candidates)?;
        let counted = count.filter(|_| best.played == Move::Pass);
        let lead = best.score.lead_of(by).min(counted.unwrap_or(best.score).lead_of(by));
        let gain = lead - usual.score.lead_of(by);
        let wins_at_once =
            usual.played == Move::Pass && self.game.opponent_has_passed(by) && usual.win_rate > 0.9;
        let overrules = match (best.played, self.game.rules.counting) {
            (Move::Pass, Counting::Territory) => gain >= PASSING_POINTS_BY_TERRITORY,
            (Move::Pass, Counting::Area) => gain >= PASSING_POINTS_BY_AREA,
            _ if wins_at_once => false,
            _ => {
                wins_more_often(best, usual)
                    || (gain >= OVERRULING_POINTS && best.win_rate >= OVERRULING_WIN_RATE)
            }
        };
        Some(if overrules { best.played } else { usual.played })
    }
}

/// The teacher's chances of the legal moves on `points`, the likeliest first.
fn policy(outputs: &Outputs, points: PointSet, may_pass: bool) -> Vec<(Move, f32)> {
    let moves = points.iter().map(Move::Play).chain(may_pass.then_some(Move::Pass));
    chances(moves.map(|played| (played, outputs.policy[played])))
}
