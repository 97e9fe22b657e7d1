//! The result, and the status of stones and points.

use super::Command;
use super::board::string_lines;
use crate::board::Colour;
use crate::engine::scoring::{Estimate, PointStatus};
use crate::gtp::reply::text;
use crate::gtp::{Args, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::slow("final_score", "", |session, _| text(session.engine.final_score())).in_menu(&[(
        "string",
        "Final Score",
        "",
    )]),
    Command::slow("final_status", "VERTEX", final_status).in_menu(&[(
        "string",
        "Final Status",
        "%p",
    )]),
    Command::slow("final_status_list", "STATUS", final_status_list).in_menu(&[
        ("plist", "Dead Stones", "dead"),
        ("plist", "Seki", "seki"),
        ("plist", "Black Territory", "black_territory"),
        ("plist", "White Territory", "white_territory"),
        ("plist", "Dame", "dame"),
    ]),
    Command::slow("estimate_score", "", estimate_score).in_menu(&[(
        "string",
        "Estimate Score",
        "",
    )]),
    Command::slow("experimental_score", "COLOUR", |session, args| {
        Ok(format!("{:.1}", session.engine.expected_score(args.colour()?).lead_of(Colour::White)))
    }),
    Command::slow("new_score", "", estimate_score),
    Command::slow("unconditional_status", "VERTEX", unconditional_status).in_menu(&[(
        "string",
        "Unconditional Status",
        "%p",
    )]),
];

fn final_status(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let at = args.point()?;
    text(engine.settlement().status(engine.board(), at))
}

fn final_status_list(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let status = args.value()?;
    let points = engine.settlement().points(engine.board(), status);
    match status {
        PointStatus::Territory(_) | PointStatus::Dame => text(points),
        _ => string_lines(engine.board(), points),
    }
}

/// Kigo picks the words by position, so even a draw has a leader. The bounds are White's lead.
fn estimate_score(session: &mut Session, _: &mut Args) -> Reply {
    let Estimate { score, lower, upper } = session.engine.estimate();
    let leader = score.winner().unwrap_or(Colour::Black);
    // Adding zero turns -0 into 0.
    let [most, least] = [lower, upper].map(|bound| bound.lead_of(Colour::White) + 0.0);
    Ok(format!(
        "{}+{:.1} (upper bound: {most:.1}, lower: {least:.1})",
        leader.letter(),
        score.0.abs()
    ))
}

fn unconditional_status(session: &mut Session, args: &mut Args) -> Reply {
    text(session.engine.unconditional_status(args.point()?))
}
