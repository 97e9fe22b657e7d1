//! How text, points and moves are spelled inside `[` and `]`.

use crate::board::{Colour, Move, Point, PointSet, Size};

pub(super) fn escape(plain: &str) -> String {
    plain.replace('\\', r"\\").replace(']', r"\]")
}

/// Removes escapes and soft line breaks, and makes every line end `\n`. `None` if nothing changes.
pub(super) fn unescape(escaped: &str) -> Option<String> {
    escaped.bytes().find(|byte| matches!(byte, b'\\' | b'\r'))?;
    let mut plain = String::with_capacity(escaped.len());
    let mut characters = escaped.chars().peekable();
    while let Some(first) = characters.next() {
        let is_escaped = first == '\\';
        let character = if is_escaped { characters.next().unwrap_or(first) } else { first };
        if matches!(character, '\n' | '\r') {
            characters.next_if_eq(if character == '\r' { &'\n' } else { &'\r' });
            plain.extend((!is_escaped).then_some('\n'));
        } else {
            plain.push(character);
        }
    }
    Some(plain)
}

/// Two letters: the column from the left, then the row from the top.
pub(super) fn read_point(text: &str, size: Size) -> Option<Point> {
    let &[across, down] = text.trim_ascii().as_bytes() else { return None };
    let line = |letter: u8, lines: usize| {
        letter.checked_sub(b'a').map(usize::from).filter(|&index| index < lines)
    };
    Some(Point::new(line(across, size.width())?, size.height() - 1 - line(down, size.height())?))
}

/// A point, or the rectangle between two corners as in `aa:cc`.
pub(super) fn read_points(text: &str, size: Size) -> Option<impl Iterator<Item = Point> + use<>> {
    let (one, other) = text.split_once(':').unwrap_or((text, text));
    let (one, other) = (read_point(one, size)?, read_point(other, size)?);
    Some(PointSet::between(one, other).into_iter())
}

/// Whose move a property with this name is.
pub(super) fn mover(name: &str) -> Option<Colour> {
    match name {
        "B" => Some(Colour::Black),
        "W" => Some(Colour::White),
        _ => None,
    }
}

/// `tt` is a pass only where it is not a point.
pub(super) fn read_move(text: &str, size: Size) -> Option<Move> {
    read_point(text, size).map(Move::Play).or_else(|| {
        let is_pass = |word: &&str| text.trim_ascii().eq_ignore_ascii_case(word);
        ["", "tt", "pass"].iter().any(is_pass).then_some(Move::Pass)
    })
}

pub(super) fn write_move(played: Move, size: Size) -> String {
    let lines = played.point().map(|at| [at.column(), size.height() - 1 - at.row()]);
    lines.into_iter().flatten().map(|line| char::from(b'a' + line as u8)).collect()
}
