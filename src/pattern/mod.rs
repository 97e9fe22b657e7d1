//! Shapes: what surrounds a point, in rings of growing size, and how often it is played.
//!
//! ```
//! use yomikiri::board::{Board, Colour, Size};
//! use yomikiri::pattern::{Shapes, View};
//!
//! let (board, shapes) = (Board::new(Size::STANDARD), Shapes::embedded());
//! let view = View { board: &board, by: Colour::Black, last: None };
//! let odds = |at| shapes.matches(view, at).last().map(|shape| shape.log_odds());
//! assert!(odds("D4".parse()?) > odds("A1".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod asset;
pub mod book;
pub mod drawn;
mod rings;
mod shapes;

pub use asset::AssetError;
pub(crate) use rings::{OFFSETS, points_within};
pub use rings::{RINGS, View, ring_distance};
pub use shapes::{Frequency, Matches, Shapes};
