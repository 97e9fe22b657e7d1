//! Simulation balancing (Silver and Tesauro, 2009) on ownership: the weights move so that the mean
//! of many playouts gives each point to whom the labels give it.

use rand::Rng;

use super::weights::{Gradient, Weights};
use crate::board::{Colour, Point, PointMap, Size};
use crate::search::playout::{Features, Playout, Policy};
use crate::train::labels::Labelled;

/// Playouts from each position.
const PLAYOUTS: usize = 12;
/// A draw is credited with what happens within so many lines of it. The rest is mostly noise.
const REACH: i32 = 3;

/// One playout: who got each point, and the draws that led there.
struct Trial {
    owners: PointMap<f32>,
    draws: Vec<(Point, Features, f32)>,
}

/// Some playouts from one position.
pub struct Trials<'a> {
    position: &'a Labelled,
    trials: Vec<Trial>,
    sums: PointMap<f32>,
}

impl<'a> Trials<'a> {
    pub fn run(position: &'a Labelled, policy: Policy, rng: &mut impl Rng) -> Trials<'a> {
        let start = Playout::continuing(&position.game);
        let mut sums = PointMap::default();
        let run_one = |_| {
            let (mut playout, mut owners) = (start.clone(), PointMap::default());
            let mut draws = Vec::with_capacity(16 * start.vacancies().len());
            let mut witness = |near, features, surprise| draws.push((near, features, surprise));
            playout.finish_by(policy, rng, |_, _| {}, &mut witness);
            for (owner, area) in Colour::BOTH.into_iter().zip(playout.areas().0) {
                for at in area {
                    owners[at] = owner.sign() as f32;
                    sums[at] += owners[at];
                }
            }
            Trial { owners, draws }
        };
        Trials { position, trials: (0..PLAYOUTS).map(run_one).collect(), sums }
    }

    /// The mean squared error of ownership that endlessly many playouts would leave.
    pub fn error(&self) -> f32 {
        let (size, count) = (self.position.game.board().size(), PLAYOUTS as f32);
        let error_at = |at| {
            let mean = self.sums[at] / count;
            let spread: f32 =
                self.trials.iter().map(|trial| (trial.owners[at] - mean).powi(2)).sum();
            (mean - self.position.labels.ownership[at]).powi(2) - spread / (count * (count - 1.0))
        };
        size.points().map(error_at).sum::<f32>() / size.area() as f32
    }

    /// Adds the direction in which that error falls.
    pub fn credit(&self, weights: &Weights, gradient: &mut Gradient) {
        let size = self.position.game.board().size();
        for trial in &self.trials {
            let mut merits = PointMap::default();
            for at in size.points() {
                // The other playouts alone give the mean, or the gradient would be biased.
                let mean = (self.sums[at] - trial.owners[at]) / (PLAYOUTS - 1) as f32;
                merits[at] =
                    (self.position.labels.ownership[at] - mean) * (trial.owners[at] - mean);
            }
            let merits = spread(size, &spread(size, &merits, (1, 0)), (0, 1));
            for &(near, features, surprise) in &trial.draws {
                weights.credit(gradient, features, surprise * merits[near]);
            }
        }
    }
}

/// At each point, the sum of the values within reach along one axis.
fn spread(size: Size, values: &PointMap<f32>, (right, up): (i32, i32)) -> PointMap<f32> {
    let mut sums = PointMap::default();
    for at in size.points() {
        sums[at] = (-REACH..=REACH).map(|steps| values[at.offset(steps * right, steps * up)]).sum();
    }
    sums
}
