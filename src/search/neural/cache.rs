//! Evaluations that are kept for other lines and later searches.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::evaluation::Evaluation;
use crate::board::{Colour, Symmetry, scramble};
use crate::net::Inputs;

/// More slots would take longer to set up than they save.
const MOST_SLOTS: usize = 1 << 18;
const UNPOISONED: &str = "nothing panics while holding a slot";

/// Inputs, and the side from which the net is to see them. Since the key covers both, an answer
/// from the cache is the one that the net would give.
#[derive(Clone, Copy)]
pub(super) struct Question {
    key: u64,
    pub(super) symmetry: Symmetry,
}

impl Question {
    /// The symmetry looks random, but follows from the inputs and `salt`.
    pub(super) fn new(inputs: &Inputs, salt: u64) -> Question {
        let size = inputs.size();
        let planes = size.points().map(|at| inputs.at(at));
        let words = planes.chain(inputs.globals().map(f32::to_bits)).map(u64::from);
        let digest = words.fold(size.width() as u64, |digest, word| scramble(digest ^ word));
        let turn = scramble(digest ^ salt) % Symmetry::ALL.len() as u64;
        Question { key: digest.wrapping_add(turn), symmetry: Symmetry::ALL[turn as usize] }
    }
}

type Slot = Mutex<Option<(u64, Arc<Evaluation>)>>;

/// Each key has one slot, where the latest answer stays. Each slot has a lock of its own.
pub(super) struct Cache {
    slots: Box<[Slot]>,
    misses: AtomicU64,
}

impl Cache {
    pub(super) fn new(bytes: usize) -> Cache {
        let slots = (bytes / (size_of::<Slot>() + Evaluation::MOST_BYTES)).clamp(1, MOST_SLOTS);
        Cache { slots: (0..slots).map(|_| Slot::default()).collect(), misses: AtomicU64::new(0) }
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill_with(Slot::default);
    }

    /// The inputs do not tell who is to move, but an evaluation does.
    pub(super) fn answer(
        &self,
        question: Question,
        mover: Colour,
        evaluate: impl FnOnce() -> Evaluation,
    ) -> Arc<Evaluation> {
        let key = scramble(question.key) ^ mover as u64;
        let slot = &self.slots[(key % self.slots.len() as u64) as usize];
        if let Some((known, evaluation)) = &*slot.lock().expect(UNPOISONED)
            && *known == key
        {
            return Arc::clone(evaluation);
        }
        self.misses.fetch_add(1, Relaxed);
        let evaluation = Arc::new(evaluate());
        *slot.lock().expect(UNPOISONED) = Some((key, Arc::clone(&evaluation)));
        evaluation
    }

    pub(super) fn misses(&self) -> u64 {
        self.misses.load(Relaxed)
    }
}
