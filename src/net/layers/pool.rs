//! Statistics of each channel over the whole board.

use bytemuck::cast_slice;

use super::{Features, STEPS};
use crate::net::Weights;
use crate::net::kernel::Simd;
use crate::net::weights::STATISTICS;

/// Sets `statistics` to the means, the means weighted by the board's size, and the maxima.
#[inline(always)]
pub fn pool<V: Simd>(features: &Features<V>, statistics: &mut Vec<f32>) {
    let (channels, area) = (features.channels(), features.area() as f32);
    let (mut totals, mut maxima) = ([0_u32; Weights::MAX_CHANNELS], [0_u8; Weights::MAX_CHANNELS]);
    let bytes: &[u8] = cast_slice(features.activations());
    for point in bytes.chunks_exact(features.panels() * V::WIDTH) {
        for ((total, maximum), &value) in totals.iter_mut().zip(&mut maxima).zip(point) {
            *total = total.wrapping_add(value.into());
            *maximum = value.max(*maximum);
        }
    }
    let size_weight = (area.sqrt() - 14.0) / 10.0;
    statistics.resize(STATISTICS * channels, 0.0);
    for channel in 0..channels {
        let mean = totals[channel] as f32 / (area * STEPS);
        statistics[channel] = mean;
        statistics[channels + channel] = mean * size_weight;
        statistics[2 * channels + channel] = f32::from(maxima[channel]) / STEPS;
    }
}
