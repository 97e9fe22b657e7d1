//! Playing moves and taking them back.

use super::Command;
use super::graphics::generate_drawing;
use crate::board::Colour;
use crate::gtp::reply::{DONE, text};
use crate::gtp::{Args, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::quick("play", "COLOUR MOVE", |session, args| play(args.colour()?, session, args)),
    Command::quick("black", "MOVE", |session, args| play(Colour::Black, session, args)),
    Command::quick("white", "MOVE", |session, args| play(Colour::White, session, args)),
    Command::quick("gogui-play_sequence", "[COLOUR MOVE]...", play_sequence),
    Command::interruptible("genmove", "COLOUR", genmove),
    Command::interruptible("kgs-genmove_cleanup", "COLOUR", genmove_cleanup),
    Command::quick("undo", "", |session, _| undo(session, 1)),
    Command::quick("gg-undo", "[COUNT]", undo_many),
    Command::quick("trymove", "COLOUR MOVE", trymove),
    Command::quick("tryko", "COLOUR MOVE", tryko),
    Command::quick("popgo", "", popgo),
];

fn play(by: Colour, session: &mut Session, args: &mut Args) -> Reply {
    session.engine.play(by, args.point_or_pass()?)?;
    DONE
}

fn play_sequence(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.play_all(&args.list(Args::turn)?)?;
    DONE
}

fn genmove(session: &mut Session, args: &mut Args) -> Reply {
    let by = args.colour()?;
    let engine = &mut session.engine;
    text(if session.draws_live { generate_drawing(engine, by) } else { engine.generate(by) }?)
}

fn genmove_cleanup(session: &mut Session, args: &mut Args) -> Reply {
    text(session.engine.generate_cleanup(args.colour()?)?)
}

fn undo(session: &mut Session, moves: usize) -> Reply {
    session.engine.undo(moves)?;
    DONE
}

fn undo_many(session: &mut Session, args: &mut Args) -> Reply {
    undo(session, args.optional(Args::integer)?.unwrap_or(1))
}

fn trymove(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.try_move(args.colour()?, args.point_or_pass()?)?;
    DONE
}

fn tryko(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.try_ko(args.colour()?, args.point_or_pass()?)?;
    DONE
}

fn popgo(session: &mut Session, _: &mut Args) -> Reply {
    session.engine.pop_trial()?;
    DONE
}
