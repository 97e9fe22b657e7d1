//! A reader's working: its main line drawn on the board, and its tree saved as a record.

use super::Command;
use super::connections::{friends, string_and_area};
use super::graphics::Drawing;
use super::life::enemies;
use super::records::save;
use crate::board::Board;
use crate::engine::Question;
use crate::gtp::{Args, Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::slow("yomikiri-reading", "COMMAND ARGUMENT...", reading).in_menu(&[
        ("gfx", "Line: Attack", "attack %p"),
        ("gfx", "Line: Defend", "defend %p"),
        ("gfx", "Line: Kill", "owl_attack %p"),
        ("gfx", "Line: Live", "owl_defend %p"),
        ("gfx", "Line: Connect", "connect %P"),
        ("gfx", "Line: Disconnect", "disconnect %P"),
        ("gfx", "Line: Break In", "break_in %P"),
        ("gfx", "Line: Block Off", "block_off %P"),
        ("gfx", "Line: Semeai", "analyze_semeai %P"),
    ]),
    Command::slow("yomikiri-save_reading", "FILE", save_reading).in_menu(&[(
        "none",
        "Line: Save the Latest Tree",
        "%w",
    )]),
];

fn question(board: &Board, args: &mut Args) -> Result<Question, Failure> {
    let pair = |ask: fn(_, _) -> Question| move |[one, other]: [_; 2]| ask(one, other);
    let area = |ask: fn(_, _) -> Question| move |(string, area)| ask(string, area);
    match args.word()? {
        "attack" => args.stone(board).map(Question::Attack),
        "defend" => args.stone(board).map(Question::Defend),
        "owl_attack" => args.stone(board).map(Question::Kill),
        "owl_defend" => args.stone(board).map(Question::Live),
        "connect" => friends(board, args).map(pair(Question::Connect)),
        "disconnect" => friends(board, args).map(pair(Question::Disconnect)),
        "break_in" => string_and_area(board, args).map(area(Question::BreakIn)),
        "block_off" => string_and_area(board, args).map(area(Question::BlockOff)),
        "analyze_semeai" => enemies(board, args).map(pair(Question::Race)),
        other => Err(args.syntax_error(format_args!(
            "unknown question `{other}`: expected attack, defend, owl_attack, owl_defend, connect, \
             disconnect, break_in, block_off or analyze_semeai"
        ))),
    }
}

fn reading(session: &mut Session, args: &mut Args) -> Reply {
    let trace = session.engine.trace(question(session.engine.board(), args)?);
    session.reading = Some(trace.to_sgf(session.engine.game()));
    Ok(Drawing::default().variation(trace.main_line()).caption(&trace))
}

fn save_reading(session: &mut Session, args: &mut Args) -> Reply {
    let file = args.path()?;
    let none = || Failure::new("no reading has been shown: send `yomikiri-reading` first");
    save(file, &session.reading.as_ref().ok_or_else(none)?.to_string())
}
