//! What the net says about a position.

use std::ops::{Index, IndexMut};

use crate::board::{Move, PointMap, Size};

/// The net's judgement, all of it for the player to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Outputs {
    /// How good each move looks.
    pub policy: Logits,
    /// How likely a person of the inputs' rank is to choose each move.
    pub human_policy: Logits,
    /// The probability of winning.
    pub win: f32,
    /// The lead, in points.
    pub score: f32,
    /// The error that the net expects in `win`.
    pub doubt: f32,
    /// From -1, the opponent's point, to 1, the player's. It is 0 off the board.
    pub ownership: PointMap<f32>,
}

/// A logit for each move. It is minus infinity for one that is illegal or off the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Logits {
    size: Size,
    points: PointMap<f32>,
    pass: f32,
}

impl Logits {
    /// Logits that allow only a pass, until others are set.
    pub fn new(size: Size, pass: f32) -> Logits {
        Logits { size, points: PointMap::filled(f32::NEG_INFINITY), pass }
    }

    /// Each legal move with its logit, in reading order and the pass last.
    pub fn legal(&self) -> impl Iterator<Item = (Move, f32)> + Clone {
        let moves = self.size.points().map(Move::Play).chain([Move::Pass]);
        moves.map(|played| (played, self[played])).filter(|&(_, logit)| logit > f32::NEG_INFINITY)
    }

    /// Each legal move with its probability, in the same order.
    pub fn softmax(&self) -> Vec<(Move, f32)> {
        let highest = self.legal().map(|(_, logit)| logit).fold(f32::NEG_INFINITY, f32::max);
        let mut moves = Vec::with_capacity(self.size.area() + 1);
        self.legal().for_each(|(played, logit)| moves.push((played, (logit - highest).exp())));
        let total: f32 = moves.iter().map(|(_, weight)| weight).sum();
        moves.iter_mut().for_each(|(_, weight)| *weight /= total);
        moves
    }
}

impl Index<Move> for Logits {
    type Output = f32;

    #[inline]
    fn index(&self, played: Move) -> &f32 {
        played.point().map_or(&self.pass, |at| &self.points[at])
    }
}

impl IndexMut<Move> for Logits {
    #[inline]
    fn index_mut(&mut self, played: Move) -> &mut f32 {
        played.point().map_or(&mut self.pass, |at| &mut self.points[at])
    }
}
