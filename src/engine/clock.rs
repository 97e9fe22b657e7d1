//! Both players' clocks, and how long a move may take.

use std::time::Duration;

use crate::board::{Colour, PerColour};

/// Kept back from every deadline, for the network and for clients that round against us.
const MARGIN: Duration = Duration::from_secs(1);
/// On a short clock the margin shrinks to this fraction of the time that is left.
const LARGEST_MARGIN_SHARE: f64 = 0.25;

/// The time that each player starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The main time.
    pub main: Duration,
    /// What is added to it.
    pub overtime: Overtime,
}

impl TimeControl {
    /// Reads GTP's three numbers. No period is sudden death; a period with no stones, or no time
    /// at all, is no limit.
    pub fn canadian(main: Duration, period: Duration, stones: u32) -> Option<TimeControl> {
        if period.is_zero() {
            (!main.is_zero()).then_some(TimeControl { main, overtime: Overtime::None })
        } else {
            (stones > 0)
                .then_some(TimeControl { main, overtime: Overtime::Canadian { period, stones } })
        }
    }
}

/// The time that a player has beyond the main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overtime {
    /// Absolute time, or sudden death.
    None,
    /// So many stones in each period.
    Canadian {
        /// The length of a period.
        period: Duration,
        /// The moves to make in it.
        stones: u32,
    },
    /// One move in each period; a move that takes longer uses the period up.
    Japanese {
        /// The length of a period.
        period: Duration,
        /// How many there are.
        periods: u32,
    },
    /// The main time grows with each move.
    Fischer {
        /// What each move adds.
        increment: Duration,
        /// The most that the main time can grow to.
        cap: Option<Duration>,
        /// The longest that one move may take.
        longest_move: Option<Duration>,
    },
}

/// What one player's clock shows, as `time_left` states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Face {
    time: Duration,
    /// Zero in main time; then the stones left in a Canadian period, or the Japanese periods left.
    count: u32,
}

/// The engine keeps time itself, since some clients never say how much is left.
#[derive(Clone, Debug, Default)]
pub(super) struct Clock {
    control: Option<TimeControl>,
    faces: PerColour<Option<Face>>,
}

impl Clock {
    pub fn new(control: Option<TimeControl>) -> Clock {
        let face = control.map(|control| Face { time: control.main, count: 0 });
        Clock { control, faces: PerColour([face; 2]) }
    }

    pub fn restart(&mut self) {
        *self = Clock::new(self.control);
    }

    pub fn set(&mut self, colour: Colour, time: Duration, count: u32) {
        self.faces[colour] = Some(Face { time, count });
    }

    /// The time for the next of about `moves_left` moves, or `None` if the player has no clock.
    pub fn allowance(&self, colour: Colour, moves_left: u32) -> Option<Duration> {
        let Face { time, count } = self.faces[colour]?;
        let share_of_main = less_margin(time) / moves_left.max(1);
        Some(match (self.overtime(), count) {
            (Overtime::Fischer { increment, longest_move, .. }, _) => (share_of_main
                + less_margin(increment))
            .min(less_margin(longest_move.map_or(time, |longest| longest.min(time)))),
            (Overtime::Canadian { period, stones }, 0) => {
                share_of_main.saturating_add(less_margin(period) / stones.max(1))
            }
            (Overtime::Japanese { period, periods: 1.. }, 0) => {
                share_of_main.saturating_add(less_margin(period))
            }
            (_, 0) => {
                // With no overtime to come, the margin must not shrink as the time does.
                let main = self.control.map_or(time, |control| control.main.max(time));
                time.saturating_sub(main - less_margin(main)) / moves_left.max(1)
            }
            (Overtime::Japanese { .. }, _) => less_margin(time),
            (_, stones) => less_margin(time) / stones,
        })
    }

