//! The expected score through a game, as SVG.

use std::fmt;
use std::iter::once;

use super::Review;
use crate::game::Score;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 260.0;
/// Room for the labels.
const LEFT: f64 = 60.0;
const MARGIN: f64 = 24.0;
/// The graph always spans these many points each way, so that a close game looks close.
const LEAST_LEAD: f64 = 5.0;

pub(super) struct Graph<'a> {
    review: &'a Review<'a>,
    /// Black's lead at the start and after each move.
    leads: Vec<f64>,
    lowest: f64,
    highest: f64,
}

impl<'a> Graph<'a> {
    pub(super) fn of(review: &'a Review) -> Graph<'a> {
        let scores = once(review.first_score).chain(review.steps.iter().map(|step| step.score));
        let leads: Vec<_> = scores.map(|score| score.0).collect();
        let lowest = leads.iter().copied().fold(-LEAST_LEAD, f64::min);
        let highest = leads.iter().copied().fold(LEAST_LEAD, f64::max);
        Graph { review, leads, lowest, highest }
    }

    fn x(&self, number: usize) -> f64 {
        LEFT + (WIDTH - LEFT - MARGIN) * number as f64 / self.review.steps.len() as f64
    }

    fn y(&self, lead: f64) -> f64 {
        MARGIN + (HEIGHT - 2.0 * MARGIN) * (self.highest - lead) / (self.highest - self.lowest)
    }

    fn write_axes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = round_step((self.highest - self.lowest) / 6.0);
        for nth in (self.lowest / points).ceil() as i64..=(self.highest / points).floor() as i64 {
            let lead = Score(nth as f64 * points);
            let (y, label) = (self.y(lead.0), lead.to_string().replace(".0", ""));
            write!(f, r#"<path class="rule" d="M{LEFT} {y:.1}H{}"/>"#, WIDTH - MARGIN)?;
            write!(f, r#"<text x="{}" y="{y:.1}">{label}</text>"#, LEFT / 2.0)?;
        }
        let moves = round_step(self.leads.len() as f64 / 12.0) as usize;
        (0..self.leads.len()).step_by(moves).try_for_each(|number| {
            write!(f, r#"<text x="{:.1}" y="{}">{number}</text>"#, self.x(number), HEIGHT - 8.0)
        })
    }
}

impl fmt::Display for Graph<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"<svg class="graph" aria-label="The score after each move" "#)?;
        write!(f, r#"viewBox="0 0 {WIDTH} {HEIGHT}">"#)?;
        self.write_axes(f)?;
        write!(f, r#"<path class="lead" d="M{LEFT} {:.1}"#, self.y(0.0))?;
        for (number, &lead) in self.leads.iter().enumerate() {
            write!(f, "L{:.1} {:.1}", self.x(number), self.y(lead))?;
        }
        write!(f, r#"V{:.1}Z"/>"#, self.y(0.0))?;
        for mistake in &self.review.mistakes {
            let (number, by) = (mistake.number, mistake.by);
            let (x, y) = (self.x(number), self.y(self.leads[number]));
            write!(f, r##"<a href="#move-{number}"><title>{mistake}</title>"##)?;
            write!(f, r#"<circle class="{by}" cx="{x:.1}" cy="{y:.1}" r="6"/></a>"#)?;
        }
        f.write_str("</svg>")
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least `least`.
fn round_step(least: f64) -> f64 {
    let steps =
        (0..f64::MAX_10_EXP).flat_map(|power| [1.0, 2.0, 5.0].map(|n| n * 10_f64.powi(power)));
    steps.into_iter().find(|&step| step >= least).unwrap_or(least)
}
