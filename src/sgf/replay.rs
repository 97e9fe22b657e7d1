//! From a record to the game that its main line describes.

use std::fmt::Display;

use super::value::{mover, read_move, read_points};
use super::{Error, GameTree, Node};
use crate::board::{Board, Cell, Colour, Ko, Move, Point, PointMap, PointSet, Size};
use crate::game::{Game, Komi, Rules, fixed_handicap};

/// What applies where a record does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Defaults {
    /// Used if `RU` is missing or names no known rule set.
    pub rules: Rules,
    /// Used if `KM` is missing or empty.
    pub komi: Komi,
}

/// What applies whatever a record says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overrides {
    /// In place of `RU`.
    pub rules: Option<Rules>,
    /// In place of `KM`.
    pub komi: Option<Komi>,
}

impl Overrides {
    /// Plays the main line, with the usual [`Defaults`] for what neither gives.
    pub fn replay(self, tree: &GameTree, until: Until) -> Result<Game, Error> {
        let mut game = tree.replay(Defaults::default(), until)?;
        game.rules = self.rules.unwrap_or(game.rules);
        game.komi = self.komi.unwrap_or(game.komi);
        Ok(game)
    }
}

/// Where a replay stops. If the record has no such move, it runs to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// After the last node.
    End,
    /// Before this move, counted from 1; passes count and set-up stones do not.
    BeforeMove(usize),
    /// Before the first move on this point.
    BeforePoint(Point),
}

impl Until {
    fn stops_before(self, number: usize, next: Move) -> bool {
        match self {
            Until::End => false,
            Until::BeforeMove(wanted) => number == wanted,
            Until::BeforePoint(point) => next == Move::Play(point),
        }
    }
}

impl GameTree {
    /// The board's dimensions: `SZ`, or else 19x19.
    pub fn size(&self) -> Result<Size, Error> {
        let read = |text: &str| text.parse().ok();
        let size = self.info("SZ", "a board size from 2 to 25", read)?;
        Ok(size.unwrap_or(Size::STANDARD))
    }

    /// Plays the main line. Suicide and ko retakes are accepted, since the players' rules may
    /// have allowed them; a move on a stone or off the board is an error.
    pub fn replay(&self, defaults: Defaults, until: Until) -> Result<Game, Error> {
        let mut replay = Replay::new(self.empty_game(defaults)?);
        let size = replay.game.board().size();
        let mut number = 0;
        for node in self.main_line() {
            replay.set_up(node)?;
            for (name, value) in node.properties() {
                let Some(by) = mover(name) else { continue };
                number += 1;
                let played = read_move(value, size).ok_or_else(|| {
                    bad_value(node, name, value, format_args!("a move on a {size} board"))
                })?;
                replay.to_move = by;
                if until.stops_before(number, played) {
                    return Ok(replay.finish());
                }
                replay.play(played).map_err(|why| {
                    node.place().error(format!("move {number}, {by} {played}, is illegal: {why}"))
                })?;
            }
        }
        Ok(replay.finish())
    }

    fn empty_game(&self, defaults: Defaults) -> Result<Game, Error> {
        self.info("GM", "1, which is Go", |text| (text == "1").then_some(()))?;
        let size = self.size()?;
        let rules = self.info("RU", "rules", |text| Some(text.parse().ok()))?.flatten();
        let komi = self.info("KM", "a number of points", |text| self.read_komi(text, size))?;
        let stones = |text: &str| text.parse().ok().filter(|&count| count < size.area());
        let handicap = self.info("HA", "a number of handicap stones", stones)?;
        let mut game =
            Game::new(size, rules.unwrap_or(defaults.rules), komi.unwrap_or(defaults.komi));
        game.set_handicap(handicap.unwrap_or(0));
        Ok(game)
    }

    /// Reads a fact about the game. Some programs put those after the root, before the moves.
    fn info<T>(
        &self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        for node in self.main_line() {
            if let Some(text) = node.values(name).map(str::trim).find(|text| !text.is_empty()) {
                return read(text).map(Some).ok_or_else(|| bad_value(node, name, text, expected));
            }
            if node.properties().any(|(name, _)| matches!(name, "B" | "W")) {
                break;
            }
        }
        Ok(None)
    }

