//! The net by its definition, slowly.

use yomikiri::board::{Move, Point, PointMap, Size, Symmetry};
use yomikiri::net::{Inputs, Logits, Outputs, Plane};

use crate::file::{Layer, Net};

/// By point, in rows from the bottom, and channel.
type Grid = Vec<Vec<f32>>;

pub fn evaluate(net: &Net, inputs: &Inputs, symmetry: Symmetry) -> Outputs {
    let size = symmetry.size(inputs.size());
    let number = |at: Point| {
        let turned = symmetry.point(inputs.size(), at);
        turned.row() * size.width() + turned.column()
    };
    let mut planes = vec![Vec::new(); size.area()];
    for at in inputs.size().points() {
        planes[number(at)] =
            (0..Plane::COUNT).map(|bit| (inputs.at(at) >> bit & 1) as f32).collect();
    }
    let conv = |layer, source: &Grid| convolve(layer, size, &activate(source), &[]);
    let [stem, stem_globals, blocks @ .., head, head_pooled, by_point, by_board] = &net.layers[..]
    else {
        panic!("layers are missing");
    };

    let mut trunk = convolve(stem, size, &planes, &dense(stem_globals, inputs.globals()));
    for [down, first1, second1, first2, pooled, second2, up] in blocks.as_chunks().0 {
        let mut inner = conv(down, &trunk);
        inner = add(&inner, &conv(second1, &conv(first1, &inner)));
        let active = activate(&inner);
        let middle = convolve(first2, size, &active, &dense(pooled, &pool(&active)));
        inner = add(&inner, &conv(second2, &middle));
        trunk = add(&trunk, &conv(up, &inner));
    }

    let active = activate(&trunk);
    let pooled = dense(head_pooled, &pool(&active));
    let points = convolve(head, size, &active, &pooled[..32]);
    let board = dense(by_board, &rectify(&pooled[32..]));
    let sigmoid = |logit: f32| 1.0 / (1.0 + (-logit).exp());
    let mut outputs = Outputs {
        policy: Logits::new(inputs.size(), board[0]),
        human_policy: Logits::new(inputs.size(), board[1]),
        win: sigmoid(board[2]),
        score: board[3] * (size.area() as f32).sqrt(),
        doubt: sigmoid(board[4]),
        ownership: PointMap::default(),
    };
    for at in inputs.size().points() {
        let point = dense(by_point, &rectify(&points[number(at)]));
        if inputs.at(at) & Plane::Legal.bit() != 0 {
            outputs.policy[Move::Play(at)] = point[0];
            outputs.human_policy[Move::Play(at)] = point[1];
        }
        outputs.ownership[at] = (point[2] / 2.0).tanh();
    }
    outputs
}

fn convolve(layer: &Layer, size: Size, source: &Grid, shifts: &[f32]) -> Grid {
    let (side, width) = (layer.side, size.width());
    let output = |point: usize, output: usize| {
        let mut sum = 0.0;
        for tap in 0..side * side {
            let row = (point / width + tap / side).wrapping_sub(side / 2);
            let column = (point % width + tap % side).wrapping_sub(side / 2);
            if row < size.height() && column < width {
                let weights = &layer.weights[(output * side * side + tap) * layer.inputs..];
                sum += dot(weights, &source[row * width + column]);
            }
        }
        layer.scales[output] * sum as f32
            + (layer.biases[output] + shifts.get(output).unwrap_or(&0.0))
    };
    (0..size.area())
        .map(|point| (0..layer.biases.len()).map(|o| output(point, o)).collect())
        .collect()
}

fn dense(layer: &Layer, inputs: &[f32]) -> Vec<f32> {
    let rows = layer.weights.chunks(layer.inputs).zip(&layer.biases);
    rows.map(|(weights, bias)| dot(weights, inputs) as f32 + bias).collect()
}

fn dot(weights: &[f32], inputs: &[f32]) -> f64 {
    weights.iter().zip(inputs).map(|(&weight, &input)| f64::from(weight) * f64::from(input)).sum()
}

fn activate(grid: &Grid) -> Grid {
    let round = |value: &f32| (value * 32.0).clamp(0.0, 127.0).round_ties_even() / 32.0;
    grid.iter().map(|point| point.iter().map(round).collect()).collect()
}

fn rectify(values: &[f32]) -> Vec<f32> {
    values.iter().map(|value| value.max(0.0)).collect()
}

fn add(first: &Grid, second: &Grid) -> Grid {
    first.iter().zip(second).map(|(a, b)| a.iter().zip(b).map(|(a, b)| a + b).collect()).collect()
}

fn pool(grid: &Grid) -> Vec<f32> {
    let area = grid.len() as f32;
    let channels = (0..grid[0].len()).map(|channel| grid.iter().map(move |point| point[channel]));
    let means = channels.clone().map(|values| values.sum::<f32>() / area);
    let weighted = means.clone().map(|mean| mean * (area.sqrt() - 14.0) / 10.0);
    means.chain(weighted).chain(channels.map(|values| values.fold(0.0, f32::max))).collect()
}
