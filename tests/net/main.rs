//! Inference against the net's definition, and the refusal of bad weights.

mod file;
mod reference;

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use yomikiri::board::{Move, Point, Size, Symmetry};
use yomikiri::game::{Game, Rules};
use yomikiri::net::{Inputs, Kernel, Network, Outputs, Plane, Rank, Weights};

use file::Net;

const SIZES: [&str; 10] = ["2", "9", "3x2", "19", "5", "13", "25", "7x12", "2x25", "8"];

/// Random stones on half of the board.
fn position(size: &str) -> Inputs {
    let size: Size = size.parse().unwrap();
    let mut game = Game::new(size, Rules::CHINESE, "7.5".parse().unwrap());
    let mut points: Vec<Point> = size.points().collect();
    points.shuffle(&mut SmallRng::seed_from_u64(1));
    for &at in &points[..size.area() / 2] {
        if game.is_legal(game.to_move(), at.into()) {
            game.play(game.to_move(), at.into()).unwrap();
        }
    }
    Inputs::new(&game, game.to_move(), Rank::PROFESSIONAL)
}

fn networks(weights: Weights) -> Vec<Network> {
    let weights = Arc::new(weights);
    Kernel::available()
        .into_iter()
        .map(|kernel| Network::with_kernel(weights.clone(), kernel))
        .collect()
}

fn load(net: &Net) -> Weights {
    Weights::from_bytes(&net.to_bytes(Inputs::VERSION)).unwrap()
}

fn numbers(outputs: &Outputs, size: Size) -> Vec<f32> {
    let logits = outputs.policy.legal().chain(outputs.human_policy.legal()).map(|(_, logit)| logit);
    let ownership = size.points().map(|at| outputs.ownership[at]);
    logits.chain(ownership).chain([outputs.win, outputs.score, outputs.doubt]).collect()
}

/// Makes the dense layers in the trunk exact in any order of addition. Otherwise the last bit of a
/// bias could tip a rounding, and the comparison would have to be loose enough to hide faults.
fn with_exact_trunk(mut net: Net) -> Net {
    let trunk = net.layers.len() - 4;
    for layer in net.layers[..trunk].iter_mut().filter(|layer| layer.scales.is_empty()) {
        for (output, weights) in layer.weights.chunks_mut(layer.inputs).enumerate() {
            weights.fill(0.0);
            // A mean, a maximum or a global; the heads check the weighted means.
            let third = layer.inputs / 3;
            weights[output % third + output % 2 * 2 * third] = 0.25;
        }
    }
    net
}

fn assert_matches_the_definition(net: &Net, sizes: &[&str]) {
    let mut networks = networks(load(net));
    for (size, symmetry) in sizes.iter().zip(Symmetry::ALL.into_iter().cycle()) {
        let inputs = position(size);
        let expected = numbers(&reference::evaluate(net, &inputs, symmetry), inputs.size());
        for network in &mut networks {
            let found = numbers(&network.evaluate(&inputs, symmetry), inputs.size());
            assert_eq!(found.len(), expected.len());
            for (found, expected) in found.iter().zip(&expected) {
                assert!(
                    (found - expected).abs() < 1e-4,
                    "{network:?}, {size}: {found} for {expected}"
                );
            }
        }
    }
}

#[test]
fn outputs_match_the_definition_for_every_shape_of_net_and_board() {
    assert_matches_the_definition(&with_exact_trunk(Net::random(2, 32)), &SIZES);
    assert_matches_the_definition(&with_exact_trunk(Net::random(1, 96)), &["9", "11x4"]);
    assert_matches_the_definition(&with_exact_trunk(Net::random(4, 128)), &["9", "7"]);
}

#[test]
fn a_rectangle_is_turned_and_turned_back_in_all_eight_ways() {
    assert_matches_the_definition(&with_exact_trunk(Net::random(1, 32)), &["4x7"; 8]);
}

