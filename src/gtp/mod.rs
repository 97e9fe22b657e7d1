//! The Go Text Protocol, version 2: framing, and one table of commands.
//!
//! ```
//! use yomikiri::engine::{Engine, Options};
//! use yomikiri::gtp::Session;
//!
//! let mut session = Session::new(Engine::new(Options::default()));
//! let mut replies = Vec::new();
//! session.serve(&b"1 play b D4\n2 play w D4\n"[..], &mut replies)?;
//! assert_eq!(replies, b"=1 \n\n?2 illegal move\n\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod args;
mod commands;
mod input;
mod reply;
mod request;
mod stream;

use std::io::{self, BufWriter, Read, Write};

pub use reply::{Failure, Reply};

use crate::engine::Engine;
use crate::sgf::GameTree;
use args::Args;
use commands::{Command, Pace, Run};
use input::Input;
use request::Request;
use stream::Stream;

/// One client's conversation with an engine.
pub struct Session {
    /// What `name` answers.
    pub name: String,
    /// What `version` answers.
    pub version: String,
    engine: Engine,
    /// Whether `genmove` draws its search in GoGui.
    draws_live: bool,
    /// The latest reading that was shown, as a record.
    reading: Option<GameTree>,
    has_quit: bool,
}

impl Session {
    /// A conversation that has not begun.
    pub fn new(engine: Engine) -> Session {
        Session {
            name: env!("CARGO_PKG_NAME").to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            engine,
            draws_live: false,
            reading: None,
            has_quit: false,
        }
    }

    /// The engine, as the commands have left it.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Runs one command, given without an id or a comment, and returns the text of its reply.
    /// An endless analysis ends at once.
    pub fn execute(&mut self, command: &str) -> Reply {
        let (name, arguments) = request::split_word(command);
        let mut sent = Vec::new();
        let reply =
            self.run(commands::find(name), arguments, &mut Stream::new("", &mut sent, &|| true));
        reply.unwrap_or_else(|| reply::lines(String::from_utf8_lossy(&sent).lines().skip(1)))
    }

    /// Answers commands until `quit`, the end of the input, or the client stops listening.
    ///
    /// While a move is chosen, a second thread reads `input` and watches for `# interrupt`, or
    /// during pondering and analysis for any line. It may still be waiting for input when this returns.
    pub fn serve(
        &mut self,
        input: impl Read + Send + 'static,
        output: impl Write,
    ) -> io::Result<()> {
        let input = Input::new(input, self.engine.interrupt());
        match self.answer_all(&input, &mut BufWriter::with_capacity(input::BUFFER_BYTES, output)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }

    /// Replies pile up only while quick commands are already waiting: they are flushed before
    /// reading, which may block, and before thinking.
    fn answer_all(&mut self, input: &Input, output: &mut impl Write) -> io::Result<()> {
        let mut framed = String::new();
        while let Some(batch) = input.next_batch()? {
            let mut lines = batch.lines().peekable();
            while let Some(line) = lines.next() {
                if request::is_interrupt(line) {
                    self.engine.interrupt().withdraw();
                }
                let Some(Request { id, name, arguments }) = Request::parse(line) else { continue };
                log::debug!("{line}");
                let command = commands::find(name);
                let pace = command.map_or(Pace::Quick, |command| command.pace);
                if pace != Pace::Quick {
                    output.flush()?;
                }
                let is_followed = lines.peek().is_some();
                let has_input = || is_followed || input.has_arrived();
                let mut stream = Stream::new(id, output, &has_input);
                let reply = if pace == Pace::Interruptible {
                    input.watch_during(|| self.run(command, arguments, &mut stream))
                } else {
                    self.run(command, arguments, &mut stream)
                };
                stream.close()?;
                if let Some(reply) = reply {
                    reply::frame(id, &reply, &mut framed);
                    log::debug!("{}", framed.trim_end());
                    output.write_all(framed.as_bytes())?;
                }
                if std::mem::take(&mut self.has_quit) {
                    return output.flush();
                }
            }
            output.flush()?;
            if self.engine.wants_to_ponder() && !input.has_arrived() {
                input.watch_during(|| self.engine.ponder(&|| input.has_arrived()));
            }
        }
        Ok(())
    }

    /// Returns the reply, unless it went to `stream`.
    fn run(
        &mut self,
        command: Option<&Command>,
        arguments: &str,
        stream: &mut Stream,
    ) -> Option<Reply> {
        let Some(command) = command else { return Some(Err(Failure::new("unknown command"))) };
        let args = &mut Args::new(command, arguments, self.engine.board().size());
        match command.run {
            Run::Once(run) => Some(run(self, args)),
            Run::Live(run) => run(self, args, stream).err().map(Err),
        }
    }
}
