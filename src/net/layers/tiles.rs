//! The board in tiles of 4x4 or 3x3 points, and the three steps of a convolution on them.
//!
//! Transformed, a tile needs one product of matrices at each of 36 or 25 pairs of nodes, where the
//! definition has 144 or 81.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::Zeroable;

use super::features::{Features, PanelTarget};
use super::product::Product;
use super::transforms::{self, INFINITY, NODES, Square, transform_square};
use crate::board::Size;
use crate::net::kernel::{Simd, Words, vectorised};

/// Which edges a tile hangs over. Past the top it needs no products in the row of [`INFINITY`],
/// and past the right none in that column. In this order, the tiles that do are always adjacent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Overhang {
    Top,
    None,
    Right,
    Both,
}

/// A pair of nodes, and the tiles that need their product.
struct Pair {
    row: usize,
    column: usize,
    tiles: Range<usize>,
}

struct Tile {
    overhang: Overhang,
    /// With a border. Those off the board are one past the last.
    points: Square<u16>,
}

impl Tile {
    fn new(size: Size, side: usize, bottom: usize, left: usize) -> Tile {
        let (width, height) = (size.width(), size.height());
        let number = |row: usize, column: usize| {
            let is_inside = (1..=height).contains(&row) && (1..=width).contains(&column);
            (if is_inside { (row - 1) * width + column - 1 } else { size.area() }) as u16
        };
        let overhang = match (bottom + side > height, left + side > width) {
            (false, false) => Overhang::None,
            (true, false) => Overhang::Top,
            (false, true) => Overhang::Right,
            (true, true) => Overhang::Both,
        };
        Tile { overhang, points: from_fn(|up| from_fn(|right| number(bottom + up, left + right))) }
    }
}

/// How a board is cut into tiles, and room for their transforms.
pub struct Tiles<V: Simd> {
    side: usize,
    tiles: Vec<Tile>,
    pairs: Vec<Pair>,
    /// By pair, panel and tile.
    inputs: Vec<V::Shorts>,
    /// For one panel, by tile.
    products: Vec<Square<V::Ints>>,
}

impl<V: Simd> Tiles<V> {
    pub fn new() -> Self {
        Tiles { side: 0, tiles: vec![], pairs: vec![], inputs: vec![], products: vec![] }
    }

    pub fn resize(&mut self, size: Size, panels: usize) {
        let (width, height) = (size.width(), size.height());
        let cost = |side: usize| width.div_ceil(side) * height.div_ceil(side) * (side + 2).pow(2);
        let side = if cost(3) < cost(4) { 3 } else { 4 };
        self.side = side;
        self.tiles.clear();
        for bottom in (0..height).step_by(side) {
            self.tiles
                .extend((0..width).step_by(side).map(|left| Tile::new(size, side, bottom, left)));
        }
        self.tiles.sort_unstable_by_key(|tile| (tile.overhang, tile.points[1][1]));
        self.pairs.clear();
        for (row, column) in
            (0..side + 2).flat_map(|row| (0..side + 2).map(move |column| (row, column)))
        {
            let (first, last) = match (row, column) {
                (INFINITY, INFINITY) => (Overhang::None, Overhang::None),
                (INFINITY, _) => (Overhang::None, Overhang::Right),
                (_, INFINITY) => (Overhang::Top, Overhang::None),
                _ => (Overhang::Top, Overhang::Both),
            };
            let start = self.tiles.partition_point(|tile| tile.overhang < first);
            let end = self.tiles.partition_point(|tile| tile.overhang <= last);
            self.pairs.push(Pair { row, column, tiles: start..end });
        }
        self.inputs.resize(self.pairs.len() * panels * self.tiles.len(), Zeroable::zeroed());
        self.products.resize(self.tiles.len(), Zeroable::zeroed());
    }

    /// Transforms the activations.
    pub fn transform(&mut self, source: &Features<V>) {
        if self.side == 3 { self.transform_by::<3>(source) } else { self.transform_by::<4>(source) }
    }

    fn transform_by<const SIDE: usize>(&mut self, source: &Features<V>) {
        vectorised!(V, {
            let (count, area) = (self.tiles.len(), source.area());
            let mut scratch = Square::<V::Shorts>::zeroed();
            let stride = source.panels() * count;
            for (panel, source) in source.activations().chunks_exact(area + 1).enumerate() {
                for (number, Tile { points, .. }) in self.tiles.iter().enumerate() {
                    let inputs = &mut self.inputs[panel * count + number..];
                    transform_square!(
                        transforms::inputs::<_, SIDE>, SIDE + 2 => SIDE + 2, scratch,
                        |row, column| V::to_shorts(source[usize::from(points[row][column])]),
                        |input| inputs[(row * (SIDE + 2) + column) * stride] = input
                    );
                }
            }
        })
    }

    /// Multiplies by one panel's weights, which are by pair of all nodes and word of inputs.
    pub fn multiply(&mut self, weights: &[Words<V>]) {
        vectorised!(V, {
            let (depth, stride) = (weights.len() / (NODES * NODES), self.tiles.len());
            let start = |pair: &Pair| (pair.row * NODES + pair.column) * depth;
            let products = &mut self.products[..];
            let inputs = self.inputs.chunks_exact(self.inputs.len() / self.pairs.len());
            for (number, (pair, inputs)) in self.pairs.iter().zip(inputs).enumerate() {
                // The next panel's weights follow this one's.
                let next = self.pairs.get(number + 1).map_or(weights.len(), start);
                let upcoming = Some(weights.as_ptr().wrapping_add(next));
                let (weights, rows) = (&weights[start(pair)..][..depth], pair.tiles.clone());
                let (row, column) = (pair.row, pair.column);
                Product::<V, _> { inputs, stride, rows, weights, upcoming }.compute(
                    #[inline(always)]
                    |tile, sums| products[tile][row][column] = sums,
                );
            }
        })
    }

    /// Turns the products into that panel's outputs.
    pub fn finish(&self, target: PanelTarget<V>) {
        if self.side == 3 { self.finish_by::<3>(target) } else { self.finish_by::<4>(target) }
    }

    fn finish_by<const SIDE: usize>(&self, target: PanelTarget<V>) {
        vectorised!(V, {
            // Moved in, so that its fields can stay in registers.
            let mut target = target;
            let mut scratch = Square::<V::Ints>::zeroed();
            for (Tile { points, .. }, products) in self.tiles.iter().zip(&self.products) {
                transform_square!(
                    transforms::outputs::<_, SIDE>, SIDE + 2 => SIDE, scratch,
                    |row, column| products[row][column],
                    |sums| target.put(points[row + 1][column + 1].into(), transforms::reduce(sums))
                );
            }
        })
    }
}
