//! Fully connected layers, in floats.

use wide::f32x4;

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

/// Takes a multiple of 16 inputs, and adds in one order on every processor.
#[inline(always)]
fn dot(weights: &[f32], inputs: &[f32]) -> f32 {
    let mut sums = [f32x4::ZERO; 4];
    for (weights, inputs) in sixteens(weights).iter().zip(sixteens(inputs)) {
        for part in 0..4 {
            sums[part] += f32x4::from_array(weights[part]) * f32x4::from_array(inputs[part]);
        }
    }
    let [a, b, c, d] = ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array();
    (a + c) + (b + d)
}

#[inline(always)]
fn sixteens(values: &[f32]) -> &[[[f32; 4]; 4]] {
    values.as_chunks().0.as_chunks().0
}
