//! The time for one problem, which its stages share out.

use std::time::Duration;

use cpu_time::ThreadTime;

use crate::engine::Interrupt;

/// Counts this thread's CPU time, so that a busy machine gives the same answers.
pub(super) struct Timer {
    start: ThreadTime,
    allowance: Duration,
    interrupt: Interrupt,
}

impl Timer {
    pub fn start(allowance: Duration, interrupt: Interrupt) -> Timer {
        Timer { start: ThreadTime::now(), allowance, interrupt }
    }

    /// A test of whether this share of the time that is now left has been spent.
    pub fn share(&self, share: f64) -> impl Fn() -> bool {
        let spent = self.start.elapsed();
        let end = spent.as_secs_f64() + share * self.allowance.saturating_sub(spent).as_secs_f64();
        move || self.interrupt.is_requested() || self.start.elapsed().as_secs_f64() >= end
    }
}
