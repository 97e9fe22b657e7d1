//! The search for a run of threats, each answered in every way that works, until a string falls.

use super::oracle::{OUTRIGHT, Oracle, Rank, Spent};
use crate::board::{Board, Cell, Colour, Point, PointSet};
use crate::read::{SAFE_LIBERTIES, ladder};

/// What a threat costs of a run's length. Ataris have few answers, so longer runs are affordable.
const ATARI: u8 = 1;
const QUIET_THREAT: u8 = 2;

/// A string worth capturing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Target {
    pub stone: Point,
    /// Its stones before the run began.
    pub size: usize,
}

impl Target {
    pub fn at(board: &Board, stone: Point) -> Target {
        Target { stone, size: board.stone_count(stone) }
    }

    pub fn is_in(self, board: &Board, zone: &PointSet) -> bool {
        board.stones(self.stone).any(|at| zone.contains(at))
    }
}

/// Where a string must have a stone for stones on `points` to affect it.
pub(super) fn surroundings(points: PointSet) -> PointSet {
    points.grown().grown()
}

/// A run that works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub first: Point,
    pub rank: Rank,
    /// The size of the smallest string that the defender can choose to give up.
    pub gain: usize,
    /// A stone of each string that is threatened or falls in some line.
    pub prey: PointSet,
    /// The moves of both sides in all its lines.
    pub moves: PointSet,
}

impl Run {
    fn against(target: Target, first: Point, rank: Rank) -> Run {
        Run { first, rank, gain: target.size, prey: target.stone.into(), moves: first.into() }
    }

    /// Takes in what follows one of the answers to the first move.
    fn absorb(&mut self, answer: Point, sequel: &Run) {
        self.gain = self.gain.min(sequel.gain);
        self.prey |= sequel.prey;
        self.moves |= sequel.moves | answer.into();
    }
}

pub(super) struct Hunt<'a, 'r> {
    pub oracle: &'a mut Oracle<'r>,
    pub attacker: Colour,
    pub targets: &'a [Target],
    /// Whether a run goes on only against strings near its latest exchange. On a whole board,
    /// unrelated forcing moves would multiply the lines beyond any budget.
    stays_local: bool,
    /// The least that counts as capturing a string.
    rank: Rank,
}

type Found = Result<Option<Run>, Spent>;

impl<'a, 'r> Hunt<'a, 'r> {
    /// A hunt for a few strings, wherever they are.
    pub fn new(oracle: &'a mut Oracle<'r>, attacker: Colour, targets: &'a [Target]) -> Self {
        Hunt { oracle, attacker, targets, stays_local: false, rank: OUTRIGHT }
    }

    /// A hunt among many strings, in which each threat follows from the last.
    pub fn local(oracle: &'a mut Oracle<'r>, attacker: Colour, targets: &'a [Target]) -> Self {
        Hunt { stays_local: true, ..Hunt::new(oracle, attacker, targets) }
    }

    /// The shortest run of at most `longest`, a direct attack being the shortest of all.
    pub fn shortest(&mut self, board: &mut Board, longest: u8) -> Found {
        if let Some(run) = self.direct_attack(board, None)? {
            return Ok(Some(run));
        }
        (1..=longest).find_map(|length| self.threaten(board, None, length).transpose()).transpose()
    }

    /// The shortest run of the best rank, down to any ko.
    pub fn best(&mut self, board: &mut Board, longest: u8) -> Found {
        for rank in (1..=OUTRIGHT).rev() {
            self.rank = rank;
            let run = self.shortest(board, longest)?;
            if run.is_some() || !self.oracle.has_seen_ko {
                return Ok(run);
            }
        }
        Ok(None)
    }

    /// The targets that are not beyond tactics, and that have a stone in `zone`.
    fn weak_targets(&self, board: &Board, zone: Option<&PointSet>) -> Vec<Target> {
        let mut seen = PointSet::EMPTY;
        let mut targets = self.targets.to_vec();
        targets.retain(|&target @ Target { stone, .. }| {
            board.has(self.attacker.opponent(), stone)
                && board.liberty_count(stone) < SAFE_LIBERTIES
                && zone.is_none_or(|zone| target.is_in(board, zone))
                && seen.insert(board.anchor(stone))
        });
        targets
    }

