//! The net's inputs, computed by the same code for training and for play.
//!
//! ```
//! use yomikiri::board::{Colour, Size};
//! use yomikiri::game::{Game, Rules};
//! use yomikiri::net::{Inputs, Plane, Rank};
//!
//! let mut game = Game::new(Size::square(9)?, Rules::CHINESE, "7.5".parse()?);
//! game.play(Colour::Black, "A1".parse()?)?;
//! let inputs = Inputs::new(&game, Colour::White, Rank::PROFESSIONAL);
//! assert_eq!(inputs.plane(Plane::TwoLiberties).to_string(), "A1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod inputs;
mod planes;
mod rank;

pub use inputs::Inputs;
pub use planes::Plane;
pub use rank::{Rank, RankError};
