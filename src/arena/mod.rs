//! Matches and regression suites for any GTP engine.
//!
//! ```no_run
//! use std::time::Duration;
//! use yomikiri::arena::Client;
//!
//! let mut engine = Client::start(&"gnugo --mode gtp".parse()?, None)?;
//! let reply = engine.ask("genmove b", Duration::from_secs(60))?;
//! println!("{reply} in {:?} of CPU time", engine.quit());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod command_line;
pub mod matches;
mod process;
pub mod regress;
mod shard;

pub use client::{Client, Fault};
pub use command_line::{CommandLine, CommandLineError};
pub use shard::{Shard, ShardError};
