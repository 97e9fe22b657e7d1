//! All that is worth saying about the end of a record: its count, or an estimate if it goes on.

use super::forecast::Forecast;
use super::{Estimate, defences, settle, stage};
use crate::board::{Colour, PerColour, PointSet};
use crate::game::{Counting, Game, Score};

/// Who gets the eyes of groups in seki under territory counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SekiEyes {
    /// Nobody, as the Japanese and Korean rules say.
    #[default]
    Neutral,
    /// Their owners, as on servers that count every enclosed point.
    Territory,
}

/// The result of a game, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// Both players have passed, or every border is closed.
    Counted {
        /// The count of the board as it stands.
        score: Score,
        /// The count once the defensive moves are played.
        defended: Score,
    },
    /// The game goes on.
    Estimated(Estimate),
}

/// A game's result and what each point counts as. It prints as a diagram with notes.
#[derive(Clone, Debug)]
pub struct Assessment<'a> {
    /// The game.
    pub game: &'a Game,
    /// The result.
    pub standing: Standing,
    /// The stones that are taken off; in a game that goes on, those that look lost.
    pub dead: PointSet,
    /// The stones that live in seki. They are looked for only in a count.
    pub seki: PointSet,
    /// The points that each player scores, or is sure to, those under dead stones included.
    pub territory: PerColour<PointSet>,
    /// The points that are neutral for good.
    pub dame: PointSet,
    /// The points that are still anybody's.
    pub open: PointSet,
    /// The points of each player's territory that they must fill when the dame are taken.
    pub defences: PerColour<PointSet>,
}

impl Assessment<'_> {
    /// The count, or else the likely result.
    pub fn score(&self) -> Score {
        match self.standing {
            Standing::Counted { score, .. } => score,
            Standing::Estimated(estimate) => estimate.score,
        }
    }
}

/// Counts a game that is over or has closed borders, and estimates any other.
pub fn assess(game: &Game, seki_eyes: SekiEyes) -> Assessment<'_> {
    let Some(mut settlement) = stage::if_ready_to_count(game) else { return unfinished(game) };
    if seki_eyes == SekiEyes::Territory {
        settlement.count = game.count(&settlement.dead, &PointSet::EMPTY);
    }
    let defences = PerColour::from_fn(|owner| defences::needed(game.board(), &settlement, owner));
    let [black, white] = defences.0.map(|points| points.len() as f64);
    let cost = if game.rules.counting == Counting::Territory { black - white } else { 0.0 };
    let (open, count) = (settlement.open_borders(game.board()), settlement.count);
    Assessment {
        game,
        standing: Standing::Counted { score: count.score, defended: Score(count.score.0 - cost) },
        dead: settlement.dead,
        seki: settlement.seki,
        territory: count.territory,
        dame: count.dame - open,
        open,
        defences,
    }
}

fn unfinished(game: &Game) -> Assessment<'_> {
    let (board, forecast) = (game.board(), Forecast::new(game));
    let dead = settle(game).dead;
    let vacant = PointSet::whole(board.size()) - (board.occupied() - dead);
    let territory = PerColour::from_fn(|owner| {
        (forecast.secure[owner] & vacant) | (dead & board.all(owner.opponent()))
    });
    Assessment {
        game,
        standing: Standing::Estimated(Estimate::of(game, &forecast)),
        dead,
        seki: PointSet::EMPTY,
        territory,
        dame: PointSet::EMPTY,
        open: vacant - territory[Colour::Black] - territory[Colour::White],
        defences: PerColour::default(),
    }
}