    /// Charges a player for one move.
    pub fn spend(&mut self, colour: Colour, mut spent: Duration) {
        let overtime = self.overtime();
        let Some(face) = &mut self.faces[colour] else { return };
        if face.count == 0
            && spent > face.time
            && let Overtime::Canadian { period, stones: count }
            | Overtime::Japanese { period, periods: count } = overtime
            && count > 0
        {
            spent -= face.time;
            *face = Face { time: period, count };
        }
        let time = face.time.saturating_sub(spent);
        *face = match (overtime, face.count) {
            (Overtime::Fischer { increment, cap, .. }, _) => {
                Face { time: (time + increment).min(cap.unwrap_or(Duration::MAX)), count: 0 }
            }
            (_, 0) => Face { time, count: 0 },
            (Overtime::Japanese { period, .. }, periods) => {
                let used_up = spent.div_duration_f64(period) as u32;
                Face { time: period, count: periods.saturating_sub(used_up).max(1) }
            }
            (Overtime::Canadian { period, stones }, 1) => Face { time: period, count: stones },
            // Without settings, the next period can only be taken to be like this one.
            (Overtime::None, 1) => *face,
            (_, stones) => Face { time, count: stones - 1 },
        };
    }

    fn overtime(&self) -> Overtime {
        self.control.map_or(Overtime::None, |control| control.overtime)
    }
}

fn less_margin(time: Duration) -> Duration {
    time - MARGIN.min(time.mul_f64(LARGEST_MARGIN_SHARE))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour::{Black, White};

    const fn secs(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    fn clock(main: u64, overtime: Overtime) -> Clock {
        Clock::new(Some(TimeControl { main: secs(main), overtime }))
    }

    #[test]
    fn absolute_time_is_shared_among_the_moves_and_never_runs_out() {
        let mut clock = clock(101, Overtime::None);
        assert_eq!(clock.allowance(Black, 50), Some(secs(2)));
        let mut total = Duration::ZERO;
        for _ in 0..1000 {
            let allowance = clock.allowance(Black, 20).unwrap();
            clock.spend(Black, allowance);
            total += allowance;
        }
        assert!(total < secs(101), "{total:?}");
        assert_eq!(clock.allowance(White, 50), Some(secs(2)));
    }

    #[test]
    fn a_canadian_period_is_shared_among_its_stones_and_then_renewed() {
        let mut clock = clock(10, Overtime::Canadian { period: secs(31), stones: 3 });
        clock.spend(Black, secs(20));
        assert_eq!(clock.allowance(Black, 50), Some(secs(10)));
        clock.spend(Black, secs(2));
        assert_eq!(clock.allowance(Black, 50), Some(secs(18)));
        clock.spend(Black, secs(2));
        assert_eq!(clock.allowance(Black, 50), Some(secs(10)));
    }

    #[test]
    fn under_japanese_time_the_count_is_periods_not_stones() {
        let mut clock = clock(0, Overtime::Japanese { period: secs(30), periods: 5 });
        assert_eq!(clock.allowance(Black, 50), Some(secs(29)));
        clock.set(Black, secs(30), 5);
        assert_eq!(clock.allowance(Black, 50), Some(secs(29)));
        clock.spend(Black, secs(65));
        assert_eq!(clock.faces[Black], Some(Face { time: secs(30), count: 3 }));
    }

    #[test]
    fn a_fischer_increment_is_not_spent_before_it_arrives() {
        let fischer =
            Overtime::Fischer { increment: secs(30), cap: Some(secs(20)), longest_move: None };
        let mut clock = clock(5, fischer);
        assert_eq!(clock.allowance(Black, 50), Some(secs(4)));
        clock.spend(Black, secs(1));
        assert_eq!(clock.allowance(Black, 50), Some(secs(19)));
    }

    #[test]
    fn time_left_counts_without_settings_until_the_next_game() {
        let mut clock = Clock::default();
        clock.set(White, Duration::ZERO, 0);
        assert_eq!(clock.allowance(White, 50), Some(Duration::ZERO));
        assert_eq!(clock.allowance(Black, 50), None);
        clock.restart();
        assert_eq!(clock.allowance(White, 50), None);
    }
}
