//! A reader's model in floating point, with its gradient.

use crate::read::{Example, Model};
use crate::valuation::network::log_softmax;

pub(super) type Row = [f32; Model::WIDTH];

const WIDTH: usize = Model::WIDTH;
const POOL_SCALE: f32 = 1.0 / Model::POOL_DIVISOR as f32;
const FEATURE_RATE: f32 = 0.05;
/// Against that of one move's result.
const POLICY_WEIGHT: f32 = 0.7;
const HEAD_RATE: f32 = 0.02;

pub(super) struct Network {
    weights: Vec<Row>,
    /// Adagrad's sum of squared gradients, one for each row.
    squares: Vec<f32>,
    /// The latest example's summed rows for each move.
    sums: Vec<Row>,
}

/// Where one side's rows are, and the context that it computed.
struct Pass {
    features: usize,
    head: usize,
    pool: Row,
    context: Row,
}

impl Network {
    pub fn new(weights: Vec<Row>) -> Network {
        Network { squares: vec![0.1; weights.len()], weights, sums: Vec::new() }
    }

    pub fn weights(&self) -> &[Row] {
        &self.weights
    }

    /// The mean squared error of the chances.
    pub fn loss(&mut self, example: &Example) -> f32 {
        let pass = self.forward(example);
        let errors =
            example.results.iter().map(|&(place, result)| self.judge(&pass, place).1 - result);
        errors.map(|error| error * error).sum::<f32>() / example.results.len().max(1) as f32
    }

    /// Takes one step down the cross-entropy.
    pub fn learn(&mut self, example: &Example) {
        let pass = self.forward(example);
        let (of_move, of_position) =
            (self.weights[pass.head + WIDTH], self.weights[pass.head + WIDTH + 1]);
        let [mut to_context, mut to_of_move, mut to_pool, mut to_position] = [[0.0; WIDTH]; 4];
        let mut to_sums = vec![[0.0; WIDTH]; self.sums.len()];
        let mut total_error = 0.0;
        for &(place, result) in &example.results {
            let (informed, chance) = self.judge(&pass, place);
            let error = chance - result;
            add(&mut to_sums[place], error, &where_positive(&informed, &of_move));
            add(&mut to_context, 1.0, &to_sums[place]);
            add(&mut to_of_move, error, &informed);
            total_error += error;
        }
        if !example.policy.is_empty() {
            let of_policy = self.weights[pass.head + WIDTH + 2];
            let informed: Vec<Row> =
                (0..self.sums.len()).map(|place| self.informed(&pass, place)).collect();
            let mut errors: Vec<f32> =
                informed.iter().map(|informed| dot(informed, &of_policy)).collect();
            log_softmax(&mut errors);
            let total: f32 = example.policy.iter().map(|&(_, share)| share).sum();
            errors.iter_mut().for_each(|error| *error = total * error.exp());
            example.policy.iter().for_each(|&(place, share)| errors[place] -= share);
            let mut to_of_policy = [0.0; WIDTH];
            for ((informed, error), to_sum) in informed.iter().zip(errors).zip(&mut to_sums) {
                let slope = where_positive(informed, &of_policy);
                add(to_sum, POLICY_WEIGHT * error, &slope);
                add(&mut to_context, POLICY_WEIGHT * error, &slope);
                add(&mut to_of_policy, POLICY_WEIGHT * error, informed);
            }
            self.step([pass.head + WIDTH + 2], HEAD_RATE, &to_of_policy);
        }
        add(&mut to_context, total_error, &where_positive(&pass.context, &of_position));
        self.step([pass.head + WIDTH], HEAD_RATE, &to_of_move);
        self.step(
            [pass.head + WIDTH + 1],
            HEAD_RATE,
            &rectified(&pass.context).map(|lane| lane * total_error),
        );
        for (lane, slope) in to_context.into_iter().enumerate() {
            add(&mut to_pool, slope * POOL_SCALE, &self.weights[pass.head + lane]);
            self.step([pass.head + lane], HEAD_RATE, &pass.pool.map(|pooled| pooled * slope));
        }
        let row = |&feature: &u16| pass.features + usize::from(feature);
        for (place, (features, mut to_sum)) in example.moves().zip(to_sums).enumerate() {
            add(&mut to_sum, 1.0, &where_positive(&self.sums[place], &to_pool));
            add(&mut to_position, 1.0, &to_sum);
            self.step(features.iter().map(row), FEATURE_RATE, &to_sum);
        }
        self.step(example.position.iter().map(row), FEATURE_RATE, &to_position);
    }

    fn forward(&mut self, example: &Example) -> Pass {
        let half = self.weights.len() / 2;
        let features = if example.defending { half } else { 0 };
        let head = features + half - Model::HEAD_ROWS;
        let sum = |mut sum: Row, rows: &[u16]| {
            rows.iter()
                .for_each(|&row| add(&mut sum, 1.0, &self.weights[features + usize::from(row)]));
            sum
        };
        let position = sum([0.0; WIDTH], &example.position);
        self.sums.clear();
        self.sums.extend(example.moves().map(|rows| sum(position, rows)));
        let mut pool = [0.0; WIDTH];
        self.sums.iter().for_each(|sum| add(&mut pool, POOL_SCALE, &rectified(sum)));
        let context = std::array::from_fn(|lane| dot(&pool, &self.weights[head + lane]));
        Pass { features, head, pool, context }
    }

    /// A move's rectified sum in context.
    fn informed(&self, pass: &Pass, place: usize) -> Row {
        let mut informed = self.sums[place];
        add(&mut informed, 1.0, &pass.context);
        rectified(&informed)
    }

    /// That, and its chance of winning.
    fn judge(&self, pass: &Pass, place: usize) -> (Row, f32) {
        let informed = self.informed(pass, place);
        let log_odds = dot(&informed, &self.weights[pass.head + WIDTH])
            + dot(&rectified(&pass.context), &self.weights[pass.head + WIDTH + 1]);
        (informed, 1.0 / (1.0 + (-log_odds).exp()))
    }

    fn step(&mut self, rows: impl IntoIterator<Item = usize>, rate: f32, gradient: &Row) {
        let square = dot(gradient, gradient) / WIDTH as f32;
        for row in rows {
            self.squares[row] += square;
            add(&mut self.weights[row], -rate / self.squares[row].sqrt(), gradient);
        }
    }
}

#[inline]
fn add(sum: &mut Row, scale: f32, row: &Row) {
    sum.iter_mut().zip(row).for_each(|(sum, lane)| *sum += scale * lane);
}

#[inline]
fn dot(one: &Row, other: &Row) -> f32 {
    // Eight running sums, because the compiler may not reorder one into a vector.
    let mut sums = [0.0; 8];
    (0..WIDTH).for_each(|lane| sums[lane % 8] += one[lane] * other[lane]);
    sums.iter().sum()
}

#[inline]
fn where_positive(gate: &Row, row: &Row) -> Row {
    std::array::from_fn(|lane| if gate[lane] > 0.0 { row[lane] } else { 0.0 })
}

#[inline]
fn rectified(row: &Row) -> Row {
    where_positive(row, row)
}