#[test]
fn the_largest_sums_do_not_overflow() {
    let mut net = with_exact_trunk(Net::random(1, Weights::MAX_CHANNELS));
    let [stem, _, down, first1, second1, ..] = &mut net.layers[..] else { unreachable!() };
    // All of `second1`'s inputs are at their highest, and what it leaves is in the range that shows.
    for (layer, weight, scale, bias) in [
        (stem, 127.0, 1.0, 0.0),
        (down, 0.0, 0.0, 4.5),
        (first1, 0.0, 0.0, 4.5),
        (second1, -127.0, 2e-6, 0.0),
    ] {
        layer.weights.fill(weight);
        layer.scales.fill(scale);
        layer.biases.fill(bias);
    }
    assert_matches_the_definition(&net, &["4", "3"]);
}

#[test]
fn all_kernels_give_the_same_bits() {
    for weights in [Weights::embedded(), load(&Net::random(2, 96))] {
        let mut networks = networks(weights);
        for (size, symmetry) in SIZES.iter().zip(Symmetry::ALL.into_iter().cycle()) {
            let inputs = position(size);
            let mut outputs =
                networks.iter_mut().map(|network| network.evaluate(&inputs, symmetry));
            let first = outputs.next().unwrap();
            assert!(outputs.all(|other| other == first), "{size}");
        }
    }
}

#[test]
fn the_policy_covers_exactly_the_legal_moves() {
    let inputs = position("9x7");
    let outputs = Network::new(Arc::new(Weights::embedded())).evaluate(&inputs, Symmetry::ALL[5]);
    let legal = inputs.size().points().filter(|&at| inputs.at(at) & Plane::Legal.bit() != 0);
    let legal: Vec<Move> = legal.map(Move::Play).chain([Move::Pass]).collect();
    for logits in [outputs.policy, outputs.human_policy] {
        let (moves, probabilities): (Vec<Move>, Vec<f32>) = logits.softmax().into_iter().unzip();
        assert_eq!(moves, legal);
        assert!((probabilities.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        assert_eq!(logits[Point::new(0, 8).into()], f32::NEG_INFINITY);
    }
}

#[test]
fn a_file_is_read_with_its_header() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Net::random(2, 64).to_bytes(Inputs::VERSION)).unwrap();
    let weights = Weights::read(file.path()).unwrap();
    assert_eq!((weights.blocks(), weights.channels(), weights.samples()), (2, 64, 12_345));

    file.as_file().set_len(Weights::MAX_BYTES as u64 + 1).unwrap();
    assert!(Weights::read(file.path()).unwrap_err().to_string().contains("limit of 64 MiB"));
}

#[test]
fn bad_weights_are_refused_with_the_reason() {
    let good = Net::random(1, 32).to_bytes(Inputs::VERSION);
    let with_word = |offset: usize, word: u32| {
        [&good[..offset], &word.to_le_bytes(), &good[offset + 4..]].concat()
    };
    let with_weight = |layer: usize, weight: f32| {
        let mut net = Net::random(1, 32);
        net.layers[layer].weights[7] = weight;
        net.to_bytes(Inputs::VERSION)
    };
    for (bytes, reason) in [
        (Vec::new(), "not a yomikiri weights file"),
        (b"(;GM[1]FF[4]SZ[19];B[pd];W[dd])".to_vec(), "not a yomikiri weights file"),
        (with_word(16, 2), "in format 2"),
        (with_word(20, 99), "version 99 of the inputs"),
        (with_word(24, 25), "25 planes"),
        (with_word(32, 0), "0 blocks"),
        (with_word(32, u32::MAX), "4294967295 blocks"),
        (with_word(36, 48), "48 channels"),
        (with_word(36, 1 << 20), "1048576 channels"),
        (with_word(32, 2), "cut short"),
        (good[..20].to_vec(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        ([&good[..], b"\r\n"].concat(), "2 bytes after its end"),
        (with_word(100, 0x8080_8080), "damaged"),
        (with_weight(0, -128.0), "weight of -128"),
        (with_weight(1, f32::NAN), "not finite"),
        (with_weight(1, f32::NEG_INFINITY), "not finite"),
        (with_weight(1, 1e30), "beyond"),
    ] {
        let error = Weights::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(reason), "`{error}` lacks `{reason}`");
    }
}
