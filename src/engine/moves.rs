//! Moves that are played, taken back, or tried.
//!
//! Trial moves lie on top of the game's history, where every reader sees them. Until they are
//! popped the real game cannot change, except by starting a new one.

use super::{Engine, Refusal};
use crate::board::{Colour, Illegal, Move};
use crate::game::Game;

impl Engine {
    /// Plays a move for either colour, as [`Game::play`] does.
    pub fn play(&mut self, by: Colour, chosen: Move) -> Result<(), Refusal> {
        Ok(self.real_game()?.play(by, chosen)?)
    }

    /// Plays all the moves, or none if one is illegal.
    pub fn play_all(&mut self, moves: &[(Colour, Move)]) -> Result<(), Refusal> {
        for (played, &(by, chosen)) in moves.iter().enumerate() {
            if let Err(refusal) = self.play(by, chosen) {
                self.undo(played)?;
                return Err(refusal);
            }
        }
        Ok(())
    }

    /// Takes back so many moves, or none if there are fewer.
    pub fn undo(&mut self, moves: usize) -> Result<(), Refusal> {
        let game = self.real_game()?;
        if moves > game.moves().len() {
            return Err(Refusal::CannotUndo);
        }
        (0..moves).for_each(|_| _ = game.undo());
        Ok(())
    }

    /// Plays a trial move.
    pub fn try_move(&mut self, by: Colour, chosen: Move) -> Result<(), Refusal> {
        self.game_mut().play(by, chosen)?;
        self.trial_moves += 1;
        Ok(())
    }

    /// Plays a trial move that may retake a ko at once.
    pub fn try_ko(&mut self, by: Colour, chosen: Move) -> Result<(), Refusal> {
        match self.game_mut().play(by, chosen) {
            Err(Illegal::Ko) => self.game_mut().force(by, chosen)?,
            outcome => outcome?,
        }
        self.trial_moves += 1;
        Ok(())
    }

    /// Takes back the latest trial move.
    pub fn pop_trial(&mut self) -> Result<(), Refusal> {
        self.trial_moves = self.trial_moves.checked_sub(1).ok_or(Refusal::NoTrialMove)?;
        self.game_mut().undo();
        Ok(())
    }

    /// Refuses if the real game cannot change.
    pub fn expect_no_trial(&self) -> Result<(), Refusal> {
        if self.trial_moves > 0 { Err(Refusal::TrialMovePending) } else { Ok(()) }
    }

    /// The game, to be changed for good.
    pub(super) fn real_game(&mut self) -> Result<&mut Game, Refusal> {
        self.expect_no_trial()?;
        Ok(self.game_mut())
    }
}
