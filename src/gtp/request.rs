//! The parts of a command line.

/// A line that asks for a reply.
#[derive(Debug, PartialEq, Eq)]
pub struct Request<'a> {
    /// The digits to echo; empty if the client gave none.
    pub id: &'a str,
    pub name: &'a str,
    pub arguments: &'a str,
}

impl<'a> Request<'a> {
    /// `None` for a line that is blank once its comment is cut off.
    pub fn parse(line: &'a str) -> Option<Request<'a>> {
        let comment = line.bytes().position(|byte| byte == b'#').unwrap_or(line.len());
        let (first, rest) = split_word(&line[..comment]);
        if first.is_empty() {
            None
        } else if first.bytes().all(|byte| byte.is_ascii_digit()) {
            let (name, arguments) = split_word(rest);
            Some(Request { id: first, name, arguments })
        } else {
            Some(Request { id: "", name: first, arguments: rest })
        }
    }
}

/// Whether this is the comment by which GoGui asks for the running command to end.
pub fn is_interrupt(line: &str) -> bool {
    line.trim_ascii().strip_prefix('#').is_some_and(|text| text.trim_ascii() == "interrupt")
}

/// The first word, which is empty if there is none, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()))
}
