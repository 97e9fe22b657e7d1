//! A move in the tree, with statistics that any number of threads update without a lock.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use super::Outcome;
use super::tally::{Moments, Weight};
use crate::board::Move;

/// A spread is estimated as if there were also samples of this weight...
const SPREAD_PRIOR_WEIGHT: f32 = 2.0;
/// ...that lie this far from the mean, in utility or in win rate.
const USUAL_SPREAD: f32 = 0.1;
/// A lower bound lies so many standard errors below the mean.
const CAUTION: f32 = 3.0;

/// All statistics are for the player who makes the move.
pub(crate) struct Node {
    pub(crate) played: Move,
    /// The chance that this is the best move, as judged before any search.
    pub(crate) prior: f32,
    pub(crate) log_prior: f32,
    /// Counted on the way down, so that until its result is in, a visit is a loss that sends other
    /// threads elsewhere.
    visits: AtomicU32,
    /// The visits whose results are in, and their weight.
    results: AtomicU32,
    weight: Weight,
    /// A [`Mean`].
    amaf: AtomicU64,
    utility: Moments,
    win: Moments,
    lead: Moments,
    is_claimed: AtomicBool,
    /// The likeliest first.
    children: OnceLock<Box<[Node]>>,
}

/// A mean, and the weight of the evidence for it.
#[derive(Clone, Copy)]
pub(crate) struct Mean {
    pub(crate) value: f32,
    pub(crate) weight: f32,
}

impl Node {
    pub(crate) fn new(played: Move, prior: f32) -> Node {
        let mut node = Node {
            played,
            prior: 0.0,
            log_prior: 0.0,
            visits: AtomicU32::new(0),
            amaf: AtomicU64::new(0),
            results: AtomicU32::new(0),
            weight: Weight::default(),
            utility: Moments::new(0.5),
            win: Moments::new(0.5),
            lead: Moments::new(0.0),
            is_claimed: AtomicBool::new(false),
            children: OnceLock::new(),
        };
        node.set_prior(prior);
        node
    }

    pub(super) fn set_prior(&mut self, prior: f32) {
        (self.prior, self.log_prior) = (prior, prior.max(f32::MIN_POSITIVE).ln());
    }

    #[inline]
    pub(crate) fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    /// The weight of the results, and one for each visit whose result is not yet in.
    #[inline]
    pub(crate) fn weight_with_pending(&self) -> f32 {
        self.weight.get() + self.visits().saturating_sub(self.results.load(Relaxed)) as f32
    }

    /// The weighted sum of the results' utilities.
    #[inline]
    pub(crate) fn total_utility(&self) -> f32 {
        self.utility() * self.weight.get()
    }

    /// The mean of what the search maximises, from 0 to 1.
    #[inline]
    pub(crate) fn utility(&self) -> f32 {
        self.utility.mean()
    }

    /// The standard deviation of the results' utilities.
    pub(crate) fn utility_spread(&self) -> f32 {
        self.spread(&self.utility)
    }

    pub(super) fn utility_bound(&self) -> f32 {
        self.lower_bound(&self.utility)
    }

    pub(super) fn win_rate(&self) -> f32 {
        self.win.mean().clamp(0.0, 1.0)
    }

    pub(super) fn win_rate_bound(&self) -> f32 {
        self.lower_bound(&self.win).clamp(0.0, 1.0)
    }

    pub(super) fn lead(&self) -> f32 {
        self.lead.mean()
    }

    pub(super) fn lead_spread(&self) -> f32 {
        self.lead.variance().sqrt()
    }

    /// The utility of the simulations in which the player took this point first, at any time.
    #[inline]
    pub(crate) fn amaf(&self) -> Mean {
        let [value, weight] = bytemuck::cast(self.amaf.load(Relaxed));
        Mean { value, weight }
    }

    /// None until the node is expanded.
    #[inline]
    pub(crate) fn children(&self) -> &[Node] {
        self.children.get().map_or(&[], |children| children)
    }

    /// Of several with as many visits, the likeliest.
    pub(crate) fn most_visited_child(&self) -> Option<&Node> {
        self.children().iter().rev().max_by_key(|child| child.visits())
    }

    /// Of the first `width` children, of which there must be one, the first that is most urgent.
    #[inline]
    pub(crate) fn most_urgent(&self, width: usize, urgency: impl Fn(&Node) -> f32) -> &Node {
        let children = self.children();
        let mut best = (f32::MIN, &children[0]);
        for child in children.iter().take(width) {
            let urgency = urgency(child);
            best = if urgency > best.0 { (urgency, child) } else { best };
        }
        best.1
    }

    /// Counts a visit, and returns the number of earlier ones.
    #[inline]
    pub(super) fn enter(&self) -> u32 {
        self.visits.fetch_add(1, Relaxed)
    }

    #[inline]
    pub(super) fn record(&self, utility: f32, outcome: Outcome) {
        let share = self.weight.add(outcome.weight);
        self.utility.add(utility, share);
        self.win.add(outcome.win, share);
        self.lead.add(outcome.lead, share);
        self.results.fetch_add(1, Relaxed);
    }

    /// Of two threads that do this at once, one may lose its sample. That costs less than
    /// preventing it.
    #[inline]
    pub(super) fn record_amaf(&self, sample: Mean) {
        let old = self.amaf();
        let weight = old.weight + sample.weight;
        let value = old.value + (sample.value - old.value) * sample.weight / (weight + 1e-6);
        self.amaf.store(bytemuck::cast([value, weight]), Relaxed);
    }

    /// True for the one thread that is to expand the node. The others go on treating it as a leaf.
    pub(super) fn claim(&self) -> bool {
        !self.is_claimed.swap(true, Relaxed)
    }

    /// Gives a leaf its children.
    pub(super) fn adopt(&self, mut children: Box<[Node]>) {
        children.sort_by(|one, other| other.prior.total_cmp(&one.prior));
        assert!(self.children.set(children).is_ok(), "only a leaf is expanded");
    }

    pub(super) fn children_mut(&mut self) -> &mut [Node] {
        self.children.get_mut().map_or(&mut [], |children| children)
    }

    /// Makes the node a leaf again.
    pub(super) fn take_children(&mut self) -> Option<Box<[Node]>> {
        *self.is_claimed.get_mut() = false;
        self.children.take()
    }

    fn spread(&self, moments: &Moments) -> f32 {
        let weight = self.weight.get();
        let squares = weight * moments.variance() + SPREAD_PRIOR_WEIGHT * USUAL_SPREAD.powi(2);
        (squares / (weight + SPREAD_PRIOR_WEIGHT)).sqrt()
    }

    fn lower_bound(&self, moments: &Moments) -> f32 {
        moments.mean() - CAUTION * self.spread(moments) / (self.visits().max(1) as f32).sqrt()
    }
}
