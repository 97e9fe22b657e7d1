//! A command's arguments, read one at a time. Surplus ones are ignored, as clients expect.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use super::Failure;
use super::commands::Command;
use super::request::split_word;
use crate::board::{Board, Colour, Move, Point, Size};

/// Longer than any game, and short enough that sums of times cannot overflow.
const LONGEST_SECONDS: f64 = 1e9;

#[derive(Clone)]
pub struct Args<'a> {
    command: &'a Command,
    rest: &'a str,
    size: Size,
}

type Parsed<T> = Result<T, Failure>;

impl<'a> Args<'a> {
    /// Vertices must lie on a board of `size`.
    pub fn new(command: &'a Command, text: &'a str, size: Size) -> Args<'a> {
        Args { command, rest: text, size }
    }

    /// A failure that names the fault and shows how the command is used.
    pub fn syntax_error(&self, fault: impl Display) -> Failure {
        Failure::new(format_args!("syntax error: {fault}; usage: {}", self.command.synopsis()))
    }

    pub fn word(&mut self) -> Parsed<&'a str> {
        let word;
        (word, self.rest) = split_word(self.rest);
        if word.is_empty() { Err(self.syntax_error("an argument is missing")) } else { Ok(word) }
    }

    /// A value whose own error says what is wrong with the word.
    pub fn value<T: FromStr<Err: Display>>(&mut self) -> Parsed<T> {
        self.parsed_by(str::parse)
    }

    pub fn parsed_by<T, E: Display>(&mut self, parse: fn(&str) -> Result<T, E>) -> Parsed<T> {
        parse(self.word()?).map_err(|fault| self.syntax_error(fault))
    }

    pub fn integer<T: FromStr>(&mut self) -> Parsed<T> {
        let word = self.word()?;
        word.parse().map_err(|_| self.syntax_error(format_args!("invalid number `{word}`")))
    }

    /// A time, which may be a fraction. Less than none is none.
    pub fn seconds(&mut self) -> Parsed<Duration> {
        let word = self.word()?;
        let seconds = word.parse::<f64>().ok().filter(|seconds| seconds.is_finite());
        seconds
            .map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_SECONDS)))
            .ok_or_else(|| self.syntax_error(format_args!("invalid time `{word}`")))
    }

    /// A file name, in double quotes if it has spaces.
    pub fn path(&mut self) -> Parsed<&'a Path> {
        let quoted = self.rest.trim_ascii_start().strip_prefix('"');
        match quoted.and_then(|quoted| quoted.split_once('"')) {
            Some((path, rest)) => {
                self.rest = rest;
                Ok(Path::new(path))
            }
            None => self.word().map(Path::new),
        }
    }

    pub fn colour(&mut self) -> Parsed<Colour> {
        self.value()
    }

    pub fn point(&mut self) -> Parsed<Point> {
        let point = self.value()?;
        self.on_board(point)
    }

    pub fn point_or_pass(&mut self) -> Parsed<Move> {
        let played = self.value()?;
        self.move_on_board(played)
    }

    /// Moves in one word, such as `D4,pass`.
    pub fn moves_with_commas(&mut self) -> Parsed<Vec<Move>> {
        let words = self.word()?.split(',').filter(|word| !word.is_empty());
        let parse = |word: &str| word.parse().map_err(|fault| self.syntax_error(fault));
        words.map(|word| self.move_on_board(parse(word)?)).collect()
    }

    /// A colour and its move.
    pub fn turn(&mut self) -> Parsed<(Colour, Move)> {
        Ok((self.colour()?, self.point_or_pass()?))
    }

    /// A point with a stone on it.
    pub fn stone(&mut self, board: &Board) -> Parsed<Point> {
        let point = self.point()?;
        if board.is_empty(point) {
            Err(Failure::new("vertex must not be empty"))
        } else {
            Ok(point)
        }
    }

    /// A point with no stone on it.
    pub fn empty_point(&mut self, board: &Board) -> Parsed<Point> {
        let point = self.point()?;
        if board.is_empty(point) { Ok(point) } else { Err(Failure::new("vertex must be empty")) }
    }

    /// The next argument, if there is one.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        (!self.rest.trim_ascii().is_empty()).then(|| read(self)).transpose()
    }

    /// The next argument if `read` accepts it; otherwise it stays unread.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<T> {
        let mut ahead = self.clone();
        read(&mut ahead).ok().inspect(|_| *self = ahead)
    }

    /// All the remaining arguments.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        std::iter::from_fn(|| self.optional(&mut read).transpose()).collect()
    }

    fn move_on_board(&self, played: Move) -> Parsed<Move> {
        played.point().map(|point| self.on_board(point)).transpose().map(Move::from)
    }

    fn on_board(&self, point: Point) -> Parsed<Point> {
        let off = || format!("invalid coordinate `{point}`: the board is {}", self.size);
        if self.size.contains(point) { Ok(point) } else { Err(Failure::new(off())) }
    }
}
