//! The connection reader.

use super::{Budget, Example, Reader};
use crate::board::{Board, Colour};

pub(crate) const FEATURES: usize = 0;

pub(super) fn lesson(
    _: &mut Reader,
    _: &mut Board,
    _: Colour,
    _: Budget,
    _: &mut impl rand::Rng,
) -> Option<Vec<Example>> {
    None
}
