//! Moves that are suggested but not played, with their values and reasons.

use super::Command;
use crate::board::{Colour, Move, Point, PointSet};
use crate::gtp::reply::{lines, text, words};
use crate::gtp::{Args, Reply, Session};

const TOP_MOVES: usize = 10;

pub const COMMANDS: &[Command] = &[
    Command::interruptible("reg_genmove", "COLOUR", reg_genmove).in_menu(&[(
        "plist",
        "Best Move",
        "%m",
    )]),
    Command::interruptible("gg_genmove", "COLOUR [SEED]", gg_genmove),
    Command::interruptible("restricted_genmove", "COLOUR VERTEX...", restricted_genmove),
    Command::quick("top_moves", "", |session, _| top_moves(session)).in_menu(&[(
        "pspairs",
        "Top Moves Last Considered",
        "",
    )]),
    Command::interruptible("top_moves_black", "", |session, _| {
        fresh_top_moves(session, Colour::Black)
    })
    .in_menu(&[("pspairs", "Top Moves for Black", "")]),
    Command::interruptible("top_moves_white", "", |session, _| {
        fresh_top_moves(session, Colour::White)
    })
    .in_menu(&[("pspairs", "Top Moves for White", "")]),
    Command::quick("all_move_values", "", all_move_values).in_menu(&[(
        "pspairs",
        "All Move Values",
        "",
    )]),
    Command::slow("move_reasons", "VERTEX", move_reasons).in_menu(&[(
        "pstring",
        "Move Reasons",
        "%p",
    )]),
    Command::slow("yomikiri-explain", "[VERTEX]", explain).in_menu(&[(
        "pstring",
        "Explain Move",
        "%p",
    )]),
];

fn reg_genmove(session: &mut Session, args: &mut Args) -> Reply {
    text(session.engine.suggest(args.colour()?, None))
}

fn gg_genmove(session: &mut Session, args: &mut Args) -> Reply {
    text(session.engine.suggest(args.colour()?, args.optional(Args::integer)?))
}

fn restricted_genmove(session: &mut Session, args: &mut Args) -> Reply {
    let (by, first) = (args.colour()?, args.point()?);
    let points: PointSet = args.list(Args::point)?.into_iter().chain([first]).collect();
    text(session.engine.suggest_among(by, points))
}

fn fresh_top_moves(session: &mut Session, by: Colour) -> Reply {
    session.engine.consider(by);
    top_moves(session)
}

fn top_moves(session: &Session) -> Reply {
    words(session.engine.ranking().into_iter().take(TOP_MOVES).map(spell_value))
}

fn all_move_values(session: &mut Session, _: &mut Args) -> Reply {
    let mut moves = session.engine.ranking();
    moves.sort_by_key(|(at, _)| at.reading_order());
    lines(moves.into_iter().map(spell_value))
}

fn spell_value((at, value): (Point, f32)) -> String {
    format!("{at} {value:.2}")
}

/// The point may be occupied, so that a move can be explained after it is played.
fn move_reasons(session: &mut Session, args: &mut Args) -> Reply {
    let at = args.point()?;
    lines(session.engine.reasons(at).iter().map(|reason| format!("Move at {at} {reason}")))
}

/// With no point, the move that was chosen, or else the best.
fn explain(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (at, valuation) = (args.optional(Args::point)?, engine.valuation().clone());
    match at.map(Move::Play).or(engine.chosen()) {
        Some(Move::Play(at)) => words(valuation.get(at)),
        Some(Move::Pass) => text("PASS: no move gains or protects anything."),
        None => words(valuation.moves().first()),
    }
}
