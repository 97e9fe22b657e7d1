//! Searches that try every move of the loser, and so prove what they find: life and death in an
//! enclosure, and the score of a small board.
//!
//! ```
//! use yomikiri::board::{Board, Colour, Size};
//! use yomikiri::read::proof::{Minimax, Unguided};
//!
//! let mut minimax = Minimax::new(&Board::new(Size::square(3)?), Colour::Black, 1 << 20);
//! assert_eq!(minimax.solve(&mut Unguided, &|| false), 9..=9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod alpha_beta;
mod enclosure;
mod line;
mod minimax;
mod numbers;
mod symmetric;
mod table;
mod zone;

use std::cell::Cell;

pub use advice::{Guide, Unguided};
pub use enclosure::Enclosure;
pub(crate) use line::{Convention, Line};
pub use minimax::Minimax;
pub use numbers::{ProofSearch, Terms};

/// The number of times that the winner of the kos may retake one at once.
pub const KO_THREATS: u8 = super::fight::KO_THREATS;

/// A way to stop a search after about so many positions.
pub fn after_nodes(nodes: u64) -> impl Fn() -> bool {
    let asked = Cell::new(0);
    move || asked.replace(asked.get() + Meter::NODES_BETWEEN_ASKING) >= nodes
}

/// Counts positions, and now and then asks whether to stop.
struct Meter<'a> {
    stop: &'a dyn Fn() -> bool,
    nodes: u64,
    has_stopped: bool,
}

impl<'a> Meter<'a> {
    const NODES_BETWEEN_ASKING: u64 = 256;

    fn new(stop: &'a dyn Fn() -> bool) -> Meter<'a> {
        Meter { stop, nodes: 0, has_stopped: false }
    }

    fn count(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Meter::NODES_BETWEEN_ASKING) {
            self.has_stopped |= (self.stop)();
        }
    }

    fn nodes_since(&self, start: u64) -> u32 {
        u32::try_from(self.nodes - start).unwrap_or(u32::MAX)
    }
}
