//! Benson's unconditional life.
