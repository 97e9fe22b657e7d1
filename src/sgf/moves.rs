//! The moves of a record, with their nodes: reading the main line's, and adding variations.

use super::value::{mover, read_move, write_move};
use super::{Error, GameTree, NodeId};
use crate::board::{Colour, Move, Size};

/// A move of the main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordedMove {
    /// The player.
    pub by: Colour,
    /// The move.
    pub played: Move,
    /// The node that holds it.
    pub node: NodeId,
    /// The node to which another move can be added in its place. There is none if it shares its
    /// node with the game's information, set-up stones or other moves.
    pub fork: Option<NodeId>,
}

impl GameTree {
    /// The moves of the main line. Those that a [`replay`](Self::replay) cannot read are left out.
    pub fn moves(&self) -> Result<Vec<RecordedMove>, Error> {
        let (size, mut moves, mut parent) = (self.size()?, Vec::new(), None);
        for node in self.main_line() {
            let changes_board = |(name, _): &_| ["B", "W", "AB", "AW", "AE"].contains(name);
            let fork = parent.filter(|_| node.properties().filter(changes_board).count() == 1);
            moves.extend(node.properties().filter_map(|(name, value)| {
                let (by, played) = (mover(name)?, read_move(value, size)?);
                Some(RecordedMove { by, played, node: node.id(), fork })
            }));
            parent = Some(node.id());
        }
        Ok(moves)
    }

    /// Adds a node for each move after `parent`, on a board of `size`, and returns the first.
    pub fn add_line(
        &mut self,
        mut parent: NodeId,
        line: impl IntoIterator<Item = (Colour, Move)>,
        size: Size,
    ) -> Option<NodeId> {
        let mut first = None;
        for (by, played) in line {
            let value = write_move(played, size);
            parent = self.add_child(parent).add(&by.letter().to_string(), value).id();
            first.get_or_insert(parent);
        }
        first
    }
}
