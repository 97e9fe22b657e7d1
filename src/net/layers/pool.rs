//! Statistics of each channel over the whole board.

use bytemuck::{Zeroable, cast_slice};

use super::{Features, STEPS};
use crate::net::kernel::Simd;
use crate::net::weights::STATISTICS;

const POINTS_IN_A_SHORT: usize = i16::MAX as usize / 127;

/// Sets `statistics` to the means, the means weighted by the board's size, and the maxima.
#[inline(always)]
pub fn pool<V: Simd>(features: &Features<V>, statistics: &mut Vec<f32>) {
    let (channels, area) = (features.channels(), features.area() as f32);
    let size_weight = (area.sqrt() - 14.0) / 10.0;
    statistics.resize(STATISTICS * channels, 0.0);
    for (panel, points) in features.activations().chunks_exact(features.area() + 1).enumerate() {
        let (mut totals, mut maxima) = ([V::Ints::zeroed()], [V::Bytes::zeroed()]);
        for points in points.chunks(POINTS_IN_A_SHORT) {
            let mut total = V::Shorts::zeroed();
            for &point in points {
                total = total + V::to_shorts(point);
                maxima[0] = V::max(maxima[0], point);
            }
            totals[0] = totals[0] + V::to_ints(total);
        }
        let lanes = cast_slice::<_, i32>(&totals).iter().zip(cast_slice::<_, u8>(&maxima));
        for (channel, (&total, &maximum)) in (panel * V::WIDTH..channels).zip(lanes) {
            let mean = total as f32 / (area * STEPS);
            statistics[channel] = mean;
            statistics[channels + channel] = mean * size_weight;
            statistics[2 * channels + channel] = f32::from(maximum) / STEPS;
        }
    }
}
