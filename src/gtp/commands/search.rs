//! What the latest tree search found.

use super::Command;
use crate::board::Point;
use crate::gtp::reply::{lines, words};
use crate::gtp::{Args, Failure, Reply, Session};
use crate::search::Report;

pub const COMMANDS: &[Command] = &[
    Command::quick("yomikiri-search_report", "", search_report).in_menu(&[(
        "hpstring",
        "Search Report",
        "",
    )]),
    Command::quick("yomikiri-search_ownership", "", search_ownership).in_menu(&[(
        "dboard",
        "Search Ownership",
        "",
    )]),
];

fn latest(session: &Session) -> Result<&Report, Failure> {
    session
        .engine
        .report()
        .ok_or_else(|| Failure::new("the latest move was not chosen by a search"))
}

fn search_report(session: &mut Session, _: &mut Args) -> Reply {
    let Report { to_move, playouts, visits, candidates, .. } = latest(session)?;
    let heading = format!("{to_move} to move, {playouts} new playouts, {visits} in all");
    let candidates = candidates.iter().map(|tried| format!("{} {tried}", tried.played));
    lines([heading].into_iter().chain(candidates))
}

fn search_ownership(session: &mut Session, _: &mut Args) -> Reply {
    let (ownership, size) = (&latest(session)?.ownership, session.engine.board().size());
    let spell = |column, row| format!("{:.2}", ownership[Point::new(column, row)]);
    let rows = (0..size.height())
        .rev()
        .map(|row| words((0..size.width()).map(|column| spell(column, row))));
    lines(rows.collect::<Result<Vec<_>, _>>()?)
}
