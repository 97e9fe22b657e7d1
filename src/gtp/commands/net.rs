//! The net's own opinion, with no search.

use serde_json::json;

use super::Command;
use crate::board::{Move, Symmetry};
use crate::gtp::reply::text;
use crate::gtp::{Args, Reply, Session};
use crate::net::{Inputs, Rank};

pub const COMMANDS: &[Command] = &[Command::slow("yomikiri-net", "[SYMMETRY] [RANK]", net)];

fn net(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let turn: usize = args.attempt(Args::integer).unwrap_or(0);
    let symmetry =
        *Symmetry::ALL.get(turn).ok_or_else(|| args.syntax_error("a symmetry is 0 to 7"))?;
    let rank = args.optional(Args::value)?.unwrap_or(Rank::PROFESSIONAL);
    let (by, size) = (engine.game().to_move(), engine.board().size());
    let (inputs, outputs) =
        (Inputs::new(engine.game(), by, rank), engine.evaluate(by, rank, symmetry));
    let moves = || size.points().map(Move::Play).chain([Move::Pass]);
    text(json!({
        "to_move": by.to_string(),
        "width": size.width(),
        "height": size.height(),
        "planes": size.points().map(|at| inputs.at(at)).collect::<Vec<_>>(),
        "globals": inputs.globals(),
        "policy": moves().map(|played| outputs.policy[played]).collect::<Vec<_>>(),
        "human_policy": moves().map(|played| outputs.human_policy[played]).collect::<Vec<_>>(),
        "win": outputs.win,
        "score": outputs.score,
        "doubt": outputs.doubt,
        "ownership": size.points().map(|at| outputs.ownership[at]).collect::<Vec<_>>(),
    }))
}
