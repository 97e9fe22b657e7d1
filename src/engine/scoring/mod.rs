//! Ending and counting a game.
