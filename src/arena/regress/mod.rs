//! Regression suites in the format of GNU Go and GoGui.

mod report;
mod run;
mod suite;

pub use report::{Case, Report, SetUpError, Status, Tally};
pub use run::{Ids, Options};
pub use suite::{Suite, SuiteError};
