//! Running the tree search, with playouts or with the net: for a move, an analysis or pondering.

use std::ops::ControlFlow;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::generate::Turn;
use super::{Engine, Player, net};
use crate::board::{Cell, Colour, PointSet};
use crate::game::Game;
use crate::search::{Limits, Progress, Report, Roots, Uct};
use crate::valuation::Care;

/// Is shown a search after each playout or few, and may end it.
pub type Watch<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

impl Engine {
    /// What the search behind the latest move or analysis of this game found, if there was one.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Searches the position for `by` until `watch` or an [`interrupt`](Self::interrupt) ends it:
    /// with playouts if the player is uct, and otherwise with the net at its full strength. A later
    /// move builds on the tree.
    pub fn analyse(&mut self, by: Colour, watch: Watch) -> &Report {
        self.analyse_among(by, self.board().all(Cell::Empty), watch)
    }

    /// The same, with only a pass and the moves on `points` to choose from.
    pub fn analyse_among(&mut self, by: Colour, points: PointSet, watch: Watch) -> &Report {
        let interrupt = self.interrupt();
        let has_time = || !interrupt.is_requested();
        let care = if self.uses_playouts() { self.care() } else { Care::QUICK };
        self.valuation =
            self.valuator.value_among(&self.game, by, &mut self.reader, care, &points, has_time);
        self.chosen = None;
        self.unvalued = (!self.uses_playouts()).then(|| self.position_for(by));
        let roots = if self.uses_playouts() {
            let allowed = self.valuation.moves().iter().filter(|valued| points.contains(valued.at));
            Roots::new(Uct::priors_of(allowed))
        } else {
            let mut roots = self.policy_roots(by, points);
            super::advisers::heed(&self.valuation, &mut roots);
            roots.merge_twins(self.board(), self.game.playable(by, points), self.seed);
            roots
        };
        let limits = Limits { playouts: u64::MAX, halt: &|| interrupt.is_requested(), watch };
        let report = self.search(by, &roots, self.seed, limits);
        self.report.insert(report)
    }

    /// Whether pondering is on, and the engine has just moved in a game that goes on.
    pub fn wants_to_ponder(&self) -> bool {
        self.options.ponders
            && self.options.rank.is_none()
            && matches!(self.options.player, Player::Uct | Player::Neural)
            && self.awaits_answer
            && !self.game.is_over()
    }

    /// Searches on the opponent's time until `halt` says so, which it is asked after each playout
    /// or evaluation. Nothing changes but how much the next search starts with.
    pub fn ponder(&mut self, halt: &dyn Fn() -> bool) {
        let by = self.game.to_move();
        let roots = if self.uses_playouts() {
            Roots::new(Uct::priors_of(self.valuator.glance(&self.game, by).moves()))
        } else {
            self.policy_roots(by, self.board().all(Cell::Empty))
        };
        let limits = Limits { playouts: u64::MAX, halt, watch: &mut |_| ControlFlow::Continue(()) };
        self.search(by, &roots, self.seed, limits);
    }

    /// Says that no answer to the engine's move will come, so that it need not ponder.
    pub fn end_game(&mut self) {
        self.awaits_answer = false;
    }

    /// Searches with the turn's effort and keeps the report, unless there is no time at all.
    pub(super) fn search_turn(&mut self, turn: &mut Turn, roots: &Roots) -> Option<&Report> {
        let seed = if self.uses_playouts() { turn.draw_seed() } else { turn.salt };
        let (effort, watch, interrupt) = (&turn.effort, &mut turn.watch, self.interrupt());
        if effort.is_out_of_time() {
            return None;
        }
        let limits = Limits {
            playouts: effort.most_playouts,
            halt: &|| interrupt.is_requested() || effort.is_out_of_time(),
            watch: &mut |progress| {
                watch.as_mut().map_or(ControlFlow::Continue(()), |watch| watch(progress))?;
                if effort.is_enough(progress) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        };
        let report = self.search(turn.by, roots, seed, limits);
        Some(self.report.insert(report))
    }

    /// The game, with `by` to move.
    pub(super) fn position_for(&self, by: Colour) -> Game {
        let mut game = self.game.clone();
        game.set_to_move(by);
        game
    }

    fn uses_playouts(&self) -> bool {
        self.player() == Player::Uct
    }

    fn search(&mut self, by: Colour, roots: &Roots, seed: u64, limits: Limits) -> Report {
        let game = self.position_for(by);
        self.tree.move_to(&game, &roots.priors);
        if self.uses_playouts() {
            let mut seeds = StdRng::seed_from_u64(seed ^ game.board().hash());
            let evaluator = |_| Uct::new(&game, &self.valuator, seeds.next_u64());
            let mut evaluators: Vec<_> = (0..self.options.threads.get()).map(evaluator).collect();
            self.tree.search(&mut evaluators, limits)
        } else {
            let nets = net::pool(&mut self.nets, &self.options);
            self.tree.search(&mut nets.evaluators(&game, &roots.assured, seed), limits)
        }
    }
}
