//! Replies: their text, and their framing on the wire.

use std::fmt::{self, Display, Write};

/// The text after `=`, or after `?`.
pub type Reply = Result<String, Failure>;

/// Why a command was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(String);

impl Failure {
    pub(super) fn new(message: impl Display) -> Failure {
        Failure(message.to_string())
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::new(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Success with nothing to say.
pub const DONE: Reply = Ok(String::new());

/// One value.
pub fn text(value: impl Display) -> Reply {
    Ok(value.to_string())
}

/// Values on one line.
pub fn words(values: impl IntoIterator<Item: Display>) -> Reply {
    Ok(join(values, " "))
}

/// One value a line.
pub fn lines(values: impl IntoIterator<Item: Display>) -> Reply {
    Ok(join(values, "\n"))
}

fn join(values: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let mut joined = String::new();
    for (nth, value) in values.into_iter().enumerate() {
        let _ = write!(joined, "{}{value}", if nth == 0 { "" } else { separator });
    }
    joined
}

/// Replaces `framed` with the reply as it is sent. A blank line would end the reply early, and
/// some clients take a trailing blank for part of a move, so both are dropped.
pub fn frame(id: &str, reply: &Reply, framed: &mut String) {
    let (status, text) = match reply {
        Ok(text) => ("=", text),
        Err(Failure(text)) => ("?", text),
    };
    let mut lines = text.lines().map(str::trim_end);
    framed.clear();
    framed.extend([status, id, " ", lines.next().unwrap_or(""), "\n"]);
    framed.extend(lines.filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]));
    framed.push('\n');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_and_trailing_blanks_never_reach_the_client() {
        let mut framed = String::new();
        frame("7", &text("\n a \n\n \t\nb\r\n\n"), &mut framed);
        assert_eq!(framed, "=7 \n a\nb\n\n");
    }
}
