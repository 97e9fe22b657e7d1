//! Why one move is better than another: the search says whose fate differs, and the readers are
//! asked to confirm it. What they cannot confirm is put in weaker words.

use std::cmp::Reverse;

use super::Finding;
use super::view::View;
use crate::analysis::{Analysis, Effort};
use crate::board::{Board, Colour, Move, Point, PointSet, Size};
use crate::engine::Engine;
use crate::game::Game;
use crate::read::{Budget, SAFE_LIBERTIES, Verdict};
use crate::valuation::Target;

/// Stones that lean this far to their owner live, and this far to the opponent, die.
const DECIDED: f32 = 0.5;
/// A move bears on stones whose lean it changes by this much.
const SWING: f32 = 0.4;
/// Fewer stones are spoken of as captured rather than killed, if both readers agree.
const SMALLEST_GROUP: usize = 5;
/// More would bury the point.
const MOST_FINDINGS: usize = 2;
/// A group is told of only if it has this share of the largest swing.
const LEAST_SHARE: f32 = 0.3;
/// Moves this close are choices within one fight.
const NEARBY: usize = 2;

const PLACES: [[&str; 3]; 3] = [
    ["in the lower left", "on the lower side", "in the lower right"],
    ["on the left side", "in the centre", "on the right side"],
    ["in the upper left", "on the upper side", "in the upper right"],
];

/// Two moves in one position, and what follows each.
pub(super) struct Comparison {
    pub(super) game: Game,
    pub(super) played: Move,
    pub(super) better: Move,
    pub(super) actual: View,
    pub(super) instead: View,
}

/// Neighbouring strings of one colour that fare worse for the player after the move played.
struct Stake {
    stones: PointSet,
    target: Target,
    /// The change of lean, summed over the stones.
    swing: f32,
}

#[derive(Clone, Copy)]
enum Reader {
    Tactics,
    Life,
}

impl Comparison {
    /// One at least, the weightiest first.
    pub(super) fn findings(&self, engine: &mut Engine) -> Vec<Finding> {
        if self.better == Move::Pass {
            return vec![self.lost_stone(engine).unwrap_or(Finding::Needless)];
        }
        let stakes = self.stakes();
        let fates = stakes.iter().filter_map(|stake| self.fate(engine, stake));
        let fates: Vec<_> = fates.take(MOST_FINDINGS).collect();
        if !fates.is_empty() {
            return fates;
        }
        let fault = self.wasted_stone(engine).or_else(|| self.lost_stone(engine));
        let pressure = stakes.first().map(|stake| match stake.target {
            own if own.colour == self.player() => Finding::Weakens(own),
            hostile => Finding::Relieves(hostile),
        });
        let findings: Vec<_> = [fault, self.link(engine), pressure]
            .into_iter()
            .flatten()
            .take(MOST_FINDINGS)
            .collect();
        if findings.is_empty() { vec![self.ground()] } else { findings }
    }

    fn player(&self) -> Colour {
        self.game.to_move()
    }

    fn board(&self) -> &Board {
        self.game.board()
    }

    /// How much more the points lean to the player after the better move.
    fn gain(&self, points: &PointSet) -> f32 {
        self.instead.lean(self.player(), points) - self.actual.lean(self.player(), points)
    }

    /// The largest first.
    fn stakes(&self) -> Vec<Stake> {
        let (board, mut stakes) = (self.board(), Vec::new());
        for colour in Colour::BOTH {
            let strings = board.all(colour).components();
            let swung: PointSet =
                strings.filter(|string| self.gain(string) >= SWING).flatten().collect();
            for around in (swung.grown() - board.all(colour.opponent())).components() {
                let stones = around & swung;
                let Some(at) = self.largest_string(stones) else { continue };
                let target = Target { colour, at, stones: stones.len() };
                stakes.push(Stake {
                    stones,
                    target,
                    swing: self.gain(&stones) * stones.len() as f32,
                });
            }
        }
        stakes.sort_by(|one, other| other.swing.total_cmp(&one.swing));
        let least = stakes.first().map_or(0.0, |largest| LEAST_SHARE * largest.swing);
        stakes.retain(|stake| stake.swing >= least);
        stakes
    }

    fn largest_string(&self, stones: PointSet) -> Option<Point> {
        stones.iter().min_by_key(|&at| Reverse(self.board().stone_count(at)))
    }

