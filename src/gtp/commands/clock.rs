//! Time settings, in the standard's words and in those of KGS and KataGo.

use std::time::Duration;

use super::Command;
use crate::engine::{Overtime, TimeControl};
use crate::gtp::reply::{DONE, text};
use crate::gtp::{Args, Failure, Reply, Session};

const SYSTEMS: &str = "none absolute byoyomi canadian fischer fischer-capped";
const NAMED_USAGE: &str = "none | absolute MAIN | byoyomi MAIN PERIOD PERIODS \
    | canadian MAIN PERIOD STONES | fischer MAIN INCREMENT | fischer-capped MAIN INCREMENT CAP LONGEST";

pub const COMMANDS: &[Command] = &[
    Command::quick("time_left", "COLOUR SECONDS STONES", time_left),
    Command::quick("time_settings", "MAIN PERIOD STONES", time_settings),
    Command::quick("kgs-time_settings", NAMED_USAGE, named_time_settings),
    Command::quick("kata-time_settings", NAMED_USAGE, named_time_settings),
    Command::quick("kata-list_time_settings", "", |_, _| text(SYSTEMS)),
];

fn time_left(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_time_left(args.colour()?, args.seconds()?, count(args)?);
    DONE
}

fn time_settings(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_time_control(canadian(args)?);
    DONE
}

fn named_time_settings(session: &mut Session, args: &mut Args) -> Reply {
    let control = match args.word()?.to_ascii_lowercase().as_str() {
        "none" => None,
        "absolute" => Some(TimeControl { main: args.seconds()?, overtime: Overtime::None }),
        "canadian" => canadian(args)?,
        "byoyomi" => Some(TimeControl {
            main: args.seconds()?,
            overtime: Overtime::Japanese { period: args.seconds()?, periods: count(args)? },
        }),
        "fischer" => Some(fischer(args, |_| Ok(None))?),
        "fischer-capped" => Some(fischer(args, limit)?),
        other => return Err(args.syntax_error(format_args!("unknown time system `{other}`"))),
    };
    session.engine.set_time_control(control);
    DONE
}

fn canadian(args: &mut Args) -> Result<Option<TimeControl>, Failure> {
    Ok(TimeControl::canadian(args.seconds()?, args.seconds()?, count(args)?))
}

fn fischer(
    args: &mut Args,
    read_limit: fn(&mut Args) -> Result<Option<Duration>, Failure>,
) -> Result<TimeControl, Failure> {
    let (main, increment) = (args.seconds()?, args.seconds()?);
    let (cap, longest_move) = (read_limit(args)?, read_limit(args)?);
    Ok(TimeControl { main, overtime: Overtime::Fischer { increment, cap, longest_move } })
}

/// A time, where a negative one means no limit.
fn limit(args: &mut Args) -> Result<Option<Duration>, Failure> {
    Ok(Some(args.seconds()?).filter(|time| !time.is_zero()))
}

fn count(args: &mut Args) -> Result<u32, Failure> {
    Ok(u32::try_from(args.integer::<i64>()?.max(0)).unwrap_or(u32::MAX))
}
