//! A Go engine that reads local fights and says why it plays a move.
//!
//! Each module is a layer, and imports only from those before it in this order: [`disk`], [`board`],
//! [`game`], [`sgf`], [`pattern`], [`read`], [`valuation`], [`net`], [`search`], [`engine`],
//! [`gtp`], [`arena`], [`train`]. Most programs need only [`engine`].

pub mod analysis;
pub mod arena;
pub mod board;
pub mod disk;
pub mod engine;
pub mod game;
pub mod gtp;
pub mod net;
pub mod pattern;
pub mod read;
pub mod search;
pub mod sgf;
pub mod train;
pub mod valuation;
