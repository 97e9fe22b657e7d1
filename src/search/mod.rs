//! Whole-board search: one tree, the playouts or the net that judge its leaves, and local fights.
//!
//! The engine runs the tree; see [`Engine::analyse`](crate::engine::Engine::analyse).

mod duel;
mod neural;
mod ownership;
pub mod playout;
mod roots;
mod tree;
mod uct;

pub(crate) use duel::Duel;
pub(crate) use neural::NetPool;
pub use ownership::Ownership;
pub(crate) use roots::{Roots, chances};
pub use tree::{Candidate, Progress, Report};
pub(crate) use tree::{Contest, Limits, Sequel, Tree};
pub(crate) use uct::Uct;
