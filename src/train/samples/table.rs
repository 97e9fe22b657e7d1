//! Many lines of play that move in step, so that a net judges all their positions as one batch.

use std::num::NonZero;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::batch::pack;
use super::line::Line;
use super::pool::Pool;
use super::sample::{SIDES, move_at};
use crate::board::scramble;

/// With several tables, some are played on while the trainer is busy with the others.
const LARGE_TABLES: usize = 7;

/// Lines on boards of like size. One that ends gives its seat to a new one.
pub struct Table<'a> {
    pool: &'a Pool,
    side: usize,
    seats: Vec<(Line, Xoshiro256PlusPlus)>,
}

impl Table<'_> {
    /// Seven tables of `seats` large boards, and one of small boards with about as many points.
    pub fn hall(pool: &Pool, seats: NonZero<usize>, seed: u64) -> Vec<Table<'_>> {
        let [small, large] = SIDES;
        let sides = [small].into_iter().chain([large; LARGE_TABLES]);
        let table = |(side, number): (usize, u64)| {
            let seat = |seat: usize| {
                let seed = scramble(scramble(seed) ^ number) ^ seat as u64;
                let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
                (Line::start(pool, side, &mut random), random)
            };
            let count = seats.get() * (large / side).pow(2);
            Table { pool, side, seats: (0..count).into_par_iter().map(seat).collect() }
        };
        sides.zip(0..).map(table).collect()
    }

    /// The number of lines.
    pub fn seats(&self) -> usize {
        self.seats.len()
    }

    /// The current positions, packed.
    pub fn batch(&mut self) -> Vec<u8> {
        let samples = self.seats.par_iter_mut().map(|(line, random)| line.sample(random));
        pack(&samples.collect::<Vec<_>>())
    }

    /// Plays a move in every line. An answer is the net's move, as an index into the square, and
    /// the lead of the player to move. An illegal move ends its line.
    pub fn advance(&mut self, answers: &[[f32; 2]]) {
        self.seats.par_iter_mut().zip(answers).for_each(|((line, random), &[index, lead])| {
            if !line.advance(move_at(index as usize, self.side), lead.into(), random) {
                *line = Line::start(self.pool, self.side, random);
            }
        });
    }
}
