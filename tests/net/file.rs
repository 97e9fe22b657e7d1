//! Random nets, and the files that hold them.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

/// A convolution, or a dense layer if it has no scales.
pub struct Layer {
    pub side: usize,
    pub inputs: usize,
    pub weights: Vec<f32>,
    pub scales: Vec<f32>,
    pub biases: Vec<f32>,
}

pub struct Net {
    pub blocks: usize,
    pub channels: usize,
    pub layers: Vec<Layer>,
}

impl Net {
    pub fn random(blocks: usize, channels: usize) -> Net {
        const DENSE: usize = 0;
        let (c, i) = (channels, channels / 2);
        let block =
            [(1, c, i), (3, i, i), (3, i, i), (3, i, i), (DENSE, 3 * i, i), (3, i, i), (1, i, c)];
        let heads = [(1, c, 32), (DENSE, 3 * c, 128), (DENSE, 32, 3), (DENSE, 96, 5)];
        let shapes = [&[(3, 24, c), (DENSE, 16, c)][..], &block.repeat(blocks), &heads].concat();
        let mut rng = SmallRng::seed_from_u64(1);
        let mut draw = |count: usize, bound: f32| -> Vec<f32> {
            (0..count).map(|_| rng.random_range(-bound..bound)).collect()
        };
        let layer = |(side, inputs, outputs): (usize, usize, usize)| {
            let fan_in = inputs * (side * side).max(1);
            let spread = (fan_in as f32).sqrt().recip();
            let (weights, scales) = if side == DENSE {
                (draw(outputs * fan_in, spread), Vec::new())
            } else {
                let weights = draw(outputs * fan_in, 127.0).into_iter().map(f32::round).collect();
                (weights, draw(outputs, spread / 25.0))
            };
            Layer { side, inputs, weights, scales, biases: draw(outputs, 0.3) }
        };
        Net { blocks, channels, layers: shapes.into_iter().map(layer).collect() }
    }

    pub fn to_bytes(&self, inputs_version: u32) -> Vec<u8> {
        let mut bytes = b"yomikiri weights".to_vec();
        let header = [1, inputs_version, 24, 16, self.blocks as u32, self.channels as u32];
        bytes.extend(header.map(u32::to_le_bytes).concat());
        bytes.extend(12_345_u64.to_le_bytes());
        for Layer { weights, scales, biases, .. } in &self.layers {
            if scales.is_empty() {
                bytes.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
            } else {
                bytes.extend(weights.iter().map(|&weight| weight as i8 as u8));
            }
            bytes.extend(scales.iter().chain(biases).flat_map(|number| number.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
