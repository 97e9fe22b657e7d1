//! A Go engine.
