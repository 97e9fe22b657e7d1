//! From a game to its record.

use super::GameTree;
use super::value::write_move;
use crate::board::{Board, Colour};
use crate::game::Game;

impl GameTree {
    /// The record of a game: its rules, the stones that it started with, and its moves.
    pub fn from_game(game: &Game) -> GameTree {
        let first = game.moves().next().map_or(game.to_move(), |(by, _)| by);
        let mut tree = GameTree::with_set_up(game, &game.initial_board(), first);
        tree.add_line(tree.root().id(), game.moves(), game.board().size());
        tree
    }

    /// The current position as set-up stones, with the player to move and any ko ban.
    pub fn from_position(game: &Game) -> GameTree {
        GameTree::with_set_up(game, game.board(), game.to_move())
    }

    fn with_set_up(game: &Game, board: &Board, to_move: Colour) -> GameTree {
        let size = board.size();
        let mut tree = GameTree::default();
        let mut root = tree.root_mut();
        root.add("GM", 1).add("FF", 4).add("CA", "UTF-8");
        root.add("AP", concat!("yomikiri:", env!("CARGO_PKG_VERSION")));
        if size.is_square() {
            root.add("SZ", size.width());
        } else {
            root.add("SZ", format_args!("{}:{}", size.width(), size.height()));
        }
        root.add("KM", game.komi).add("RU", customary_spelling(game.rules.name()));
        if game.handicap() > 0 {
            root.add("HA", game.handicap());
        }
        for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
            for stone in board.points().filter(|&at| board.has(colour, at)) {
                root.add(name, write_move(stone.into(), size));
            }
        }
        if to_move == Colour::White || game.handicap() > 0 || board.strings().next().is_some() {
            root.add("PL", to_move.letter());
        }
        if let Some(ko) = board.ko().filter(|ko| ko.banned == to_move) {
            root.add("IL", write_move(ko.point.into(), size));
        }
        tree
    }
}

/// Some readers know a rule set only as the SGF standard and the servers spell it.
fn customary_spelling(rules: &str) -> String {
    match rules {
        "aga" => "AGA".to_owned(),
        "new-zealand" => "NZ".to_owned(),
        "tromp-taylor" => "Tromp-Taylor".to_owned(),
        _ => rules[..1].to_uppercase() + &rules[1..],
    }
}
