//! A solution as an SGF tree.

use super::{Problem, Solution, Variation};
use crate::board::Move;
use crate::sgf::GameTree;

impl Solution {
    /// The problem's position with the target marked, the main line, and a variation for each
    /// other move. The last node of each line says what it comes to, and whether it is correct.
    pub fn to_sgf(&self, problem: &Problem) -> GameTree {
        let (mut tree, size) = (GameTree::from_position(&problem.game), problem.board().size());
        let mut root = tree.root_mut();
        root.set("PL", self.to_move.letter()).set("C", format_args!("{self:#}"));
        self.target.iter().for_each(|stone| _ = root.add_point("TR", stone, size));
        for variation in [&self.best].into_iter().chain(&self.others) {
            let turns = [self.to_move, self.to_move.opponent()].into_iter().cycle();
            let mut last = tree.root().id();
            for (nth, turn) in turns.zip(variation.moves.iter().copied()).enumerate() {
                last = tree.add_line(last, [turn], size).expect("there is a move");
                if matches!(variation.moves[nth..], [Move::Pass, Move::Pass, Move::Play(_), ..]) {
                    tree.node_mut(last)
                        .set("C", "The passes stand for a ko threat and its answer.");
                }
            }
            tree.node_mut(last)
                .set("C", format_args!("{}: {variation}", self.judgement(variation)));
        }
        tree
    }

    fn judgement(&self, variation: &Variation) -> &'static str {
        match variation.outcome == self.best.outcome {
            _ if *variation == self.best && variation.is_proven => "Correct",
            _ if *variation == self.best => "Best found",
            true if variation.is_proven => "Also correct",
            true => "Second best",
            false => "Wrong",
        }
    }
}
