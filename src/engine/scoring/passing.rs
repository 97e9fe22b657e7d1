//! Which moves are still worth playing, and so when to pass.

use super::loose_ends::{LooseEnds, WEAK_LIBERTIES};
use super::survey::proven_areas;
use super::{Settlement, Survey, cleanup, stage};
use crate::board::{Board, Cell, Colour, PerColour, PointSet};
use crate::game::{Counting, Game};
use crate::search::playout::prepared;

/// Playouts behind a decision in the endgame.
const ENDGAME_PLAYOUTS: usize = 48;
/// A point may look insecure by chance, so these are played before points are spent on it.
const SECOND_LOOK_PLAYOUTS: usize = 144;
/// A fight is unsettled if moving first changes a string's lean by this much.
const FIRST_MOVE_SWING: f32 = 0.7;
/// What leans less than this to its owner, when the opponent moves first, is not yet secure.
const SECURE: f32 = 0.2;

/// The points where `by` still has something to gain or protect; none means pass. All are legal
/// under every rule set. With `cleanup`, the opponent's dead stones are captured before passing.
pub fn worthwhile_moves(game: &Game, by: Colour, cleanup: bool) -> PointSet {
    let (board, player) = (game.board(), Player { game, by });
    if stage::is_opening(board) {
        let moves = player.legal(unproven(board, &proven_areas(board)));
        if !moves.is_empty() {
            return moves;
        }
    }
    let mut survey = Survey::brief(game);
    if stage::is_middle_game(&survey) {
        let moves = player.sensible(unproven(board, &survey.proven) - uncontested(&survey));
        if !moves.is_empty() {
            return moves;
        }
    }
    survey.extend_to(ENDGAME_PLAYOUTS);
    let mut loose_ends = LooseEnds::new(board, by);
    let settlement = survey.agreed_settlement();
    let borders = player.sensible(settlement.open_borders(board));
    if !borders.is_empty() {
        let urgent = loose_ends.captures_and_saves(&settlement) | insecure(&survey, &settlement);
        let rest = player.sensible(settlement.count.dame - settlement.seki.grown());
        return borders | rest | player.legal(urgent) | player.ko_threats();
    }
    if !insecure(&survey, &settlement).is_empty() {
        survey.extend_to(SECOND_LOOK_PLAYOUTS);
    }
    survey.search_fights();
    player.last_moves(&survey, &mut loose_ends, cleanup)
}

#[derive(Clone, Copy)]
struct Player<'a> {
    game: &'a Game,
    by: Colour,
}

impl Player<'_> {
    /// What is left once the borders are closed, the most urgent kind alone.
    fn last_moves(self, survey: &Survey, loose_ends: &mut LooseEnds, cleanup: bool) -> PointSet {
        let (board, settlement) = (survey.board(), survey.agreed_settlement());
        let urgent = self
            .legal(self.fight_moves(survey) | loose_ends.captures_and_saves(&settlement))
            | self.sensible(settlement.open_borders(board))
            | self.sensible(insecure(survey, &settlement));
        if !urgent.is_empty() {
            return urgent;
        }
        let dame = settlement.count.dame & board.all(Cell::Empty);
        let fills_dame = self.game.rules.counting == Counting::Area
            || loose_ends.hides_weakness(&settlement, dame);
        if fills_dame {
            let moves = self.legal(loose_ends.safe_fills(&settlement, dame));
            if !moves.is_empty() {
                return moves;
            }
        }
        if cleanup || self.dead_stones_would_cost(&settlement) {
            let mut steps =
                cleanup::steps(board, self.by, &settlement).map(|step| self.legal(step));
            return steps.find(|moves| !moves.is_empty()).unwrap_or_default();
        }
        PointSet::EMPTY
    }

    /// The best move in each fight that goes to whoever moves first.
    fn fight_moves(self, survey: &Survey) -> PointSet {
        let is_unsettled = |stake: PointSet| {
            Colour::BOTH.into_iter().any(|owner| {
                (stake & survey.board().all(owner)).components().any(|string| {
                    let lean = |first| survey.lean_after(first, owner, &string);
                    lean(owner) - lean(owner.opponent()) > FIRST_MOVE_SWING
                })
            })
        };
        let unsettled = survey.fights.iter().filter(|fight| is_unsettled(fight.stake));
        unsettled.filter_map(|fight| fight.duels[self.by].best.point()).collect()
    }

    /// While the player may not retake a ko, the moves that press a string with few liberties.
    fn ko_threats(self) -> PointSet {
        let board = self.game.board();
        if board.ko().is_none_or(|ko| ko.banned != self.by) {
            return PointSet::EMPTY;
        }
        let enemies = board.strings().filter(|&string| board.has(self.by.opponent(), string));
        let weak = enemies.filter(|&string| board.liberty_count(string) <= WEAK_LIBERTIES);
        self.legal(weak.flat_map(|string| board.liberties(string)).collect())
    }

    /// Whether dead stones will be counted as alive, or might be and would turn the result.
    fn dead_stones_would_cost(self, settlement: &Settlement) -> bool {
        let Player { game, by } = self;
        let outcome = |lead: f64| lead.partial_cmp(&0.0);
        let as_it_stands = game.count(&PointSet::EMPTY, &PointSet::EMPTY).score;
        !game.rules.removes_dead_stones
            || (game.rules.counting == Counting::Area
                && game.opponent_has_passed(by)
                && outcome(as_it_stands.lead_of(by)) < outcome(settlement.count.score.lead_of(by)))
    }

    fn legal(self, points: PointSet) -> PointSet {
        self.game.playable(self.by, points)
    }

    /// A point where stones would be thrown away is left out, or replaced by the
    /// approach move that it needs.
    fn sensible(self, points: PointSet) -> PointSet {
        let board = self.game.board();
        let empty = (points & board.all(Cell::Empty)).iter();
        self.legal(empty.filter_map(|at| prepared(board, self.by, at)).collect())
    }
}

fn unproven(board: &Board, proven: &PerColour<PointSet>) -> PointSet {
    PointSet::whole(board.size()) - proven[Colour::Black] - proven[Colour::White]
}

/// The points that, with all around them, went to the same player in every playout.
fn uncontested(survey: &Survey) -> PointSet {
    let board = survey.board();
    let doubtful = board.points().filter(|&at| survey.lean(Colour::Black, at).abs() < 1.0);
    PointSet::whole(board.size()) - doubtful.collect::<PointSet>().grown()
}

/// The points around what is counted for a player but may yet be lost, unless a search has
/// looked at it.
fn insecure(survey: &Survey, settlement: &Settlement) -> PointSet {
    let board = survey.board();
    let searched = survey.fights.iter().fold(PointSet::EMPTY, |all, fight| all | fight.stake);
    let mut points = PointSet::EMPTY;
    for owner in Colour::BOTH {
        let held = (board.all(owner) - settlement.dead) | settlement.count.territory[owner];
        for at in held - searched {
            if survey.evidence(owner.opponent(), at).lean(owner, at) < SECURE {
                points.insert(at);
            }
        }
    }
    points | (points - board.all(Cell::Empty)).grown()
}
