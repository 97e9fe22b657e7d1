//! Move values and their reasons.
