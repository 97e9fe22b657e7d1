//! A fight read with each side moving first, and what its likely moves would achieve.

use super::memory::{KoThreats, chance};
use super::{Fight, Search};
use crate::board::{Board, Colour, Move, Point, PointSet, turn_fields};
use crate::read::{Reading, Verdict};

/// The most moves that are kept for each side.
const MOST_PROSPECTS: usize = 10;

/// A first move in a fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    /// Where it is played.
    pub at: Point,
    /// The estimated chance that it wins the fight. Only the likeliest moves have been read.
    pub chance: f32,
}

/// What one side achieves by moving first.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// How the search came out.
    pub reading: Reading,
    /// The best moves, best first.
    pub prospects: Vec<Prospect>,
}

impl Attempt {
    /// The likeliest verdict.
    pub fn guess(&self) -> Verdict {
        self.reading.guess
    }

    /// The estimated chance of success.
    pub fn chance(&self) -> f32 {
        self.reading.chance
    }
}

/// A fight over some stones: their life, or their connection.
#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    /// With the stones' opponent moving first.
    pub attack: Attempt,
    /// With their owner moving first. A pass, if the attack is hopeless.
    pub defence: Attempt,
    /// The points that either side played in some line.
    pub moves: PointSet,
}

turn_fields!(Prospect: at);
turn_fields!(Attempt: reading, prospects);
turn_fields!(Contest: attack, defence, moves);

/// An attack with less chance than this needs no defence.
const HOPELESS: f32 = 0.02;

impl<F: Fight> Search<'_, F> {
    /// Reads the fight over `owner`'s stones from both sides.
    pub fn contest(&mut self, board: &mut Board, owner: Colour) -> Contest {
        let attack = self.attempt(board, owner.opponent());
        let defence = if attack.chance() < HOPELESS && !attack.guess().succeeds() {
            Attempt { reading: Reading::evident(Verdict::Win(Move::Pass)), prospects: Vec::new() }
        } else {
            self.attempt(board, owner)
        };
        let read = self.memory.edges.iter().filter(|edge| edge.visits > 0);
        Contest { attack, defence, moves: read.filter_map(|edge| edge.chosen.point()).collect() }
    }

    /// Reads the fight with `mover` first.
    pub fn attempt(&mut self, board: &mut Board, mover: Colour) -> Attempt {
        let _ = self.solve(board, mover);
        let root = self.memory.find(board, mover, KoThreats::default());
        let edges = root.map_or(&[][..], |root| self.memory.edges_of(root)).iter();
        let mut prospects: Vec<_> = edges
            .filter_map(|edge| {
                Some(Prospect { at: edge.chosen.point()?, chance: chance(edge.odds) })
            })
            .collect();
        prospects.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        prospects.truncate(MOST_PROSPECTS);
        prospects.shrink_to_fit();
        Attempt { reading: self.memory.latest, prospects }
    }
}
