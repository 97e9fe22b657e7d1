//! The speed of each layer, on the positions of one game.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use yomikiri::analysis::{Analysis, Effort};
use yomikiri::board::{Board, Size, Symmetry};
use yomikiri::engine::{Engine, Options, Player, scoring};
use yomikiri::game::{Game, Rules};
use yomikiri::gtp::Session;
use yomikiri::net::{Inputs, Kernel, Network, Rank, Weights};
use yomikiri::read::{Budget, Reader};
use yomikiri::sgf::{self, Defaults, Until};
use yomikiri::valuation::{Care, Valuator};

/// The classic player against itself.
const RECORD: &[u8] = include_bytes!("game.sgf");
const MIDDLE_GAME: usize = 150;

fn whole_game() -> Game {
    sgf::parse(RECORD).unwrap()[0].replay(Defaults::default(), Until::End).unwrap()
}

fn middle_game() -> Game {
    let mut game = whole_game();
    while game.moves().len() > MIDDLE_GAME {
        game.undo();
    }
    game
}

fn board(criterion: &mut Criterion) {
    let stones: Vec<_> =
        whole_game().moves().filter_map(|(by, played)| Some((by, played.point()?))).collect();
    criterion.bench_function("board/play and undo a game", |bench| {
        let (mut board, mut undos) = (Board::new(Size::STANDARD), Vec::new());
        bench.iter(|| {
            undos.extend(stones.iter().map(|&(by, at)| board.force(by, at)));
            undos.drain(..).rev().for_each(|undo| board.undo(undo));
        });
    });
    for side in [9, 19] {
        let size = Size::square(side).unwrap();
        let mut engine =
            Engine::new(Options { player: Player::Minimal, seed: Some(1), ..Options::default() });
        criterion.bench_function(&format!("board/random game on {size}"), |bench| {
            bench.iter(|| {
                engine.new_game(size);
                engine.play_to_the_end().unwrap();
            });
        });
    }
}

fn interfaces(criterion: &mut Criterion) {
    criterion.bench_function("sgf/read and replay a game", |bench| bench.iter(whole_game));
    let commands: Vec<_> =
        whole_game().moves().map(|(by, played)| format!("play {by} {played}")).collect();
    let mut session = Session::new(Engine::new(Options::default()));
    criterion.bench_function("gtp/replay a game", |bench| {
        bench.iter(|| {
            session.execute("clear_board").unwrap();
            commands.iter().for_each(|command| drop(session.execute(command).unwrap()));
        });
    });
}

fn thinking(criterion: &mut Criterion) {
    let (game, valuator, mut reader) = (middle_game(), Valuator::embedded(), Reader::new());
    let (mut board, by) = (game.board().clone(), game.to_move());
    criterion.bench_function("read/every weak string", |bench| {
        bench.iter(|| reader.survey(&mut board, Budget::QUICK))
    });
    for (name, effort) in [("quick", Effort::QUICK), ("standard", Effort::STANDARD)] {
        criterion.bench_function(&format!("analysis/{name}"), |bench| {
            bench.iter(|| Analysis::new(&board, &mut reader, effort))
        });
    }
    criterion.bench_function("valuation/glance", |bench| bench.iter(|| valuator.glance(&game, by)));
    criterion.bench_function("valuation/full", |bench| {
        bench.iter(|| valuator.value(&game, by, &mut reader, Care::FULL))
    });
    let finished = whole_game();
    criterion.bench_function("scoring/settle", |bench| {
        bench.iter(|| scoring::settle(black_box(&finished)))
    });
}

fn net(criterion: &mut Criterion) {
    let inputs = |game: &Game| Inputs::new(game, game.to_move(), Rank::PROFESSIONAL);
    let (large, weights) = (middle_game(), Arc::new(Weights::embedded()));
    let small = Game::new(Size::square(9).unwrap(), Rules::CHINESE, "7".parse().unwrap());
    criterion.bench_function("net/load", |bench| {
        bench.iter(|| Network::new(Arc::new(Weights::embedded())))
    });
    criterion.bench_function("net/inputs", |bench| bench.iter(|| inputs(&large)));
    for kernel in Kernel::available() {
        let mut network = Network::with_kernel(Arc::clone(&weights), kernel);
        for inputs in [&small, &large].map(inputs) {
            criterion.bench_function(&format!("net/{kernel} on {}", inputs.size()), |bench| {
                bench.iter(|| network.evaluate(&inputs, Symmetry::ALL[0]))
            });
        }
    }
}

criterion_group!(benches, board, interfaces, thinking, net);
criterion_main!(benches);
