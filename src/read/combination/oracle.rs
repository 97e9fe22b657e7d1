//! The tactical reader as a combination asks it: briefly, once a position, and on one budget.

use rustc_hash::FxHashMap;

use crate::board::{Board, Colour, Move, Point, PointSet};
use crate::read::{Budget, Reader, Reading, SAFE_LIBERTIES, Verdict};

/// Enough to see that a string is in no trouble, which is the usual answer.
const GLANCE: Budget = Budget::nodes(10);
/// A string that seems to be in trouble gets this share of the whole budget, within these limits.
const STUDIES: u32 = 32;
const STUDY_NODES: [u32; 2] = [30, 2_000];

/// The budget has ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent;

/// How well the attacker does: a [`Verdict::rank`].
pub(super) type Rank = u8;
pub(super) const OUTRIGHT: Rank = 3;

/// The verdict of a rank.
pub(super) fn verdict_of(rank: Rank, chosen: Move) -> Verdict {
    [Verdict::Loss, Verdict::BadKo(chosen), Verdict::GoodKo(chosen), Verdict::Win(chosen)]
        [usize::from(rank)]
}

/// One string's fate, with the first player's move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fate {
    /// The attacker's, whoever moved first.
    pub rank: Rank,
    pub chosen: Move,
}

/// The position's hash and ko point, the string, the first player and the budget.
type Question = (u64, Option<Point>, Point, Colour, u32);

pub(super) struct Oracle<'a> {
    reader: &'a mut Reader,
    /// The reader's count of nodes at which the budget ends.
    limit: u64,
    study: Budget,
    known: FxHashMap<Question, (Verdict, Verdict)>,
    /// Whether some answer was only the reader's guess.
    has_guessed: bool,
    /// Whether some answer was a ko.
    pub has_seen_ko: bool,
}

impl<'a> Oracle<'a> {
    pub fn new(reader: &'a mut Reader, budget: Budget) -> Oracle<'a> {
        let study = (budget.node_count() / STUDIES).clamp(STUDY_NODES[0], STUDY_NODES[1]);
        Oracle {
            limit: reader.nodes + u64::from(budget.node_count()),
            reader,
            study: Budget::nodes(study),
            known: FxHashMap::default(),
            has_guessed: false,
            has_seen_ko: false,
        }
    }

    /// Counts a position of the combination itself.
    pub fn visit(&mut self) -> Result<(), Spent> {
        self.reader.nodes += 1;
        self.within_budget(GLANCE).map(drop)
    }

    fn within_budget(&mut self, budget: Budget) -> Result<Budget, Spent> {
        let left = self.limit.saturating_sub(self.reader.nodes);
        self.has_guessed |= left == 0;
        (left > 0).then(|| Budget::nodes(left.min(budget.node_count().into()) as u32)).ok_or(Spent)
    }

    /// What a glance makes of the string at `target` with `mover` first.
    pub fn glance(
        &mut self,
        board: &mut Board,
        target: Point,
        mover: Colour,
    ) -> Result<Fate, Spent> {
        let (_, guess) = self.read(board, target, mover, GLANCE)?;
        Ok(fate(board, target, mover, guess))
    }

    /// As [`glance`](Self::glance), but a capture is believed only after a longer reading.
    pub fn study(
        &mut self,
        board: &mut Board,
        target: Point,
        mover: Colour,
    ) -> Result<Fate, Spent> {
        let (mut verdict, mut guess) = self.read(board, target, mover, GLANCE)?;
        if verdict == Verdict::Unknown || fate(board, target, mover, guess).rank > 0 {
            (verdict, guess) = self.read(board, target, mover, self.study)?;
        }
        self.has_guessed |= verdict == Verdict::Unknown;
        self.has_seen_ko |= guess.is_ko();
        Ok(fate(board, target, mover, guess))
    }

    /// The verdict and the guess.
    fn read(
        &mut self,
        board: &mut Board,
        target: Point,
        mover: Colour,
        budget: Budget,
    ) -> Result<(Verdict, Verdict), Spent> {
        if board.liberty_count(target) >= SAFE_LIBERTIES {
            let verdict = verdict_of(OUTRIGHT * Rank::from(board.has(mover, target)), Move::Pass);
            return Ok((verdict, verdict));
        }
        let ban = board.ko().map(|ko| ko.point);
        let question = (board.hash(), ban, board.anchor(target), mover, budget.node_count());
        if let Some(&answer) = self.known.get(&question) {
            return Ok(answer);
        }
        let budget = self.within_budget(budget)?;
        let verdict = self.reader.capture(board, target, budget).0.solve(board, mover);
        let answer = (verdict, self.reader.latest().guess);
        self.known.insert(question, answer);
        Ok(answer)
    }

    /// The owner's moves that hold an attack on the string at `target` below `rank`.
    pub fn saves(
        &mut self,
        board: &mut Board,
        target: Point,
        rank: Rank,
    ) -> Result<PointSet, Spent> {
        let budget = self.within_budget(self.study)?;
        let (mut search, owner) = self.reader.capture(board, target, budget);
        Ok(search.moves_as_good_as(board, owner, verdict_of(OUTRIGHT + 1 - rank, Move::Pass)))
    }

    /// Leaves `guess` as the reader's latest, and returns it unless it is in doubt: a capture that
    /// was found stands by itself, but the lack of one may be for want of reading.
    pub fn conclude(self, guess: Verdict, found_capture: bool) -> Verdict {
        self.reader.memory.latest = Reading { is_exhaustive: false, ..Reading::evident(guess) };
        if !found_capture && self.has_guessed { Verdict::Unknown } else { guess }
    }
}

fn fate(board: &Board, target: Point, mover: Colour, guess: Verdict) -> Fate {
    let rank = guess.rank().expect("a guess is never unknown");
    Fate {
        rank: if board.has(mover, target) { OUTRIGHT - rank } else { rank },
        chosen: guess.chosen().unwrap_or(Move::Pass),
    }
}
