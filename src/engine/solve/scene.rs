//! Where a problem's fight is. By the convention of problems, the open board around it belongs to
//! the nearest stones, so a group that gets there is safe.

use super::Problem;
use crate::board::{Board, Cell, Colour, PerColour, PointSet};
use crate::game::{Game, KoRule, Rules};
use crate::search::Ownership;

/// Stones no further than this from the enemy are in the fight.
const CONTACT: usize = 3;
/// An empty point is contested if both players' stones can walk there in so many steps.
const WALK: usize = 4;
/// A space of up to so many points is no open board.
const POCKET: usize = 12;
/// A string with no more liberties than this may be captured in a fight that it touches.
const FEW_LIBERTIES: usize = 3;
/// A stone is in doubt if it falls this far short of 1, on a scale from safe at 1 to dead at -1.
const DOUBT: f32 = 0.3;
/// The worth of points, where a stone in the fight has 1.
const WORTH_OF_THE_TARGET: f32 = 4.0;
const WORTH_OF_THE_REST: f32 = 0.3;
const RULES: Rules = Rules { ko: KoRule::Simple, ..Rules::CHINESE };

pub(super) struct Scene {
    /// The position, without the moves that led to it.
    pub game: Game,
    /// Where stones may be played.
    pub region: PointSet,
    /// All the rest.
    pub conceded: PerColour<PointSet>,
    /// Parts of the region, with what each of their points is worth.
    worth: [(PointSet, f32); 3],
}

impl Scene {
    /// The whole board, with every point worth the same.
    pub fn whole(problem: &Problem) -> Scene {
        let whole = PointSet::whole(problem.board().size());
        Scene::new(problem, whole, whole)
    }

    /// All that the problem might be about.
    pub fn around_the_fight(problem: &Problem) -> Scene {
        let focus = focus(problem);
        let region = problem.region.unwrap_or_else(|| surroundings(problem.board(), focus));
        Scene::new(problem, region, focus)
    }

    /// Without the parts that are far from any stone whose `ownership` is in doubt.
    pub fn narrowed(self, problem: &Problem, ownership: &Ownership) -> Scene {
        let (board, focus) = (self.board(), focus(problem));
        let doubt =
            |stone| board.colour(stone).map_or(0.0, |owner| 1.0 - ownership.lean(owner, stone));
        let greatest = focus.iter().map(doubt).fold(0.0, f32::max);
        if problem.region.is_some() || greatest < DOUBT {
            return self;
        }
        let doubtful = focus.iter().filter(|&stone| doubt(stone) >= (greatest / 2.0).min(DOUBT));
        let region = surroundings(board, doubtful.chain(problem.target).collect());
        Scene::new(problem, region, focus & region)
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// The stones that the fight can be about.
    pub fn stones(&self) -> PointSet {
        self.board().occupied() & self.region
    }

    /// What an area is worth.
    pub fn worth_of(&self, area: PointSet) -> f32 {
        self.worth.iter().map(|&(part, worth)| worth * (part & area).len() as f32).sum()
    }

    fn new(problem: &Problem, region: PointSet, focus: PointSet) -> Scene {
        let (board, mover) = (problem.board(), problem.game.to_move());
        let target: PointSet = problem.target.into_iter().flat_map(|at| board.stones(at)).collect();
        Scene {
            game: Game::from_position(board.clone(), mover, RULES, problem.game.komi),
            region,
            conceded: PerColour(spheres(board, mover).0.map(|sphere| sphere - region)),
            worth: [
                (target, WORTH_OF_THE_TARGET),
                ((focus & region) - target, 1.0),
                (region - focus - target, WORTH_OF_THE_REST),
            ],
        }
    }
}

/// The stones that the fight is likely to be about.
fn focus(problem: &Problem) -> PointSet {
    let (board, whole) = (problem.board(), PointSet::whole(problem.board().size()));
    let stones = board.occupied() & problem.region.unwrap_or(whole);
    if let Some(target) = problem.target {
        let own = board.all(board.colour(target).expect("the target is a stone"));
        let (string, passable) =
            (board.stones(target).collect::<PointSet>(), board.all(Cell::Empty) | own);
        let group = (string.spread(&passable, CONTACT) & own).flooded(&own);
        return group.spread(&whole, CONTACT) & stones;
    }
    let in_contact = |by: Colour| {
        (board.all(by.opponent()).spread(&whole, CONTACT) & board.all(by)).flooded(&board.all(by))
    };
    let contested = (in_contact(Colour::Black) | in_contact(Colour::White)) & stones;
    if contested.is_empty() { stones } else { contested }
}

/// The contested points near the `core`, the strings there, the liberties of the weak ones, and the
/// pockets that those leave.
fn surroundings(board: &Board, core: PointSet) -> PointSet {
    let (whole, empty) = (PointSet::whole(board.size()), board.all(Cell::Empty));
    let [black, white] = Colour::BOTH.map(|by| board.all(by).spread(&empty, WALK));
    let mut near = core | (black & white & core.spread(&empty, CONTACT));
    let (touched, close) = ((near.grown() & whole) - empty, core.grown().grown());
    for string in board.strings() {
        let stones: PointSet = board.stones(string).collect();
        if board.liberty_count(string) <= FEW_LIBERTIES && stones.intersects(&close) {
            near |= stones.spread(&empty, 1);
        } else if stones.intersects(&touched) {
            near |= stones;
        }
    }
    let is_pocket = |part: &PointSet| part.len() <= POCKET && part.intersects(&near.grown());
    (whole - near).components().filter(is_pocket).fold(near, |region, pocket| region | pocket)
}

/// Each player's stones and the points that are nearer to them. The `mover` loses ties.
fn spheres(board: &Board, mover: Colour) -> PerColour<PointSet> {
    let (mut spheres, mut free) = (PerColour::from_fn(|by| board.all(by)), board.all(Cell::Empty));
    while free.intersects(&(spheres[mover] | spheres[mover.opponent()]).grown()) {
        for by in [mover.opponent(), mover] {
            spheres[by] = spheres[by].spread(&free, 1);
            free -= spheres[by];
        }
    }
    spheres
}
