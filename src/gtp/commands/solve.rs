//! Solving the life of a group on the board.

use super::Command;
use crate::engine::solve::Solver;
use crate::gtp::reply::{text, words};
use crate::gtp::{Args, Failure, Reply, Session};

pub const COMMANDS: &[Command] =
    &[Command::interruptible("yomikiri-solve", "COLOUR STONE [SECONDS]", solve)
        .in_menu(&[("string", "Solve", "%m %p")])];

fn solve(session: &mut Session, args: &mut Args) -> Reply {
    let (mover, target) = (args.colour()?, args.stone(session.engine.board())?);
    let time = args.optional(Args::seconds)?.unwrap_or(Solver::TIME);
    let solution = session.engine.solve(mover, target, time).map_err(Failure::new)?;
    let best = &solution.best;
    let certainty = if best.is_proven { "proven" } else { "unproven" };
    let first_threat = best.outcome.first_threat().map(|by| format!("-{by}")).unwrap_or_default();
    text(format_args!("{}{first_threat} {certainty} {}", best.outcome, words(&best.moves)?))
}
