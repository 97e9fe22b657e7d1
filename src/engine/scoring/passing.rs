//! Which moves are still worth playing, and so when to pass.

use super::survey::proven_areas;
use super::{Settlement, Survey, life};
use crate::board::{Board, Cell, Colour, Move, PerColour, PointSet};
use crate::game::{Counting, Game};
use crate::search::playout::{is_reckless, prepared, vital_point_around};

/// Above this share of contested points, a position is in its middle game.
const MIDDLE_GAME: f32 = 0.15;
/// In a brief survey, a point that leans less than this is contested.
const CONTESTED: f32 = 0.5;
/// Playouts behind a decision to pass.
const PLAYOUTS_TO_PASS: usize = 64;
/// A group is at risk if it leans less than this to its owner when the opponent moves first.
const SAFE_GROUP: f32 = 0.5;
/// The same for a point of territory.
const SAFE_POINT: f32 = 0.2;

/// The points where `by` still has something to gain or protect; none means pass. All are legal
/// under every rule set. With `cleanup`, the opponent's dead stones are captured before passing.
pub fn worthwhile_moves(game: &Game, by: Colour, cleanup: bool) -> PointSet {
    let board = game.board();
    let playable = |points: PointSet| -> PointSet {
        let empty = (points & board.all(Cell::Empty)).iter();
        empty.filter(|&at| !board.is_eye(by, at) && game.is_legal_everywhere(by, at)).collect()
    };
    let unproven = |proven: &PerColour<PointSet>| {
        PointSet::whole(board.size()) - proven[Colour::Black] - proven[Colour::White]
    };
    if is_opening(board) {
        let moves = playable(unproven(&proven_areas(board)));
        if !moves.is_empty() {
            return moves;
        }
    }
    let mut survey = Survey::brief(game);
    let unproven = unproven(&survey.proven);
    if is_middle_game(&survey) {
        let moves = playable(sensible(board, by, unproven - uncontested(&survey)));
        if !moves.is_empty() {
            return moves;
        }
    }
    survey.extend_to(PLAYOUTS_TO_PASS);
    let settlement = survey.settlement_without(life::dead_stones(&survey));
    let open = neutral_points(game, &settlement)
        | at_stake(&survey, &settlement, by, by)
        | at_stake(&survey, &settlement, by, by.opponent());
    let moves = playable(sensible(board, by, open & unproven));
    if moves.is_empty() && must_capture(game, &settlement, by, cleanup) {
        return capturing_moves(board, by, &settlement, playable);
    }
    moves
}

/// Whether every border is closed, so that counting gives the result.
pub(super) fn is_ready_to_count(game: &Game) -> bool {
    let board = game.board();
    if is_opening(board) {
        return false;
    }
    let survey = Survey::conclusive(game);
    let settlement = survey.settlement_without(life::dead_stones(&survey));
    open_borders(board, &settlement).is_empty() && !is_middle_game(&survey)
}

/// Whether the stones are too few to wall anything off, or both players are scattered over one
/// open area. It needs no playouts.
fn is_opening(board: &Board) -> bool {
    let (size, empty) = (board.size(), board.all(Cell::Empty));
    let is_shared = |region: PointSet| {
        let rim = region.grown();
        let [black, white] = Colour::BOTH.map(|side| rim & board.all(side));
        let is_spread = |stones: PointSet| stones.components().nth(2).is_some();
        4 * black.len().min(white.len()) >= black.len().max(white.len())
            && is_spread(black.flooded(&board.all(Colour::Black)))
            && is_spread(white.flooded(&board.all(Colour::White)))
    };
    size.area() - empty.len() < size.width().min(size.height())
        || empty.components().any(|region| 2 * region.len() > size.area() && is_shared(region))
}

fn is_middle_game(survey: &Survey) -> bool {
    let board = survey.board();
    let contested = board.points().filter(|&at| survey.lean(Colour::Black, at).abs() < CONTESTED);
    contested.count() as f32 > MIDDLE_GAME * board.size().area() as f32
}

