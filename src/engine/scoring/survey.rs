//! The evidence about a position: what is proven, playouts for the rest, and a search of each
//! fight that the playouts leave in doubt.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::fight::{self, Fight};
use super::{Settlement, life};
use crate::board::{Board, Cell, Colour, Move, PerColour, Point, PointSet};
use crate::game::{Counting, Game};
use crate::read::benson::pass_alive;
use crate::search::Ownership;
use crate::search::playout::Playout;

const SEED: u64 = 0x796f_6d69_6b69_7269;
/// Playouts between two looks at the evidence, with each player moving first.
const BATCH: u32 = 8;
/// The most playouts for one survey, times the board's area.
const EFFORT: usize = 40_000;
/// The most playouts on any board.
const MOST_PLAYOUTS: usize = 256;
/// A string's fate is clear when its lean is this many standard errors from an even chance.
const CONFIDENCE: f32 = 3.5;

pub(super) struct Survey<'a> {
    pub(super) game: &'a Game,
    /// The area that each player keeps without playing again.
    pub(super) proven: PerColour<PointSet>,
    /// By the player who moves first.
    ownership: PerColour<Ownership>,
    pub(super) fights: Vec<Fight>,
    starts: PerColour<Playout>,
    rng: Xoshiro256PlusPlus,
}

impl<'a> Survey<'a> {
    /// One batch of playouts: enough to tell an open position from a finished one.
    pub(super) fn brief(game: &'a Game) -> Survey<'a> {
        let proven = proven_areas(game.board());
        let mut survey = Survey {
            game,
            starts: PerColour::from_fn(|first| start(game, first, &proven)),
            proven,
            ownership: PerColour::default(),
            fights: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(SEED),
        };
        survey.sample_batch();
        survey
    }

    /// As many playouts as it takes to tell each string's fate.
    pub(super) fn conclusive(game: &'a Game) -> Survey<'a> {
        let mut survey = Survey::brief(game);
        survey.conclude();
        survey.search_fights();
        survey
    }

    /// Samples until every string's fate is clear, or the effort is spent.
    fn conclude(&mut self) {
        let most = (EFFORT / self.board().size().area()).min(MOST_PLAYOUTS);
        while self.playouts() < most && !self.board().strings().all(|s| self.is_clear(s)) {
            self.sample_batch();
        }
    }

    /// Samples until there are at least so many playouts.
    pub(super) fn extend_to(&mut self, playouts: usize) {
        while self.playouts() < playouts {
            self.sample_batch();
        }
    }

    /// Replaces the playouts' opinion of each doubtful group with that of a search.
    pub(super) fn search_fights(&mut self) {
        self.fights = fight::search_all(self, &mut self.rng.clone());
    }

    /// The best evidence about a point when `first` moves first.
    pub(super) fn evidence(&self, first: Colour, at: Point) -> &Ownership {
        let fight = self.fights.iter().find(|fight| fight.stake.contains(at));
        fight.map_or(&self.ownership[first], |fight| &fight.duels[first].ownership)
    }

    pub(super) fn board(&self) -> &'a Board {
        self.game.board()
    }

    /// From 1 for a point that is always `owner`'s to -1, whoever moves first.
    pub(super) fn lean(&self, owner: Colour, at: Point) -> f32 {
        self.average(at, |ownership| ownership.lean(owner, at))
    }

    /// The mean [`lean`](Self::lean) of some points.
    pub(super) fn mean_lean(&self, owner: Colour, points: &PointSet) -> f32 {
        Colour::BOTH.into_iter().map(|first| self.lean_after(first, owner, points)).sum::<f32>()
            / 2.0
    }

    /// The mean lean of some points to `owner` when `first` moves first.
    pub(super) fn lean_after(&self, first: Colour, owner: Colour, points: &PointSet) -> f32 {
        let sum: f32 = points.iter().map(|at| self.evidence(first, at).lean(owner, at)).sum();
        sum / points.len() as f32
    }

    /// How often a stone on the point ends in seki.
    pub(super) fn seki_share(&self, at: Point) -> f32 {
        self.average(at, |ownership| ownership.seki_share(at))
    }

    /// The position counted by the game's rules.
    pub(super) fn settlement(&self) -> Settlement {
        if self.game.rules.removes_dead_stones {
            self.agreed_settlement()
        } else {
            self.settlement_without(PointSet::EMPTY)
        }
    }

    /// The position counted without its dead stones, whether or not the rules remove them.
    pub(super) fn agreed_settlement(&self) -> Settlement {
        self.settlement_without(life::dead_stones(self))
    }

    fn settlement_without(&self, mut dead: PointSet) -> Settlement {
        let mut seki = life::seki_stones(self, &dead);
        if self.game.rules.counting == Counting::Territory {
            // Dead stones are taken only from territory, and a seki has none. But those in atari
            // would be captured before the count.
            let board = self.board();
            let inside = seki.flooded(&(board.all(Cell::Empty) | dead)) & dead;
            let stranded: PointSet =
                inside.iter().filter(|&stone| board.liberty_count(stone) > 1).collect();
            (dead, seki) = (dead - stranded, seki | stranded);
        }
        Settlement { dead, seki, count: self.game.count(&dead, &seki) }
    }

    fn average(&self, at: Point, value: impl Fn(&Ownership) -> f32) -> f32 {
        Colour::BOTH.into_iter().map(|first| value(self.evidence(first, at))).sum::<f32>() / 2.0
    }

    fn playouts(&self) -> usize {
        2 * self.ownership[Colour::Black].playouts() as usize
    }

    fn is_clear(&self, string: Point) -> bool {
        self.lean(Colour::Black, string).abs() * (self.playouts() as f32).sqrt() >= CONFIDENCE
    }

    fn sample_batch(&mut self) {
        for first in Colour::BOTH {
            for _ in 0..BATCH {
                self.ownership[first].sample(&self.starts[first], &mut self.rng);
            }
        }
    }
}

/// The area that each player keeps without playing again.
pub(super) fn proven_areas(board: &Board) -> PerColour<PointSet> {
    PerColour::from_fn(|owner| pass_alive(board, owner).area())
}

fn start(game: &Game, first: Colour, proven: &PerColour<PointSet>) -> Playout {
    let mut playout = Playout::new(game.board(), first);
    for owner in Colour::BOTH {
        playout.concede(owner, proven[owner]);
    }
    if let Some((by, Move::Play(at))) = game.moves().next_back() {
        playout.recall(by, at);
    }
    playout
}
