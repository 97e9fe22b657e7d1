//! The values between layers, and the steps that end every convolution.
//!
//! Points are numbered by rows from the bottom. Channels are padded with zeros to whole panels.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use crate::net::kernel::Simd;
use crate::net::weights::Convolution;

/// An activation of 1.0 is this many steps. Sums are kept in steps too.
pub const STEPS: f32 = 32.0;

/// Some channels at every point: a residual sum, and the activations that the next layer reads.
pub struct Features<V: Simd> {
    channels: usize,
    area: usize,
    /// By panel and point.
    sums: Vec<V::Floats>,
    /// By panel and point.
    activations: Vec<V::Bytes>,
}

impl<V: Simd> Features<V> {
    pub fn new(channels: usize) -> Self {
        Features { channels, area: 0, sums: Vec::new(), activations: Vec::new() }
    }

    pub fn resize(&mut self, area: usize) {
        self.area = area;
        self.sums.resize(area * self.panels(), Zeroable::zeroed());
        self.activations.clear();
        self.activations.resize((area + 1) * self.panels(), Zeroable::zeroed());
    }

    #[inline(always)]
    pub fn area(&self) -> usize {
        self.area
    }

    #[inline(always)]
    pub fn channels(&self) -> usize {
        self.channels
    }

    #[inline(always)]
    pub fn panels(&self) -> usize {
        self.channels.div_ceil(V::WIDTH)
    }

    /// By panel and point. Each panel has one more point, all zeros, for those off the board.
    #[inline(always)]
    pub fn activations(&self) -> &[V::Bytes] {
        &self.activations
    }

    /// Copies the sums at one point.
    #[inline(always)]
    pub fn read_sums(&self, point: usize, sums: &mut [f32]) {
        for (panel, sums) in sums.chunks_exact_mut(V::WIDTH).enumerate() {
            sums.copy_from_slice(cast_slice(&[self.sums[panel * self.area + point]]));
        }
    }

    /// These features as the place for a convolution's outputs.
    pub fn target(&mut self, residual: Residual) -> Target<'_, V> {
        Target { features: self, residual, shifts: &[] }
    }
}

/// What turns a convolution's integer sums into steps.
pub struct Affine<V: Simd> {
    scales: Vec<V::Floats>,
    biases: Vec<V::Floats>,
}

impl<V: Simd> Affine<V> {
    /// For sums in which a weight of 1 on an input of 1.0 counts `unit`, a power of two.
    pub fn new(convolution: &Convolution, unit: f32) -> Self {
        let in_panels = |values: &[f32], factor: f32| {
            let mut panels = vec![V::Floats::zeroed(); values.len().div_ceil(V::WIDTH)];
            let lanes = cast_slice_mut::<_, f32>(&mut panels).iter_mut();
            lanes.zip(values).for_each(|(lane, value)| *lane = value * factor);
            panels
        };
        Affine {
            scales: in_panels(&convolution.scales, STEPS / unit),
            biases: in_panels(&convolution.biases, STEPS),
        }
    }
}

/// What a convolution does to a residual sum.
#[derive(Clone, Copy, PartialEq)]
pub enum Residual {
    Start,
    Add,
    /// Activates its own outputs, and leaves the sum alone.
    Bypass,
}

/// Where a convolution's outputs go.
pub struct Target<'a, V: Simd> {
    pub features: &'a mut Features<V>,
    residual: Residual,
    shifts: &'a [f32],
}

impl<'a, V: Simd> Target<'a, V> {
    /// Gives each channel a further bias.
    pub fn shifted(self, shifts: &'a [f32]) -> Self {
        Target { shifts, ..self }
    }

    #[inline(always)]
    pub fn panel(&mut self, panel: usize, affine: &Affine<V>) -> PanelTarget<'_, V> {
        let mut bias = [affine.biases[panel]];
        let shifts = self.shifts.get(panel * V::WIDTH..).unwrap_or_default();
        for (bias, shift) in cast_slice_mut::<_, f32>(&mut bias).iter_mut().zip(shifts) {
            *bias += shift * STEPS;
        }
        let area = self.features.area;
        PanelTarget {
            scale: affine.scales[panel],
            bias: bias[0],
            residual: self.residual,
            sums: &mut self.features.sums[panel * area..][..area],
            activations: &mut self.features.activations[panel * (area + 1)..][..area],
        }
    }
}

/// Where one panel of outputs goes.
pub struct PanelTarget<'a, V: Simd> {
    scale: V::Floats,
    bias: V::Floats,
    residual: Residual,
    sums: &'a mut [V::Floats],
    activations: &'a mut [V::Bytes],
}

impl<V: Simd> PanelTarget<'_, V> {
    /// Scales, adds and activates a point's outputs, unless it is off the board.
    #[inline(always)]
    pub fn put(&mut self, point: usize, outputs: V::Ints) {
        let Some(sum) = self.sums.get_mut(point) else { return };
        let mut value = V::to_floats(outputs) * self.scale + self.bias;
        if self.residual == Residual::Add {
            value = value + *sum;
        }
        if self.residual != Residual::Bypass {
            *sum = value;
        }
        self.activations[point] = V::activate(value);
    }
}
