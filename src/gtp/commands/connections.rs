//! Connections, break-ins and combinations. The codes cannot say "unknown", so they give the
//! reader's guess.

use super::Command;
use super::tactics::{code, code_and_move};
use crate::board::{Board, Move, Point, PointSet};
use crate::engine::Engine;
use crate::gtp::reply::{text, words};
use crate::gtp::{Args, Failure, Reply, Session};
use crate::read::{Reading, Verdict};

pub const COMMANDS: &[Command] = &[
    Command::slow("connect", "STONE STONE", connect).in_menu(&[("pstring", "Connect", "%P")]),
    Command::slow("disconnect", "STONE STONE", disconnect).in_menu(&[(
        "pstring",
        "Disconnect",
        "%P",
    )]),
    Command::slow("break_in", "STONE VERTEX...", break_in)
        .in_menu(&[("pstring", "Break In", "%P")]),
    Command::slow("block_off", "STONE VERTEX...", block_off).in_menu(&[(
        "pstring",
        "Block Off",
        "%P",
    )]),
    Command::slow("attack_either", "STONE STONE", attack_either).in_menu(&[(
        "string",
        "Attack Either",
        "%P",
    )]),
    Command::slow("defend_both", "STONE STONE", defend_both).in_menu(&[(
        "string",
        "Defend Both",
        "%P",
    )]),
    Command::slow("combination_attack", "COLOUR", combination_attack).in_menu(&[(
        "pstring",
        "Combination Attack",
        "%c",
    )]),
    Command::slow("combination_defend", "COLOUR", combination_defend).in_menu(&[(
        "plist",
        "Combination Defend",
        "%c",
    )]),
];

fn connect(session: &mut Session, args: &mut Args) -> Reply {
    code_and_move(ask_of_pair(session, args, Engine::connect)?)
}

fn disconnect(session: &mut Session, args: &mut Args) -> Reply {
    code_and_move(ask_of_pair(session, args, Engine::disconnect)?)
}

fn attack_either(session: &mut Session, args: &mut Args) -> Reply {
    text(code(ask_of_pair(session, args, Engine::attack_either)?))
}

fn defend_both(session: &mut Session, args: &mut Args) -> Reply {
    text(code(ask_of_pair(session, args, Engine::defend_both)?))
}

fn break_in(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (string, area) = string_and_area(engine.board(), args)?;
    code_and_move(engine.break_in(string, &area).guess)
}

fn block_off(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (string, area) = string_and_area(engine.board(), args)?;
    code_and_move(engine.block_off(string, &area).guess)
}

fn combination_attack(session: &mut Session, args: &mut Args) -> Reply {
    text(session.engine.combination_attack(args.colour()?).verdict.chosen().unwrap_or(Move::Pass))
}

fn combination_defend(session: &mut Session, args: &mut Args) -> Reply {
    let defences = session.engine.combination_defend(args.colour()?);
    if defences.is_empty() { text(Move::Pass) } else { words(defences) }
}

fn ask_of_pair(
    Session { engine, .. }: &mut Session,
    args: &mut Args,
    ask: fn(&mut Engine, Point, Point) -> Reading,
) -> Result<Verdict, Failure> {
    let [one, other] = friends(engine.board(), args)?;
    Ok(ask(engine, one, other).guess)
}

/// Two stones of one colour.
pub(super) fn friends(board: &Board, args: &mut Args) -> Result<[Point; 2], Failure> {
    let stones = [args.stone(board)?, args.stone(board)?];
    let agree = board.colour(stones[0]) == board.colour(stones[1]);
    agree.then_some(stones).ok_or_else(|| Failure::new("vertices must have the same color"))
}

pub(super) fn string_and_area(
    board: &Board,
    args: &mut Args,
) -> Result<(Point, PointSet), Failure> {
    let (string, first) = (args.stone(board)?, args.point()?);
    Ok((string, args.list(Args::point)?.into_iter().chain([first]).collect()))
}
