//! Running statistics that any number of threads update without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A smaller share would be lost in rounding, so a very long search slowly forgets its start.
const LEAST_SHARE: f32 = 1e-6;

/// The weight of some samples, in fixed point because a float would stop growing.
#[derive(Default)]
pub(super) struct Weight(AtomicU64);

impl Weight {
    const ONE: f32 = 4096.0;

    /// Returns the share of the whole that the new sample has.
    #[inline]
    pub(super) fn add(&self, weight: f32) -> f32 {
        let steps = ((weight * Weight::ONE) as u64).max(1);
        let total = self.0.fetch_add(steps, Relaxed) + steps;
        (steps as f32 / total as f32).max(LEAST_SHARE)
    }

    #[inline]
    pub(super) fn get(&self) -> f32 {
        self.0.load(Relaxed) as i64 as f32 / Weight::ONE
    }
}

/// A mean, and the variance about it.
pub(super) struct Moments(AtomicU64);

impl Moments {
    /// With the mean to assume until there is a sample.
    pub(super) fn new(mean: f32) -> Moments {
        Moments(AtomicU64::new(bytemuck::cast([mean, 0.0])))
    }

    /// Adds a sample that has this share of the whole weight.
    #[inline]
    pub(super) fn add(&self, sample: f32, share: f32) {
        let _ = self.0.try_update(Relaxed, Relaxed, |packed| {
            let [mean, variance]: [f32; 2] = bytemuck::cast(packed);
            let surprise = sample - mean;
            let variance = (1.0 - share) * (variance + share * surprise * surprise);
            Some(bytemuck::cast([mean + share * surprise, variance]))
        });
    }

    #[inline]
    pub(super) fn mean(&self) -> f32 {
        self.get()[0]
    }

    #[inline]
    pub(super) fn variance(&self) -> f32 {
        self.get()[1]
    }

    #[inline]
    fn get(&self) -> [f32; 2] {
        bytemuck::cast(self.0.load(Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_count_by_their_weights() {
        let (weight, moments) = (Weight::default(), Moments::new(0.5));
        for (sample, heft) in [(2.0, 1.0), (6.0, 0.5), (6.0, 2.5)] {
            moments.add(sample, weight.add(heft));
        }
        assert_eq!(weight.get(), 4.0);
        assert!((moments.mean() - 5.0).abs() < 1e-5 && (moments.variance() - 3.0).abs() < 1e-5);
    }
}