    fn direct_attack(&mut self, board: &mut Board, zone: Option<&PointSet>) -> Found {
        for target in self.weak_targets(board, zone) {
            let fate = self.oracle.study(board, target.stone, self.attacker)?;
            if let Some(first) = fate.chosen.point().filter(|_| fate.rank >= self.rank) {
                return Ok(Some(Run::against(target, first, self.rank)));
            }
        }
        Ok(None)
    }

    /// Tries each threat against the targets in `zone`.
    fn threaten(&mut self, board: &mut Board, zone: Option<&PointSet>, length: u8) -> Found {
        let mut tried = PointSet::EMPTY;
        for target in self.weak_targets(board, zone) {
            for at in self.tries(board, target.stone, zone.is_none(), length) - tried {
                let Ok(undo) = board.play(self.attacker, at) else { continue };
                let found = self.threat_cost(board, target.stone, length).and_then(|cost| {
                    let Some(cost) = cost else { return Ok(None) };
                    tried.insert(at);
                    self.answer(board, target, at, length - cost)
                });
                board.undo(undo);
                if !matches!(found, Ok(None)) {
                    return found;
                }
            }
        }
        Ok(None)
    }

    /// The moves that may threaten the string at `target`.
    fn tries(&self, board: &Board, target: Point, is_first: bool, length: u8) -> PointSet {
        let liberties: PointSet = board.liberties(target).collect();
        let count = liberties.len();
        if length < QUIET_THREAT || count > 3 + usize::from(is_first) {
            return if count == 2 { liberties } else { PointSet::EMPTY };
        }
        // Rescuing a weak neighbour can be a threat, and so can a net.
        let weak = board.enemies_of(target).filter(|&own| board.liberty_count(own) <= 2);
        let rescues = weak.flat_map(|own| {
            let captures = board.enemies_of(own).filter_map(|enemy| board.atari_point(enemy));
            board.liberties(own).chain(captures)
        });
        let close = if is_first && count <= 3 { liberties.grown() } else { liberties };
        (close & board.all(Cell::Empty)) | rescues.collect()
    }

    /// What the move just played costs, if it threatens the string at `target`.
    fn threat_cost(
        &mut self,
        board: &mut Board,
        target: Point,
        length: u8,
    ) -> Result<Option<u8>, Spent> {
        self.oracle.visit()?;
        Ok(match board.liberty_count(target) {
            0 => None,
            1 => Some(ATARI),
            _ if length < QUIET_THREAT => None,
            _ => (ladder::attack(board, target).is_some()
                || self.oracle.glance(board, target, self.attacker)?.rank >= self.rank)
                .then_some(QUIET_THREAT),
        })
    }

    /// Whether every answer to the threat `first` against `target` loses something.
    fn answer(&mut self, board: &mut Board, target: Target, first: Point, length: u8) -> Found {
        let mut run = Run::against(target, first, self.rank);
        let fate = self.oracle.study(board, target.stone, self.attacker.opponent())?;
        if fate.rank >= self.rank {
            return Ok(Some(run));
        }
        // The reader's own choice usually refutes the threat, which spares listing the others.
        let Some(usual) = fate.chosen.point() else { return Ok(None) };
        let Some(sequel) = self.go_on(board, first, usual, length)? else { return Ok(None) };
        run.absorb(usual, &sequel);
        for other in self.oracle.saves(board, target.stone, self.rank)? - usual.into() {
            let Some(sequel) = self.go_on(board, first, other, length)? else { return Ok(None) };
            run.absorb(other, &sequel);
        }
        Ok(Some(run))
    }

    /// Plays an answer, which may retake a ko, and goes on with the run.
    fn go_on(&mut self, board: &mut Board, threat: Point, answer: Point, length: u8) -> Found {
        let mut stirred = PointSet::from_iter([threat, answer]);
        stirred.extend(board.stones(threat));
        let zone =
            if self.stays_local { surroundings(stirred) } else { PointSet::whole(board.size()) };
        let undo = board.force(self.attacker.opponent(), answer);
        let found = match self.direct_attack(board, Some(&zone)) {
            Ok(None) if length > 0 => self.threaten(board, Some(&zone), length),
            found => found,
        };
        board.undo(undo);
        found
    }
}
