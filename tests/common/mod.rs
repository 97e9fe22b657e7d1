//! A GTP client for tests, which talks to a real process.

#![allow(dead_code, reason = "each test file uses a part of this")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use yomikiri::board::Point;

pub const YOMIKIRI: &str = env!("CARGO_BIN_EXE_yomikiri");
/// A finished 7x7 game, which is B+6.5 under any rules.
pub const WALL: &str = "boardsize 7; clear_board; komi 0.5; B: D1-D7; W: E1-E7";
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Client {
    /// Starts yomikiri with these flags, and a fixed seed unless they give one.
    pub fn start(flags: &str) -> Client {
        Client::spawn(Command::new(YOMIKIRI).args(["--seed", "1"]).args(flags.split_whitespace()))
    }

    /// Starts yomikiri and runs a [`script`](Self::script).
    pub fn after(script: &str) -> Client {
        let mut client = Client::start("");
        client.script(script);
        client
    }

    pub fn spawn(command: &mut Command) -> Client {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process =
            spawned.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Client { input: process.stdin.take().unwrap(), process, lines }
    }

    /// Writes text as it is, without waiting.
    pub fn write(&mut self, text: &str) {
        self.input.write_all(text.as_bytes()).unwrap();
    }

    pub fn read_line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the engine should reply")
    }

    /// The next reply as it was sent, less the empty line that ends it.
    pub fn read(&mut self) -> String {
        let lines = std::iter::repeat_with(|| self.read_line());
        lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    pub fn send(&mut self, command: &str) -> Result<String, String> {
        self.write(&format!("{command}\n"));
        let reply = self.read();
        match reply.split_at_checked(2) {
            Some(("= ", text)) => Ok(text.to_owned()),
            Some(("? ", text)) => Err(text.to_owned()),
            _ => panic!("`{command}` got the malformed reply {reply:?}"),
        }
    }

    /// The reply to a command that must succeed.
    #[track_caller]
    pub fn ask(&mut self, command: &str) -> String {
        match self.send(command) {
            Ok(reply) => reply,
            Err(error) => panic!("`{command}` failed: {error}"),
        }
    }

    /// The message of a command that must fail.
    #[track_caller]
    pub fn refuse(&mut self, command: &str) -> String {
        self.send(command).expect_err(command)
    }

    /// Runs commands separated by `;`, which must all succeed, and returns the last reply.
    /// `B: D1-D3 F5` plays black stones on D1, D2, D3 and F5, and `W:` white ones.
    #[track_caller]
    pub fn script(&mut self, script: &str) -> String {
        let mut reply = String::new();
        for step in script.split(';').map(str::trim) {
            match step.split_once(": ") {
                Some((colour @ ("B" | "W"), stones)) => {
                    points(stones).for_each(|at| _ = self.ask(&format!("play {colour} {at}")));
                }
                _ => reply = self.ask(step),
            }
        }
        reply
    }

    /// Checks the last reply of each script.
    #[track_caller]
    pub fn expect(&mut self, exchanges: &[(&str, &str)]) {
        for (script, expected) in exchanges {
            assert_eq!(self.script(script), *expected, "after `{script}`");
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The points of a list such as `D1-D3 F5`.
pub fn points(list: &str) -> impl Iterator<Item = Point> {
    list.split_whitespace().flat_map(|span| {
        let (from, to) = span.split_once('-').unwrap_or((span, span));
        let [from, to] = [from, to].map(|vertex| vertex.parse::<Point>().unwrap());
        (from.row()..=to.row()).flat_map(move |row| {
            (from.column()..=to.column()).map(move |column| Point::new(column, row))
        })
    })
}

/// Runs a program to its end on the given input.
pub fn run(command: &mut Command, input: &[u8]) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    std::io::Seek::rewind(&mut file).unwrap();
    command.stdin(file).output().unwrap()
}

/// A file that is deleted with the returned value, whose `Debug` form is its path in quotes.
pub fn sgf_file(record: &str) -> tempfile::TempPath {
    let mut file = tempfile::Builder::new().suffix(" game.sgf").tempfile().unwrap();
    file.write_all(record.as_bytes()).unwrap();
    file.into_temp_path()
}
