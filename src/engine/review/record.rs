//! A review as an SGF record: all of the original, with comments and variations added.

use super::mistake::spell_line;
use super::{Mistake, Review};
use crate::sgf::{GameTree, NodeId, RecordedMove};

/// A node may have only one of these judgements of its move.
const JUDGEMENTS: [&str; 4] = ["BM", "DO", "IT", "TE"];

impl Review<'_> {
    /// The record, with the expected score at each move, and each mistake explained. The main line
    /// stays the same, and comments go after those that were there.
    pub fn to_sgf(&self) -> GameTree {
        let mut tree = self.record.clone();
        append_comment(&mut tree, self.record.root().id(), &format!("Review by yomikiri: {self}"));
        for step in &self.steps {
            if tree.node(step.recorded.node).get("V").is_none() {
                tree.node_mut(step.recorded.node).add("V", step.score.0);
            }
        }
        self.mistakes.iter().for_each(|mistake| self.annotate(&mut tree, mistake));
        tree
    }

    fn annotate(&self, tree: &mut GameTree, mistake: &Mistake) {
        let RecordedMove { node, fork, .. } = self.steps[mistake.number - 1].recorded;
        let (variation, refutation) = (mistake.variation(), mistake.refutation());
        let comment = format!(
            "{}\nExpected now: {} ({})\nBetter: {} ({})",
            mistake.explanation(),
            spell_line(&refutation),
            mistake.score,
            spell_line(&variation),
            mistake.better_score,
        );
        append_comment(tree, node, &comment);
        if JUDGEMENTS.iter().all(|name| tree.node(node).get(name).is_none()) {
            tree.node_mut(node).add("BM", 1);
        }
        // After the last node, a line would lengthen the game.
        let goes_on = tree.node(node).children().next().is_some();
        let Some(fork) = fork else { return };
        let mut add = |parent, line: &[_], comment: String| {
            if let Some(first) = tree.add_line(parent, line.iter().copied(), mistake.board.size()) {
                tree.node_mut(first).add("C", comment);
            }
        };
        add(fork, &variation, format!("Better than {}: {}", mistake.played, mistake.better_score));
        let (parent, line) =
            if goes_on { (node, &refutation[1..]) } else { (fork, &refutation[..]) };
        add(parent, line, format!("Expected after {}: {}", mistake.played, mistake.score));
    }
}

fn append_comment(tree: &mut GameTree, node: NodeId, comment: &str) {
    let mut paragraphs: Vec<_> =
        tree.node(node).values("C").filter(|old| !old.is_empty()).collect();
    paragraphs.push(comment);
    let text = paragraphs.join("\n\n");
    tree.node_mut(node).set("C", text);
}
