//! Questions about life that come down to [`Reader::kill`] or [`Reader::live`] on another board.

use crate::board::{Board, Colour, Move, Point, PointSet};
use crate::read::{Attempt, Budget, Contest, EyeSpace, Reader, Verdict};

/// The first moves that are tried for a threat.
const THREATS_TRIED: usize = 6;

/// Where a budget ends, these go by the likeliest verdict. Each leaves the board as it was.
impl Reader {
    /// Two moves in a row by which `by` kills the group at `target`, or makes it live if it is
    /// their own: the verdict with the first, and the second. That is a pass if one move does it.
    ///
    /// # Panics
    /// If there is no stone at `target`.
    pub fn life_threat(
        &mut self,
        board: &mut Board,
        target: Point,
        by: Colour,
        budget: Budget,
    ) -> Option<(Verdict, Move)> {
        let (mut search, owner) = self.life(board, target, budget);
        let direct = search.attempt(board, by);
        if direct.guess().succeeds() {
            return Some((direct.guess(), Move::Pass));
        }
        direct.prospects.iter().take(THREATS_TRIED).find_map(|threat| {
            let follow_up = |board: &mut Board| match board.has(owner, target) {
                true => self.life(board, target, budget).0.attempt(board, by).guess(),
                false => Verdict::Win(Move::Pass),
            };
            let second = board.with_move(by, threat.at, follow_up).ok()?;
            Some((second.with_move(threat.at.into()), second.chosen()?))
        })
    }

    /// Whether the owner's move `at` gives life to the groups at both `stones`.
    ///
    /// # Panics
    /// Unless both are stones.
    pub fn join_and_live(
        &mut self,
        board: &mut Board,
        stones: [Point; 2],
        at: Point,
        budget: Budget,
    ) -> Verdict {
        let verdicts =
            stones.map(|stone| self.guess(|reader| reader.live_with(board, stone, at, budget)));
        verdicts.into_iter().min_by_key(|verdict| verdict.rank()).expect("there are two")
    }

    /// Whether filling the liberties of the string at `target` leaves its captor a living group.
    ///
    /// # Panics
    /// If there is no stone at `target`.
    pub fn is_substantial(&mut self, board: &Board, target: Point, budget: Budget) -> bool {
        let owner = board.colour(target).expect("the target is a stone");
        let (string, captor): (PointSet, _) = (board.stones(target).collect(), owner.opponent());
        let wall = string.grown() - string;
        let stones = board.points().filter(|&at| !string.contains(at));
        let stones = stones
            .filter_map(|at| Some((board.colour(at).or(wall.contains(at).then_some(captor))?, at)));
        let mut after = Board::with_stones(board.size(), stones);
        let largest =
            (wall & after.all(captor)).iter().max_by_key(|&stone| after.stone_count(stone));
        largest.is_some_and(|stone| {
            self.guess(|reader| reader.kill(&mut after, stone, budget)) == Verdict::Loss
        })
    }

    /// The eye space that `at` lies in; where one lies within another, the inner one. The table of
    /// shapes takes the walls to be safe, so a space that should give life by itself is also read.
    pub fn eye_space(&mut self, board: &mut Board, at: Point, budget: Budget) -> Option<EyeSpace> {
        let mut unseen = PointSet::from(at).grown().grown().grown() & board.occupied();
        let mut spaces = Vec::new();
        while let Some(stone) = unseen.first() {
            let group = self.group(board, stone);
            unseen -= group.stones;
            let own = group.eye_spaces.into_iter().filter(|space| space.points.contains(at));
            spaces.extend(own.map(|space| (stone, space)));
        }
        let (stone, mut space) = spaces.into_iter().min_by_key(|(_, space)| space.points.len())?;
        if space.most == 2 {
            let Contest { attack, defence, .. } = self.life_contest(board, stone, budget);
            let vital = |attempt: &Attempt| {
                attempt.guess().chosen().and_then(Move::point).into_iter().collect()
            };
            if !defence.guess().succeeds() {
                (space.least, space.most) = (space.least.min(1), 1);
            } else if attack.guess().succeeds() {
                (space.least, space.spoils, space.makes) =
                    (space.least.min(1), vital(&attack), vital(&defence));
            }
        }
        Some(space)
    }
}
