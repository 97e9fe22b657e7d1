//! The points that the classic player's moves lose as an engine's net sees them, and the weights
//! of its reasons that lose least.

use std::fmt;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::adam::Adam;
use super::labels::{Error, Labelled, Store, Teacher, abridged, draw};
use super::{progress, read_each, readers};
use crate::arena::CommandLine;
use crate::board::{Move, Point};
use crate::valuation::{Care, Scales, Term, Terms, Valuation, Valuator, network};

/// One lost group would otherwise outweigh a hundred ordinary moves.
const GREATEST_LOSS: f32 = 25.0;
const FIT_STEPS: usize = 2000;
/// The points of loss that the fit trades for one natural unit of its own doubt. With none, it
/// would stake everything on a few positions.
const CAUTION: f32 = 0.6;
/// Too few finalists have these terms for the fit to find their weights, which it would leave at zero.
const FLOORS: [(Term, f32); 4] =
    [(Term::Harm, 0.5), (Term::Ko, 0.5), (Term::Book, 0.5), (Term::Waste, 8.0)];

/// Some labelled positions, and a referee who scores moves in them.
pub struct Docket {
    positions: Vec<Labelled>,
    referee: Teacher,
    /// The player's lead after each move that has been scored, by position.
    leads: FxHashMap<(usize, Move), f32>,
}

impl Docket {
    /// Draws positions in which the label's best move is a stone, and starts the referee.
    pub fn open(
        engine: &CommandLine,
        stores: &[Store],
        count: usize,
        seed: u64,
    ) -> Result<Docket, Error> {
        let drawn = draw(stores, count, &mut Xoshiro256PlusPlus::seed_from_u64(seed))?;
        let mut positions: Vec<Labelled> =
            drawn.into_iter().map(|(store, index)| store.get(index)).collect::<Result<_, _>>()?;
        positions.retain(|position| {
            position.labels.policy.first().is_some_and(|&(best, _)| best != Move::Pass)
        });
        // The referee loads its net again at each change of size.
        positions.sort_by_key(|position| {
            (position.game.board().size().width(), position.game.board().size().height())
        });
        Ok(Docket { positions, referee: Teacher::start(engine)?, leads: FxHashMap::default() })
    }

    /// What the valuator's first choice loses in each position, against the label's.
    pub fn regret(&mut self, valuator: &Valuator, care: Care) -> Result<Regret, Error> {
        let valuations = self.value(valuator, care).into_iter().enumerate();
        let losses = valuations.map(|(nth, valuation)| {
            valuation.moves().first().map_or(Ok(0.0), |best| self.loss(nth, best.at))
        });
        Ok(Regret(losses.collect::<Result<_, _>>()?))
    }

    /// The weights with which a choice among the valuator's finalists loses least.
    pub fn fit_scales(&mut self, valuator: &Valuator) -> Result<Scales, Error> {
        let mut choices = Vec::new();
        for (nth, valuation) in self.value(valuator, Care::FULL).into_iter().enumerate() {
            let finalists =
                valuation.moves().iter().filter_map(|valued| Some((valued.terms?, valued.at)));
            choices.push(
                finalists.map(|(terms, at)| Ok((terms, self.loss(nth, at)?))).collect::<Result<
                    Vec<_>,
                    Error,
                >>(
                )?,
            );
        }
        Ok(least_loss(&choices, valuator.scales))
    }

    fn value(&self, valuator: &Valuator, care: Care) -> Vec<Valuation> {
        let bar = progress("Valuing", self.positions.len());
        read_each(&self.positions, &mut readers(), |reader, Labelled { game, .. }| {
            bar.inc(1);
            [valuator.value(game, game.to_move(), reader, care)]
        })
    }

    fn loss(&mut self, nth: usize, at: Point) -> Result<f32, Error> {
        let loss =
            self.lead(nth, self.positions[nth].labels.policy[0].0)? - self.lead(nth, at.into())?;
        Ok(loss.clamp(-GREATEST_LOSS, GREATEST_LOSS))
    }

