//! Whether there is time for the next step of choosing a move.
//!
//! Budgets count nodes, so a step cannot be cut short. Instead it is skipped, or replaced by a
//! cheaper one, unless the time that it usually needs is still there. The clock's margin, and the
//! time kept for later moves, absorb the runs that take longer.

use std::time::{Duration, Instant};

use super::Interrupt;

pub struct Deadline {
    start: Instant,
    allowance: Option<Duration>,
    interrupt: Interrupt,
}

impl Deadline {
    pub fn starting_now(allowance: Option<Duration>, interrupt: Interrupt) -> Deadline {
        Deadline { start: Instant::now(), allowance, interrupt }
    }

    /// For a step that a sound move needs. An interrupt does not skip it.
    pub fn affords(&self, cost: Duration) -> bool {
        self.allowance.is_none_or(|allowance| self.start.elapsed() + cost <= allowance)
    }

    /// For a step that only refines the choice.
    pub fn has_leisure_for(&self, cost: Duration) -> bool {
        !self.interrupt.is_requested() && self.affords(cost)
    }
}
