//! Loading and saving SGF.

use std::path::Path;

use super::Command;
use crate::engine::parse_until;
use crate::gtp::reply::{DONE, text};
use crate::gtp::{Args, Failure, Reply, Session};
use crate::sgf::{GameTree, Until};

pub const COMMANDS: &[Command] = &[
    Command::slow("loadsgf", "FILE [MOVE_NUMBER | VERTEX]", loadsgf)
        .in_menu(&[("string", "Load SGF", "%r")]),
    Command::slow("printsgf", "[FILE]", printsgf).in_menu(&[("none", "Save Position", "%w")]),
];

fn loadsgf(session: &mut Session, args: &mut Args) -> Reply {
    let file = args.path()?;
    let until = args.optional(|args| args.parsed_by(parse_until))?.unwrap_or(Until::End);
    session.engine.load(file, until).map_err(|cause| {
        Failure::new(format_args!("cannot load file `{}`: {cause}", file.display()))
    })?;
    text(session.engine.game().to_move())
}

fn printsgf(session: &mut Session, args: &mut Args) -> Reply {
    let record = GameTree::from_position(session.engine.game()).to_string();
    let Some(file) = args.optional(Args::path)? else { return Ok(record) };
    save(file, &record)
}

pub(super) fn save(file: &Path, record: &str) -> Reply {
    std::fs::write(file, record).map_err(|cause| {
        Failure::new(format_args!("cannot write file `{}`: {cause}", file.display()))
    })?;
    DONE
}
