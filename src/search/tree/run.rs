//! Running a search: threads that share the tree, and the pauses in which it is reshaped.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::report::Census;
use super::{GameEvaluator, Progress, Report, Tree, Walker};

/// Blocks of litter freed with each simulation: many more than it can allocate.
const SWEEP: usize = 8;
/// Far enough below the counters' limit for any number of threads.
const MOST_VISITS: u32 = u32::MAX / 2;

/// When a search ends. The closures are called on the thread that started it.
pub(crate) struct Limits<'a> {
    /// The exact number of simulations, unless it is stopped sooner.
    pub(crate) playouts: u64,
    /// Whether to stop at once. It is asked very often, also during pruning.
    pub(crate) halt: &'a dyn Fn() -> bool,
    /// Is shown the search after each of that thread's simulations.
    pub(crate) watch: &'a mut dyn FnMut(&Progress) -> ControlFlow<()>,
}

/// What the threads count together, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Counters {
    playouts: AtomicU64,
    nodes: AtomicU64,
}

struct Run<'a> {
    limits: Limits<'a>,
    counters: Counters,
    census: Census,
}

impl Tree {
    /// Searches with a thread for each evaluator, of which there must be one at least.
    pub(crate) fn search<E: GameEvaluator>(
        &mut self,
        evaluators: &mut [E],
        limits: Limits,
    ) -> Report {
        let playouts = limits.playouts;
        let mut run = Run { limits, counters: Counters::default(), census: Census::default() };
        let scouting = u64::from(E::SCOUTING.saturating_sub(self.root.visits()));
        let mut flow = ControlFlow::Continue(());
        if playouts >= 2 * scouting {
            flow = self.grow(&mut evaluators[..1], scouting, &mut run);
            if flow.is_continue() {
                self.revise_utility();
            }
        }
        while flow.is_continue() && run.counters.playouts.load(Relaxed) < playouts {
            if self.room.is_full() && self.litter.is_empty() {
                self.litter.prune(&mut self.root, &self.room, run.limits.halt);
            }
            flow = self.grow(evaluators, playouts, &mut run);
        }
        self.progress::<E>(&run.counters, &run.census).report()
    }

    /// Simulates until the run has so many playouts, the tree needs pruning, or the search is over.
    fn grow<E: GameEvaluator>(
        &mut self,
        evaluators: &mut [E],
        playouts: u64,
        run: &mut Run,
    ) -> ControlFlow<()> {
        let (own, others) = evaluators.split_first_mut().expect("a search has a thread");
        let (mut litter, is_over) = (std::mem::take(&mut self.litter), AtomicBool::new(false));
        let (tree, counters) = (&*self, &run.counters);
        let walker = || Walker::new(&tree.root, tree.game.to_move(), &tree.room);
        let simulate = |walker: &mut Walker, evaluator: &mut E| {
            let take_turn = |started| (started < playouts).then_some(started + 1);
            counters.playouts.try_update(Relaxed, Relaxed, take_turn).is_ok() && {
                let nodes = walker.simulate(evaluator, |outcome| tree.utility.of(outcome));
                counters.nodes.fetch_add(nodes as u64, Relaxed);
                true
            }
        };
        let mut lead = || {
            let mut walker = walker();
            while simulate(&mut walker, own) {
                own.add_ownership(&mut run.census.sums);
                run.census.samples += 1;
                litter.sweep(&tree.room, SWEEP);
                (run.limits.watch)(&tree.progress::<E>(counters, &run.census))?;
                if (run.limits.halt)() || tree.root.visits() >= MOST_VISITS {
                    return ControlFlow::Break(());
                } else if tree.room.is_full() && litter.is_empty() {
                    break;
                }
            }
            ControlFlow::Continue(())
        };
        let flow = std::thread::scope(|scope| {
            let _end = Signal(&is_over);
            for evaluator in others {
                let help = || {
                    let mut walker = walker();
                    while simulate(&mut walker, evaluator) {
                        if is_over.load(Relaxed) {
                            break;
                        }
                    }
                };
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("searching with a thread less: {error}");
                }
            }
            lead()
        });
        self.litter = litter;
        flow
    }

    fn progress<'a, E: GameEvaluator>(
        &'a self,
        counters: &Counters,
        census: &'a Census,
    ) -> Progress<'a> {
        Progress {
            root: &self.root,
            to_move: self.game.to_move(),
            size: self.game.board().size(),
            playouts: counters.playouts.load(Relaxed),
            nodes: counters.nodes.load(Relaxed),
            memory: self.room.used(),
            census,
            chooses_by_bound: E::CHOOSES_BY_BOUND,
        }
    }
}

/// Sets a flag when it is dropped, so that the helpers also stop if a watcher panics.
struct Signal<'a>(&'a AtomicBool);

impl Drop for Signal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
