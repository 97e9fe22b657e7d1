//! How an engine is started.

use std::ffi::OsString;
use std::fmt;
use std::path::{self, Path};
use std::process::Command;
use std::str::FromStr;

/// A program and its arguments. It is read from text with a shell's quoting, but no shell runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    /// Never empty.
    words: Vec<String>,
}

impl CommandLine {
    /// A program with no arguments.
    pub fn program(path: &Path) -> CommandLine {
        CommandLine { words: vec![path.to_string_lossy().into_owned()] }
    }

    /// The same command line with `text` wherever `placeholder` stood.
    pub fn replace(&self, placeholder: &str, text: &str) -> CommandLine {
        CommandLine { words: self.words.iter().map(|w| w.replace(placeholder, text)).collect() }
    }

    /// The command, to run in `folder` if one is given. Paths to existing files keep their meaning.
    pub(super) fn command(&self, folder: Option<&Path>) -> Command {
        let anchored = |word: &String, is_path: bool| -> OsString {
            let moves = folder.is_some() && is_path && Path::new(word).is_file();
            let absolute = moves.then(|| path::absolute(word).ok()).flatten();
            absolute.map_or_else(|| word.into(), Into::into)
        };
        let has_folder = |word: &String| word.contains(path::is_separator);
        let (program, arguments) = (&self.words[0], &self.words[1..]);
        let mut command = Command::new(anchored(program, has_folder(program)));
        command.args(arguments.iter().map(|w| anchored(w, has_folder(w) || w.contains('.'))));
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command
    }
}

/// Text that is no command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandLineError {
    /// There is no program.
    #[error("the command line is empty")]
    Empty,
    /// A quote or escape is unfinished.
    #[error("the command line has an unclosed quote or ends in a backslash")]
    Quoting,
}

impl FromStr for CommandLine {
    type Err = CommandLineError;

    fn from_str(text: &str) -> Result<CommandLine, CommandLineError> {
        let words = shlex::split(text).ok_or(CommandLineError::Quoting)?;
        if words.is_empty() { Err(CommandLineError::Empty) } else { Ok(CommandLine { words }) }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoter = shlex::Quoter::new().allow_nul(true);
        f.write_str(&quoter.join(self.words.iter().map(String::as_str)).map_err(|_| fmt::Error)?)
    }
}
