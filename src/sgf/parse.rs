//! From bytes to trees, without recursion.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;

use super::{Error, GameTree, MAX_BYTES, MAX_GAME_ITEMS, MAX_GAMES, NodeId, Place, charset};

/// Passes over the brackets and smileys of a mail. Some old programs omit the first `;`.
static GAME_START: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\(\s*(;([^-]|$)|[A-Z]{2}\[)").expect("a valid pattern"));

/// Reads the games of a collection; there is at least one. Text around the games is skipped.
pub fn parse(bytes: &[u8]) -> Result<Vec<GameTree>, Error> {
    let mut games = Vec::new();
    let read = each_game(bytes, |game| {
        games.push(game.map_or_else(ControlFlow::Break, ControlFlow::Continue)?);
        ControlFlow::Continue(())
    });
    read.break_value().map_or(Ok(games), Err)
}

/// Gives `receive` the same games one at a time, until it breaks. Nothing follows an error.
pub(super) fn each_game<B>(
    bytes: &[u8],
    mut receive: impl FnMut(Result<GameTree, Error>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if bytes.len() > MAX_BYTES {
        return receive(Err(Error::TooLarge));
    }
    // A byte order mark outranks `CA`, which editors leave as it was when they convert a file.
    let unicode = Encoding::for_bom(bytes).map(|(marked, _)| marked.decode(bytes).0);
    let input = unicode.as_deref().map_or(bytes, str::as_bytes);
    let mut parser = Parser { input, at: 0, encoding: UTF_8, placed: (0, Place::START) };
    let mut games = 0;
    while let Some(start) = GAME_START.find_at(input, parser.at) {
        parser.at = start.start();
        if games == MAX_GAMES {
            return receive(Err(parser.place().error(format!("more than {MAX_GAMES} games"))));
        }
        if unicode.is_none() {
            parser.encoding = charset::declared(&input[parser.at..]);
        }
        match parser.game() {
            Ok(game) => receive(Ok(game))?,
            fault => return receive(fault),
        }
        games += 1;
    }
    if games == 0 { receive(Err(Error::NoGame)) } else { ControlFlow::Continue(()) }
}

struct Parser<'a> {
    input: &'a [u8],
    at: usize,
    encoding: &'static Encoding,
    /// The latest offset whose place is known, so that lines are counted only once.
    placed: (usize, Place),
}

impl<'a> Parser<'a> {
    /// Reads from a game's `(` to its `)`.
    fn game(&mut self) -> Result<GameTree, Error> {
        let start = self.place();
        self.at += 1;
        let has_semicolon = self.peek() == Some(b';');
        let mut tree = GameTree::starting_at(self.place());
        self.at += usize::from(has_semicolon);
        let mut node = tree.root().id();
        let mut branch_points: Vec<NodeId> = Vec::new();
        self.properties(&mut tree, node)?;
        loop {
            match self.peek() {
                Some(b';') => {
                    node = tree.push_child(node, self.place());
                    self.at += 1;
                    self.properties(&mut tree, node)?;
                    continue;
                }
                Some(b'(') => branch_points.push(node),
                Some(b')') => match branch_points.pop() {
                    Some(parent) => node = parent,
                    None => break,
                },
                Some(_) => return Err(self.unexpected("a property, `;`, `(` or `)`")),
                None => {
                    let cause = format!("the record ends before the `)` of the game at {start}");
                    return Err(self.place().error(cause));
                }
            }
            self.at += 1;
            self.check_size(tree.item_count() + branch_points.len())?;
        }
        self.at += 1;
        if self.peek() == Some(b';') {
            return Err(self.place().error("a node after the game's end: one `)` too many"));
        }
        Ok(tree)
    }

    fn properties(&mut self, tree: &mut GameTree, node: NodeId) -> Result<(), Error> {
        while self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            let name = self.name();
            if self.peek() != Some(b'[') {
                return Err(self.unexpected("`[` after a property name"));
            }
            let name = tree.intern(&name);
            while self.peek() == Some(b'[') {
                tree.push_value(node, name, &self.value()?);
                self.check_size(tree.item_count())?;
            }
        }
        self.check_size(tree.item_count())
    }

    /// A name in capitals. Before FF[4], `AddBlack` was a way to write `AB`.
    fn name(&mut self) -> Cow<'a, str> {
        let rest = &self.input[self.at..];
        let length = rest.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'_').count();
        self.at += length;
        let name = str::from_utf8(&rest[..length]).expect("the bytes are ASCII");
        if !name.bytes().any(|byte| byte.is_ascii_lowercase()) {
            name.into()
        } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            name.chars().filter(char::is_ascii_uppercase).collect()
        } else {
            name.to_ascii_uppercase().into()
        }
    }

    /// The text between `[` and `]`, decoded but still escaped.
    fn value(&mut self) -> Result<Cow<'a, str>, Error> {
        let rest = &self.input[self.at + 1..];
        let found = if self.encoding == UTF_8 {
            utf8_value(rest)
        } else {
            legacy_value(rest, self.encoding)
        };
        let (value, length) = found.ok_or_else(|| self.place().error("this `[` has no `]`"))?;
        self.at += 1 + length;
        Ok(value)
    }

    /// Skips white space, and returns the next byte without taking it.
    fn peek(&mut self) -> Option<u8> {
        while self.input.get(self.at)?.is_ascii_whitespace() {
            self.at += 1;
        }
        Some(self.input[self.at])
    }

    fn place(&mut self) -> Place {
        let (offset, place) = self.placed;
        self.placed = (self.at, place.after(&self.input[offset..self.at], self.encoding == UTF_8));
        self.placed.1
    }

    fn check_size(&mut self, items: usize) -> Result<(), Error> {
        if items > MAX_GAME_ITEMS {
            let cause = format!("the game has more than {MAX_GAME_ITEMS} nodes and values");
            return Err(self.place().error(cause));
        }
        Ok(())
    }

    fn unexpected(&mut self, expected: &str) -> Error {
        let ahead = &self.input[self.at..self.input.len().min(self.at + 4)];
        let found = match self.encoding.decode_without_bom_handling(ahead).0.chars().next() {
            Some(']') => r"`]` (inside a value, write it as `\]`)".to_owned(),
            Some(character) => format!("`{}`", character.escape_debug()),
            None => "the end of the record".to_owned(),
        };
        self.place().error(format!("expected {expected}, found {found}"))
    }
}

/// The value at the start of `rest`, and its length in bytes with the closing `]`.
fn utf8_value(rest: &[u8]) -> Option<(Cow<'_, str>, usize)> {
    let mut end = 0;
    loop {
        match rest.get(end)? {
            b']' => return Some((String::from_utf8_lossy(&rest[..end]), end + 1)),
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
}

/// The same where `\` and `]` may be half of a character, as in Shift-JIS, GBK and Big5: only a
/// `]` that comes out of the decoder counts.
fn legacy_value(rest: &[u8], encoding: &'static Encoding) -> Option<(Cow<'static, str>, usize)> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut length) = (String::new(), 0);
    for piece in rest.split_inclusive(|&byte| byte == b']') {
        let decoded_before = text.len();
        text.reserve(decoder.max_utf8_buffer_length(piece.len())?);
        length += decoder.decode_to_string(piece, &mut text, false).1;
        if let Some(inside) = text[decoded_before..].strip_suffix(']')
            && (inside.len() - inside.trim_end_matches('\\').len()).is_multiple_of(2)
        {
            text.pop();
            return Some((text.into(), length));
        }
    }
    None
}
