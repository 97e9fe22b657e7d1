//! Fully connected layers, in floats.

/// The partial sums of a dot product. Their number is fixed so that every kernel adds in the same
/// order, and it divides the inputs of every layer.
const PARTS: usize = 16;

pub struct Dense {
    /// By output and input.
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Dense {
    /// Sets as many of `outputs` as the layer has.
    #[inline(always)]
    pub fn apply(&self, inputs: &[f32], outputs: &mut [f32]) {
        debug_assert_eq!(self.weights.len(), inputs.len() * self.biases.len());
        let rows = self.weights.chunks_exact(inputs.len()).zip(&self.biases);
        for (output, (weights, bias)) in outputs.iter_mut().zip(rows) {
            *output = dot(weights, inputs) + bias;
        }
    }
}

#[inline(always)]
fn dot(weights: &[f32], inputs: &[f32]) -> f32 {
    let mut parts = [0.0; PARTS];
    for (weights, inputs) in
        weights.as_chunks::<PARTS>().0.iter().zip(inputs.as_chunks::<PARTS>().0)
    {
        for part in 0..PARTS {
            parts[part] += weights[part] * inputs[part];
        }
    }
    for half in [8, 4, 2, 1] {
        for part in 0..half {
            parts[part] += parts[part + half];
        }
    }
    parts[0]
}
