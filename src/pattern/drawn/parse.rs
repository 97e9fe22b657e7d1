//! The text form of drawn patterns.

use std::str::FromStr;

use super::{Allowed, Catalogue, Constraint, Pattern, Purpose, Step, Test};
use crate::board::{Cell, Point};

const OWN: Allowed = 1 << Cell::Black as u8;
const ENEMY: Allowed = 1 << Cell::White as u8;
const EMPTY: Allowed = 1 << Cell::Empty as u8;
const OUTSIDE: Allowed = 1 << Cell::Outside as u8;
const MOVE: char = '*';

/// A mistake in a pattern file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct PatternError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

type Line<'a> = (usize, &'a str);

fn at(line: usize) -> impl Fn(String) -> PatternError {
    move |cause| PatternError { line, cause }
}

impl FromStr for Catalogue {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Catalogue, PatternError> {
        let bare = text.trim_start_matches('\u{feff}').lines();
        let bare = bare.map(|line| line.split_once('#').map_or(line, |(kept, _)| kept).trim());
        let lines: Vec<Line> = (1..).zip(bare).filter(|(_, line)| !line.is_empty()).collect();
        let blocks = lines.chunk_by(|_, (_, next)| !next.contains(':'));
        Ok(Catalogue::new(blocks.map(pattern).collect::<Result<_, _>>()?))
    }
}

/// A heading, the rows of a diagram, and constraints.
fn pattern(lines: &[Line]) -> Result<Pattern, PatternError> {
    let ((first, heading), rest) = (lines[0], &lines[1..]);
    let (purposes, name) = self::heading(heading).map_err(at(first))?;
    let drawn = rest.iter().take_while(|(_, line)| !line.starts_with("if")).count();
    let diagram = Diagram::read(first, &rest[..drawn])?;
    let constraints = rest[drawn..].iter();
    let constraints = constraints.map(|&(line, text)| diagram.constraint(text).map_err(at(line)));
    let constraints = constraints.collect::<Result<_, _>>()?;
    let cells = diagram.0.iter().map(|point| (point.step, point.allowed)).collect();
    Ok(Pattern { name, purposes, constraints, cells })
}

fn heading(text: &str) -> Result<(Vec<Purpose>, String), String> {
    let parts =
        text.split_once(':').filter(|(purposes, name)| !purposes.is_empty() && !name.is_empty());
    let (purposes, name) = parts.ok_or("expected a heading such as `kill: NAME`")?;
    let purpose = |word: &str| match word.trim() {
        "kill" => Ok(Purpose::Kill),
        "live" => Ok(Purpose::Live),
        other => Err(format!("unknown purpose `{other}`: expected kill or live")),
    };
    Ok((purposes.split(',').map(purpose).collect::<Result<_, _>>()?, name.trim().to_owned()))
}

struct DrawnPoint {
    step: Step,
    allowed: Allowed,
    label: Option<char>,
}

struct Diagram(Vec<DrawnPoint>);

impl Diagram {
    fn read(heading: usize, rows: &[Line]) -> Result<Diagram, PatternError> {
        let (mut diagram, mut width) = (Diagram(Vec::new()), None);
        for (down, &(line, row)) in (0..).zip(rows) {
            let length = row.split_whitespace().count();
            if *width.get_or_insert(length) != length {
                return Err(at(line)("this row is not as long as the first".to_owned()));
            }
            for (right, word) in (0..).zip(row.split_whitespace()) {
                diagram.add((right, -down), word).map_err(at(line))?;
            }
        }
        let no_move = |_| at(heading)(format!("the diagram has no move, `{MOVE}`"));
        let (right, up) = diagram.find(&MOVE.to_string()).map_err(no_move)?.step;
        for DrawnPoint { step, .. } in &mut diagram.0 {
            *step = (step.0 - right, step.1 - up);
            if step.0.abs().max(step.1.abs()) > Point::REACH {
                let cause =
                    format!("the diagram reaches over {} points from its move", Point::REACH);
                return Err(at(heading)(cause));
            }
        }
        Ok(diagram)
    }

    fn add(&mut self, step: Step, word: &str) -> Result<(), String> {
        let (symbol, label) = match word.chars().collect::<Vec<_>>()[..] {
            [MOVE] => ('.', Some(MOVE)),
            [symbol] => (symbol, None),
            [symbol @ ('X' | 'O' | '.'), label @ 'a'..='z'] => (symbol, Some(label)),
            _ => return Err(format!("`{word}` is neither a symbol nor X, O or . with a letter")),
        };
        let allowed = match symbol {
            'X' => OWN,
            'O' => ENEMY,
            '.' => EMPTY,
            'x' => OWN | EMPTY,
            'o' => ENEMY | EMPTY,
            '-' => OUTSIDE,
            '?' => OWN | ENEMY | EMPTY | OUTSIDE,
            _ => return Err(format!("unknown symbol `{symbol}`: expected one of X O . x o - ? *")),
        };
        if let Some(label) = label.filter(|_| self.0.iter().any(|point| point.label == label)) {
            return Err(format!("`{label}` marks two points"));
        }
        self.0.push(DrawnPoint { step, allowed, label });
        Ok(())
    }

    fn find(&self, label: &str) -> Result<&DrawnPoint, String> {
        let marked = |point: &&DrawnPoint| label.chars().eq(point.label);
        self.0.iter().find(marked).ok_or_else(|| format!("`{label}` marks no point of the diagram"))
    }

    /// `if [after POINT...,] [not] TEST`
    fn constraint(&self, text: &str) -> Result<Constraint, String> {
        let text =
            text.strip_prefix("if ").ok_or("expected a constraint, which starts with `if`")?;
        let (moves, test) = match text.trim_start().strip_prefix("after ") {
            Some(rest) => rest.split_once(',').ok_or("expected a comma after the moves")?,
            None => ("", text),
        };
        let after = moves.split_whitespace().map(|label| Ok(self.find(label)?.step));
        let after: Vec<Step> = after.collect::<Result<_, String>>()?;
        let stone = |label| {
            let DrawnPoint { step, allowed, .. } = *self.find(label)?;
            let has_stone = allowed != EMPTY || after.contains(&step);
            if has_stone {
                Ok(step)
            } else {
                Err(format!("`{label}` is empty: play it first with `after`"))
            }
        };
        let number =
            |word: &str| word.parse::<usize>().map_err(|_| format!("invalid number `{word}`"));
        let words: Vec<&str> = test.split_whitespace().collect();
        let negated = words.strip_prefix(&["not"]);
        let (test, expected) = match *negated.unwrap_or(&words) {
            ["liberties", string, "<=", most] => {
                (Test::LibertiesAtMost(stone(string)?, number(most)?), true)
            }
            ["liberties", string, ">", most] => {
                (Test::LibertiesAtMost(stone(string)?, number(most)?), false)
            }
            ["capturable", string] => (Test::Capturable(stone(string)?), true),
            ["lost", string] => (Test::Lost(stone(string)?), true),
            ["connected", one, other] => (Test::Connected(stone(one)?, stone(other)?), true),
            _ => {
                let known =
                    "liberties P <= N, liberties P > N, capturable P, lost P or connected P Q";
                return Err(format!("unknown test `{}`: expected {known}", test.trim()));
            }
        };
        Ok(Constraint { after, test, expected: expected == negated.is_none() })
    }
}
