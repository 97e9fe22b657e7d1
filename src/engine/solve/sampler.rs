//! Playing a scene out to its end.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::scene::Scene;
use crate::board::{Board, Cell, Colour, Move, PerColour, Point, PointSet};
use crate::read::ladder;
use crate::search::playout::Playout;
use crate::search::{Ownership, Sequel};

/// The playouts of a survey, for each player who may be first.
const SURVEY: usize = 80;

/// What playouts alone make of a scene.
pub(super) struct Survey {
    pub ownership: Ownership,
    /// The difference between a good and a bad playout: twice the standard deviation.
    pub swing: f32,
}

pub(super) struct Sampler<'a> {
    scene: &'a Scene,
    /// Stones along the edge of the open board, which keep a playout from wandering into it.
    walls: PerColour<PointSet>,
    rng: Xoshiro256PlusPlus,
    /// The end of the latest sample.
    pub finished: Playout,
    /// Who first played where in it.
    pub sequel: Sequel,
}

impl<'a> Sampler<'a> {
    pub fn new(scene: &'a Scene) -> Sampler<'a> {
        let (board, region) = (scene.board(), scene.region);
        let corners: PointSet = region.iter().flat_map(Point::diagonals).collect();
        let walls = PerColour::from_fn(|owner| {
            let open = scene.conceded[owner] & board.all(Cell::Empty);
            let rim = open & (region.grown() | corners);
            ((open - rim).grown() & rim).flooded(&rim)
        });
        Sampler {
            scene,
            walls,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            finished: Playout::new(board, scene.game.to_move()),
            sequel: Sequel::starting_at(0),
        }
    }

    pub fn survey(&mut self) -> Survey {
        let (mut ownership, mut leads) = (Ownership::default(), Vec::new());
        let first = self.scene.game.to_move();
        for mover in [[first, first.opponent()]; SURVEY].concat() {
            let lead = self.sample(self.scene.board(), mover, &[]);
            leads.push(lead * mover.sign() as f32);
            ownership.record(&self.finished);
        }
        let mean = leads.iter().sum::<f32>() / leads.len() as f32;
        let squares: f32 = leads.iter().map(|lead| (lead - mean).powi(2)).sum();
        Survey { ownership, swing: 2.0 * (squares / leads.len() as f32).sqrt() }
    }

    /// The `mover`'s lead after one playout from a position, to which `path` has led.
    pub fn sample(&mut self, position: &Board, mover: Colour, path: &[Move]) -> f32 {
        let turns = path.iter().rev().zip([mover.opponent(), mover]);
        let latest = turns.filter_map(|(played, by)| Some((by, played.point()?)));
        let mut board = position.clone();
        latest.clone().for_each(|(_, runner)| self.end_ladder(&mut board, mover, runner));
        self.build_walls(&mut board);
        board.set_ko(position.ko().filter(|ko| board.is_empty(ko.point)));
        self.finished = Playout::new(&board, mover);
        for owner in Colour::BOTH {
            self.finished.concede(owner, self.scene.conceded[owner] - board.occupied());
        }
        latest
            .filter(|&(by, at)| board.has(by, at))
            .for_each(|(by, at)| self.finished.recall(by, at));
        self.sequel = Sequel::starting_at(path.len());
        self.finished.finish_watched(&mut self.rng, |_, played| self.sequel.push(played));
        let areas = self.finished.areas();
        self.scene.worth_of(areas[mover]) - self.scene.worth_of(areas[mover.opponent()])
    }

    /// Captures a string that has reached the open board in a ladder, before the wall saves it.
    fn end_ladder(&self, board: &mut Board, mover: Colour, runner: Point) {
        let Some(owner) = board.colour(runner) else { return };
        if board.liberty_count(runner) <= 2
            && board.liberties(runner).any(|at| self.walls[owner].contains(at))
            && (mover != owner || ladder::is_caught(board, runner))
        {
            while let Some(at) = ladder::attack(board, runner) {
                _ = board.force(owner.opponent(), at);
            }
        }
    }

    fn build_walls(&self, board: &mut Board) {
        for owner in Colour::BOTH {
            for at in self.walls[owner] {
                if board.is_empty(at) && board.captures_at(owner, at) == 0 {
                    _ = board.play(owner, at);
                }
            }
        }
    }
}
