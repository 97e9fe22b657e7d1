//! One thread's evaluator.

use std::fmt;
use std::sync::Arc;

use super::forward::Forward;
use super::{Inputs, Kernel, Outputs, Weights};
use crate::board::Symmetry;

/// Runs a net. It owns its working memory, so each thread needs its own.
pub struct Network {
    weights: Arc<Weights>,
    kernel: Kernel,
    forward: Box<dyn Forward>,
}

impl Network {
    /// Runs the net with the fastest kernel that this processor has.
    pub fn new(weights: Arc<Weights>) -> Network {
        Network::with_kernel(weights, Kernel::best())
    }

    /// Runs the net with a given kernel.
    ///
    /// # Panics
    ///
    /// If the kernel is not among [`Kernel::available`].
    pub fn with_kernel(weights: Arc<Weights>, kernel: Kernel) -> Network {
        Network { forward: kernel.load(&weights), weights, kernel }
    }

    /// The net that it runs.
    pub fn weights(&self) -> &Arc<Weights> {
        &self.weights
    }

    /// The instructions that it uses.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// Shows the net the board turned by `symmetry`, and turns its answer back. It allocates only
    /// for a size that it has not met.
    pub fn evaluate(&mut self, inputs: &Inputs, symmetry: Symmetry) -> Outputs {
        self.forward.evaluate(&self.weights, inputs, symmetry)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:?}, {})", self.weights, self.kernel)
    }
}
