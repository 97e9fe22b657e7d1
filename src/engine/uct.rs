//! The uct player: a tree search among the valuator's moves, which passes as the classic one does.

use std::ops::ControlFlow;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::effort::Effort;
use super::{Engine, Player};
use crate::board::{Cell, Colour, Move, PointSet};
use crate::search::{Candidate, Limits, Progress, Report, Uct};
use crate::valuation::Valuation;

/// The share of the prior that is left for moves that the scorer finds pointless.
const DISSENT: f32 = 0.05;
/// Such a move is played only if it adds this much to the chance of winning...
const OVERRULING_GAIN: f32 = 0.06;
/// ...and brings it to this, so that a lost game is not dragged out with tricks.
const OVERRULING_WIN_RATE: f32 = 0.4;
/// Whether the choice is settled is asked after so many of the first thread's playouts.
const PLAYOUTS_BETWEEN_LOOKS: u32 = 16;

/// Is shown a search after each playout or few, and may end it.
pub type Watch<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

/// The moves that a search chooses among.
pub(super) struct Choice {
    pub(super) among: PointSet,
    /// Those that gain or protect something. If there is none, the usual move is a pass.
    pub(super) worthwhile: PointSet,
}

impl Choice {
    fn is_usual(&self, played: Move) -> bool {
        played.point().is_none_or(|at| self.worthwhile.contains(at))
    }

    /// The best of the usual moves comes first.
    fn priors(&self, valuation: &Valuation) -> Vec<(Move, f32)> {
        let allowed = valuation.moves().iter().filter(|valued| self.among.contains(valued.at));
        let (mut usual, others): (Vec<_>, Vec<_>) = allowed
            .map(|valued| (valued.at.into(), valued.log_probability.exp().max(f32::EPSILON)))
            .partition(|&(played, _)| self.is_usual(played));
        if usual.is_empty() {
            usual.push((Move::Pass, 1.0));
        }
        let dissent = DISSENT * others.iter().map(|&(_, prior)| prior).sum::<f32>();
        let scale = (1.0 - dissent) / usual.iter().map(|&(_, prior)| prior).sum::<f32>();
        let others = others.into_iter().map(|(played, prior)| (played, DISSENT * prior));
        usual.into_iter().map(|(played, prior)| (played, scale * prior)).chain(others).collect()
    }

    fn best(&self, candidates: &[Candidate]) -> Option<Move> {
        let usual = candidates.iter().find(|candidate| self.is_usual(candidate.played))?;
        let ends_well = usual.played == Move::Pass && usual.win_rate > 0.5;
        let needed = OVERRULING_WIN_RATE.max(usual.win_rate + OVERRULING_GAIN);
        let overrules = !ends_well && candidates[0].win_rate >= needed;
        Some(if overrules { candidates[0].played } else { usual.played })
    }
}

impl Engine {
    /// What the search behind the latest move or analysis of this game found, if there was one.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Searches the position for `by`, whatever the player, until `watch` or an
    /// [`interrupt`](Self::interrupt) ends it. A later move of the uct player builds on the tree.
    pub fn analyse(&mut self, by: Colour, watch: Watch) -> &Report {
        let (care, interrupt) = (self.care(), self.interrupt());
        let (empty, has_time) = (self.board().all(Cell::Empty), || !interrupt.is_requested());
        self.valuation =
            self.valuator.value_among(&self.game, by, &mut self.reader, care, &empty, has_time);
        let priors = Uct::priors_of(self.valuation.moves());
        let limits = Limits { playouts: u64::MAX, halt: &|| interrupt.is_requested(), watch };
        let report = self.search(by, &priors, self.seed, limits);
        self.report.insert(report)
    }

    /// Whether pondering is on, and the engine has just moved in a game that goes on.
    pub fn wants_to_ponder(&self) -> bool {
        self.options.ponders
            && self.options.player == Player::Uct
            && self.awaits_answer
            && !self.game.is_over()
    }

    /// Searches on the opponent's time until `halt` says so, which it is asked many times a
    /// millisecond. Nothing changes but how much the next search starts with.
    pub fn ponder(&mut self, halt: &dyn Fn() -> bool) {
        let by = self.game.to_move();
        let priors = Uct::priors_of(self.valuator.glance(&self.game, by).moves());
        let limits = Limits { playouts: u64::MAX, halt, watch: &mut |_| ControlFlow::Continue(()) };
        self.search(by, &priors, self.seed, limits);
    }

    /// Says that no answer to the engine's move will come, so that it need not ponder.
    pub fn end_game(&mut self) {
        self.awaits_answer = false;
    }

    /// Searches the moves of the latest valuation, and keeps the report.
    pub(super) fn search_move(
        &mut self,
        by: Colour,
        choice: &Choice,
        effort: &Effort,
        seed: u64,
        mut watch: Option<Watch>,
    ) -> Move {
        let (priors, interrupt) = (choice.priors(&self.valuation), self.interrupt());
        if effort.is_out_of_time() {
            return priors[0].0;
        }
        let mut looks = 0;
        let limits = Limits {
            playouts: effort.most_playouts,
            halt: &|| interrupt.is_requested() || effort.is_out_of_time(),
            watch: &mut |progress| {
                watch.as_mut().map_or(ControlFlow::Continue(()), |watch| watch(progress))?;
                looks = (looks + 1) % PLAYOUTS_BETWEEN_LOOKS;
                if looks == 0 && effort.is_enough(progress) {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            },
        };
        let report = self.search(by, &priors, seed, limits);
        choice.best(&self.report.insert(report).candidates).unwrap_or(priors[0].0)
    }

    fn search(&mut self, by: Colour, priors: &[(Move, f32)], seed: u64, limits: Limits) -> Report {
        let mut game = self.game.clone();
        game.set_to_move(by);
        self.tree.move_to(&game, priors);
        let mut seeds = StdRng::seed_from_u64(seed ^ game.board().hash());
        let evaluator = |_| Uct::new(&game, &self.valuator, seeds.next_u64());
        let mut evaluators: Vec<_> = (0..self.options.threads.get()).map(evaluator).collect();
        self.tree.search(&mut evaluators, limits)
    }
}
