//! Solving a local problem: the probe finds the goal and a move, and if that is about a group that
//! is shut in, a trial proves or overrules it.

use super::fence::Fence;
use super::intuition::Intuition;
use super::probe::Probe;
use super::sampler::Sampler;
use super::scene::Scene;
use super::stakes::{Aim, Stakes};
use super::timer::Timer;
use super::trial::Trial;
use super::{Outcome, Problem, Solution, Variation};
use crate::board::{Cell, Move, PointSet};
use crate::read::proof::Enclosure;

/// No proof is tried on more empty points than this.
const MOST_EMPTY: usize = 26;

/// Each stage takes a share of the time that is left. These are the probe's and the trial's in each
/// round. The first is short, so that an easy problem is soon done.
const ROUNDS: [(f64, f64); 2] = [(0.06, 0.15), (0.35, 0.6)];
const LAST_PROBE: f64 = 0.9;
const WIDER_TRIALS: f64 = 0.6;
const REFUTATIONS: f64 = 0.5;
/// Of a probe's time, the part in which the opponent moves first.
const AFTER_A_PASS: f64 = 0.04;
/// Of a refutation's time, the part for the probe if there is no proof.
const FOR_WANT_OF_PROOF: f64 = 0.1;

pub(super) fn solve(
    problem: &Problem,
    intuition: Intuition,
    timer: &Timer,
    bytes: usize,
) -> Solution {
    let wide = Scene::around_the_fight(problem);
    let survey = Sampler::new(&wide).survey();
    let (scene, bytes) = (&wide.narrowed(problem, &survey.ownership), bytes / 2);
    let probe = Probe::new(scene, intuition, bytes);
    let mut inquiry = Inquiry { problem, scene, probe, timer, bytes, expects_a_proof: true };
    let proven = ROUNDS.into_iter().find_map(|(probing, proving)| {
        let stakes = inquiry.probe_for(probing);
        inquiry.prove(&stakes, proving)
    });
    proven.unwrap_or_else(|| inquiry.best_found())
}

struct Inquiry<'a> {
    problem: &'a Problem,
    scene: &'a Scene,
    probe: Probe<'a>,
    timer: &'a Timer,
    /// For the tables of proofs.
    bytes: usize,
    /// Until a trial finds that no move changes the enclosed group's fate. A problem has an
    /// answer, so then it is about something else.
    expects_a_proof: bool,
}

