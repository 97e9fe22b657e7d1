//! Asking the engine, from another thread, to stop thinking.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// While a request stands, the engine moves as soon as it can. Clones share the requests.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// Makes a request, which stands until it is withdrawn.
    pub fn request(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    /// Withdraws one request, if any stands.
    pub fn withdraw(&self) {
        let _ = self.0.try_update(Relaxed, Relaxed, |standing| standing.checked_sub(1));
    }

    /// Whether any request stands.
    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed) > 0
    }
}
