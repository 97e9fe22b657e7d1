//! Time controls, and the clock that enforces one.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// Each player's time, in whole seconds as GTP requires.
///
/// It is written `300` (absolute), `300+60/10` (Canadian: then 60 seconds for every 10 stones) or
/// `300+3x20` (Japanese: then 3 periods of 20 seconds).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    main: u32,
    overtime: Overtime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Overtime {
    None,
    Canadian { period: u32, stones: u32 },
    Japanese { period: u32, periods: u32 },
}

impl TimeControl {
    /// The command that announces it. Plain GTP knows Japanese overtime only as a single period.
    pub(super) fn command(self, knows_periods: bool) -> String {
        let main = self.main;
        match self.overtime {
            Overtime::None => format!("time_settings {main} 0 0"),
            Overtime::Canadian { period, stones } => {
                format!("time_settings {main} {period} {stones}")
            }
            Overtime::Japanese { period, periods } if knows_periods => {
                format!("kgs-time_settings byoyomi {main} {period} {periods}")
            }
            Overtime::Japanese { period, .. } => format!("time_settings {main} {period} 1"),
        }
    }

    /// The values of SGF's `TM` and `OT`.
    pub(super) fn sgf_values(self) -> (u32, Option<String>) {
        let overtime = match self.overtime {
            Overtime::None => None,
            Overtime::Canadian { period, stones } => Some(format!("{stones}/{period} Canadian")),
            Overtime::Japanese { period, periods } => Some(format!("{periods}x{period} byo-yomi")),
        };
        (self.main, overtime)
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TimeControl, Self::Err> {
        let positive = |number: &str| number.parse().ok().filter(|&number: &u32| number > 0);
        let parse = || {
            let Some((main, extra)) = text.split_once('+') else {
                return Some(TimeControl { main: positive(text)?, overtime: Overtime::None });
            };
            let overtime = if let Some((period, stones)) = extra.split_once('/') {
                Overtime::Canadian { period: positive(period)?, stones: positive(stones)? }
            } else {
                let (periods, period) = extra.split_once('x')?;
                Overtime::Japanese { period: positive(period)?, periods: positive(periods)? }
            };
            Some(TimeControl { main: main.parse().ok()?, overtime })
        };
        parse().ok_or("expected MAIN, MAIN+SECONDS/STONES or MAIN+PERIODSxSECONDS in whole numbers")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.main)?;
        match self.overtime {
            Overtime::None => Ok(()),
            Overtime::Canadian { period, stones } => write!(f, "+{period}/{stones}"),
            Overtime::Japanese { period, periods } => write!(f, "+{periods}x{period}"),
        }
    }
}

/// One player's remaining time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    overtime: Overtime,
    main: Duration,
    /// What is left of the current period.
    period: Duration,
    /// The stones still due in a Canadian period, or the Japanese periods left.
    count: u32,
}

impl Clock {
    pub fn new(TimeControl { main, overtime }: TimeControl) -> Clock {
        let (period, count) = match overtime {
            Overtime::None => (0, 0),
            Overtime::Canadian { period, stones } => (period, stones),
            Overtime::Japanese { period, periods } => (period, periods),
        };
        let seconds = |whole: u32| Duration::from_secs(whole.into());
        Clock { overtime, main: seconds(main), period: seconds(period), count }
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Duration {
        let periods =
            if matches!(self.overtime, Overtime::Japanese { .. }) { self.count } else { 1 };
        self.main.saturating_add(self.period.saturating_mul(periods))
    }

    /// Charges a move, and returns whether it came in time.
    #[must_use]
    pub fn charge(&mut self, elapsed: Duration) -> bool {
        if elapsed >= self.allowance() {
            return false;
        }
        let over = elapsed.checked_sub(self.main);
        self.main = self.main.saturating_sub(elapsed);
        match (over, self.overtime) {
            (None, _) | (_, Overtime::None) => {}
            (Some(_), overtime @ Overtime::Canadian { .. }) if self.count == 1 => {
                *self = Clock::new(TimeControl { main: 0, overtime });
            }
            (Some(over), Overtime::Canadian { .. }) => {
                self.period -= over;
                self.count -= 1;
            }
            (Some(over), Overtime::Japanese { period, .. }) => {
                self.count -= (over.as_secs() / u64::from(period)) as u32;
            }
        }
        true
    }

    /// The two numbers of `time_left`.
    pub fn left(&self, knows_periods: bool) -> (u64, u32) {
        match self.overtime {
            _ if !self.main.is_zero() => (self.main.as_secs(), 0),
            Overtime::Japanese { .. } if !knows_periods => (self.period.as_secs(), 1),
            _ => (self.period.as_secs(), self.count),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `time_left` says after each move, until the flag falls.
    fn readings(control: &str, moves: &[f64]) -> Vec<(u64, u32)> {
        let mut clock = Clock::new(control.parse().unwrap());
        let read = |&seconds: &f64| {
            clock.charge(Duration::from_secs_f64(seconds)).then(|| clock.left(true))
        };
        moves.iter().map_while(read).collect()
    }

    #[test]
    fn absolute_time_runs_out() {
        assert_eq!(readings("10", &[4.5, 5.0, 0.6]), [(5, 0), (0, 0)]);
    }

    #[test]
    fn a_canadian_period_is_renewed_by_its_last_stone() {
        let moves = [4.0, 4.0, 6.0, 9.0, 1.5];
        assert_eq!(readings("5+10/2", &moves), [(1, 0), (7, 1), (10, 2), (1, 1)]);
    }

    #[test]
    fn a_japanese_period_is_lost_only_when_used_up() {
        let moves = [14.0, 9.9, 21.0, 9.0, 10.1];
        assert_eq!(readings("5+3x10", &moves), [(10, 3), (10, 3), (10, 1), (10, 1)]);
    }

    #[test]
    fn controls_are_read_as_they_are_written() {
        for text in ["300", "0+5/1", "60+3x20"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
        for text in ["0", "1.5", "60+5", "60+0/1", "60+0x5", "-1", "5m"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