    /// That the stones live after one move and die after the other, if a reader finds so too.
    fn fate(&self, engine: &mut Engine, &Stake { stones, target, .. }: &Stake) -> Option<Finding> {
        let is_own = target.colour == self.player();
        let (living, dying) =
            if is_own { (&self.instead, &self.actual) } else { (&self.actual, &self.instead) };
        let string: PointSet = self.board().stones(target.at).collect();
        let is_decided = |points| {
            living.lean(target.colour, points) >= DECIDED
                && dying.lean(target.colour, points) <= -DECIDED
        };
        if !is_decided(&stones) || !is_decided(&string) {
            return None;
        }
        let mut confirms = |reader| {
            survives(engine, reader, dying, target) == Some(false)
                && survives(engine, reader, living, target) == Some(true)
        };
        let captive = Target { stones: string.len(), ..target };
        let by_tactics = if is_own { Finding::IsCaptured } else { Finding::Escapes }(captive);
        let by_life = if is_own { Finding::Dies } else { Finding::Survives }(target);
        let mut tries = [(Reader::Tactics, by_tactics), (Reader::Life, by_life)];
        if string != stones || stones.len() >= SMALLEST_GROUP {
            tries.reverse();
        }
        tries.into_iter().find(|&(reader, _)| confirms(reader)).map(|(_, finding)| finding)
    }

    /// That the move is played against stones of either colour that die whatever is played.
    fn wasted_stone(&self, engine: &mut Engine) -> Option<Finding> {
        let around = PointSet::from(self.played.point()?).grown();
        let at = self.largest_string(around & self.board().occupied())?;
        let string: PointSet = self.board().stones(at).collect();
        let target = Target { colour: self.board().colour(at)?, at, stones: string.len() };
        let views = [&self.actual, &self.instead];
        let is_dead = views.iter().all(|view| view.lean(target.colour, &string) <= -DECIDED)
            && views.iter().all(|view| survives(engine, Reader::Life, view, target) == Some(false));
        let is_own = target.colour == self.player();
        is_dead.then(|| if is_own { Finding::AddsToDead } else { Finding::AttacksDead }(target))
    }

    /// That the new stone is simply lost.
    fn lost_stone(&self, engine: &mut Engine) -> Option<Finding> {
        let (colour, board) = (self.player(), self.actual.game.board());
        let at = self.played.point().filter(|&at| board.has(colour, at))?;
        let target = Target { colour, at, stones: board.stone_count(at) };
        let is_lost = self.actual.lean(colour, &board.stones(at).collect()) <= -DECIDED
            && survives(engine, Reader::Tactics, &self.actual, target) == Some(false);
        is_lost.then_some(Finding::Capturable(target))
    }

    /// A connection that the better move decides, and that the opponent is expected to turn to.
    fn link(&self, engine: &mut Engine) -> Option<Finding> {
        let (better, answer) = (self.better.point()?, self.actual.best().point()?);
        let analysis = Analysis::new(
            self.board(),
            &mut engine.reader,
            Effort { life: Budget::NONE, ..Effort::STANDARD },
        );
        let mut links = analysis.links().iter().filter(|link| {
            !link.holds()
                && link.contest.moves.contains(better)
                && link.contest.moves.contains(answer)
        });
        links.find_map(|link| {
            let (one, other) = link.ends;
            let owner = self.board().colour(one)?;
            let is_own = owner == self.player();
            let mut verdict = |view: &View| {
                let stand = [one, other].iter().all(|&at| view.game.board().has(owner, at));
                engine.start(view.game.clone());
                let ask = if is_own { Engine::disconnect } else { Engine::connect };
                stand.then(|| ask(engine, one, other).guess)
            };
            (verdict(&self.actual)?.is_win() && verdict(&self.instead)? == Verdict::Loss)
                .then(|| if is_own { Finding::IsCut } else { Finding::Joins }(one, other))
        })
    }

    fn ground(&self) -> Finding {
        let moves = self.played.point().zip(self.better.point());
        if moves.is_some_and(|(played, better)| played.distance(better) <= NEARBY) {
            return Finding::Shape;
        }
        let size = self.board().size();
        let gain_in = |name: &&str| {
            let points: PointSet = size.points().filter(|&at| place(size, at) == *name).collect();
            self.gain(&points) * points.len() as f32
        };
        let places = PLACES.into_iter().flatten();
        let richest = places.max_by(|one, other| gain_in(one).total_cmp(&gain_in(other)));
        Finding::Ground(richest.expect("there are places"))
    }
}

/// Whether the stones survive with the view's player to move; `None` if it depends on a ko.
fn survives(engine: &mut Engine, reader: Reader, view: &View, target: Target) -> Option<bool> {
    let (board, owner_moves) = (view.game.board(), view.game.to_move() == target.colour);
    if !board.has(target.colour, target.at) {
        return Some(false);
    }
    engine.start(view.game.clone());
    let reading = match (reader, owner_moves) {
        (Reader::Tactics, _) if board.liberty_count(target.at) >= SAFE_LIBERTIES => {
            return Some(true);
        }
        (Reader::Tactics, true) => engine.defend(target.at),
        (Reader::Tactics, false) => engine.attack(target.at),
        (Reader::Life, true) => engine.live(target.at),
        (Reader::Life, false) => engine.kill(target.at),
    };
    (!reading.guess.is_ko()).then(|| reading.guess.is_win() == owner_moves)
}

fn place(size: Size, at: Point) -> &'static str {
    let third = |line: usize, lines: usize| (6 * line + 3) / (2 * lines);
    PLACES[third(at.row(), size.height())][third(at.column(), size.width())]
}
