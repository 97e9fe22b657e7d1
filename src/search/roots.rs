//! The moves that a search starts from.

use crate::board::{Board, Move, Point, PointSet, Symmetry, scramble};

/// The moves' chances, the likeliest first, given their logits. Those at minus infinity are left out.
pub(crate) fn chances(logits: impl IntoIterator<Item = (Move, f32)>) -> Vec<(Move, f32)> {
    let mut moves: Vec<_> = logits.into_iter().filter(|(_, logit)| logit.is_finite()).collect();
    moves.sort_by(|one, other| other.1.total_cmp(&one.1));
    let highest = moves.first().map_or(0.0, |&(_, logit)| logit);
    moves.iter_mut().for_each(|(_, logit)| *logit = (*logit - highest).exp());
    let total: f32 = moves.iter().map(|&(_, odds)| odds).sum();
    moves.iter_mut().for_each(|(_, odds)| *odds /= total);
    moves
}

/// The moves at the root.
pub(crate) struct Roots {
    /// One at least. The first is the move to play if there is no time to search.
    pub(crate) priors: Vec<(Move, f32)>,
    /// Those that the net's search tries however poor they look.
    pub(crate) assured: Vec<Move>,
}

impl Roots {
    pub(crate) fn new(priors: Vec<(Move, f32)>) -> Roots {
        Roots { priors, assured: Vec::new() }
    }

    /// Assures a move of visits and of a prior, if it is one of the moves.
    pub(crate) fn assure(&mut self, wanted: Move, least_prior: f32) {
        if let Some((_, prior)) = self.priors.iter_mut().find(|(played, _)| *played == wanted) {
            *prior = prior.max(least_prior);
            self.assured.push(wanted);
        }
    }

    /// Lets one of the moves that a symmetry of `board` makes alike stand for them all, with all
    /// their priors. Only moves on `points` are merged, and `salt` decides which one stays.
    pub(crate) fn merge_twins(&mut self, board: &Board, points: PointSet, salt: u64) {
        let size = board.size();
        let keeps_board = |&turn: &Symmetry| {
            let keeps = |at: Point| board.cell(turn.point(size, at)) == board.cell(at);
            turn.size(size) == size && board.ko().is_none() && board.points().all(keeps)
        };
        let turns: Vec<_> = Symmetry::ALL.into_iter().filter(keeps_board).collect();
        if turns.len() == 1 {
            return;
        }
        let deputy = |played: Move| {
            let at = played.point().filter(|&at| points.contains(at));
            let twins =
                at.iter().flat_map(|&at| turns.iter().map(move |turn| turn.point(size, at)));
            let twins = twins.filter(|&twin| points.contains(twin));
            twins.min_by_key(|twin| scramble(salt ^ twin.index() as u64)).map_or(played, Move::Play)
        };
        self.assured.iter_mut().for_each(|played| *played = deputy(*played));
        for (played, prior) in std::mem::take(&mut self.priors) {
            let deputy = deputy(played);
            match self.priors.iter_mut().find(|(known, _)| *known == deputy) {
                Some((_, merged)) => *merged += prior,
                None => self.priors.push((deputy, prior)),
            }
        }
    }
}
