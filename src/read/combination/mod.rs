//! Combinations: threats against several strings, of which the owner cannot save all.
//!
//! ```
//! use yomikiri::board::{Board, Colour, PointSet};
//! use yomikiri::read::{Budget, Reader, Verdict};
//!
//! let mut board: Board = ". . . . . . . . .
//!                         . . . . . . . . .
//!                         . . . . . . . . .
//!                         . . . X . X . . .
//!                         . . X O . O X . .
//!                         . . . . . . . . .
//!                         . . O O . O O . .
//!                         . . . . . . . . .".parse()?;
//! let mut reader = Reader::new();
//! let found = reader.combination_attack(&mut board, Colour::Black, &PointSet::EMPTY, Budget::STANDARD);
//! assert_eq!((found.verdict, found.gain), (Verdict::Win("E4".parse()?), 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod hunt;
mod oracle;

use std::cmp::Reverse;

use hunt::{Hunt, Run, Target, surroundings};
use oracle::{OUTRIGHT, Oracle, Rank, Spent, verdict_of};

use super::{Budget, Reader, SAFE_LIBERTIES, Verdict};
use crate::board::{Board, Colour, Move, Point, PointSet};

/// The longest run against two strings and on the whole board. An atari counts one, and any other
/// threat two.
const LONGEST_AGAINST_TWO: u8 = 4;
const LONGEST: u8 = 6;

/// What a run of threats wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combination {
    /// The player who makes the threats.
    pub attacker: Colour,
    /// `Win` and the first threat, `Loss` or `Unknown`. Captures by ko do not count.
    pub verdict: Verdict,
    /// The fewest stones that the defender can choose to give up.
    pub gain: usize,
    /// A stone of each string that is at stake.
    pub prey: PointSet,
    /// The points that either side plays in some line.
    pub moves: PointSet,
    /// A stone of each string nearby that would be as good a catch, the prey included.
    alternatives: PointSet,
}

crate::board::turn_fields!(Combination: attacker, verdict, prey, moves, alternatives);

impl Combination {
    fn none(attacker: Colour) -> Combination {
        let [prey, moves, alternatives] = [PointSet::EMPTY; 3];
        Combination { attacker, verdict: Verdict::Loss, gain: 0, prey, moves, alternatives }
    }

    fn of(board: &Board, attacker: Colour, run: Run, targets: &[Target]) -> Combination {
        let Run { first, gain, prey, moves, .. } = run;
        let ground = moves | prey.iter().flat_map(|stone| board.liberties(stone)).collect();
        let zone = surroundings(ground);
        let as_good =
            targets.iter().filter(|target| target.size >= gain && target.is_in(board, &zone));
        let alternatives = prey | as_good.map(|target| target.stone).collect();
        Combination {
            attacker,
            verdict: Verdict::Win(first.into()),
            gain,
            prey,
            moves,
            alternatives,
        }
    }
}

/// Each of these leaves the board as it was. The budget is for all the tactical readings together.
impl Reader {
    /// Can the opponent, moving first, capture the string at `one` or the string at `other`?
    ///
    /// # Panics
    /// Unless both are stones of one colour.
    pub fn attack_either(
        &mut self,
        board: &mut Board,
        one: Point,
        other: Point,
        budget: Budget,
    ) -> Verdict {
        let (attacker, targets) = pair(board, one, other);
        let mut oracle = Oracle::new(self, budget);
        let run = Hunt::new(&mut oracle, attacker, &targets).best(board, LONGEST_AGAINST_TWO);
        let (rank, first) =
            run.ok().flatten().map_or((0, Move::Pass), |run| (run.rank, run.first.into()));
        oracle.conclude(verdict_of(rank, first), rank > 0)
    }

    /// Can the owner, moving first, save both the string at `one` and the string at `other`?
    ///
    /// # Panics
    /// Unless both are stones of one colour.
    pub fn defend_both(
        &mut self,
        board: &mut Board,
        one: Point,
        other: Point,
        budget: Budget,
    ) -> Verdict {
        let (attacker, targets) = pair(board, one, other);
        let mut oracle = Oracle::new(self, budget);
        let mut hunt = Hunt::new(&mut oracle, attacker, &targets);
        // Where the budget ends, the defence being read has stood so far.
        let mut latest = Move::Pass;
        let (rank, chosen) = best_defence(&mut hunt, board, &mut latest).unwrap_or((0, latest));
        oracle.conclude(verdict_of(OUTRIGHT - rank, chosen), rank > 0)
    }

