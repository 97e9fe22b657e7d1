//! The controller's side of GTP.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use super::CommandLine;
use super::process::Process;

/// More than this in one reply is taken for an engine that never stops writing.
const MAX_REPLY_BYTES: u64 = 4 << 20;
/// How long an engine has to answer `quit`, and again to exit.
const EXIT_GRACE: Duration = Duration::from_secs(3);
/// How much of an engine's output a message quotes.
const QUOTED_BYTES: usize = 300;

/// Why a command has no successful reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The engine answered `?`. Only after this fault is it still running.
    #[error("answered `? {0}`")]
    Refused(String),
    /// No complete reply came in time.
    #[error("gave no reply in {:.1} s", .0.as_secs_f64())]
    Timeout(Duration),
    /// The engine wrote something that is not a reply.
    #[error("broke the protocol: {0}")]
    Garbage(String),
    /// The engine is gone; the text has its exit status and the end of its standard error.
    #[error("exited ({0})")]
    Exited(String),
    /// The program could not be run.
    #[error("could not be started: {0}")]
    NotStarted(String),
}

/// A running GTP engine. Dropping it kills the engine and, on Unix, whatever that started.
pub struct Client {
    process: Process,
    commands: Sender<String>,
    replies: Receiver<Result<String, Fault>>,
    last_words: Receiver<String>,
    fatal: Option<Fault>,
}

impl Client {
    /// Starts an engine, in `folder` if one is given.
    pub fn start(engine: &CommandLine, folder: Option<&Path>) -> Result<Client, Fault> {
        let (process, mut stdin, stdout, stderr) = Process::spawn(engine.command(folder))
            .map_err(|error| Fault::NotStarted(error.to_string()))?;
        let (commands, to_send) = channel::<String>();
        let (reply_sender, replies) = channel();
        let (last_words_sender, last_words) = channel();
        // Pipes have no timeouts, so threads do the reading and writing. They end with the engine.
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            for command in to_send {
                let reply = stdin.write_all(command.as_bytes()).and_then(|()| reply(&mut stdout));
                if !reply.is_ok_and(|reply| reply_sender.send(reply).is_ok()) {
                    break;
                }
            }
        });
        thread::spawn(move || last_words_sender.send(tail(stderr)));
        Ok(Client { process, commands, replies, last_words, fatal: None })
    }

    /// Sends one line, with no id, and returns the text of the reply without blanks around it.
    ///
    /// Any fault but [`Fault::Refused`] stops the engine, and is the answer to all later commands.
    pub fn ask(&mut self, command: &str, timeout: Duration) -> Result<String, Fault> {
        if let Some(fault) = &self.fatal {
            return Err(fault.clone());
        }
        // If the engine is gone, receiving says so.
        let _ = self.commands.send(format!("{command}\n"));
        let reply = match self.replies.recv_timeout(timeout) {
            Ok(reply) => reply,
            Err(RecvTimeoutError::Timeout) => Err(Fault::Timeout(timeout)),
            Err(RecvTimeoutError::Disconnected) => Err(self.post_mortem()),
        };
        log::debug!("{command} -> {reply:?}");
        if let Err(fault) = &reply
            && !matches!(fault, Fault::Refused(_))
        {
            self.process.stop(Duration::ZERO);
            self.fatal = Some(fault.clone());
        }
        reply
    }

    /// Whether the engine can take another command.
    pub fn is_running(&self) -> bool {
        self.fatal.is_none()
    }

    /// Ends the engine, by force if need be, and returns the CPU time of its whole life: user and
    /// system time of all threads, as the operating system counted it.
    pub fn quit(mut self) -> Duration {
        let _ = self.ask("quit", EXIT_GRACE);
        // Closes the engine's input, for the wrapper scripts that wait for its end.
        drop(self.commands);
        self.process.stop(EXIT_GRACE);
        self.process.cpu_time()
    }

    fn post_mortem(&mut self) -> Fault {
        let status = self.process.stop(EXIT_GRACE);
        let status = status.map_or("it closed its pipes".to_owned(), |status| status.to_string());
        match self.last_words.recv_timeout(EXIT_GRACE) {
            Ok(words) if !words.is_empty() => Fault::Exited(format!("{status}; it said: {words}")),
            _ => Fault::Exited(status),
        }
    }
}

/// Reads up to the empty line that ends a reply. The outer error is the end of the output.
fn reply(output: &mut impl BufRead) -> io::Result<Result<String, Fault>> {
    let mut output = output.take(MAX_REPLY_BYTES);
    let (mut text, mut bytes) = (String::new(), Vec::new());
    loop {
        bytes.clear();
        if output.read_until(b'\n', &mut bytes)? == 0 {
            return match output.limit() {
                0 => Ok(Err(Fault::Garbage(format!("a reply of over {MAX_REPLY_BYTES} bytes")))),
                _ => Err(io::ErrorKind::UnexpectedEof.into()),
            };
        }
        let line = String::from_utf8_lossy(&bytes).replace('\r', "");
        match (text.is_empty(), line.as_str()) {
            (true, blank) if blank.trim().is_empty() => {}
            (true, stray) if !stray.starts_with(['=', '?']) => {
                let quoted = one_line(&bytes[..bytes.len().min(QUOTED_BYTES)]);
                return Ok(Err(Fault::Garbage(format!("`{quoted}` is no reply"))));
            }
            (false, "\n") => break,
            _ => text.push_str(&line),
        }
    }
    let body = text[1..].trim().to_owned();
    Ok(if text.starts_with('=') { Ok(body) } else { Err(Fault::Refused(body)) })
}

/// Drains a pipe, so that a talkative engine never blocks, and returns the end of what came.
fn tail(mut pipe: impl Read) -> String {
    let (mut kept, mut chunk) = (VecDeque::new(), [0; 4096]);
    while let Ok(length @ 1..) = pipe.read(&mut chunk) {
        kept.extend(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(QUOTED_BYTES));
    }
    one_line(kept.make_contiguous())
}

fn one_line(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes).replace(char::is_control, " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_are_framed_by_empty_lines() {
        let mut output = &b"\r\n= A1\r\nB2 \r\n\r\n? no\n\n=\n\nhello\n= cut"[..];
        assert_eq!(reply(&mut output).unwrap(), Ok("A1\nB2".to_owned()));
        assert_eq!(reply(&mut output).unwrap(), Err(Fault::Refused("no".to_owned())));
        assert_eq!(reply(&mut output).unwrap(), Ok(String::new()));
        std::assert_matches!(reply(&mut output), Ok(Err(Fault::Garbage(_))));
        assert!(reply(&mut output).is_err());
    }

    #[test]
    fn an_endless_reply_is_cut_off() {
        let mut output = BufReader::new(io::repeat(b'='));
        std::assert_matches!(reply(&mut output), Ok(Err(Fault::Garbage(_))));
    }
}
