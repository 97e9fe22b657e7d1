//! Whole-board sampling: playouts, the ownership map that many of them give, and local fights.

mod duel;
mod ownership;
pub mod playout;

pub(crate) use duel::Duel;
pub use ownership::Ownership;
