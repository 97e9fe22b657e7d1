//! Whole-board search: one tree, the playouts that judge its leaves, and local fights.
//!
//! The engine runs the tree; see [`Engine::analyse`](crate::engine::Engine::analyse).

mod duel;
mod ownership;
pub mod playout;
mod tree;
mod uct;

pub(crate) use duel::Duel;
pub use ownership::Ownership;
pub use tree::{Candidate, Progress, Report};
pub(crate) use tree::{Contest, Limits, Tree};
pub(crate) use uct::Uct;
