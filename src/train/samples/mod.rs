//! The positions that the net is trained on, streamed in batches that numpy reads without copying.
//!
//! The work is spread over rayon's current thread pool, and the stream does not depend on its size.

mod batch;
mod line;
mod pool;
mod sample;
mod table;

pub use pool::Pool;
pub use table::Table;
