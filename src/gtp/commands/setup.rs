//! Board size, komi, rules, handicap and set-up stones.

use super::Command;
use crate::board::{PointSet, Size};
use crate::engine::Refusal;
use crate::game::HandicapError;
use crate::gtp::reply::{DONE, text};
use crate::gtp::{Args, Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::quick("boardsize", "SIZE", boardsize),
    Command::quick("rectangular_boardsize", "WIDTH HEIGHT", rectangular_boardsize),
    Command::quick("query_boardsize", "", query_boardsize),
    Command::quick("clear_board", "", clear_board),
    Command::quick("komi", "POINTS", komi),
    Command::quick("get_komi", "", |session, _| text(session.engine.game().komi)),
    Command::quick("kgs-rules", "NAME", rules),
    Command::quick("fixed_handicap", "STONES", fixed_handicap),
    Command::quick("place_free_handicap", "STONES", place_free_handicap),
    Command::quick("set_free_handicap", "VERTEX VERTEX...", set_free_handicap),
    Command::quick("get_handicap", "", |session, _| text(session.engine.game().handicap())),
    Command::quick("gogui-setup", "[COLOUR VERTEX]...", setup),
    Command::quick("gogui-setup_player", "COLOUR", setup_player),
];

const UNACCEPTABLE_SIZE: &str = "unacceptable size";

fn boardsize(session: &mut Session, args: &mut Args) -> Reply {
    let side = args.integer()?;
    // Some clients ask for a rectangle this way, and must not be given a square in silence.
    if args.attempt(Args::integer::<i64>).is_some_and(|height| height != side) {
        return Err(Failure::new(UNACCEPTABLE_SIZE));
    }
    resize(session, side, side)
}

fn rectangular_boardsize(session: &mut Session, args: &mut Args) -> Reply {
    resize(session, args.integer()?, args.integer()?)
}

fn resize(session: &mut Session, width: i64, height: i64) -> Reply {
    let [width, height] = [width, height].map(|side| usize::try_from(side).unwrap_or(0));
    session.engine.new_game(Size::new(width, height).map_err(|_| Failure::new(UNACCEPTABLE_SIZE))?);
    DONE
}

fn query_boardsize(session: &mut Session, _: &mut Args) -> Reply {
    let size = session.engine.board().size();
    if size.is_square() {
        text(size.width())
    } else {
        Ok(format!("{} {}", size.width(), size.height()))
    }
}

fn clear_board(session: &mut Session, _: &mut Args) -> Reply {
    session.engine.new_game(session.engine.board().size());
    DONE
}

fn komi(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_komi(args.value()?);
    DONE
}

fn rules(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_rules(args.value()?);
    DONE
}

fn fixed_handicap(session: &mut Session, args: &mut Args) -> Reply {
    text(PointSet::from_iter(session.engine.place_fixed_handicap(args.integer()?)?))
}

fn place_free_handicap(session: &mut Session, args: &mut Args) -> Reply {
    text(PointSet::from_iter(session.engine.place_free_handicap(args.integer()?)?))
}

fn set_free_handicap(session: &mut Session, args: &mut Args) -> Reply {
    let points = args.list(Args::point).map_err(|_| Refusal::from(HandicapError::Points))?;
    session.engine.place_handicap(&points)?;
    DONE
}

fn setup(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_up(&args.list(|args| Ok((args.colour()?, args.point()?)))?)?;
    DONE
}

fn setup_player(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_first_player(args.colour()?)?;
    DONE
}
