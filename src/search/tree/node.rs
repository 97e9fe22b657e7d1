//! A move in the tree, with statistics that any number of threads update without a lock.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU32, AtomicU64};

use crate::board::Move;

/// All statistics are for the player who makes the move.
pub(crate) struct Node {
    pub(crate) played: Move,
    /// The chance that this is the best move, as judged before any search.
    pub(crate) prior: f32,
    pub(crate) log_prior: f32,
    /// Counted on the way down, so that until its result is in, a visit is a loss that sends other
    /// threads elsewhere.
    visits: AtomicU32,
    /// A [`Mean`].
    amaf: AtomicU64,
    utility: Sum,
    wins: Sum,
    lead: Sum,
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

/// In fixed point, because a float would stop growing in a long search.
#[derive(Default)]
struct Sum(AtomicI64);

impl Sum {
    const ONE: f32 = 16_384.0;

    #[inline]
    fn add(&self, value: f32) {
        self.0.fetch_add((value * Sum::ONE) as i64, Relaxed);
    }

    #[inline]
    fn get(&self) -> f32 {
        self.0.load(Relaxed) as f32 / Sum::ONE
    }
}

impl Node {
    pub(crate) fn new(played: Move, prior: f32) -> Node {
        let mut node = Node {
            played,
            prior: 0.0,
            log_prior: 0.0,
            visits: AtomicU32::new(0),
            amaf: AtomicU64::new(0),
            utility: Sum::default(),
            wins: Sum::default(),
            lead: Sum::default(),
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

    /// The sum over the visits of what the search maximises, each from 0 to 1.
    #[inline]
    pub(crate) fn total_utility(&self) -> f32 {
        self.utility.get()
    }

    #[inline]
    pub(crate) fn utility(&self) -> f32 {
        self.mean(&self.utility, 0.5)
    }

    pub(super) fn win_rate(&self) -> f32 {
        self.mean(&self.wins, 0.5)
    }

    pub(super) fn lead(&self) -> f32 {
        self.mean(&self.lead, 0.0)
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
    pub(super) fn record(&self, utility: f32, win: f32, lead: f32) {
        self.utility.add(utility);
        self.wins.add(win);
        self.lead.add(lead);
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

    #[inline]
    fn mean(&self, sum: &Sum, unknown: f32) -> f32 {
        match self.visits() {
            0 => unknown,
            visits => sum.get() / visits as f32,
        }
    }
}