/// The points that, with all around them, went to the same player in every playout.
fn uncontested(survey: &Survey) -> PointSet {
    let board = survey.board();
    let doubtful = board.points().filter(|&at| survey.lean(Colour::Black, at).abs() < 1.0);
    PointSet::whole(board.size()) - doubtful.collect::<PointSet>().grown()
}

/// The empty ones of `points`, each replaced by its approach move where it needs one, or left out
/// where it would throw stones away.
fn sensible(board: &Board, by: Colour, points: PointSet) -> PointSet {
    (points & board.all(Cell::Empty)).iter().filter_map(|at| prepared(board, by, at)).collect()
}

/// The neutral regions in which some point could still become territory.
fn open_borders(board: &Board, settlement: &Settlement) -> PointSet {
    let neutral = settlement.count.dame - settlement.seki.flooded(&settlement.count.dame);
    let [black, white] = Colour::BOTH.map(|side| (board.all(side) - settlement.dead).grown());
    (neutral - (black & white)).flooded(&neutral)
}

/// The neutral points that can change the count.
fn neutral_points(game: &Game, settlement: &Settlement) -> PointSet {
    match game.rules.counting {
        Counting::Area => settlement.count.dame,
        Counting::Territory => open_borders(game.board(), settlement),
    }
}

/// The points that decide the fate of what is counted for `owner` but may yet be lost.
fn at_stake(survey: &Survey, settlement: &Settlement, by: Colour, owner: Colour) -> PointSet {
    let board = survey.board();
    let lean = |at| survey.ownership[owner.opponent()].lean(owner, at);
    let is_weak =
        |string: &PointSet| string.iter().map(lean).sum::<f32>() < SAFE_GROUP * string.len() as f32;
    let living = board.all(owner) - settlement.dead;
    let captives = board.all(owner.opponent()) & settlement.dead;
    let mut points = PointSet::EMPTY;
    for string in living.components().chain(captives.components()).filter(is_weak) {
        points |= string.grown();
    }
    let _ = by;
    points.extend(settlement.count.territory[owner].iter().filter(|&at| lean(at) < SAFE_POINT));
    points
}

/// Whether dead stones might be counted as alive, to `by`'s cost.
fn must_capture(game: &Game, settlement: &Settlement, by: Colour, cleanup: bool) -> bool {
    let pass_ends_game = game.moves().next_back() == Some((by.opponent(), Move::Pass));
    let outcome = |lead: f64| lead.partial_cmp(&0.0);
    let as_it_stands = game.count(&PointSet::EMPTY, &PointSet::EMPTY).score;
    cleanup
        || !game.rules.removes_dead_stones
        || (game.rules.counting == Counting::Area
            && pass_ends_game
            && outcome(as_it_stands.lead_of(by)) < outcome(settlement.count.score.lead_of(by)))
}

/// The next steps in taking the opponent's dead stones off, in an order that keeps them dead.
fn capturing_moves(
    board: &Board,
    by: Colour,
    settlement: &Settlement,
    playable: impl Fn(PointSet) -> PointSet,
) -> PointSet {
    let captives = settlement.dead & board.all(by.opponent());
    let liberties = captives.grown() & board.all(Cell::Empty);
    let vital = liberties.iter().filter_map(|at| vital_point_around(board, by.opponent(), at));
    let is_solid = |&at: &_| board.liberties_after(by, at, 3) >= 3;
    let steps = [
        liberties.iter().filter(|&at| board.captures_at(by, at) > 0).collect(),
        vital.filter(|&at| !is_reckless(board, by, at)).collect(),
        liberties.iter().filter(is_solid).collect(),
        sensible(board, by, liberties),
    ];
    steps.into_iter().map(playable).find(|moves| !moves.is_empty()).unwrap_or_default()
}
