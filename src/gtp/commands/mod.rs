//! The command table, which drives dispatch, `list_commands`, `help` and GoGui's menu.
//!
//! Each topic is a file with a `COMMANDS` slice, named in [`TOPICS`]. A handler reads all its
//! arguments, calls the engine and formats the answer, so a bad argument changes nothing.

mod admin;
mod advice;
mod analysis;
mod board;
mod clock;
mod connections;
mod graphics;
mod life;
mod live;
mod net;
mod play;
mod reading;
mod records;
mod score;
mod search;
mod setup;
mod solve;
mod tactics;

use super::{Args, Failure, Reply, Session, Stream};

/// Searched in order, so the commands that arrive in bulk come first.
const TOPICS: &[&[Command]] = &[
    play::COMMANDS,
    setup::COMMANDS,
    records::COMMANDS,
    clock::COMMANDS,
    board::COMMANDS,
    tactics::COMMANDS,
    connections::COMMANDS,
    life::COMMANDS,
    solve::COMMANDS,
    analysis::COMMANDS,
    advice::COMMANDS,
    search::COMMANDS,
    live::COMMANDS,
    net::COMMANDS,
    score::COMMANDS,
    graphics::COMMANDS,
    reading::COMMANDS,
    admin::COMMANDS,
];

type Handler = fn(&mut Session, &mut Args) -> Reply;
type LiveHandler = fn(&mut Session, &mut Args, &mut Stream) -> Result<(), Failure>;

#[derive(Clone, Copy)]
pub enum Run {
    /// Returns its reply.
    Once(Handler),
    /// Sends its reply as it goes.
    Live(LiveHandler),
}

pub struct Command {
    name: &'static str,
    usage: &'static str,
    pub run: Run,
    pub pace: Pace,
    menu: &'static [MenuItem],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Quick,
    /// It may take long, so earlier replies must not wait for it.
    Slow,
    /// Slow, and `# interrupt` hurries it. Watching for that costs a thread.
    Interruptible,
}

/// An entry in GoGui's list of analysis commands: how to draw the reply, a label, the arguments.
type MenuItem = (&'static str, &'static str, &'static str);

impl Command {
    const fn quick(name: &'static str, usage: &'static str, run: Handler) -> Command {
        Command { name, usage, run: Run::Once(run), pace: Pace::Quick, menu: &[] }
    }

    const fn slow(name: &'static str, usage: &'static str, run: Handler) -> Command {
        Command { pace: Pace::Slow, ..Command::quick(name, usage, run) }
    }

    const fn interruptible(name: &'static str, usage: &'static str, run: Handler) -> Command {
        Command { pace: Pace::Interruptible, ..Command::quick(name, usage, run) }
    }

    const fn live(name: &'static str, usage: &'static str, run: LiveHandler) -> Command {
        Command { name, usage, run: Run::Live(run), pace: Pace::Interruptible, menu: &[] }
    }

    const fn in_menu(self, menu: &'static [MenuItem]) -> Command {
        Command { menu, ..self }
    }

    /// The name and the arguments.
    pub fn synopsis(&self) -> String {
        format!("{} {}", self.name, self.usage).trim_end().to_owned()
    }
}

fn all() -> impl Iterator<Item = &'static Command> {
    TOPICS.iter().copied().flatten()
}

pub fn find(name: &str) -> Option<&'static Command> {
    all().find(|command| command.name == name)
}
