//! Choosing the groups that the life reader's model learns from.

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::Group;
use super::breath::Breath;
use crate::board::{Board, Colour, Point, PointMap, PointSet};
use crate::read::{Budget, Example, Opinion, Reader, Verdict};

/// Most groups are plainly alive or plainly dead, so lessons take only this share of those.
const FOREGONE_SHARE: f64 = 0.05;
/// Races are rare, so this share of the positions is used only if it has one.
const RACES_ONLY: f64 = 0.7;
const GLANCE: Budget = Budget::nodes(4);
/// A player may give up a smaller group that could live, so its fate says little.
const WORTH_SAVING: usize = 4;

/// Hemmed-in groups of some size teach the most, and their fights come to an end.
fn interest(board: &Board, group: &Group) -> f64 {
    let size = (group.stones.len() + group.inside.len()).min(10);
    let share = if group.looks_alive(board) { FOREGONE_SHARE } else { 1.0 };
    share * size as f64 / (10 + 2 * group.open_air.len()) as f64
}

/// A stone of each of two hostile groups that have to fight each other, where the count is close.
fn race(reader: &mut Reader, board: &mut Board, rng: &mut impl Rng) -> Option<[Point; 2]> {
    let (mut seen, mut cornered) = (PointSet::EMPTY, Vec::new());
    for string in board.strings().collect::<Vec<_>>() {
        if !seen.contains(string) && board.stone_count(string) >= 3 {
            let group = reader.sketch(board, string, &PointSet::EMPTY);
            seen |= group.stones;
            let is_cornered =
                group.least_eyes() < 2 && group.open_air.is_empty() && group.liberties.len() >= 3;
            cornered.extend(is_cornered.then_some((string, group)));
        }
    }
    let pairs = cornered.iter().flat_map(|one| cornered.iter().map(move |other| (one, other)));
    let close = pairs.filter(|((_, one), (_, other))| {
        one.owner != other.owner
            && one.stones.grown().intersects(&other.stones)
            && Breath::of(board, one, other).lead_over(Breath::of(board, other, one)).abs() <= 3
    });
    close.choose(rng).map(|((one, _), (other, _))| [*one, *other])
}

pub(in crate::read) fn lesson(
    reader: &mut Reader,
    board: &mut Board,
    mover: Colour,
    budget: Budget,
    rng: &mut impl Rng,
) -> Option<Vec<Example>> {
    let mut examples = Vec::new();
    for (target, rival) in
        race(reader, board, rng).into_iter().flat_map(|[one, other]| [(one, other), (other, one)])
    {
        let setting = reader.setting(board, target, Some(rival));
        examples.extend(reader.survival(setting, budget).teach(board, mover, rng));
    }
    if !examples.is_empty() || rng.random_bool(RACES_ONLY) {
        return Some(examples);
    }
    let mut strings: Vec<_> = board.strings().collect();
    strings.shuffle(rng);
    let mut seen = PointSet::EMPTY;
    let target = strings.into_iter().find(|&string| {
        if seen.contains(string) {
            return false;
        }
        let group = reader.sketch(board, string, &PointSet::EMPTY);
        seen |= group.stones;
        rng.random_bool(interest(board, &group))
            && (rng.random_bool(2.0 * FOREGONE_SHARE)
                || reader.kill(board, string, GLANCE) != Verdict::Loss
                    && reader.live(board, string, GLANCE) != Verdict::Loss)
    })?;
    Some(reader.life(board, target, budget).0.teach(board, mover, rng))
}

impl Reader {
    /// What the life reader's model could learn from a stronger player's move, if it is made
    /// beside a group whose life is in doubt.
    pub fn life_imitation(
        &mut self,
        board: &mut Board,
        opinion: Opinion,
        rng: &mut impl Rng,
    ) -> Option<Example> {
        let played = PointSet::from(opinion.policy.first()?.0.point()?);
        let target = (played.grown().grown() & board.occupied()).iter().choose(rng)?;
        let group = self.sketch(board, target, &PointSet::EMPTY);
        let is_taken = rng.random_bool(interest(board, &group));
        is_taken
            .then(|| self.life(board, target, Budget::NONE).0.teach_opinion(board, opinion, None))?
    }

    /// The same from one who also says who will own each point, from 1 for Black to -1 for White.
    pub fn life_outcomes(
        &mut self,
        board: &mut Board,
        opinion: Opinion,
        ownership: &PointMap<f32>,
        rng: &mut impl Rng,
    ) -> Vec<Example> {
        let (mut seen, mut examples) = (PointSet::EMPTY, Vec::new());
        for string in board.strings().collect::<Vec<Point>>() {
            if seen.contains(string) {
                continue;
            }
            let group = self.sketch(board, string, &PointSet::EMPTY);
            seen |= group.stones;
            let lean = group.stones.iter().map(|stone| ownership[stone]).sum::<f32>();
            let chance = 0.5 + 0.5 * opinion.mover.sign() as f32 * lean / group.stones.len() as f32;
            let is_telling = group.stones.len() + group.inside.len() >= WORTH_SAVING;
            if is_telling && rng.random_bool(interest(board, &group).sqrt()) {
                let (mut search, _) = self.life(board, string, Budget::NONE);
                examples.extend(search.teach_opinion(board, opinion, Some(chance)));
            }
        }
        examples
    }
}
