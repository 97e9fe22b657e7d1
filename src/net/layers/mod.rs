//! The kinds of layer, each written once for all instruction sets.

mod arena;
mod dense;
mod features;
mod pointwise;
mod pool;
mod product;
mod stem;
mod tiles;
mod transforms;
mod winograd;

pub(super) use arena::Arena;
pub(super) use dense::Dense;
pub(super) use features::{Affine, Features, Residual, STEPS, Target};
pub(super) use pointwise::Pointwise;
pub(super) use pool::pool;
pub(super) use stem::{Patterns, Stem};
pub(super) use tiles::Tiles;
pub(super) use winograd::Winograd;
