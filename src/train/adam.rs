//! The Adam optimiser, with weight decay applied apart from the gradient.

use crate::pattern::AssetError;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.998;
const WEIGHT_DECAY: f32 = 0.05;
/// Gradients are sums over a step's positions. This keeps the steps of rare features short.
const DAMPING: f32 = 0.002;
/// Added to the running means so that they never decay into the slow subnormal range.
const TINY: f32 = 1e-20;

pub struct Adam {
    weights: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: u32,
}

impl Adam {
    pub fn new(weights: Vec<f32>) -> Adam {
        let zeros = vec![0.0; weights.len()];
        Adam { weights, means: zeros.clone(), squares: zeros, steps: 0 }
    }

    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Moves the weights against the gradient, and clears that.
    pub fn step(&mut self, gradient: &mut [f32], rate: f32) {
        self.steps += 1;
        let unbiased = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let stride = rate * unbiased(SQUARE_DECAY).sqrt() / unbiased(MEAN_DECAY);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in self.weights.iter_mut().zip(gradient).zip(moments)
        {
            let slope = std::mem::take(slope);
            *mean += (1.0 - MEAN_DECAY) * (slope - *mean) + TINY;
            *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square) + TINY;
            *weight -= stride * *mean / (square.sqrt() + DAMPING) + rate * WEIGHT_DECAY * *weight;
        }
    }

    /// What [`restore`](Self::restore) needs besides the number of steps.
    pub fn state(&self) -> impl Iterator<Item = f32> {
        [&self.weights, &self.means, &self.squares].into_iter().flatten().copied()
    }

    pub fn restore(&mut self, steps: u32, state: &[f32]) -> Result<(), AssetError> {
        let count = self.weights.len();
        if state.len() != 3 * count {
            return Err(AssetError::Damaged);
        }
        let parts = [&mut self.weights, &mut self.means, &mut self.squares];
        parts.into_iter().zip(state.chunks(count)).for_each(|(to, from)| to.copy_from_slice(from));
        self.steps = steps;
        Ok(())
    }
}
