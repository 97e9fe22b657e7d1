//! The order in which moves are tried. It changes how soon a proof is found, never what is proved.

use rustc_hash::FxHashMap;

use super::Line;
use crate::board::{Board, Cell, Colour, Move, Point, PointSet, scramble};

const MOST_GUIDED: usize = 1 << 18;
const RECORDS: usize = 1 << 16;
/// The number of tries that a move's looks count for.
const TRUST_IN_LOOKS: f32 = 4.0;
const LOOKS_OF_A_PASS: f32 = 0.01;

/// Knowledge that is too slow to ask in every position.
pub trait Guide {
    /// The chance that each move is best. Moves may be left out.
    fn chances(&mut self, board: &Board, mover: Colour) -> Vec<(Move, f32)>;
}

/// A guide with no opinion.
#[derive(Clone, Copy, Debug)]
pub struct Unguided;

impl Guide for Unguided {
    fn chances(&mut self, _: &Board, _: Colour) -> Vec<(Move, f32)> {
        Vec::new()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub played: Move,
    /// Positive, and comparable only with those of the same position.
    pub appeal: f32,
    record: usize,
}

/// How often a move in one shape was the winning one, of the times that it could be played.
#[derive(Clone, Copy, Default)]
struct Record {
    wins: f32,
    tries: f32,
}

/// Learns during a search which moves win.
pub(super) struct Advisor {
    records: Vec<Record>,
    guidance: FxHashMap<u64, Vec<(Move, f32)>>,
    worth_guiding: u32,
}

impl Advisor {
    /// A guide is slow, so it is asked about a position once `worth_guiding` have been read for it.
    pub fn new(worth_guiding: u32) -> Advisor {
        Advisor {
            records: vec![Record::default(); RECORDS],
            guidance: FxHashMap::default(),
            worth_guiding,
        }
    }

    /// Whether a position on which so much `work` was done is ordered by the guide.
    pub fn is_worth_guiding(&self, work: u32) -> bool {
        work >= self.worth_guiding
    }

    /// Every move in `region`, the likeliest first.
    pub fn candidates(
        &mut self,
        line: &Line,
        region: &PointSet,
        work: u32,
        guide: &mut dyn Guide,
    ) -> Vec<Candidate> {
        let mut candidates = Vec::with_capacity(32);
        candidates.extend(line.moves(region).map(|played| self.candidate(line, played)));
        if self.is_worth_guiding(work) {
            self.consult(guide, line, &mut candidates);
        }
        candidates.sort_unstable_by(|one, other| other.appeal.total_cmp(&one.appeal));
        candidates
    }

    /// Notes which of a position's candidates won.
    pub fn reward(&mut self, winner: Move, candidates: &[Candidate]) {
        for candidate in candidates {
            let record = &mut self.records[candidate.record];
            record.tries += 1.0;
            record.wins += f32::from(candidate.played == winner);
        }
    }

    fn candidate(&self, line: &Line, played: Move) -> Candidate {
        let (board, mover) = (line.board(), line.mover());
        let (looks, shape) = played.point().map_or((LOOKS_OF_A_PASS, 0), |at| {
            let (looks, tactics) = looks(board, mover, at);
            (looks, (at.index() as u64) << 32 | u64::from(board.code_3x3(at)) << 16 | tactics)
        });
        let record = scramble(shape << 1 | mover as u64) as usize % RECORDS;
        let Record { wins, tries } = self.records[record];
        let appeal = (wins + TRUST_IN_LOOKS * looks) / (tries + TRUST_IN_LOOKS);
        Candidate { played, appeal, record }
    }

    fn consult(&mut self, guide: &mut dyn Guide, line: &Line, candidates: &mut [Candidate]) {
        if self.guidance.len() == MOST_GUIDED {
            self.guidance.clear();
        }
        let ask = || guide.chances(line.board(), line.mover());
        let chances = self.guidance.entry(line.key()).or_insert_with(ask);
        let total: f32 = candidates.iter().map(|candidate| candidate.appeal).sum();
        for candidate in candidates {
            let chance = chances.iter().find(|(played, _)| *played == candidate.played);
            // The guide has the larger say, but cannot bury a move that keeps winning.
            candidate.appeal = candidate.appeal / total + 3.0 * chance.map_or(0.0, |&(_, it)| it);
        }
    }
}

/// A first guess at the chance that a move wins, and a code for the tactics behind the guess.
fn looks(board: &Board, mover: Colour, at: Point) -> (f32, u64) {
    let (friends, enemies) =
        (board.strings_around(at, mover), board.strings_around(at, mover.opponent()));
    let has_with = |strings: &[Point], liberties| {
        strings.iter().any(|&string| board.liberty_count(string) == liberties)
    };
    let (captures, liberties) = (has_with(&enemies, 1), board.liberties_after(mover, at, 3));
    let is_sacrifice = liberties == 1 && !captures;
    let signs = [
        (captures, 4.0),
        (has_with(&enemies, 2), 2.0),
        (has_with(&friends, 1) && !is_sacrifice, 3.0),
        (friends.len() > 1, 1.3),
        (enemies.len() > 1, 1.3),
        (liberties == 2, 0.8),
        (is_sacrifice, if friends.is_empty() { 0.4 } else { 0.15 }),
        (board.is_eye(mover, at), 0.05),
    ];
    let room = (1 + board.count_neighbours(at, Cell::Empty)) as f32;
    signs.into_iter().fold((0.03 * room, 1), |(looks, code), (holds, factor)| {
        (if holds { looks * factor } else { looks }, code << 1 | u64::from(holds))
    })
}
