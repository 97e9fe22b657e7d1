//! Whether a string can be captured.

use super::Command;
use crate::board::Move;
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

/// GNU Go's result code. The protocol has none for `Unknown`, so that is 0: nothing was found.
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

fn attack(session: &mut Session, args: &mut Args) -> Reply {
    let target = args.stone(session.engine.board())?;
    code_and_move(session.engine.attack(target))
}

/// Since `attack` takes a string for safe until it finds a capture, so does this.
fn defend(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let target = args.stone(engine.board())?;
    code_and_move(match engine.defend(target) {
        Verdict::Unknown => engine.unrefuted_defence(target).map_or(Verdict::Unknown, Verdict::Win),
        known => known,
    })
}

fn does_attack(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (at, target) = (args.empty_point(engine.board())?, args.stone(engine.board())?);
    text(engine.attack_with(target, at).map_or(0, code))
}

fn does_defend(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (at, target) = (args.empty_point(engine.board())?, args.stone(engine.board())?);
    text(match engine.defend_with(target, at) {
        Some(Verdict::Unknown) => code(Verdict::Win(at.into())),
        verdict => verdict.map_or(0, code),
    })
}

fn ladder_attack(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let target = args.stone(engine.board())?;
    if engine.board().liberty_count(target) != 2 {
        return Err(Failure::new("string must have exactly 2 liberties"));
    }
    code_and_move(engine.ladder_attack(target).map(Move::Play).map_or(Verdict::Loss, Verdict::Win))
}
