//! Reading a `.tst` file.

use std::io;
use std::path::{Path, PathBuf};

use regex::Regex;

/// A list of GTP commands, some of them with an expected reply.
#[derive(Clone, Debug)]
pub struct Suite {
    pub(super) path: PathBuf,
    pub(super) steps: Vec<Step>,
}

/// One command. It is a case if it has an expectation, and set-up otherwise.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub line: usize,
    pub id: Option<u64>,
    pub command: String,
    pub expectation: Option<Expectation>,
}

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    /// As written between the brackets.
    pub text: String,
    pub is_known_failure: bool,
    pattern: Regex,
}

/// Why a suite cannot be read. The message does not repeat the path.
#[derive(Debug, thiserror::Error)]
pub enum SuiteError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line with this number is malformed.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// Nothing in the file is tested.
    #[error("no cases: a case is a command followed by a line `#? [PATTERN]`")]
    NoCases,
}

impl Suite {
    /// Reads and checks a file.
    pub fn read(path: &Path) -> Result<Suite, SuiteError> {
        let bytes = std::fs::read(path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
        let mut steps: Vec<Step> = Vec::new();
        for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
            let malformed = |cause: String| SuiteError::Line(line, cause);
            let (command, comment) = text.split_once('#').unwrap_or((text, ""));
            steps.extend(Step::read(line, command).map_err(malformed)?);
            if let Some(expected) = comment.strip_prefix('?') {
                let open = steps.last_mut().filter(|step| step.expectation.is_none());
                let step = open.ok_or_else(|| malformed("`#?` follows no command".to_owned()))?;
                step.expectation = Some(Expectation::read(expected).map_err(malformed)?);
            }
        }
        if steps.iter().all(|step| step.expectation.is_none()) {
            return Err(SuiteError::NoCases);
        }
        Ok(Suite { path: path.to_owned(), steps })
    }

    /// The lines of numbered commands that lack an expected reply, and so test nothing.
    pub fn unchecked_lines(&self) -> impl Iterator<Item = usize> {
        let unchecked = |step: &&Step| step.id.is_some() && step.expectation.is_none();
        self.steps.iter().filter(unchecked).map(|step| step.line)
    }
}

impl Step {
    fn read(line: usize, text: &str) -> Result<Option<Step>, String> {
        let is_gap = |c: char| c.is_whitespace() || c.is_control();
        let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let id = words.first().and_then(|word| word.parse().ok());
        match (id, &words[usize::from(id.is_some())..]) {
            (Some(id), []) => Err(format!("the id {id} has no command")),
            // The runner ends the engine itself, once it has no more to ask.
            (None, [] | ["quit"]) => Ok(None),
            (_, words) => Ok(Some(Step { line, id, command: words.join(" "), expectation: None })),
        }
    }

    pub fn name(&self) -> &str {
        self.command.split(' ').next().unwrap_or_default()
    }
}

impl Expectation {
    /// Reads `[PATTERN]`, which a `*` and a `#` comment may follow.
    fn read(text: &str) -> Result<Expectation, String> {
        let split = || {
            let inside = text.trim_start().strip_prefix('[')?;
            inside.match_indices(']').find_map(|(end, _)| {
                let mark = inside[end + 1..].split('#').next()?.trim();
                matches!(mark, "" | "*").then_some((&inside[..end], mark == "*"))
            })
        };
        let (text, is_known_failure) =
            split().ok_or("expected `#? [PATTERN]` or `#? [PATTERN]*`")?;
        let bare = text.strip_prefix('!').unwrap_or(text).trim();
        let pattern = Regex::new(&format!("^(?s:{bare})$")).map_err(|error| {
            // The lines before the last only draw the pattern.
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("invalid pattern `{bare}`: {cause}")
        })?;
        Ok(Expectation { text: text.to_owned(), is_known_failure, pattern })
    }

    pub fn accepts(&self, reply: &str) -> bool {
        self.pattern.is_match(reply) != self.text.starts_with('!')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_must_match_the_whole_reply() {
        let expected = Expectation::read(" [0|1 [A-C]3]* # see [2]").unwrap();
        assert!(expected.is_known_failure);
        let replies = ["0", "1 B3", "0 A1", "11 B3", "1 b3"];
        assert_eq!(replies.map(|reply| expected.accepts(reply)), [true, true, false, false, false]);
    }

    #[test]
    fn a_pattern_can_be_negated_and_span_lines() {
        let expected = Expectation::read("[!A1.*]").unwrap();
        assert!(!expected.accepts("A1\nB2"));
        assert!(expected.accepts("B2"));
    }
}
