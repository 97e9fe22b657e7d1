//! Finding the mistakes: a glance at every move, and a longer search of those that look worst.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::explain::Comparison;
use super::view::View;
use super::{Error, Mistake, Review, Settings, Step, tenths};
use crate::board::{Colour, Move};
use crate::engine::{Engine, Options, Player};
use crate::game::{Game, Score};
use crate::sgf::{GameTree, RecordedMove, Until};

/// A glance has this share of a full search.
const GLANCES_PER_SEARCH: u32 = 10;
/// A glance may underrate a loss, so a move is suspect from this share of the least loss.
const SUSPECT_SHARE: f64 = 0.6;
/// The share of the time that the glances take, in percent.
const GLANCING_PERCENT: usize = 60;

/// Reviews games on rayon's current thread pool. A review is the same with any number of threads.
pub struct Reviewer {
    settings: Settings,
    /// Kept between positions and games, for what their nets and readers have worked out.
    idle: Mutex<Vec<Engine>>,
}

/// What is kept of a glance at a position.
struct Glance {
    to_move: Colour,
    best: Move,
    score: Score,
}

impl Reviewer {
    /// It makes an engine for each thread when that is first needed.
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
        let moves = record.moves()?;
        if moves.is_empty() {
            return Err(Error::NoMoves);
        }
        let glances = self.each(
            0..moves.len() + 1,
            |percent| progress(percent * GLANCING_PERCENT / 100),
            |engine, played| self.glance(engine, record, &moves[..played]),
        );
        let steps = moves.iter().zip(glances.windows(2));
        let mut review = Review {
            record,
            start: self.before(record, 1),
            first_score: glances[0].score,
            steps: steps.map(|(&recorded, pair)| step(recorded, &pair[0], &pair[1])).collect(),
            mistakes: Vec::new(),
        };
        let examined = self.each(
            self.suspects(&review.steps),
            |percent| progress(GLANCING_PERCENT + percent * (100 - GLANCING_PERCENT) / 100),
            |engine, number| self.examine(engine, record, number, moves[number - 1].played),
        );
        self.conclude(&mut review, examined);
        Ok(review)
    }

    /// Does `work` for each item, in parallel.
    fn each<T: Send>(
        &self,
        items: impl IntoParallelIterator<Item = usize, Iter: IndexedParallelIterator>,
        progress: impl Fn(usize) + Sync,
        work: impl Fn(&mut Engine, usize) -> T + Sync,
    ) -> Vec<T> {
        let (items, done) = (items.into_par_iter(), AtomicUsize::new(0));
        let (total, idle) = (items.len(), || self.idle.lock().expect("no holder panics"));
        let options = || Options { player: Player::Neural, seed: Some(0), ..Options::default() };
        let results = items.map(|item| {
            let spare = idle().pop();
            let mut engine = spare.unwrap_or_else(|| Engine::new(options()));
            let result = work(&mut engine, item);
            idle().push(engine);
            progress(100 * (done.fetch_add(1, Ordering::Relaxed) + 1) / total);
            result
        });
        results.collect()
    }

    fn before(&self, record: &GameTree, number: usize) -> Game {
        let game = self.settings.overrides.replay(record, Until::BeforeMove(number));
        game.expect("the whole record has been replayed")
    }

    /// At the position after the moves that have been `played`.
    fn glance(&self, engine: &mut Engine, record: &GameTree, played: &[RecordedMove]) -> Glance {
        let playouts = self.settings.playouts.get().div_ceil(GLANCES_PER_SEARCH);
        let game = self.before(record, played.len().max(1));
        let view = match played.last() {
            Some(last) => View::after(engine, &game, last.played, playouts),
            None => View::new(engine, game, playouts),
        };
        Glance { to_move: view.game.to_move(), best: view.best(), score: view.score }
    }

    /// The numbers of the moves that seem to lose most, and some to spare. Of those that miss the
    /// same move, only the worst is taken.
    fn suspects(&self, steps: &[Step]) -> Vec<usize> {
        let Settings { most_mistakes, least_loss, player, .. } = self.settings;
        let mut suspects: Vec<_> = (1..).zip(steps).collect();
        suspects.retain(|(_, step)| {
            step.loss >= SUSPECT_SHARE * least_loss
                && player.is_none_or(|player| player == step.recorded.by)
        });
        suspects.sort_by(|(_, one), (_, other)| other.loss.total_cmp(&one.loss));
        keep_first_of_each(&mut suspects, |(_, step)| (step.recorded.by, step.best));
        let wanted = most_mistakes.saturating_add(most_mistakes.div_ceil(2));
        suspects.into_iter().map(|(number, _)| number).take(wanted).collect()
    }

    /// Searches the position, and then as long after the best move as after the one played.
    fn examine(
        &self,
        engine: &mut Engine,
        record: &GameTree,
        number: usize,
        played: Move,
    ) -> Mistake {
        let (game, playouts) = (self.before(record, number), self.settings.playouts.get());
        let (by, better) = (game.to_move(), View::new(engine, game.clone(), playouts).best());
        let [actual, instead] =
            [played, better].map(|chosen| View::after(engine, &game, chosen, playouts));
        let loss = tenths(instead.score.lead_of(by) - actual.score.lead_of(by)).max(0.0);
        let comparison =
            Comparison { game: &game, played, better, actual: &actual, instead: &instead };
        Mistake {
            number,
            by,
            played,
            better,
            loss,
            score: actual.score,
            better_score: instead.score,
            findings: if loss < self.settings.least_loss {
                Vec::new()
            } else {
                comparison.findings(engine)
            },
            better_line: instead.line,
            played_line: actual.line,
            repeats: Vec::new(),
            board: game.board().clone(),
        }
    }

    /// Corrects the steps by the longer searches, and keeps the mistakes that those confirm.
    fn conclude(&self, review: &mut Review, mut mistakes: Vec<Mistake>) {
        let Settings { most_mistakes, least_loss, .. } = self.settings;
        for examined in &mistakes {
            let step = &mut review.steps[examined.number - 1];
            (step.best, step.score, step.loss) =
                (Some(examined.better), examined.score, examined.loss);
        }
        mistakes.retain(|mistake| mistake.loss >= least_loss);
        mistakes.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        keep_first_of_each(&mut mistakes, |mistake| (mistake.by, mistake.better));
        mistakes.truncate(most_mistakes);
        for mistake in &mut mistakes {
            let repeats = (1..).zip(&review.steps).filter(|&(number, step)| {
                number != mistake.number
                    && (step.recorded.by, step.best) == (mistake.by, Some(mistake.better))
                    && step.recorded.played != mistake.better
                    && step.loss >= least_loss
            });
            mistake.repeats = repeats.map(|(number, _)| number).collect();
        }
        review.mistakes = mistakes;
    }
}

fn step(recorded: RecordedMove, before: &Glance, after: &Glance) -> Step {
    let best = (before.to_move == recorded.by).then_some(before.best);
    let drop = before.score.lead_of(recorded.by) - after.score.lead_of(recorded.by);
    Step { recorded, best, score: after.score, loss: best.map_or(0.0, |_| tenths(drop).max(0.0)) }
}

fn keep_first_of_each<T, K: Eq + std::hash::Hash>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let mut seen = std::collections::HashSet::new();
    items.retain(|item| seen.insert(key(item)));
}
