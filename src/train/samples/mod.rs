//! The net's training samples, streamed in batches that numpy reads without copying.
//!
//! The work is spread over rayon's current thread pool, and the stream does not depend on its size.

mod batch;
mod export;
mod pool;
mod sample;

pub use export::{Export, Order};
pub use pool::Pool;
