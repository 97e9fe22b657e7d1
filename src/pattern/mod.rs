//! Shapes, symmetry and matching.