impl<'a> Inquiry<'a> {
    fn probe_for(&mut self, share: f64) -> Stakes<'a> {
        let stop = self.timer.share(share);
        self.probe.think(Some(Move::Pass), &self.timer.share(share * AFTER_A_PASS));
        self.probe.think(None, &stop);
        let after_best = self.probe.forecast(self.probe.choice());
        Stakes { scene: self.scene, after_best, after_pass: self.probe.forecast(Move::Pass) }
    }

    /// The enclosures of the group in question, the narrowest first.
    fn enclosures(&self, stakes: &Stakes) -> Vec<Enclosure> {
        let board = self.scene.board();
        let mut enclosures = match (self.problem.target, self.problem.region) {
            (Some(stone), Some(region)) => {
                Vec::from_iter(Enclosure::new(board, board.stones(stone).collect(), region))
            }
            (Some(stone), None) => Fence::around(stakes, stone)
                .map(|fence| fence.for_string(stone).enclosures())
                .unwrap_or_default(),
            (None, _) => Fence::find(stakes).map(|fence| fence.enclosures()).unwrap_or_default(),
        };
        if let Some(allowed) = self.problem.region {
            enclosures.retain(|enclosure| (self.room(enclosure) - allowed).is_empty());
        }
        enclosures
    }

    fn room(&self, enclosure: &Enclosure) -> PointSet {
        *enclosure.region() & self.scene.board().all(Cell::Empty)
    }

    fn can_try(&self, enclosure: &Enclosure) -> bool {
        self.room(enclosure).len() <= MOST_EMPTY
    }

    /// A wall that is too near can change the answer, so the widest enclosure that can be solved
    /// in the time has the last word. Unless that is the widest of all, only life is proved.
    fn prove(&mut self, stakes: &Stakes, share: f64) -> Option<Solution> {
        let enclosures = self.expects_a_proof.then(|| self.enclosures(stakes))?;
        let (mut guess, mut stop, mut proven) =
            (stakes.first_move(), self.timer.share(share), None);
        for enclosure in &enclosures {
            if !self.can_try(enclosure) {
                break;
            }
            let mut trial = Trial::new(self.scene, enclosure, self.bytes / 2);
            let Some(best) = trial.best(guess, &self.probe, &stop) else { break };
            log::debug!("{} {best} within {}", best.moves[0], enclosure.region());
            self.expects_a_proof = self.problem.target.is_some()
                || best.moves[0] != Move::Pass && best.outcome != trial.failure();
            if self.expects_a_proof {
                guess = best.moves[0];
                stop = if proven.is_none() { self.timer.share(WIDER_TRIALS) } else { stop };
            }
            proven = self.expects_a_proof.then_some((trial, best));
        }
        let (mut trial, mut best) = proven?;
        let aim = trial.aim();
        let mut others = self.others(best.moves[0], |inquiry, first, share| {
            let proven = trial.fate(Some(first), &inquiry.probe, &inquiry.timer.share(share));
            proven.unwrap_or_else(|| inquiry.likely(stakes, aim, first, share * FOR_WANT_OF_PROOF))
        });
        if enclosures.last().is_some_and(|widest| *widest.region() != trial.region()) {
            for line in others.iter_mut().chain([&mut best]) {
                line.is_proven &= line.outcome == Outcome::Lives;
            }
        }
        Some(Solution { region: trial.region(), ..self.solution(aim, best, others) })
    }

    fn best_found(&mut self) -> Solution {
        let stakes = &self.probe_for(LAST_PROBE);
        let (board, mover) = (self.scene.board(), self.scene.game.to_move());
        let named =
            self.problem.target.map(|at| Aim::at_life(board.stones(at).collect(), board, mover));
        let enclosed = || {
            let narrowest = self.enclosures(stakes).into_iter().find(|it| self.can_try(it))?;
            Some(Aim::at_life(*narrowest.target(), board, mover))
        };
        let aim = named.unwrap_or_else(|| stakes.aim(enclosed()));
        let [best, idle] =
            [&stakes.after_best, &stakes.after_pass].map(|line| stakes.variation(aim, line));
        let best = if named.is_some() && idle.outcome == best.outcome { idle } else { best };
        let others = self.others(best.moves[0], |inquiry, first, share| {
            inquiry.likely(stakes, aim, first, share)
        });
        self.solution(aim, best, others)
    }

    /// Reads each tempting move but the `best`, with about even shares of the time.
    fn others(
        &mut self,
        best: Move,
        mut read: impl FnMut(&mut Self, Move, f64) -> Variation,
    ) -> Vec<Variation> {
        let mut moves = self.probe.tempting();
        moves.retain(|&played| played != best);
        let shares = (1..=moves.len()).rev().map(|left| REFUTATIONS / left as f64);
        moves.into_iter().zip(shares).map(|(first, share)| read(self, first, share)).collect()
    }

    fn likely(&mut self, stakes: &Stakes, aim: Aim, first: Move, share: f64) -> Variation {
        self.probe.think(Some(first), &self.timer.share(share));
        stakes.variation(aim, &self.probe.forecast(first))
    }

    fn solution(
        &self,
        Aim { goal, target }: Aim,
        best: Variation,
        others: Vec<Variation>,
    ) -> Solution {
        Solution {
            to_move: self.scene.game.to_move(),
            goal,
            target,
            region: self.scene.region,
            best,
            others,
        }
    }
}
