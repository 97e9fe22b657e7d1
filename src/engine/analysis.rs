//! The analysis of the engine's position.

use super::{Engine, scoring};
use crate::analysis::{Analysis, Effort};
use crate::board::{Colour, Illegal, Point};
use crate::game::Score;

impl Engine {
    /// The dragons, influence and territory of the position, at the engine's level.
    pub fn analysis(&mut self) -> &Analysis {
        let effort = Effort::STANDARD.map(|full| self.options.level.scale(full));
        self.analysis.take_if(|kept| kept.effort() != effort);
        self.analysis
            .get_or_insert_with(|| Analysis::new(self.game.board(), &mut self.reader, effort))
    }

    /// The result that the analysis expects if `first` moves next.
    pub fn expected_score(&mut self, first: Colour) -> Score {
        let game = self.game.clone();
        scoring::expected_score(self.analysis(), &game, first)
    }

    /// The analysis after a move, which is not played.
    pub fn analysis_after(&mut self, by: Colour, at: Point) -> Result<Analysis, Illegal> {
        self.analysis().clone().after(by, at, &mut self.reader)
    }
}