    /// The run of threats by which `attacker` wins the most from strings that no direct attack
    /// takes. The stones in `worthless`, such as those of dead groups, are left alone.
    pub fn combination_attack(
        &mut self,
        board: &mut Board,
        attacker: Colour,
        worthless: &PointSet,
        budget: Budget,
    ) -> Combination {
        let mut oracle = Oracle::new(self, budget);
        let mut best = Combination::none(attacker);
        // A search cut short leaves the best run so far, and the oracle knows that it was.
        let _ = find_richest(&mut oracle, board, worthless, &mut best);
        Combination { verdict: oracle.conclude(best.verdict, best.verdict.succeeds()), ..best }
    }

    /// The defender's moves that stop a combination found in this position: each with `Win`, or
    /// with `Unknown` if it was not refuted within `budget`, which each move gets in full.
    pub fn combination_defend(
        &mut self,
        board: &mut Board,
        combination: &Combination,
        budget: Budget,
    ) -> Vec<(Point, Verdict)> {
        let Combination { attacker, prey, moves, alternatives, .. } = *combination;
        let targets: Vec<Target> =
            alternatives.iter().map(|stone| Target::at(board, stone)).collect();
        let tries = defences(board, attacker, &prey, &moves).into_iter().map(|at| {
            let mut oracle = Oracle::new(self, budget);
            let mut hunt = Hunt::local(&mut oracle, attacker, &targets);
            let undo = board.force(attacker.opponent(), at);
            let run = hunt.shortest(board, LONGEST).ok().flatten();
            board.undo(undo);
            let rank = run.map_or(0, |run| run.rank);
            (at, oracle.conclude(verdict_of(OUTRIGHT - rank, at.into()), rank > 0))
        });
        tries.filter(|&(_, verdict)| verdict != Verdict::Loss).collect()
    }
}

fn pair(board: &Board, one: Point, other: Point) -> (Colour, [Target; 2]) {
    let owner = board.colour(one).expect("the target is a stone");
    assert!(board.has(owner, other), "{one} and {other} are not of one colour");
    (owner.opponent(), [one, other].map(|stone| Target::at(board, stone)))
}

/// Each run found raises the stakes, until the strings that are larger still are safe.
fn find_richest(
    oracle: &mut Oracle,
    board: &mut Board,
    worthless: &PointSet,
    best: &mut Combination,
) -> Result<(), Spent> {
    let attacker = best.attacker;
    let mut targets = Vec::new();
    for stone in board.strings().collect::<Vec<_>>() {
        if board.has(attacker.opponent(), stone)
            && !worthless.contains(stone)
            && oracle.study(board, stone, attacker)?.rank == 0
        {
            targets.push(Target::at(board, stone));
        }
    }
    targets.sort_by_key(|target| Reverse(target.size));
    while let Some(run) = Hunt::local(oracle, attacker, &targets).shortest(board, LONGEST)? {
        *best = Combination::of(board, attacker, run, &targets);
        targets.retain(|target| target.size > run.gain);
    }
    Ok(())
}

/// The legal moves that may stop a run: its own points, and what strengthens its prey.
fn defences(board: &Board, attacker: Colour, prey: &PointSet, moves: &PointSet) -> Vec<Point> {
    let weak_prey = prey.iter().filter(|&stone| board.liberty_count(stone) < SAFE_LIBERTIES);
    let close: PointSet = weak_prey.flat_map(|stone| board.liberties(stone)).collect();
    let neighbours = prey.iter().flat_map(|stone| board.enemies_of(stone));
    let counters = neighbours.filter(|&own| board.liberty_count(own) <= 2);
    let points = (close | *moves).grown() | counters.flat_map(|own| board.liberties(own)).collect();
    points.iter().filter(|&at| board.is_legal(attacker.opponent(), at)).collect()
}

/// The move that holds the attacker to the lowest rank, and that rank.
fn best_defence(
    hunt: &mut Hunt,
    board: &mut Board,
    latest: &mut Move,
) -> Result<(Rank, Move), Spent> {
    let Some(threat) = hunt.best(board, LONGEST_AGAINST_TWO)? else { return Ok((0, Move::Pass)) };
    let (defender, mut best) = (hunt.attacker.opponent(), (threat.rank, Move::Pass));
    let mut tries = defences(board, hunt.attacker, &threat.prey, &threat.moves);
    for target in hunt.targets {
        if hunt.oracle.study(board, target.stone, hunt.attacker)?.rank > 0 {
            let saves = hunt.oracle.saves(board, target.stone, threat.rank)?;
            tries = saves.iter().filter(|&at| board.is_legal(defender, at)).collect();
        }
    }
    for at in tries {
        *latest = at.into();
        let undo = board.force(defender, at);
        let run = hunt.best(board, LONGEST_AGAINST_TWO);
        board.undo(undo);
        let rank = run?.map_or(0, |run| run.rank);
        if rank < best.0 {
            best = (rank, at.into());
        }
        if rank == 0 {
            break;
        }
    }
    Ok(best)
}