    fn lead(&mut self, nth: usize, chosen: Move) -> Result<f32, Error> {
        if let Some(&lead) = self.leads.get(&(nth, chosen)) {
            return Ok(lead);
        }
        let mut game = self.positions[nth].game.clone();
        let by = game.to_move();
        game.force(by, chosen).map_err(|illegal| {
            Error::NoPositions(format!("a label's move is illegal: {illegal}"))
        })?;
        let lead = self.referee.label(&abridged(&game), 0)?.score.lead_of(by) as f32;
        self.leads.insert((nth, chosen), lead);
        Ok(lead)
    }
}

/// Descends the expected loss of a choice made at random by value. The result is scaled so that a
/// counted point is worth one on average.
fn least_loss(choices: &[Vec<(Terms, f32)>], start: Scales) -> Scales {
    let mut adam = Adam::new(start.0.map(|weight| weight / start.0[Term::Shape as usize]).into());
    let weights =
        |adam: &Adam| Scales(adam.weights().try_into().expect("there is one for each term"));
    for step in 0..FIT_STEPS {
        let (scales, mut gradient) = (weights(&adam), Terms::default());
        for finalists in choices {
            let mut odds: Vec<f32> =
                finalists.iter().map(|(terms, _)| scales.weigh(terms)).collect();
            network::log_softmax(&mut odds);
            let costs = || {
                finalists
                    .iter()
                    .zip(&odds)
                    .map(|((_, loss), odds)| (odds.exp(), loss + CAUTION * odds))
            };
            let expected: f32 = costs().map(|(chance, cost)| chance * cost).sum();
            for ((terms, _), (chance, cost)) in finalists.iter().zip(costs()) {
                crate::analysis::perceptron::add_scaled(
                    &mut gradient,
                    terms,
                    chance * (cost - expected),
                );
            }
        }
        adam.step(&mut gradient, 0.01 * (1.0 - step as f32 / FIT_STEPS as f32));
    }
    let fitted = weights(&adam).0.map(|weight| weight.max(0.0));
    let counted = [Term::Territory, Term::Tactics, Term::Life, Term::Strategy]
        .map(|term| fitted[term as usize]);
    let unit = (counted.iter().sum::<f32>() / counted.len() as f32).max(f32::EPSILON);
    let mut scales = fitted.map(|weight| weight / unit);
    for (term, floor) in FLOORS {
        scales[term as usize] = scales[term as usize].max(floor);
    }
    Scales(scales).rounded()
}

/// The points lost in each of a docket's positions.
#[derive(Clone, Debug, PartialEq)]
pub struct Regret(Vec<f32>);

impl Regret {
    /// What is lost beyond `other` in each position, which is far less noisy than either.
    pub fn beyond(&self, other: &Regret) -> Regret {
        Regret(self.0.iter().zip(&other.0).map(|(own, other)| own - other).collect())
    }
}

/// The mean, with its standard error.
impl fmt::Display for Regret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.0.len().max(1) as f32;
        let mean = self.0.iter().sum::<f32>() / count;
        let error = self.0.iter().map(|loss| (loss - mean).powi(2)).sum::<f32>().sqrt() / count;
        write!(f, "{mean:.2} ± {error:.2} over {} positions", self.0.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_trusts_the_term_that_tells_the_loss() {
        let finalist = |territory: f32, threat: f32| {
            let mut terms = Terms::default();
            (terms[Term::Territory as usize], terms[Term::Threat as usize]) = (territory, threat);
            (terms, 3.0 - territory)
        };
        let choices = [
            vec![finalist(3.0, 0.0), finalist(2.0, 2.0)],
            vec![finalist(3.0, 2.0), finalist(2.0, 0.0)],
        ];
        let Scales(fitted) = least_loss(&choices, Scales([1.0; _]));
        assert!(
            fitted[Term::Territory as usize] > 10.0 * fitted[Term::Threat as usize],
            "{fitted:?}"
        );
    }
}
