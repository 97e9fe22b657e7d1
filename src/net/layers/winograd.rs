//! 3x3 convolutions by Winograd's method, with exactly the sums of the definition.
//!
//! The board is cut into tiles of 4x4 or 3x3 points. Transformed, a tile needs one product of
//! matrices at each of 36 or 25 pairs of nodes, in place of 144 or 81.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::product::{Operands, Product};
use super::transforms::{self, GAIN, Line, NODES};
use super::{Affine, STEPS, Target};
use crate::board::Size;
use crate::net::Weights;
use crate::net::kernel::{Simd, Words, vectorised};
use crate::net::weights::Convolution;

const _: () = assert!(9 * (Weights::MAX_CHANNELS / 2) * 127 * 127 <= (i32::MAX / GAIN) as usize);

/// By row and column.
type Square<T> = Line<Line<T>>;

/// Transforms the first `$inputs` rows of a square and then the first `$outputs` columns, reading
/// each value with `$get` and handing each result to `$put`.
macro_rules! transform_square {
    ($transform:expr, $inputs:expr => $outputs:expr,
     |$row:ident, $column:ident| $get:expr, |$result:ident| $put:expr) => {{
        let mut rows: Square<_> = Zeroable::zeroed();
        for $row in 0..$inputs {
            let mut line: Line<_> = Zeroable::zeroed();
            for $column in 0..$inputs {
                line[$column] = $get;
            }
            rows[$row] = $transform(line);
        }
        for $column in 0..$outputs {
            let [a, b, c, d, e, f] = &rows;
            let line = [a[$column], b[$column], c[$column], d[$column], e[$column], f[$column]];
            let line = $transform(line);
            for $row in 0..$outputs {
                let $result = line[$row];
                $put;
            }
        }
    }};
}

/// How a board is cut into tiles, and room for their transforms.
pub struct Tiles<V: Simd> {
    side: usize,
    /// The points of each tile and of its border. Those off the board are one past the last.
    points: Vec<Square<u16>>,
    /// By pair of nodes, tile and panel.
    inputs: Vec<V::Shorts>,
    /// For one panel, by tile.
    products: Vec<Square<V::Ints>>,
}

impl<V: Simd> Tiles<V> {
    pub fn new() -> Self {
        Tiles { side: 0, points: Vec::new(), inputs: Vec::new(), products: Vec::new() }
    }

    pub fn resize(&mut self, size: Size, panels: usize) {
        let (width, height) = (size.width(), size.height());
        let cost = |side: usize| width.div_ceil(side) * height.div_ceil(side) * (side + 2).pow(2);
        self.side = if cost(3) < cost(4) { 3 } else { 4 };
        let number = |row: usize, column: usize| {
            let is_inside = (1..=height).contains(&row) && (1..=width).contains(&column);
            (if is_inside { (row - 1) * width + column - 1 } else { size.area() }) as u16
        };
        self.points.clear();
        for bottom in (0..height).step_by(self.side) {
            self.points.extend((0..width).step_by(self.side).map(|left| {
                std::array::from_fn(|up| {
                    std::array::from_fn(|right| number(bottom + up, left + right))
                })
            }));
        }
        self.inputs.resize((self.side + 2).pow(2) * self.points.len() * panels, Zeroable::zeroed());
        self.products.resize(self.points.len(), Zeroable::zeroed());
    }

    fn transform<const SIDE: usize>(&mut self, activations: &[V::Bytes], panels: usize) {
        vectorised!(V, {
            let (inputs, stride) = (&mut self.inputs[..], self.points.len() * panels);
            for (tile, points) in self.points.iter().enumerate() {
                for panel in 0..panels {
                    let (source, inputs) =
                        (&activations[panel..], &mut inputs[tile * panels + panel..]);
                    transform_square!(
                        transforms::inputs::<_, SIDE>, SIDE + 2 => SIDE + 2,
                        |row, column| V::to_shorts(source[usize::from(points[row][column]) * panels]),
                        |input| inputs[(row * (SIDE + 2) + column) * stride] = input
                    );
                }
            }
        })
    }

