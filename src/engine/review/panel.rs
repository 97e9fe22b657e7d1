//! The three judges of a move: the analysis, the net's search and the search with playouts. Each
//! alone takes many a good move for a blunder, but they seldom agree on one.

use super::Finding;
use super::explain::Comparison;
use super::view::View;
use crate::analysis::Analysis;
use crate::board::Move;
use crate::engine::scoring::expected_score;
use crate::engine::{Engine, Level, Options, Player};
use crate::game::{Game, Score};
use crate::valuation::Care;

/// The net makes one evaluation for so many of the other search's playouts.
const PLAYOUTS_PER_EVALUATION: u32 = 6;
/// The same in a glance.
const PLAYOUTS_PER_GLANCED_EVALUATION: u32 = 60;
/// Above this level, valuing the root takes longer than a short search with playouts.
const ROOT_LEVEL: u32 = 5;
/// The analysis does not search, and so exaggerates. This is its share in a move's loss.
const ANALYSIS_SHARE: f64 = 0.2;

/// One thread's judges.
pub(super) struct Panel {
    uct: Engine,
    neural: Engine,
    playouts: u32,
}

/// The quick opinions of a position.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    pub(super) by_analysis: Score,
    by_net: Score,
}

/// A move, and the best that the searches found in its place.
pub(super) struct Rivalry {
    pub(super) loss: f64,
    pub(super) comparison: Comparison,
}

/// Both searches of a position.
struct Opinion {
    /// Their mean.
    score: Score,
    by_playouts: View,
    nets_choice: Move,
}

impl Glance {
    pub(super) fn score(self) -> Score {
        Score(self.by_analysis.0.midpoint(self.by_net.0))
    }
}

impl Panel {
    pub(super) fn new(playouts: u32) -> Panel {
        let engine = |player, level| {
            Engine::new(Options { player, level, seed: Some(0), ..Options::default() })
        };
        Panel {
            uct: engine(Player::Uct, Level::new(ROOT_LEVEL)),
            neural: engine(Player::Neural, Level::MAX),
            playouts,
        }
    }

    /// At consecutive positions of a game. Each analysis builds on the one before, so that fights
    /// far from a move add no noise to its loss.
    pub(super) fn glances(&mut self, games: impl Iterator<Item = Game>) -> Vec<Glance> {
        let evaluations = self.playouts.div_ceil(PLAYOUTS_PER_GLANCED_EVALUATION);
        let mut latest: Option<Analysis> = None;
        let glance = |game: Game| {
            let reader = &mut self.neural.reader;
            let continued = latest.take().and_then(|earlier| match game.moves().next_back()? {
                (by, Move::Play(at)) => earlier.after(by, at, reader).ok(),
                (_, Move::Pass) => Some(earlier),
            });
            let analysis = continued
                .filter(|analysis| analysis.board().hash() == game.board().hash())
                .unwrap_or_else(|| Analysis::new(game.board(), reader, Care::FULL.effort));
            Glance {
                by_analysis: expected_score(latest.insert(analysis), &game, game.to_move()),
                by_net: View::new(&mut self.neural, &game, evaluations).score,
            }
        };
        games.map(glance).collect()
    }

    /// Weighs the move against each search's own choice; `None` if both choose it.
    pub(super) fn examine(
        &mut self,
        game: &Game,
        played: Move,
        loss_by_analysis: f64,
    ) -> Option<Rivalry> {
        let (before, by) = (self.opinion(game), game.to_move());
        let mut rivals = vec![before.by_playouts.best(), before.nets_choice];
        rivals.dedup();
        rivals.retain(|&rival| rival != played);
        let lead = |opinion: &Opinion| opinion.score.lead_of(by);
        let tried = rivals.into_iter().map(|rival| (rival, self.opinion_after(game, rival)));
        let (better, instead) =
            tried.max_by(|(_, one), (_, other)| lead(one).total_cmp(&lead(other)))?;
        let actual = self.opinion_after(game, played);
        // Whatever the other figures say, no move is called better that searches as worse.
        if lead(&instead) <= lead(&actual) {
            return None;
        }
        let loss_by_search = lead(&before).midpoint(lead(&instead)) - lead(&actual);
        Some(Rivalry {
            loss: loss_by_search + ANALYSIS_SHARE * (loss_by_analysis - loss_by_search),
            comparison: Comparison {
                game: game.clone(),
                played,
                better,
                actual: actual.by_playouts,
                instead: instead.by_playouts,
            },
        })
    }

    pub(super) fn explain(&mut self, comparison: &Comparison) -> Vec<Finding> {
        comparison.findings(&mut self.neural)
    }

    fn opinion(&mut self, game: &Game) -> Opinion {
        let by_playouts = View::new(&mut self.uct, game, self.playouts);
        let by_net =
            View::new(&mut self.neural, game, self.playouts.div_ceil(PLAYOUTS_PER_EVALUATION));
        Opinion {
            score: Score(by_playouts.score.0.midpoint(by_net.score.0)),
            by_playouts,
            nets_choice: by_net.best(),
        }
    }

    fn opinion_after(&mut self, game: &Game, played: Move) -> Opinion {
        let mut game = game.clone();
        game.force(game.to_move(), played).expect("the record or a search has played it");
        self.opinion(&game)
    }
}
