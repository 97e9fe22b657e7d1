//! Null-window alpha-beta: can one player, the prover, be sure of a score?
//!
//! Only success has to be sound. So the prover's unlikely moves are read less deeply, every reply
//! is read in full, and a failure means no more than "not at this depth".
//!
//! No stone may repeat a situation. A proof that needs this ban is true only on its path, and is
//! never used on another. One that never needs it holds on any path: its moves lead to situations that were
//! proved earlier, so it cannot repeat itself, and if it comes to a situation of the path, the
//! prover had a win there already.

use super::advice::{Advisor, Candidate, Guide};
use super::symmetric::{Facing, SymmetricKeys};
use super::table::Table;
use super::{Line, Meter};
use crate::board::{Board, Cell, Colour, Move, PointSet, Size};
use crate::read::benson::evident_area;

/// The depth that the prover's likeliest move takes, and by which a search is deepened.
pub(super) const STEP: u8 = 2;
/// The work on a position after which the guide is asked about it.
const WORTH_GUIDING: u32 = 300;
/// Stands for a goal that no depth reaches.
const HOPELESS: u8 = u8::MAX;

/// Scores are the prover's lead in area.
#[derive(Clone, Copy, Default)]
struct Facts {
    assured: i8,
    /// One more than the depth at which a higher score was not proved. Goals only rise, so it
    /// stays true.
    tried: u8,
    /// The [code](Facing::code) of the prover's winning move, or of the reply that held out.
    best: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    /// The goal, or more. It needs its path if it rests on a ban on repetition.
    Proved { assured: i8, needs_path: bool },
    /// Not proved at this depth.
    Open,
    /// The opponent can prevent it.
    Hopeless,
}

impl Outcome {
    fn anywhere(assured: i8) -> Outcome {
        Outcome::Proved { assured, needs_path: false }
    }
}

pub(super) struct Prover {
    colour: Colour,
    whole: PointSet,
    keys: SymmetricKeys,
    table: Table<Facts>,
    advisor: Advisor,
    tells_paths_apart: bool,
}

/// What stays the same throughout one search.
pub(super) struct Question<'a> {
    pub goal: i8,
    pub guide: &'a mut dyn Guide,
    pub meter: Meter<'a>,
}

impl Prover {
    pub fn new(colour: Colour, size: Size, bytes: usize) -> Prover {
        let (whole, keys) = (PointSet::whole(size), SymmetricKeys::new(size));
        Prover {
            colour,
            whole,
            keys,
            table: Table::new(bytes),
            advisor: Advisor::new(WORTH_GUIDING),
            tells_paths_apart: false,
        }
    }

    /// The move with which the prover, who is to move, has just been found to reach the goal.
    pub fn winning_move(&self, line: &Line) -> Option<Move> {
        let node = self.look_up(line);
        node.facing.decode(node.facts.best)
    }

    /// The move that would be tried first, of those that repeat nothing.
    pub fn likeliest_move(&mut self, line: &mut Line, guide: &mut dyn Guide) -> Move {
        let candidates = self.advisor.candidates(line, &self.whole, u32::MAX, guide);
        let mut moves = candidates.iter().map(|candidate| candidate.played);
        moves
            .find(|&played| line.after(played, |line| line.repeated_ply().is_none()))
            .unwrap_or(Move::Pass)
    }

    pub fn search(&mut self, line: &mut Line, depth: u8, question: &mut Question) -> Outcome {
        question.meter.count();
        if line.is_over() {
            let assured = final_lead(line.board(), self.colour);
            return if assured >= question.goal {
                Outcome::anywhere(assured)
            } else {
                Outcome::Hopeless
            };
        }
        let (mut node, start) = (self.look_up(line), question.meter.nodes);
        let is_new = node.work == 0;
        let outcome = if node.facts.assured >= question.goal {
            Outcome::Proved { assured: node.facts.assured, needs_path: node.is_for_path }
        } else if node.facts.tried == HOPELESS
            || is_new && -secure_lead(line.board(), self.colour.opponent()) < question.goal
        {
            Outcome::Hopeless
        } else if node.facts.tried > depth {
            return Outcome::Open;
        } else if line.mover() == self.colour {
            self.try_moves(line, &mut node, depth, question)
        } else {
            self.meet_replies(line, &mut node, depth, question)
        };
        if is_new || question.meter.nodes > start {
            node.work = node.work.saturating_add(question.meter.nodes_since(start));
            let tried = if question.meter.has_stopped { node.facts.tried } else { depth + 1 };
            self.store(line, node, outcome, tried);
        }
        outcome
    }

    fn store(&mut self, line: &Line, mut node: Node, outcome: Outcome, tried: u8) {
        let depends_on_path =
            matches!(outcome, Outcome::Open | Outcome::Proved { needs_path: true, .. });
        match outcome {
            Outcome::Proved { needs_path: true, .. } if !self.tells_paths_apart => {}
            Outcome::Proved { assured, .. } => node.facts.assured = assured,
            Outcome::Open => node.facts.tried = tried,
            Outcome::Hopeless => node.facts.tried = HOPELESS,
        }
        let key = if self.tells_paths_apart && depends_on_path {
            line.path_key()
        } else {
            node.facing.key
        };
        self.table.put(key, node.work, node.facts);
    }

