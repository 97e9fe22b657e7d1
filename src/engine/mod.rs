//! The library's front door.

pub mod scoring;
