//! Whole-board sampling: playouts, and the ownership map that many of them give.

mod ownership;
pub mod playout;

pub use ownership::Ownership;
