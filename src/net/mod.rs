//! The net: its inputs, computed by the same code for training and for play, and its inference.
//!
//! ```
//! use std::sync::Arc;
//!
//! use yomikiri::board::{Colour, Size, Symmetry};
//! use yomikiri::game::{Game, Rules};
//! use yomikiri::net::{Inputs, Network, Plane, Rank, Weights};
//!
//! let mut game = Game::new(Size::square(9)?, Rules::CHINESE, "7.5".parse()?);
//! game.play(Colour::Black, "A1".parse()?)?;
//! let inputs = Inputs::new(&game, Colour::White, Rank::PROFESSIONAL);
//! assert_eq!(inputs.plane(Plane::TwoLiberties).to_string(), "A1");
//!
//! let mut network = Network::new(Arc::new(Weights::embedded()));
//! let outputs = network.evaluate(&inputs, Symmetry::ALL[0]);
//! assert_eq!(outputs.policy.softmax().len(), 80 + 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod forward;
mod inputs;
mod kernel;
mod layers;
mod network;
mod outputs;
mod planes;
mod rank;
mod weights;

pub use inputs::Inputs;
pub use kernel::Kernel;
pub use network::Network;
pub use outputs::{Logits, Outputs};
pub use planes::Plane;
pub use rank::{Rank, RankError};
pub use weights::{Weights, WeightsError};