    fn multiply<const SIDE: usize>(&mut self, weights: &[Words<V>]) {
        vectorised!(V, {
            let (depth, rows) = (weights.len() / (NODES * NODES), self.points.len());
            let (inputs, products) =
                (cast_slice::<_, u32>(&self.inputs), &mut self.products[..rows]);
            // One past the last pair is the first of the next panel.
            let start = |pair: usize| match (pair / (SIDE + 2), pair % (SIDE + 2)) {
                (row, _) if row == SIDE + 2 => weights.len(),
                (row, column) => (row * NODES + column) * depth,
            };
            for (pair, inputs) in inputs.chunks_exact(rows * depth).enumerate() {
                let (row, column) = (pair / (SIDE + 2) % NODES, pair % (SIDE + 2));
                let upcoming = Some(weights.as_ptr().wrapping_add(start(pair + 1)));
                let (operands, weights) = (Operands::TwoShorts, &weights[start(pair)..][..depth]);
                Product::<V> { operands, inputs, rows, weights, upcoming }.compute(
                    #[inline(always)]
                    |tile, sums| products[tile][row][column] = sums,
                );
            }
        })
    }

    fn finish<const SIDE: usize>(&self, panel: usize, affine: &Affine<V>, target: &mut Target<V>) {
        vectorised!(V, {
            let mut target = target.panel(panel, affine);
            for (points, products) in self.points.iter().zip(&self.products) {
                transform_square!(
                    transforms::outputs::<_, SIDE>, SIDE + 2 => SIDE,
                    |row, column| products[row][column],
                    |sums| target.put(points[row + 1][column + 1].into(), transforms::reduce(sums))
                );
            }
        })
    }
}

pub struct Winograd<V: Simd> {
    /// By panel of outputs, pair of nodes and word of inputs.
    weights: Vec<Words<V>>,
    depth: usize,
    affine: Affine<V>,
}

impl<V: Simd> Winograd<V> {
    pub fn new(convolution: &Convolution) -> Self {
        let depth = convolution.inputs.next_multiple_of(V::WIDTH) / 2;
        let panels = convolution.outputs().div_ceil(V::WIDTH);
        let mut weights = vec![Words::<V>::zeroed(); panels * NODES * NODES * depth];
        vectorised!(V, {
            let mut filters = convolution.filters();
            let mut taps = vec![Words::<V>::zeroed(); 9 * depth];
            for panel in weights.chunks_exact_mut(NODES * NODES * depth) {
                taps.fill(Zeroable::zeroed());
                let lanes: &mut [[i16; 2]] = cast_slice_mut(&mut taps);
                for (lane, filter) in filters.by_ref().take(V::WIDTH).enumerate() {
                    let places = lanes.chunks_exact_mut(depth * V::WIDTH);
                    for (tap, place) in filter.chunks_exact(convolution.inputs).zip(places) {
                        for (&[a, b], word) in
                            tap.as_chunks().0.iter().zip(place.chunks_exact_mut(V::WIDTH))
                        {
                            word[lane] = [a.into(), b.into()];
                        }
                    }
                }
                let (taps, panel, stride) =
                    (taps.as_flattened(), panel.as_flattened_mut(), 2 * depth);
                for half_word in 0..stride {
                    transform_square!(
                        transforms::weights, 3 => NODES,
                        |row, column| taps[(row * 3 + column) * stride + half_word],
                        |weight| panel[(row * NODES + column) * stride + half_word] = weight
                    );
                }
            }
        });
        Winograd { weights, depth, affine: Affine::new(convolution, STEPS * GAIN as f32) }
    }

    /// Reads the target's activations, and replaces them.
    pub fn apply(&self, tiles: &mut Tiles<V>, target: Target<V>) {
        match tiles.side {
            3 => self.apply_to_tiles::<3>(tiles, target),
            _ => self.apply_to_tiles::<4>(tiles, target),
        }
    }

    fn apply_to_tiles<const SIDE: usize>(&self, tiles: &mut Tiles<V>, mut target: Target<V>) {
        tiles.transform::<SIDE>(target.features.activations(), target.features.panels());
        // A panel at a time, so that its products stay in the cache.
        for (panel, weights) in self.weights.chunks_exact(NODES * NODES * self.depth).enumerate() {
            tiles.multiply::<SIDE>(weights);
            tiles.finish::<SIDE>(panel, &self.affine, &mut target);
        }
    }
}
