//! Commands about the program rather than the game.

use cpu_time::ProcessTime;

use super::Command;
use crate::gtp::reply::{DONE, lines, text};
use crate::gtp::{Args, Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::quick("protocol_version", "", |_, _| text(2)),
    Command::quick("name", "", |session, _| text(&session.name)),
    Command::quick("version", "", |session, _| text(&session.version)),
    Command::quick("known_command", "NAME", known_command),
    Command::quick("list_commands", "", list_commands),
    Command::quick("help", "[NAME]", help),
    Command::quick("quit", "", quit),
    Command::quick("echo", "[WORD...]", |_, args| text(args.list(Args::word)?.join(" "))),
    Command::quick("cputime", "", cputime).in_menu(&[("string", "CPU Time", "")]),
    Command::quick("level", "LEVEL", level),
    Command::quick("yomikiri-rank", "[RANK or none]", rank),
    Command::quick("get_random_seed", "", |session, _| text(session.engine.seed())),
    Command::quick("set_random_seed", "SEED", set_random_seed),
    // Its success tells GoGui that `# interrupt` is understood.
    Command::quick("gogui-interrupt", "", |_, _| DONE),
    Command::quick("gogui-analyze_commands", "", analyze_commands),
    Command::quick("kgs-game_over", "", game_over),
];

fn known_command(_: &mut Session, args: &mut Args) -> Reply {
    text(args.optional(Args::word)?.and_then(super::find).is_some())
}

fn list_commands(_: &mut Session, _: &mut Args) -> Reply {
    let mut names: Vec<_> = super::all().map(|command| command.name).collect();
    names.sort_unstable();
    lines(names)
}

fn help(session: &mut Session, args: &mut Args) -> Reply {
    let Some(name) = args.optional(Args::word)? else { return list_commands(session, args) };
    let unknown = || Failure::new(format_args!("there is no command `{name}`"));
    text(super::find(name).ok_or_else(unknown)?.synopsis())
}

fn quit(session: &mut Session, _: &mut Args) -> Reply {
    session.has_quit = true;
    DONE
}

fn game_over(session: &mut Session, _: &mut Args) -> Reply {
    session.engine.end_game();
    DONE
}

fn cputime(_: &mut Session, _: &mut Args) -> Reply {
    Ok(format!("{:.3}", ProcessTime::try_now()?.as_duration().as_secs_f64()))
}

fn level(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_level(args.value()?);
    DONE
}

fn rank(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let parse = |word: &str| (word != "none").then(|| word.parse()).transpose();
    match args.optional(|args| args.parsed_by(parse))? {
        Some(rank) => {
            engine.set_rank(rank);
            DONE
        }
        None => engine.rank().map_or(text("none"), text),
    }
}

fn set_random_seed(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_seed(args.integer()?);
    DONE
}

fn analyze_commands(_: &mut Session, _: &mut Args) -> Reply {
    lines(super::all().flat_map(|Command { name, menu, .. }| {
        menu.iter().map(move |(drawn_as, label, arguments)| {
            format!("{drawn_as}/{label}/{name} {arguments}").trim_end().to_owned()
        })
    }))
}
