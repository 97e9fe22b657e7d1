//! Questions about the stones and the history, which need no reading.

use super::Command;
use crate::board::{Board, Colour, Move, Point, PointSet};
use crate::engine::Refusal;
use crate::gtp::reply::{lines, text, words};
use crate::gtp::{Args, Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::quick("showboard", "", showboard).in_menu(&[("string", "Show Board", "")]),
    Command::quick("color", "VERTEX", color),
    Command::quick("list_stones", "COLOUR", list_stones),
    Command::quick("countlib", "STONE", countlib),
    Command::quick("findlib", "STONE", findlib).in_menu(&[("plist", "Liberties", "%p")]),
    Command::quick("accuratelib", "COLOUR VERTEX", accuratelib).in_menu(&[(
        "plist",
        "Liberties After Move",
        "%c %p",
    )]),
    Command::quick("is_legal", "COLOUR MOVE", is_legal),
    Command::quick("all_legal", "COLOUR", all_legal).in_menu(&[("plist", "Legal Moves", "%m")]),
    Command::quick("captures", "COLOUR", captures).in_menu(&[("string", "Captures", "%c")]),
    Command::quick("last_move", "", last_move),
    Command::quick("move_history", "", move_history).in_menu(&[("pstring", "Move History", "")]),
    Command::quick("worm_stones", "[STONE | COLOUR]", worm_stones).in_menu(&[(
        "plist",
        "String Stones",
        "%p",
    )]),
];

fn showboard(session: &mut Session, _: &mut Args) -> Reply {
    Ok(format!("\n{}", session.engine.diagram()))
}

fn color(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.board().colour(args.point()?).map_or_else(|| text("empty"), text)
}

fn list_stones(session: &mut Session, args: &mut Args) -> Reply {
    text(session.engine.board().all(args.colour()?))
}

fn countlib(session: &mut Session, args: &mut Args) -> Reply {
    let board = session.engine.board();
    text(board.liberty_count(args.stone(board)?))
}

fn findlib(session: &mut Session, args: &mut Args) -> Reply {
    let board = session.engine.board();
    text(PointSet::from_iter(board.liberties(args.stone(board)?)))
}

fn accuratelib(session: &mut Session, args: &mut Args) -> Reply {
    let mut board = session.engine.board().clone();
    let (by, at) = (args.colour()?, args.empty_point(&board)?);
    board.check(by, at).map_err(Refusal::from)?;
    text(board.liberty_set_after(by, at))
}

fn is_legal(session: &mut Session, args: &mut Args) -> Reply {
    text(u8::from(session.engine.game().is_legal(args.colour()?, args.point_or_pass()?)))
}

fn all_legal(session: &mut Session, args: &mut Args) -> Reply {
    let (game, by) = (session.engine.game(), args.colour()?);
    words(game.board().points().filter(|&at| game.is_legal(by, at.into())))
}

fn captures(session: &mut Session, args: &mut Args) -> Reply {
    text(session.engine.game().prisoners(args.colour()?))
}

fn last_move(session: &mut Session, _: &mut Args) -> Reply {
    let latest = session.engine.game().moves().next_back();
    latest.map(spell_turn).ok_or_else(|| Failure::new("no previous move known"))
}

fn move_history(session: &mut Session, _: &mut Args) -> Reply {
    lines(session.engine.game().moves().rev().map(spell_turn))
}

fn spell_turn((by, played): (Colour, Move)) -> String {
    format!("{by} {played}")
}

fn worm_stones(session: &mut Session, args: &mut Args) -> Reply {
    let board = session.engine.board();
    string_lines(board, stones_meant(board, args)?)
}

/// The stones of a colour, or one stone, or with no argument all of them.
pub(super) fn stones_meant(board: &Board, args: &mut Args) -> Result<PointSet, Failure> {
    Ok(match args.attempt(Args::colour) {
        Some(colour) => board.all(colour),
        None => args.optional(|args| args.stone(board))?.map_or(board.occupied(), PointSet::from),
    })
}

/// A line for each string that has a stone among `stones`, in the order of their first stones.
pub(super) fn string_lines(board: &Board, stones: PointSet) -> Reply {
    let anchors: PointSet = stones.iter().map(|stone| board.anchor(stone)).collect();
    let mut strings: Vec<PointSet> = anchors.iter().map(|at| board.stones(at).collect()).collect();
    strings.sort_by_key(|string| string.first().map(Point::reading_order));
    lines(strings)
}