    /// The Fox server writes hundredths: of points (`650`), or of stones worth two points (`375`).
    fn read_komi(&self, text: &str, size: Size) -> Option<Komi> {
        let written: f64 = text.replace(',', ".").parse().ok()?;
        let is_from_fox = self.root().values("AP").any(|program| program.starts_with("foxwq"));
        let least_hundredths = if is_from_fox { 50 } else { size.area().max(250) };
        let points = match written.abs() {
            _ if text.contains(['.', ',']) => written,
            amount if amount < least_hundredths as f64 || amount % 25.0 != 0.0 => written,
            amount if amount % 50.0 == 0.0 => written / 100.0,
            _ => written / 50.0,
        };
        Komi::new(points).ok()
    }
}

/// A game, with what the record has said about its next move.
struct Replay {
    game: Game,
    to_move: Colour,
    /// GNU Go's `IL`: the points where the next stone may not go.
    illegal: Option<PointSet>,
}

impl Replay {
    fn new(game: Game) -> Replay {
        let to_move = if game.handicap() > 0 { Colour::White } else { Colour::Black };
        Replay { game, to_move, illegal: None }
    }

    fn set_up(&mut self, node: Node<'_>) -> Result<(), Error> {
        let board = self.game.board();
        let size = board.size();
        let mut changes: Option<PointMap<Option<Cell>>> = None;
        for (name, value) in node.properties().filter(|(_, value)| !value.is_empty()) {
            let points = || {
                read_points(value, size).ok_or_else(|| {
                    bad_value(node, name, value, format_args!("a point on a {size} board"))
                })
            };
            let cell = match name {
                "AB" => Cell::Black,
                "AW" => Cell::White,
                "AE" => Cell::Empty,
                "PL" => {
                    self.to_move =
                        read_player(value).ok_or_else(|| bad_value(node, name, value, "B or W"))?;
                    continue;
                }
                // The name is private, so other programs may mean something else by it.
                "IL" => {
                    let listed = read_points(value, size).into_iter().flatten().collect();
                    self.illegal = Some(self.illegal.unwrap_or(PointSet::EMPTY) | listed);
                    continue;
                }
                _ => continue,
            };
            let changes = changes.get_or_insert_default();
            points()?.for_each(|at| changes[at] = Some(cell));
        }
        if let Some(changes) = changes {
            let stone = |at| Some((changes[at].unwrap_or(board.cell(at)).colour()?, at));
            let changed = Board::with_stones(size, size.points().filter_map(stone));
            self.game.set_up(changed, self.to_move);
        }
        Ok(())
    }

    fn play(&mut self, played: Move) -> Result<(), crate::board::Illegal> {
        self.settle_start();
        self.game.force(self.to_move, played)?;
        self.to_move = self.to_move.opponent();
        Ok(())
    }

    fn finish(mut self) -> Game {
        self.settle_start();
        self.game.set_to_move(self.to_move);
        self.game
    }

    /// Completes a position that was set up, now that it is known who moves first from it.
    fn settle_start(&mut self) {
        let illegal = self.illegal.take();
        if self.game.moves().len() > 0 {
            return;
        }
        let mut board = self.game.board().clone();
        if self.to_move == Colour::White
            && board.strings().next().is_none()
            && let Ok(points) = fixed_handicap(board.size(), self.game.handicap())
        {
            board = Board::with_stones(board.size(), points.iter().map(|&at| (Colour::Black, at)));
        }
        let banned = self.to_move;
        let takes_ko = |&at: &Point| {
            board.clone().with_move(banned, at, |after| after.ko().is_some()) == Ok(true)
        };
        let ko = illegal.and_then(|points| points.iter().find(takes_ko));
        board.set_ko(ko.map(|point| Ko { point, banned }));
        self.game.set_up(board, self.to_move);
    }
}

fn read_player(text: &str) -> Option<Colour> {
    match text.trim() {
        "1" => Some(Colour::Black),
        "2" => Some(Colour::White),
        word => word.parse().ok(),
    }
}

fn bad_value(node: Node<'_>, name: &str, value: &str, expected: impl Display) -> Error {
    const SHOWN: usize = 40;
    let shown: String = value.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    node.place().error(format!("{name}[{shown}]: expected {expected}"))
}
