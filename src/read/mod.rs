//! Local searches.

pub mod benson;
