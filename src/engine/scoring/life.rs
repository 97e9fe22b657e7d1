//! From evidence to verdicts: which stones are dead, and which live in seki.

use super::Survey;
use super::borders::open_points;
use crate::board::{Board, Cell, Colour, PerColour, Point, PointSet};

/// Stones that lean further than this to the opponent are dead, and to their owner, alive.
const DECISIVE: f32 = 0.5;
/// A string beside living friends, as in a ko, is dead only if it leans this far.
const HOPELESS: f32 = 0.85;
/// Among close calls, each stone adds this much to a group's claim to life.
const CLAIM_PER_STONE: f32 = 0.03;

/// The stones of one colour that are linked by empty points. Once the borders are closed, they
/// live or die together.
struct Group {
    owner: Colour,
    stones: PointSet,
    lean: f32,
}

pub(super) fn dead_stones(survey: &Survey) -> PointSet {
    let board = survey.board();
    let mut dead = PointSet::EMPTY;
    let mut close_calls = Vec::new();
    let mut has_foothold = PerColour([false; 2]);
    for group in groups(survey) {
        let lean = |string: &PointSet| survey.mean_lean(group.owner, string);
        let strings = || group.stones.components();
        if strings().any(|string| lean(&string) > DECISIVE && group.lean > -DECISIVE) {
            has_foothold[group.owner] = true;
            // Through an open border, dead stones can be linked to living ones.
            let is_lost = |string: &PointSet| {
                let is_astray = || string.grown().intersects(&open_points(board, PointSet::EMPTY));
                lean(string) < -HOPELESS || (lean(string) < -DECISIVE && is_astray())
            };
            strings().filter(is_lost).for_each(|string| dead |= string);
        } else if group.lean < -DECISIVE {
            dead |= group.stones;
        } else {
            close_calls.push(group);
        }
    }
    // A player with no living group has closed no border, so nothing shows what they gave up.
    close_calls.retain(|group| has_foothold[group.owner]);
    let claim = |group: &Group| group.lean + CLAIM_PER_STONE * group.stones.len() as f32;
    close_calls.sort_by(|one, other| claim(one).total_cmp(&claim(other)));
    for group in close_calls {
        if was_given_up(board, &group, dead) {
            dead |= group.stones;
        }
    }
    for owner in Colour::BOTH {
        // Stones are not dead if no living enemy is there to take them.
        if (board.all(owner.opponent()) - dead).is_empty() {
            dead -= board.all(owner);
        }
    }
    dead
}

fn groups(survey: &Survey) -> impl Iterator<Item = Group> {
    let board = survey.board();
    Colour::BOTH.into_iter().flat_map(move |owner| {
        let own = board.all(owner);
        let rooms = (own | board.all(Cell::Empty)).components();
        let groups = rooms.map(move |room| room & own).filter(|stones| !stones.is_empty());
        groups.map(move |stones| Group { owner, stones, lean: survey.mean_lean(owner, &stones) })
    })
}

/// Players close the borders of what they think is alive. So a group whose fate is a close call
/// was given up if it stands open to the opponent's territory, or encloses nothing at all.
fn was_given_up(board: &Board, group: &Group, dead: PointSet) -> bool {
    let around = group.stones.grown();
    let holds_captives = around.intersects(&(dead & board.all(group.owner.opponent())));
    let contested = (board.all(group.owner.opponent()) - dead).grown();
    let encloses_nothing = (around & (board.all(Cell::Empty) - contested)).is_empty();
    !holds_captives && (encloses_nothing || around.intersects(&open_points(board, dead)))
}

/// The living stones that mostly end beside a point that neither player dares to fill, and the
/// stones that share their eyes.
pub(super) fn seki_stones(survey: &Survey, dead: &PointSet) -> PointSet {
    let board = survey.board();
    let mut seki = PointSet::EMPTY;
    for owner in Colour::BOTH {
        let stones = board.all(owner) - *dead - survey.proven[owner];
        let racing: PointSet = stones.iter().filter(|&at| survey.seki_share(at) > 0.5).collect();
        let not_own = PointSet::whole(board.size()) - board.all(owner);
        let is_eye = |at: &Point| at.neighbours().iter().all(|&next| !not_own.contains(next));
        let eyes: PointSet = (racing.grown() & not_own).iter().filter(is_eye).collect();
        seki |= (racing | eyes).flooded(&stones) & stones;
    }
    seki
}
