//! How long a search goes on: a fixed effort, or one that bends to how hard the move is.

use std::time::{Duration, Instant};

use super::{Engine, Level, Player};
use crate::board::Colour;
use crate::search::{Contest, Progress};

/// The usual playouts for a move at the highest level, which take less time than GNU Go's.
const USUAL_PLAYOUTS: f64 = 4000.0;
/// The net's search gets the evaluations that usually take this long for each line of the board,
/// which comes to about half of GNU Go's time.
const USUAL_TIME_A_LINE: Duration = Duration::from_millis(20);
/// A hard move may take so many times the usual effort.
const HARD_MOVE: f64 = 2.5;
/// Most searches stop early, so on a clock the usual effort can be more than an even share.
const OVERBOOKING: f64 = 1.6;
/// The rival is not expected to gain more than this share of the playouts to come.
const RIVALS_BEST_HOPE: f64 = 0.5;
/// A move is hard if the rival has this share of the leader's visits.
const CLOSE_CONTEST: f64 = 0.6;
/// With this chance of winning, a move gets only this share of the effort.
const WON: f32 = 0.98;
const SHARE_WHEN_WON: f64 = 0.4;
/// No choice counts as settled before this share of the usual effort.
const FIRST_LOOK: f64 = 0.1;
/// Kept back from a clock's allowance, for the last playouts and the reply.
const WINDING_UP: Duration = Duration::from_millis(3);

#[derive(Clone, Copy)]
enum Usual {
    Playouts(u64),
    Time(Duration),
}

/// What one move's search may spend.
pub(super) struct Effort {
    start: Instant,
    pub(super) most_playouts: u64,
    most_time: Option<Duration>,
    /// With none, the search goes on to one of the limits.
    usual: Option<Usual>,
}

impl Engine {
    /// The effort for a move of `by` that is begun now.
    pub(super) fn effort(&mut self, by: Colour) -> Effort {
        let share_of_clock = |shares: f64| {
            let moves = (f64::from(self.moves_left(by)) / shares).ceil() as u32;
            self.clock.allowance(by, moves).map(|time| time.saturating_sub(WINDING_UP))
        };
        let options = &self.options;
        let mut effort = Effort {
            start: Instant::now(),
            most_playouts: options.playouts.map_or(u64::MAX, |count| count.get().into()),
            most_time: share_of_clock(1.0).into_iter().chain(options.move_time).min(),
            usual: None,
        };
        if self.has_fixed_effort() {
            return effort;
        }
        match share_of_clock(OVERBOOKING).filter(|_| options.level == Level::MAX) {
            Some(time) => {
                effort.usual = Some(Usual::Time(time));
                effort.most_time = share_of_clock(OVERBOOKING * HARD_MOVE);
            }
            None => {
                let playouts = options.level.share().powi(2) * self.usual_playouts();
                effort.usual = Some(Usual::Playouts(playouts as u64));
                effort.most_playouts = (playouts * HARD_MOVE) as u64;
            }
        }
        effort
    }

    fn usual_playouts(&mut self) -> f64 {
        if self.player() != Player::Neural {
            return USUAL_PLAYOUTS;
        }
        let lines = (self.board().size().area() as f64).sqrt();
        self.evaluations_in(USUAL_TIME_A_LINE.mul_f64(lines)).min(USUAL_PLAYOUTS)
    }

    /// Whether the user has said how long each search is.
    pub(super) fn has_fixed_effort(&self) -> bool {
        self.options.playouts.is_some() || self.options.move_time.is_some()
    }
}

impl Effort {
    /// Whether the search may have both so many playouts and so much time.
    pub(super) fn allows(&self, (playouts, time): (u64, Duration)) -> bool {
        self.most_playouts >= playouts && self.most_time.is_none_or(|most| most >= time)
    }

    /// Makes it exactly so many playouts, unless time runs out.
    pub(super) fn fix_at(&mut self, playouts: u64) {
        (self.most_playouts, self.usual) = (playouts, None);
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.most_time.is_some_and(|most| self.start.elapsed() >= most)
    }

    /// Whether more playouts are unlikely to change the choice, or not worth what they cost.
    pub(super) fn is_enough(&self, progress: &Progress) -> bool {
        let playouts = progress.playouts() as f64;
        let spent = match self.usual {
            None => return false,
            Some(Usual::Playouts(usual)) => playouts / usual as f64,
            Some(Usual::Time(usual)) => self.start.elapsed().div_duration_f64(usual),
        };
        progress.contest().is_none_or(|contest| is_settled(contest, playouts, spent))
    }
}

/// `spent` is the share of the usual effort that the playouts have taken.
fn is_settled(contest: Contest, playouts: f64, spent: f64) -> bool {
    let (leader, rival) = (f64::from(contest.leader_visits), f64::from(contest.rival_visits));
    let spent = if contest.leader_win_rate >= WON { spent / SHARE_WHEN_WON } else { spent };
    let is_hard = contest.rival_looks_better || rival > CLOSE_CONTEST * leader;
    let to_come = playouts * (if is_hard { HARD_MOVE } else { 1.0 } / spent - 1.0);
    spent >= FIRST_LOOK && leader - rival > RIVALS_BEST_HOPE * to_come
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contest(leader_visits: u32, rival_visits: u32) -> Contest {
        Contest { leader_visits, leader_win_rate: 0.5, rival_visits, rival_looks_better: false }
    }

    fn settles(leader_visits: u32, rival_visits: u32, spent: f64) -> bool {
        is_settled(contest(leader_visits, rival_visits), 1000.0 * spent, spent)
    }

    #[test]
    fn a_won_game_takes_less_effort() {
        assert!(is_settled(Contest { leader_win_rate: 0.99, ..contest(200, 50) }, 500.0, 0.5));
    }

    #[test]
    fn a_clear_choice_stops_early_and_a_close_one_gets_more_time() {
        assert!(settles(450, 20, 0.5));
        assert!(!settles(200, 50, 0.5));
        assert!(settles(400, 100, 1.0));
        assert!(!settles(400, 350, 1.0));
        assert!(settles(1000, 990, HARD_MOVE));
    }

    #[test]
    fn visits_from_an_earlier_search_settle_nothing_before_a_fresh_look() {
        assert!(!settles(100_000, 10, 0.01));
    }
}
