//! Whether a string can be captured. The codes cannot say "unknown", so they give the reader's guess.

use super::Command;
use crate::board::{Board, Move, Point};
use crate::gtp::reply::{DONE, text};
use crate::gtp::{Args, Failure, Reply, Session};
use crate::read::Verdict;

pub const COMMANDS: &[Command] = &[
    Command::slow("attack", "STONE", attack).in_menu(&[("pstring", "Attack", "%p")]),
    Command::slow("defend", "STONE", defend).in_menu(&[("pstring", "Defend", "%p")]),
    Command::slow("does_attack", "VERTEX STONE", does_attack),
    Command::slow("does_defend", "VERTEX STONE", does_defend),
    Command::quick("ladder_attack", "STONE", ladder_attack).in_menu(&[(
        "pstring",
        "Ladder Attack",
        "%p",
    )]),
    // Suites written for GNU Go send these. Our readers have no depth limits to move, and keep
    // nothing from one question to the next.
    Command::quick("increase_depths", "", |_, _| DONE),
    Command::quick("decrease_depths", "", |_, _| DONE),
    Command::quick("clear_cache", "", |_, _| DONE),
];

/// GNU Go's result code.
pub(super) fn code(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Win(_) => 1,
        Verdict::GoodKo(_) => 2,
        Verdict::BadKo(_) => 3,
        Verdict::Loss | Verdict::Unknown => 0,
    }
}

/// A bare 0, or the code and the move.
pub(super) fn code_and_move(verdict: Verdict) -> Reply {
    verdict.chosen().map_or_else(|| text(0), |chosen| Ok(format!("{} {chosen}", code(verdict))))
}

/// An empty point and then a stone.
pub(super) fn move_and_stone(board: &Board, args: &mut Args) -> Result<(Point, Point), Failure> {
    Ok((args.empty_point(board)?, args.stone(board)?))
}

fn attack(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    code_and_move(engine.attack(args.stone(engine.board())?).guess)
}

fn defend(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    code_and_move(engine.defend(args.stone(engine.board())?).guess)
}

fn does_attack(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (at, target) = move_and_stone(engine.board(), args)?;
    text(engine.attack_with(target, at).map_or(0, |reading| code(reading.guess)))
}

fn does_defend(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (at, target) = move_and_stone(engine.board(), args)?;
    text(engine.defend_with(target, at).map_or(0, |reading| code(reading.guess)))
}

fn ladder_attack(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let target = args.stone(engine.board())?;
    if engine.board().liberty_count(target) != 2 {
        return Err(Failure::new("string must have exactly 2 liberties"));
    }
    code_and_move(engine.ladder_attack(target).map(Move::Play).map_or(Verdict::Loss, Verdict::Win))
}
