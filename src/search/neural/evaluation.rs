//! What the search keeps of the net's outputs, and what a finished game is worth.

use crate::board::{Cell, Colour, Move, Point, PointMap, PointSet, Size};
use crate::game::{Count, Game};
use crate::net::Outputs;
use crate::search::chances;
use crate::search::tree::Outcome;

/// Below the root, only so many of the likeliest stones are searched.
const MOST_STONES: usize = 40;
/// An evaluation weighs one visit when the net expects its win rate to be off by this much...
const USUAL_DOUBT: f32 = 0.08;
/// ...and this many when it has no doubt.
const MOST_WEIGHT: f32 = 3.0;
const OWNERSHIP_STEPS: f32 = i8::MAX as f32;
/// A string's fate is open if it leans less than this, and agreed if it leans this much.
const OPEN_FATE: f32 = 0.2;
const AGREED_FATE: f32 = 0.7;
/// Under territory counting, the net gives the eyes of a seki to nobody.
const NOBODYS: f32 = 0.3;
/// A border is open if the net expects so many of the neutral points to go to one player.
const OPEN_BORDER: f32 = 3.0;

/// All values are for Black.
pub(super) struct Evaluation {
    pub(super) outcome: Outcome,
    size: Size,
    moves: Box<[(Move, f32)]>,
    ownership: Box<[i8]>,
}

impl Evaluation {
    /// With what the allocator adds to its three blocks.
    pub(super) const MOST_BYTES: usize = size_of::<Evaluation>()
        + (MOST_STONES + 1) * size_of::<(Move, f32)>()
        + Size::MAX_AREA
        + 96;

    pub(super) fn new(outputs: &Outputs, size: Size, mover: Colour) -> Evaluation {
        let sign = mover.sign() as f32;
        let all = size.points().map(Move::Play).chain([Move::Pass]);
        let mut moves = chances(all.map(|played| (played, outputs.policy[played])));
        let mut nth = 0;
        moves.retain(|&(played, _)| {
            nth += usize::from(played != Move::Pass);
            nth <= MOST_STONES || played == Move::Pass
        });
        let steps = |at| (sign * outputs.ownership[at] * OWNERSHIP_STEPS).round() as i8;
        Evaluation {
            outcome: Outcome {
                win: outputs.win,
                lead: outputs.score,
                weight: MOST_WEIGHT / (1.0 + (MOST_WEIGHT - 1.0) * outputs.doubt / USUAL_DOUBT),
            }
            .seen_by(mover),
            size,
            // A copy, since shrinking the block would leave gaps between the cache's entries.
            moves: moves.as_slice().into(),
            ownership: size.points().map(steps).collect(),
        }
    }

    /// The likeliest first. A finished game has none.
    pub(super) fn moves(&self) -> &[(Move, f32)] {
        &self.moves
    }

    pub(super) fn ownership(&self) -> impl Iterator<Item = (Point, f32)> {
        self.size.points().zip(self.ownership.iter().map(|&own| f32::from(own) / OWNERSHIP_STEPS))
    }

    /// The same position as the end of `game`, with its borders as they stand. Where the rules
    /// remove dead stones, the net says which. If it cannot, or a border is open, play would
    /// resume, so its value holds.
    pub(super) fn counted(&self, game: &Game) -> Evaluation {
        let (board, mut owners) = (game.board(), PointMap::default());
        self.ownership().for_each(|(at, owner)| owners[at] = owner);
        let (mut dead, mut least_lean) = (PointSet::EMPTY, 1.0_f32);
        for string in board.strings().filter(|_| game.rules.removes_dead_stones) {
            let blacks: f32 = board.stones(string).map(|stone| owners[stone]).sum();
            let lean = blacks / board.stone_count(string) as f32;
            if (lean > 0.0) != board.has(Colour::Black, string) {
                dead.extend(board.stones(string));
            }
            least_lean = least_lean.min(lean.abs());
        }
        let is_nobodys = |region: &PointSet| region.iter().all(|at| owners[at].abs() < NOBODYS);
        let seki = board.all(Cell::Empty).components().filter(is_nobodys).flatten().collect();
        let Count { score, dame, .. } = game.count(&dead, &seki);
        let is_open =
            |region: PointSet| region.iter().map(|at| owners[at]).sum::<f32>().abs() >= OPEN_BORDER;
        if game.rules.removes_dead_stones && dame.components().any(is_open) {
            least_lean = 0.0;
        }
        let count = Outcome::by(score.0 as f32);
        let trust = ((least_lean - OPEN_FATE) / (AGREED_FATE - OPEN_FATE)).clamp(0.0, 1.0);
        let mix = |counted: f32, judged: f32| judged + trust * (counted - judged);
        Evaluation {
            outcome: Outcome {
                win: mix(count.win, self.outcome.win),
                lead: mix(count.lead, self.outcome.lead),
                weight: mix(MOST_WEIGHT, self.outcome.weight),
            },
            size: self.size,
            moves: Box::default(),
            ownership: self.ownership.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Komi, Rules};

    /// The lead in a game where Black has the left, with a white stone in it that leans so far.
    fn lead(rules: Rules, intruders_lean: f32) -> f32 {
        lead_on(". . X O .\n O . X O .\n . . X O .", rules, intruders_lean)
    }

    fn lead_on(diagram: &str, rules: Rules, intruders_lean: f32) -> f32 {
        let board = diagram.parse().unwrap();
        let game = Game::from_position(board, Colour::Black, rules, Komi::default());
        let size = game.board().size();
        let owner = |at: Point| match (at.column(), at.row()) {
            (0, 1) => intruders_lean,
            (0..=2, _) => 1.0,
            _ => -1.0,
        };
        let ownership = size.points().map(|at| (owner(at) * OWNERSHIP_STEPS) as i8).collect();
        let judged = Evaluation { outcome: Outcome::by(99.0), size, moves: [].into(), ownership };
        judged.counted(&game).outcome.lead
    }

    #[test]
    fn a_finished_game_is_counted_by_its_rules() {
        assert_eq!(lead(Rules::CHINESE, 0.9), 3.0);
        assert_eq!(lead(Rules::JAPANESE, 0.9), 4.0);
        assert_eq!(lead(Rules::TROMP_TAYLOR, 0.9), -4.0);
    }

    #[test]
    fn an_open_border_leaves_the_value_to_the_net() {
        assert_eq!(lead_on(". . . O .\n O . X O .\n . . X O .", Rules::CHINESE, 0.9), 99.0);
    }

    #[test]
    fn stones_in_dispute_leave_the_value_to_the_net() {
        assert_eq!(lead(Rules::CHINESE, 0.1), 99.0);
        assert_eq!(lead(Rules::TROMP_TAYLOR, 0.1), -4.0);
    }
}
