//! A fitted chance: some numbers, two small rectified layers and a logistic output.

use arrayvec::ArrayVec;

pub const WIDE: usize = 48;
pub const NARROW: usize = 16;
/// The most inputs, the first of which is always 1.
pub const INPUTS: usize = 96;
pub const WEIGHTS: usize = INPUTS * WIDE + (WIDE + 2) * NARROW;

/// The numbers that describe a string or a point. Their order is the layout of the weights.
#[derive(Clone)]
pub struct Inputs(ArrayVec<f32, INPUTS>);

impl Inputs {
    pub fn new() -> Inputs {
        Inputs([1.0].into_iter().collect())
    }

    #[inline]
    pub fn numbers<const N: usize>(&mut self, numbers: [f32; N]) {
        self.0.try_extend_from_slice(&numbers).expect("there is room for every input");
    }

    #[inline]
    pub fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.numbers(flags.map(f32::from));
    }

    /// Counts, squeezed to between 0 and 2 so that small ones are told apart best.
    #[inline]
    pub fn counts<const N: usize>(&mut self, counts: [usize; N]) {
        self.numbers(counts.map(|count| 2.0 * count as f32 / (count + 6) as f32));
    }

    /// Chances as log-odds, scaled to between about -2 and 2.
    #[inline]
    pub fn odds<const N: usize>(&mut self, chances: [f32; N]) {
        self.numbers(chances.map(|chance| ((chance + 0.002) / (1.002 - chance)).ln() / 3.0));
    }

    pub fn as_slice(&self) -> &[f32] {
        &self.0
    }
}

/// The layers of [`WEIGHTS`] numbers.
#[derive(Clone, Copy)]
pub struct Perceptron<'a> {
    pub first: &'a [[f32; WIDE]],
    pub second: &'a [[f32; NARROW]],
    biases: &'a [f32; NARROW],
    pub outputs: &'a [f32; NARROW],
}

/// A chance, with the activations that fitting needs.
pub struct Trace {
    pub wide: [f32; WIDE],
    pub narrow: [f32; NARROW],
    pub chance: f32,
}

impl<'a> Perceptron<'a> {
    pub fn new(weights: &'a [f32]) -> Perceptron<'a> {
        let (first, rest) = weights.split_at(INPUTS * WIDE);
        let rows = rest.as_chunks().0;
        Perceptron {
            first: first.as_chunks().0,
            second: &rows[..WIDE],
            biases: &rows[WIDE],
            outputs: &rows[WIDE + 1],
        }
    }

    #[inline]
    pub fn run(self, inputs: &[f32]) -> Trace {
        let wide = layer([0.0; WIDE], self.first, inputs);
        let narrow = layer(*self.biases, self.second, &wide);
        let log_odds: f32 = narrow.iter().zip(self.outputs).map(|(value, by)| value * by).sum();
        Trace { wide, narrow, chance: 1.0 / (1.0 + (-log_odds).exp()) }
    }
}

#[inline]
fn layer<const N: usize>(mut sums: [f32; N], rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    rows.iter().zip(inputs).for_each(|(row, &input)| add_scaled(&mut sums, row, input));
    sums.map(|sum| sum.max(0.0))
}

#[inline]
pub fn add_scaled<const N: usize>(to: &mut [f32; N], from: &[f32; N], scale: f32) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += scale * from);
}
