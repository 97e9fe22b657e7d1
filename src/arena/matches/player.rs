//! An engine at the board: the GTP commands of a game.

use std::fmt;
use std::time::Duration;

use super::clock::Clock;
use super::{MatchError, Settings};
use crate::arena::{Client, CommandLine, Fault};
use crate::board::{Colour, Move};
use crate::game::Game;

/// An engine may fail to start once by bad luck. One that keeps failing is set up wrongly, and
/// forfeits would hide that.
const ATTEMPTS: usize = 3;

/// A command and what the engine did instead of obeying it.
#[derive(Debug)]
pub(super) struct Failure {
    pub command: String,
    pub fault: Fault,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} after `{}`", self.fault, self.command)
    }
}

pub(super) struct Player {
    /// The replies to `name` and `version`.
    pub name: String,
    client: Client,
    commands: String,
    timeout: Duration,
}

impl Player {
    /// Starts an engine and brings it to the position of `game`.
    pub fn start(
        engine: &CommandLine,
        settings: &Settings,
        game: &Game,
    ) -> Result<Player, MatchError> {
        let attempt = || {
            let client = Client::start(engine, None).map_err(|fault| fault.to_string())?;
            let (name, commands) = (String::new(), String::new());
            let mut player = Player { name, client, commands, timeout: settings.timeout };
            let ready = player.greet().and_then(|()| player.set_up(game));
            ready.map(|()| player).map_err(|failure| failure.to_string())
        };
        let started = (1..ATTEMPTS).fold(attempt(), |so_far, _| so_far.or_else(|_| attempt()));
        started.map_err(|cause| MatchError::Engine { engine: engine.to_string(), cause })
    }

    fn greet(&mut self) -> Result<(), Failure> {
        let name = format!("{} {}", self.offer("name")?, self.offer("version")?);
        self.name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        self.commands = self.offer("list_commands")?;
        Ok(())
    }

    pub fn set_up(&mut self, game: &Game) -> Result<(), Failure> {
        let size = game.board().size();
        if size.is_square() {
            self.ask(&format!("boardsize {}", size.width()))?;
        } else {
            self.ask(&format!("rectangular_boardsize {} {}", size.width(), size.height()))?;
        }
        self.ask("clear_board")?;
        let (command, rules) = match game.rules.name() {
            "tromp-taylor" => ("kata-set-rules", "tromp-taylor"),
            "new-zealand" => ("kgs-rules", "new_zealand"),
            name => ("kgs-rules", name),
        };
        if self.knows(command) {
            self.offer(&format!("{command} {rules}"))?;
        }
        self.ask(&format!("komi {}", game.komi))?;
        if game.handicap() > 0 {
            let stones = game.initial_board().all(Colour::Black);
            let points: Vec<_> = stones.iter().map(|at| at.to_string()).collect();
            self.ask(&format!("set_free_handicap {}", points.join(" ")))?;
        }
        game.moves().try_for_each(|(by, played)| self.play(by, played))
    }

    pub fn play(&mut self, by: Colour, played: Move) -> Result<(), Failure> {
        self.ask(&format!("play {by} {played}")).map(drop)
    }

    pub fn tell_time_left(&mut self, colour: Colour, clock: &Clock) -> Result<(), Failure> {
        let (seconds, count) = clock.left(self.knows_periods());
        self.offer(&format!("time_left {colour} {seconds} {count}")).map(drop)
    }

    /// Whether it can be told of Japanese overtime.
    pub fn knows_periods(&self) -> bool {
        self.knows("kgs-time_settings")
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.split_whitespace().any(|known| known == command)
    }

    pub fn ask(&mut self, command: &str) -> Result<String, Failure> {
        self.ask_within(command, self.timeout)
    }

    pub fn ask_within(&mut self, command: &str, timeout: Duration) -> Result<String, Failure> {
        let reply = self.client.ask(command, timeout);
        reply.map_err(|fault| Failure { command: command.to_owned(), fault })
    }

    /// Sends a command that an engine need not know. A refusal counts as an empty reply.
    pub fn offer(&mut self, command: &str) -> Result<String, Failure> {
        match self.ask(command) {
            Err(Failure { fault: Fault::Refused(_), .. }) => Ok(String::new()),
            reply => reply,
        }
    }

    /// Ends the engine and returns its CPU time.
    pub fn quit(self) -> Duration {
        self.client.quit()
    }
}