    /// Stops believing that what failed by one path fails by another, where the opponent may have
    /// other moves banned. That is slow, but the tiniest boards turn on it.
    pub fn tell_paths_apart(&mut self) {
        self.tells_paths_apart = true;
    }

    fn look_up(&self, line: &Line) -> Node {
        let facing = self.keys.facing(line);
        let (mut facts, work) = match self.table.get(facing.key) {
            Some(entry) => (entry.facts, entry.work),
            None => {
                (Facts { assured: secure_lead(line.board(), self.colour), ..Facts::default() }, 0)
            }
        };
        if self.tells_paths_apart && facts.tried != HOPELESS {
            facts.tried = 0;
            if let Some(own) =
                self.table.get(line.path_key()).filter(|own| own.facts.assured >= facts.assured)
            {
                let is_for_path = own.facts.assured > facts.assured;
                return Node { facing, facts: own.facts, work: own.work, is_for_path };
            }
        }
        Node { facing, facts, work, is_for_path: false }
    }

    fn try_moves(
        &mut self,
        line: &mut Line,
        node: &mut Node,
        depth: u8,
        question: &mut Question,
    ) -> Outcome {
        let (mut candidates, start) = (Vec::new(), question.meter.nodes);
        // Deepening in every position keeps each part of the proof as short as it can be.
        let shallowest = node.facts.tried.max(1).next_multiple_of(STEP);
        for depth in (shallowest..=depth).step_by(STEP.into()) {
            let work = node.work.saturating_add(question.meter.nodes_since(start));
            if candidates.is_empty() || self.advisor.is_worth_guiding(work) {
                candidates = self.advisor.candidates(line, &self.whole, work, question.guide);
                node.put_best_first(&mut candidates);
            }
            // A move that turns out hopeless gives up its rank.
            let mut rank = 0_u8;
            for &Candidate { played, .. } in &candidates {
                let Some(left) = depth.checked_sub(STEP * (1 + rank.bit_width() as u8)) else {
                    rank += 1;
                    break;
                };
                match self.follow(line, played, left, question) {
                    Some(proved @ Outcome::Proved { .. }) => {
                        self.advisor.reward(played, &candidates);
                        node.facts.best = node.facing.code(played);
                        return proved;
                    }
                    _ if question.meter.has_stopped => return Outcome::Open,
                    Some(Outcome::Hopeless) => {}
                    Some(Outcome::Open) | None => rank += 1,
                }
            }
            if rank == 0 {
                return Outcome::Hopeless;
            }
        }
        Outcome::Open
    }

    fn meet_replies(
        &mut self,
        line: &mut Line,
        node: &mut Node,
        depth: u8,
        question: &mut Question,
    ) -> Outcome {
        let mut candidates = self.advisor.candidates(line, &self.whole, node.work, question.guide);
        node.put_best_first(&mut candidates);
        let (mut least, mut rests_on_a_ban) = (i8::MAX, false);
        for &Candidate { played, .. } in &candidates {
            match self.follow(line, played, depth, question) {
                None => rests_on_a_ban = true,
                Some(Outcome::Proved { assured, needs_path }) => {
                    (least, rests_on_a_ban) = (least.min(assured), rests_on_a_ban || needs_path);
                }
                Some(failure) => {
                    if depth >= STEP || failure == Outcome::Hopeless {
                        self.advisor.reward(played, &candidates);
                    }
                    node.facts.best = node.facing.code(played);
                    return failure;
                }
            }
        }
        Outcome::Proved { assured: least, needs_path: rests_on_a_ban }
    }

    /// Searches after a move, unless it is banned for repeating a situation.
    fn follow(
        &mut self,
        line: &mut Line,
        played: Move,
        depth: u8,
        question: &mut Question,
    ) -> Option<Outcome> {
        line.after(played, |line| {
            let is_allowed = played == Move::Pass || line.repeated_ply().is_none();
            is_allowed.then(|| self.search(line, depth, question))
        })
    }
}

#[derive(Clone, Copy)]
struct Node {
    facing: Facing,
    facts: Facts,
    work: u32,
    /// Whether the assured score holds only on this path.
    is_for_path: bool,
}

impl Node {
    fn put_best_first(&self, candidates: &mut [Candidate]) {
        let is_best = |played| self.facts.best != 0 && self.facing.code(played) == self.facts.best;
        if let Some(nth) = candidates.iter().position(|candidate| is_best(candidate.played)) {
            candidates[..=nth].rotate_right(1);
        }
    }
}

/// The lead that is left if all that is not unconditionally the player's goes to the opponent.
fn secure_lead(board: &Board, player: Colour) -> i8 {
    (2 * evident_area(board, player).len() as i32 - board.size().area() as i32) as i8
}

/// A player's lead in area after two passes. Only stones in unconditional territory are dead.
fn final_lead(board: &Board, player: Colour) -> i8 {
    let secure = [player, player.opponent()].map(|owner| evident_area(board, owner));
    let rest = PointSet::whole(board.size()) - secure[0] - secure[1];
    let empty = board.all(Cell::Empty) & rest;
    let reach = |owner, secure| ((board.all(owner) & rest) | secure).flooded(&empty).len() as i32;
    (reach(player, secure[0]) - reach(player.opponent(), secure[1])) as i8
}
