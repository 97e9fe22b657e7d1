//! The playouts' weights while they are fitted, and the optimiser: AdaGrad.

use crate::search::playout::{Features, Policy};

/// A weight is the sum of one parameter that its symmetric images share, and one for its family.
/// The family's lets a feature that is seldom seen learn from the others.
pub struct Weights {
    /// By feature, the places of its two parameters.
    parts: Vec<[u32; 2]>,
    parameters: Vec<f32>,
    squares: Vec<f32>,
    table: Box<[u8; Policy::WEIGHTS]>,
}

/// By parameter, which way is better.
pub struct Gradient(Vec<f32>);

/// How long the optimiser's steps are.
#[derive(Clone, Copy)]
pub struct Stride {
    pub rate: f32,
    /// A parameter moves little until its squared gradients add up to this.
    pub patience: f32,
}

impl Weights {
    /// Weights that favour no move.
    pub fn neutral() -> Weights {
        let mut numbers = rustc_hash::FxHashMap::default();
        let mut number = |key: (bool, usize)| {
            let next = numbers.len() as u32;
            *numbers.entry(key).or_insert(next)
        };
        let keys =
            |feature| [(false, Policy::representative(feature)), (true, Policy::family(feature))];
        let parts = (0..Policy::WEIGHTS).map(|feature| keys(feature).map(&mut number)).collect();
        let zeros = vec![0.0; numbers.len()];
        let table = vec![0; Policy::WEIGHTS].try_into().expect("the length is right");
        Weights { parts, parameters: zeros.clone(), squares: zeros, table }
    }

    pub fn policy(&self) -> Policy<'_> {
        Policy(&self.table)
    }

    pub fn zero_gradient(&self) -> Gradient {
        Gradient(vec![0.0; self.parameters.len()])
    }

    #[inline]
    pub fn credit(&self, gradient: &mut Gradient, features: Features, amount: f32) {
        for part in features.into_iter().flat_map(|feature| self.parts[feature as usize]) {
            gradient.0[part as usize] += amount;
        }
    }

    /// Follows the sum of some gradients.
    pub fn step(&mut self, gradients: &[Gradient], Stride { rate, patience }: Stride) {
        for (nth, (parameter, square)) in
            self.parameters.iter_mut().zip(&mut self.squares).enumerate()
        {
            let slope: f32 = gradients.iter().map(|gradient| gradient.0[nth]).sum();
            *square += slope * slope;
            *parameter += rate * slope / (*square + patience).sqrt();
        }
        for (byte, parts) in self.table.iter_mut().zip(&self.parts) {
            let weight: f32 = parts.iter().map(|&part| self.parameters[part as usize]).sum();
            // Offset, so that the cast rounds without a call to the maths library.
            *byte = (weight * Policy::STEPS_PER_UNIT + 128.5) as u8 ^ 0x80;
        }
    }

    /// Adds [`Policy::insistence`] to the table, until the next step.
    pub fn insist(&mut self) {
        for (feature, bonus) in Policy::insistence() {
            let byte = &mut self.table[feature as usize];
            *byte = (*byte as i8).saturating_add((bonus * Policy::STEPS_PER_UNIT) as i8) as u8;
        }
    }

    /// Forgets the sizes of past gradients, before another objective is followed.
    pub fn restart(&mut self) {
        self.squares.fill(0.0);
    }
}
