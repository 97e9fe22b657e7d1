//! Finding the mistakes: a glance at every move, and longer searches of those that look worst.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::panel::{Glance, Panel, Rivalry};
use super::{Error, Mistake, Review, Settings, Step};
use crate::game::{Game, Score, tenths};
use crate::sgf::{GameTree, RecordedMove, Until};

/// The moves that one thread glances at in a row. It is fixed, so that a review is the same with
/// any number of threads.
const STRETCH: usize = 16;
/// So many moves are examined for each mistake that is wanted...
const SUSPECTS_PER_MISTAKE: usize = 2;
/// ...but no fewer than these, since the worst move is seldom the one that looks worst.
const FEWEST_SUSPECTS: usize = 12;
/// The stages' shares of the time, in percent.
const GLANCING: Range<usize> = 0..35;
const EXAMINING: Range<usize> = 35..95;
const EXPLAINING: Range<usize> = 95..100;

/// Reviews games on rayon's current thread pool. A review is the same with any number of threads.
pub struct Reviewer {
    settings: Settings,
    /// Kept between positions and games, for what their nets and readers have worked out.
    idle: Mutex<Vec<Panel>>,
}

/// The work on one game.
struct Hearing<'a> {
    reviewer: &'a Reviewer,
    record: &'a GameTree,
    moves: Vec<RecordedMove>,
    progress: &'a (dyn Fn(usize) + Sync),
}

/// A move that the searches have found fault with.
struct Charge {
    index: usize,
    rivalry: Rivalry,
    /// The numbers of the lesser mistakes that miss the same move.
    repeats: Vec<usize>,
}

impl Reviewer {
    /// It makes engines for each thread when they are first needed.
    pub fn new(settings: Settings) -> Reviewer {
        Reviewer { settings, idle: Mutex::default() }
    }

    /// Reviews the main line, and tells `progress` how many percent of the work are done.
    pub fn review<'a>(
        &self,
        record: &'a GameTree,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Review<'a>, Error> {
        self.settings.overrides.replay(record, Until::End)?;
        let hearing = Hearing { reviewer: self, record, moves: record.moves()?, progress };
        let glances = hearing.glances();
        let first_score = Score(tenths(glances.first().ok_or(Error::NoMoves)?[0].score().0));
        let step = |(&recorded, [_, after]): (_, &[Glance; 2])| Step {
            recorded,
            score: Score(tenths(after.score().0)),
        };
        let steps: Vec<_> = hearing.moves.iter().zip(&glances).map(step).collect();
        let charges = self.gravest(hearing.charges(&glances));
        let mistakes = hearing.each(EXPLAINING, &charges, |panel, charge| {
            mistake(panel, charge, steps[charge.index].score)
        });
        Ok(Review { record, start: hearing.before(0), first_score, steps, mistakes })
    }

    /// The worst first. Of those that miss the same move, the worst stands for all.
    fn gravest(&self, mut charges: Vec<Charge>) -> Vec<Charge> {
        charges.retain(|charge| tenths(charge.rivalry.loss) >= self.settings.least_loss);
        charges.sort_by(|one, other| other.rivalry.loss.total_cmp(&one.rivalry.loss));
        let missed = |Charge { rivalry: Rivalry { comparison, .. }, .. }: &Charge| {
            (comparison.game.to_move(), comparison.better)
        };
        let mut gravest: Vec<Charge> = Vec::new();
        for charge in charges {
            match gravest.iter_mut().find(|graver| missed(graver) == missed(&charge)) {
                Some(graver) => graver.repeats.push(charge.index + 1),
                None => gravest.push(charge),
            }
        }
        gravest.truncate(self.settings.most_mistakes);
        gravest.iter_mut().for_each(|charge| charge.repeats.sort_unstable());
        gravest
    }
}

impl Hearing<'_> {
    /// At the positions before and after each move.
    fn glances(&self) -> Vec<[Glance; 2]> {
        let firsts: Vec<_> = (0..self.moves.len()).step_by(STRETCH).collect();
        let stretches = self.each(GLANCING, &firsts, |panel, &first| {
            let indices = first..=self.moves.len().min(first + STRETCH);
            panel.glances(indices.map(|index| self.before(index)))
        });
        stretches.iter().flat_map(|stretch| stretch.array_windows().copied()).collect()
    }

    /// Examines the moves that lose most at a glance.
    fn charges(&self, glances: &[[Glance; 2]]) -> Vec<Charge> {
        let Settings { most_mistakes, player, .. } = self.reviewer.settings;
        let loss = |index: usize, score: fn(Glance) -> Score| {
            let [before, after] = glances[index].map(|at| score(at).lead_of(self.moves[index].by));
            before - after
        };
        let mut suspects: Vec<_> = (0..self.moves.len())
            .filter(|&index| player.is_none_or(|player| player == self.moves[index].by))
            .collect();
        suspects.sort_by(|&one, &other| {
            loss(other, Glance::score).total_cmp(&loss(one, Glance::score))
        });
        suspects.truncate(most_mistakes.saturating_mul(SUSPECTS_PER_MISTAKE).max(FEWEST_SUSPECTS));
        let charges = self.each(EXAMINING, &suspects, |panel, &index| {
            let loss_by_analysis = loss(index, |glance| glance.by_analysis);
            let rivalry =
                panel.examine(&self.before(index), self.moves[index].played, loss_by_analysis)?;
            Some(Charge { index, rivalry, repeats: Vec::new() })
        });
        charges.into_iter().flatten().collect()
    }

    /// Does `work` for each item, in parallel, while the progress goes through a `stage`.
    fn each<I: Sync, T: Send>(
        &self,
        stage: Range<usize>,
        items: &[I],
        work: impl Fn(&mut Panel, &I) -> T + Sync,
    ) -> Vec<T> {
        let Reviewer { settings, idle } = self.reviewer;
        let (done, idle) = (AtomicUsize::new(0), || idle.lock().expect("no holder panics"));
        let results = items.par_iter().map(|item| {
            let spare = idle().pop();
            let mut panel = spare.unwrap_or_else(|| Panel::new(settings.playouts.get()));
            let result = work(&mut panel, item);
            idle().push(panel);
            (self.progress)(
                stage.start + stage.len() * (done.fetch_add(1, Relaxed) + 1) / items.len(),
            );
            result
        });
        results.collect()
    }

    /// The game before the move with this index, or after the last.
    fn before(&self, index: usize) -> Game {
        let game =
            self.reviewer.settings.overrides.replay(self.record, Until::BeforeMove(index + 1));
        game.expect("the whole record has been replayed")
    }
}

/// The `score` is the graph's, so that a review gives each position only one.
fn mistake(panel: &mut Panel, charge: &Charge, score: Score) -> Mistake {
    let (comparison, loss) = (&charge.rivalry.comparison, tenths(charge.rivalry.loss));
    let by = comparison.game.to_move();
    Mistake {
        number: charge.index + 1,
        by,
        played: comparison.played,
        better: comparison.better,
        loss,
        score,
        better_score: Score(tenths(score.0 + f64::from(by.sign()) * loss)),
        findings: panel.explain(comparison),
        played_line: comparison.actual.line.clone(),
        better_line: comparison.instead.line.clone(),
        repeats: charge.repeats.clone(),
        board: comparison.game.board().clone(),
    }
}
