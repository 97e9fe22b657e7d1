//! What a run of wins and losses says about strength. A draw is half a win and half a loss.

use std::fmt;

use serde::Serialize;

/// The normal quantile for a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// A difference in strength with its 95% interval. It is infinite if one side won every game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The most likely difference.
    pub estimate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Elo {
    /// The lead of a player who took `points` from `games`, unless there were no games. The
    /// interval is Wilson's, which stays honest for short and one-sided matches.
    pub fn new(points: f64, games: usize) -> Option<Elo> {
        let n = games as f64;
        let rate = points / n;
        let lowest_rate = |rate: f64| {
            let spread = Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt();
            // Wilson's lower bound, in the form that is exactly zero at a rate of zero.
            rate * rate / (rate + Z * Z / (2.0 * n) + spread)
        };
        let elo = |rate: f64| 400.0 * (rate / (1.0 - rate)).log10();
        (games > 0).then(|| Elo {
            estimate: elo(rate),
            low: elo(lowest_rate(rate)),
            high: -elo(lowest_rate(1.0 - rate)),
        })
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.0} (95%: {:+.0} to {:+.0})", self.estimate, self.low, self.high)
    }
}

/// Wald's sequential test between two values of A's lead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

/// What a sequential test can accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// A's lead is the lower value or less.
    H0,
    /// A's lead is the higher value or more.
    H1,
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtState {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// How many games it has used.
    pub games: usize,
    /// The log-likelihood ratio of H1 to H0.
    pub llr: f64,
    /// Its decision, once it has one.
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    /// `alpha` is the chance of accepting `elo1` when `elo0` is true, and `beta` the reverse.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Sprt, &'static str> {
        if !(-2000.0 <= elo0 && elo0 < elo1 && elo1 <= 2000.0) {
            return Err("ELO0 must be below ELO1, and both from -2000 to 2000");
        }
        if ![alpha, beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            return Err("alpha and beta must be between 0 and 0.5");
        }
        Ok(Sprt { elo0, elo1, alpha, beta })
    }

    /// Takes A's points game by game, and decides at the first end of a round where it can.
    pub fn run(self, points: impl Iterator<Item = f64>, games_per_round: usize) -> SprtState {
        let [p0, p1] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let (win, loss) = ((p1 / p0).ln(), ((1.0 - p1) / (1.0 - p0)).ln());
        let (lower, upper) = self.bounds();
        let mut state = SprtState { test: self, games: 0, llr: 0.0, accepted: None };
        for point in points {
            state.games += 1;
            state.llr += point * win + (1.0 - point) * loss;
            if state.games.is_multiple_of(games_per_round) && !(lower..upper).contains(&state.llr) {
                state.accepted =
                    Some(if state.llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 });
                break;
            }
        }
        state
    }

    fn bounds(self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SprtState { test: Sprt { elo0, elo1, .. }, games, llr, .. } = self;
        let (lower, upper) = self.test.bounds();
        match self.accepted {
            Some(Hypothesis::H0) => write!(f, "H0 ({elo0:+} Elo) accepted against {elo1:+}"),
            Some(Hypothesis::H1) => write!(f, "H1 ({elo1:+} Elo) accepted against {elo0:+}"),
            None => write!(f, "undecided between {elo0:+} and {elo1:+} Elo"),
        }?;
        write!(f, " after {games} games, LLR {llr:.2} (bounds {lower:.2}, {upper:.2})")
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn elo_intervals_are_wilsons() {
        let text = |points, games| Elo::new(points, games).unwrap().to_string();
        assert_eq!(text(50.0, 100), "+0 (95%: -68 to +68)");
        assert_eq!(text(75.0, 100), "+191 (95%: +113 to +269)");
        assert_eq!(text(10.0, 10), "+inf (95%: +166 to +inf)");
        assert_eq!(text(0.0, 10), "-inf (95%: -inf to -166)");
        assert_eq!(Elo::new(0.0, 0), None);
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_asked() {
        let test = Sprt::new(0.0, 50.0, 0.05, 0.05).unwrap();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (win_rate, wrong) in [(0.5, Hypothesis::H1), (0.5715, Hypothesis::H0)] {
            let mut games = std::iter::repeat_with(|| f64::from(rng.random_bool(win_rate)));
            let errors = (0..2000).filter(|_| test.run(&mut games, 2).accepted == Some(wrong));
            assert!((60..=120).contains(&errors.count()));
        }
    }
}
