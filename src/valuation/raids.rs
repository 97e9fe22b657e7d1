//! Gains that take several moves, so that no count after one move sees them: break-ins into
//! territory, and combinations.

use super::{Argument, Reason, Target};
use crate::analysis::{Analysis, Region};
use crate::board::{Board, Cell, Colour, Move, Point, PointSet};
use crate::read::combination::Combination;
use crate::read::{Budget, Reader};

/// A territory with less than this behind its border is left to the count.
const LEAST_DEPTH: usize = 3;
/// The steps over which a string can break in, and then spoils the territory.
const REACH: usize = 4;
/// Enough for a double atari, and for most runs of two threats.
const FOLLOW_UP: Budget = Budget::nodes(300);
/// The strings tried against each territory.
const RAIDERS: usize = 2;

/// The moves by which `by` breaks into a territory, or keeps the opponent out of one.
pub fn break_ins(
    analysis: &Analysis,
    by: Colour,
    reader: &mut Reader,
    budget: Budget,
) -> Vec<(Point, Argument)> {
    let (mut board, mut moves) = (analysis.board().clone(), Vec::new());
    let (empty, dead) = (board.all(Cell::Empty), analysis.dead_stones());
    let territories = analysis.outlook(by.opponent()).held(empty, Region::Territory);
    for owner in Colour::BOTH {
        for territory in territories[owner].components() {
            let depths = territory - (empty - territory).grown();
            if depths.len() < LEAST_DEPTH {
                continue;
            }
            let raiders = board.all(owner.opponent()) - dead;
            let by_distance =
                (1..=REACH).flat_map(|steps| depths.spread(&empty, steps).grown() & raiders);
            let mut tried = PointSet::EMPTY;
            let strings: Vec<Point> = by_distance
                .filter(|&stone| tried.insert(board.anchor(stone)))
                .take(RAIDERS)
                .collect();
            for string in strings {
                let Some(Move::Play(entry)) =
                    reader.break_in(&mut board, string, &depths, budget).chosen()
                else {
                    continue;
                };
                let points = (PointSet::from(entry).spread(&empty, REACH) & territory).len() as f32;
                let heart =
                    depths.iter().min_by_key(|at| at.distance(entry)).expect("there are depths");
                if owner != by {
                    moves.push((entry, Argument { reason: Reason::BreaksIn(heart), points }));
                } else if let Some(Move::Play(at)) =
                    reader.block_off(&mut board, string, &depths, budget).chosen()
                {
                    moves.push((at, Argument { reason: Reason::Blocks(heart), points }));
                }
                break;
            }
        }
    }
    moves
}

/// A run of threats by `attacker` against living stones, its largest prey, and its points.
fn hunt(
    analysis: &Analysis,
    board: &mut Board,
    attacker: Colour,
    reader: &mut Reader,
    budget: Budget,
) -> Option<(Combination, Target, f32)> {
    let found = reader.combination_attack(board, attacker, &analysis.dead_stones(), budget);
    let prey = found
        .prey
        .iter()
        .filter(|&stone| !board.is_empty(stone))
        .max_by_key(|&stone| board.stone_count(stone))?;
    found
        .verdict
        .succeeds()
        .then(|| (found, Target::new(board, prey), 2.0 * found.gain as f32 + 2.0))
}

/// The combination that `by` would have with a second move in the position analysed.
pub fn combination_threat(after: &Analysis, by: Colour, reader: &mut Reader) -> Option<Argument> {
    let (_, prey, points) = hunt(after, &mut after.board().clone(), by, reader, FOLLOW_UP)?;
    Some(Argument { reason: Reason::ThreatensCombination(prey), points })
}

/// The move that starts the best combination for `by`, and those that stop the opponent's.
pub fn combinations(
    analysis: &Analysis,
    by: Colour,
    reader: &mut Reader,
    budget: Budget,
) -> Vec<(Point, Argument)> {
    let (mut board, mut moves) = (analysis.board().clone(), Vec::new());
    if let Some((found, prey, points)) = hunt(analysis, &mut board, by, reader, budget) {
        let first = found.verdict.chosen().and_then(Move::point);
        moves.extend(first.map(|at| (at, Argument { reason: Reason::Combination(prey), points })));
    }
    if let Some((found, prey, points)) = hunt(analysis, &mut board, by.opponent(), reader, budget) {
        let defences =
            reader.combination_defend(&mut board, &found, Budget::nodes(budget.node_count() / 8));
        let sure = defences.into_iter().filter(|(_, verdict)| verdict.is_win());
        moves.extend(
            sure.map(|(at, _)| (at, Argument { reason: Reason::StopsCombination(prey), points })),
        );
    }
    moves
}
