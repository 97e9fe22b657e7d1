//! A reply that is sent a line at a time, while its command runs.

use std::io::{self, Write};

pub struct Stream<'a> {
    id: &'a str,
    output: &'a mut dyn Write,
    has_input: &'a dyn Fn() -> bool,
    is_open: bool,
    error: Option<io::Error>,
}

impl<'a> Stream<'a> {
    pub fn new(id: &'a str, output: &'a mut dyn Write, has_input: &'a dyn Fn() -> bool) -> Self {
        Stream { id, output, has_input, is_open: false, error: None }
    }

    /// Announces success. The command may fail only before this.
    pub fn open(&mut self) {
        self.is_open = true;
        self.send(&format!("={}", self.id));
    }

    pub fn send(&mut self, line: &str) {
        let sent = self.output.write_all(format!("{line}\n").as_bytes());
        self.error = self.error.take().or(sent.and_then(|()| self.output.flush()).err());
    }

    /// Whether the client has sent anything more, or has gone.
    pub fn is_unwanted(&self) -> bool {
        self.error.is_some() || (self.has_input)()
    }

    /// Ends the reply, if it was begun.
    pub fn close(mut self) -> io::Result<()> {
        if self.is_open {
            self.send("");
        }
        self.error.map_or(Ok(()), Err)
    }
}
