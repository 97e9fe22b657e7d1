//! Proving the fate of an enclosed group: life, seki, ko or death, by one proof for each step.

use super::probe::Probe;
use super::scene::Scene;
use super::stakes::Aim;
use super::{Outcome, Variation};
use crate::board::{Board, Colour, Move, PointSet};
use crate::read::proof::{Enclosure, Guide, ProofSearch, Terms, after_nodes};

/// The positions that a guess is given before all moves are tried.
const GUESSING: u64 = 100_000;
/// The positions for a question that only refines the answer.
const COMPARING: u64 = 30_000;

/// The searches that give the kos to the opponent, to nobody and to the mover.
const OUTRIGHT: usize = 0;
const GOOD_KO: usize = 1;
const BAD_KO: usize = 2;
/// The search in which seki is not enough.
const TWO_EYES: usize = 3;

pub(super) struct Trial<'a> {
    scene: &'a Scene,
    enclosure: &'a Enclosure,
    mover: Colour,
    searches: [ProofSearch<'a>; 4],
}

impl<'a> Trial<'a> {
    pub fn new(scene: &'a Scene, enclosure: &'a Enclosure, bytes: usize) -> Trial<'a> {
        let mover = scene.game.to_move();
        let life = |ko_winner| Terms { ko_winner, seki_lives: true };
        let two_eyes =
            Terms { ko_winner: Some(enclosure.defender().opponent()), seki_lives: false };
        let terms = [life(Some(mover.opponent())), life(None), life(Some(mover)), two_eyes];
        let searches = terms.map(|terms| ProofSearch::new(enclosure, mover, terms, bytes / 4));
        Trial { scene, enclosure, mover, searches }
    }

    pub fn aim(&self) -> Aim {
        Aim::at_life(*self.enclosure.target(), self.enclosure.board(), self.mover)
    }

    pub fn region(&self) -> PointSet {
        *self.enclosure.region()
    }

    pub fn failure(&self) -> Outcome {
        if self.mover == self.enclosure.defender() { Outcome::Dies } else { Outcome::Lives }
    }

    fn success(&self) -> Outcome {
        if self.failure() == Outcome::Lives { Outcome::Dies } else { Outcome::Lives }
    }

    /// The best line. Of equally good first moves it takes a pass, and else the `guess`.
    pub fn best(
        &mut self,
        guess: Move,
        probe: &Probe,
        stop: &dyn Fn() -> bool,
    ) -> Option<Variation> {
        let guessed = self.winner(OUTRIGHT, Some(guess), probe, &glimpse(stop, GUESSING));
        let opening = (guessed == Some(self.mover)).then_some(guess);
        let mut best = self.fate(opening, probe, stop)?;
        if opening.is_some() && best.outcome == Outcome::Seki {
            best = self.fate(None, probe, stop)?;
        }
        let mut as_good = |first: Move| {
            let fate = self.fate(Some(first), probe, &glimpse(stop, COMPARING));
            fate.filter(|fate| fate.outcome == best.outcome)
        };
        Some(as_good(Move::Pass).or_else(|| as_good(guess)).unwrap_or(best))
    }

    /// What the `opening` move is proved to come to, or else the best move.
    pub fn fate(
        &mut self,
        opening: Option<Move>,
        probe: &Probe,
        stop: &dyn Fn() -> bool,
    ) -> Option<Variation> {
        let (mover, defender) = (self.mover, self.enclosure.defender());
        let (success, failure) = (self.success(), self.failure());
        let mut winner = |search| self.winner(search, opening, probe, stop);
        let (mut search, mut outcome) = if winner(OUTRIGHT)? == mover {
            (OUTRIGHT, success)
        } else if winner(GOOD_KO)? == mover {
            (GOOD_KO, Outcome::Ko { first_threat: mover.opponent() })
        } else if winner(BAD_KO)? == mover {
            (BAD_KO, Outcome::Ko { first_threat: mover })
        } else {
            (BAD_KO, failure)
        };
        if outcome == Outcome::Lives {
            match self.winner(TWO_EYES, opening, probe, &glimpse(stop, COMPARING)) {
                Some(winner) if winner == defender => search = TWO_EYES,
                Some(_) if mover == defender => outcome = Outcome::Seki,
                Some(_) => (search, outcome) = (TWO_EYES, Outcome::Seki),
                None => {}
            }
        }
        let mut moves = self.searches[search].line(opening);
        if moves.is_empty() {
            moves.push(Move::Pass);
        }
        Some(Variation { moves, outcome, is_proven: true })
    }

    fn winner(
        &mut self,
        search: usize,
        opening: Option<Move>,
        probe: &Probe,
        stop: &dyn Fn() -> bool,
    ) -> Option<Colour> {
        let guide = &mut SceneGuide { scene: self.scene, probe, enclosure: self.enclosure };
        self.searches[search].winner(opening, guide, stop)
    }
}

/// Also stops a side question after so many positions.
fn glimpse(stop: &dyn Fn() -> bool, nodes: u64) -> impl Fn() -> bool {
    let is_spent = after_nodes(nodes);
    move || is_spent() || stop()
}

/// Asks the probe, with the enclosure's stones put back into their real surroundings.
struct SceneGuide<'a, 'p> {
    scene: &'a Scene,
    probe: &'a Probe<'p>,
    enclosure: &'a Enclosure,
}

impl Guide for SceneGuide<'_, '_> {
    fn chances(&mut self, walled: &Board, mover: Colour) -> Vec<(Move, f32)> {
        let region = self.enclosure.region();
        let source = |at| if region.contains(at) { walled } else { self.scene.board() };
        let stones = walled.points().filter_map(|at| Some((source(at).colour(at)?, at)));
        let mut board = Board::with_stones(walled.size(), stones);
        board.set_ko(walled.ko());
        self.probe.chances(&board, mover)
    }
}
