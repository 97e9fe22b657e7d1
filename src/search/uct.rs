//! The evaluator of `--player uct`: playouts at the leaves, the valuator's priors, UCB1 and RAVE.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::playout::Playout;
use super::tree::{Evaluator, GameEvaluator, Node, Outcome, Sequel};
use crate::board::{Board, Colour, Move, PerColour, PointMap, PointSet};
use crate::game::{Counting, Game};
use crate::valuation::{Valuator, ValuedMove};

/// Priors cost about as much as a playout, so a leaf that is seldom visited does without.
const EXPANDS_AFTER: u32 = 6;
/// Below the root, only so many of the likeliest moves are kept.
const MOST_CHILDREN: usize = 32;
/// So many of them are valued again on the player's next turn.
const CARRIED_OVER: usize = 20;
const PASS_PRIOR: f32 = 0.002;
/// The most visits that a move's all-moves-as-first results can be worth.
const AMAF_EQUIVALENCE: f32 = 300.0;
/// A move starts with so many visits at its parent's utility.
const VIRTUAL_VISITS: f32 = 8.0;
/// The utility that a move loses when its prior is e times smaller.
const BIAS: f32 = 0.012;
/// The visits after which that loss is halved.
const BIAS_HALF_LIFE: f32 = 200.0;
/// The weight of UCB1's bonus, which each move gets in proportion to the root of its prior.
const EXPLORATION: f32 = 0.42;
/// A node tries its likeliest moves: so many at first, and more with the root of its visits.
const FIRST_WIDTH: usize = 4;
const WIDENING: f32 = 2.0;

pub(crate) struct Uct<'a> {
    valuator: &'a Valuator,
    game: Game,
    start: Playout,
    playout: Playout,
    /// Of the latest playout.
    areas: PerColour<PointSet>,
    /// What turns Black's lead in area into the result.
    adjustment: f32,
    rng: Xoshiro256PlusPlus,
}

impl<'a> Uct<'a> {
    pub(crate) fn new(game: &Game, valuator: &'a Valuator, seed: u64) -> Uct<'a> {
        let start = Playout::continuing(game);
        // Half the time, the player to move also plays the last stone, which costs a point.
        let last_stone = 0.5 * stone_cost(game) * game.to_move().sign() as f32;
        Uct {
            valuator,
            game: game.clone(),
            playout: start.clone(),
            start,
            areas: PerColour::default(),
            adjustment: game.area_adjustment() as f32 - last_stone,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// The priors of these moves, and of a pass.
    pub(crate) fn priors_of<'m>(
        moves: impl IntoIterator<Item = &'m ValuedMove>,
    ) -> Vec<(Move, f32)> {
        let stones =
            moves.into_iter().map(|valued| (valued.at.into(), valued.log_probability.exp()));
        stones.chain([(Move::Pass, PASS_PRIOR)]).collect()
    }
}

/// The points worth valuing at the end of `path`. Two moves change little far from them, so there
/// the moves that the player had before will do.
fn shortlist(board: &Board, path: &[&Node]) -> PointSet {
    let [.., earlier, parent, leaf] = path else { return PointSet::whole(board.size()) };
    let around = |node: &Node, steps| {
        (0..steps).fold(node.played.point().into_iter().collect(), |near: PointSet, _| near.grown())
    };
    let own = earlier.children().iter().take(CARRIED_OVER);
    let former = own.chain(parent.children().iter().take(FIRST_WIDTH));
    let mut points = around(leaf, 3) | around(parent, 1);
    points.extend(former.filter_map(|node| node.played.point()));
    let weak = board.strings().filter(|&string| board.liberty_count(string) <= 2);
    points.extend(weak.flat_map(|string| board.liberties(string)));
    points
}

/// The points that a stone costs its player, beside what it does to the areas.
fn stone_cost(game: &Game) -> f32 {
    f32::from(game.rules.counting == Counting::Territory)
}

impl Evaluator for Uct<'_> {
    fn expands_after(&self) -> u32 {
        EXPANDS_AFTER
    }

    #[inline]
    fn select<'n>(&self, parent: &'n Node, _: &[Move]) -> &'n Node {
        let visits = parent.visits() as f32;
        let (expected, log_visits) = (1.0 - parent.utility(), (visits + 2.0).ln());
        let width = FIRST_WIDTH + (WIDENING * visits.sqrt()) as usize;
        parent.most_urgent(width, |child| {
            let (own, amaf) = (child.visits() as f32, child.amaf());
            let borrowed = amaf.weight * AMAF_EQUIVALENCE / (amaf.weight + AMAF_EQUIVALENCE);
            let evidence =
                child.total_utility() + borrowed * amaf.value + VIRTUAL_VISITS * expected;
            evidence / (own + borrowed + VIRTUAL_VISITS)
                + BIAS * child.log_prior * BIAS_HALF_LIFE / (BIAS_HALF_LIFE + own)
                + EXPLORATION * (child.prior * log_visits / (own + 1.0)).sqrt()
        })
    }

    fn priors(&mut self, line: &[Move], path: &[&Node]) -> Vec<(Move, f32)> {
        for &played in line {
            self.game.force(self.game.to_move(), played).expect("the tree's moves are legal");
        }
        let moves = self.valuator.glance_at(&self.game, &shortlist(self.game.board(), path));
        line.iter().for_each(|_| _ = self.game.undo());
        Uct::priors_of(moves.iter().take(MOST_CHILDREN))
    }

    fn evaluate(&mut self, line: &[Move], sequel: &mut Sequel) -> Outcome {
        self.playout.restart(&self.start, line);
        self.playout.finish_watched(&mut self.rng, |_, played| sequel.push(played));
        self.areas = self.playout.areas();
        let [black, white] = self.areas.0.map(|area| area.len() as f32);
        // A pass in the tree saves its player the cost of a stone.
        let passes =
            |first| line.iter().skip(first).step_by(2).filter(|&&m| m == Move::Pass).count() as f32;
        let passes = (passes(0) - passes(1)) * self.game.to_move().sign() as f32;
        Outcome::by(black - white + self.adjustment + passes * stone_cost(&self.game))
    }
}

impl GameEvaluator for Uct<'_> {
    const SCOUTING: u32 = 32;
    const CHOOSES_BY_BOUND: bool = false;

    fn add_ownership(&self, sums: &mut PointMap<f64>) {
        for owner in Colour::BOTH {
            self.areas[owner].iter().for_each(|at| sums[at] += f64::from(owner.sign()));
        }
    }
}
