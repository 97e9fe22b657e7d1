//! Random games in which GNU Go and yomikiri must agree on every position and every legal move.

use std::path::Path;
use std::process::Command;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::common::Client;

/// Debian puts it in the games folder, which is not on every PATH.
fn gnu_go(flags: &str) -> Client {
    let debian = "/usr/games/gnugo";
    let program = if Path::new(debian).exists() { debian } else { "gnugo" };
    Client::spawn(Command::new(program).args(flags.split_whitespace()))
}

struct Pair {
    ours: Client,
    theirs: Client,
}

impl Pair {
    fn new(rules: &str) -> Pair {
        let flags = format!("--mode gtp {rules}");
        Pair { ours: Client::start(&flags), theirs: gnu_go(&flags) }
    }

    /// The reply that both give, word for word.
    #[track_caller]
    fn agree(&mut self, command: &str) -> String {
        let words = |reply: String| reply.split_whitespace().collect::<Vec<_>>().join(" ");
        let (ours, theirs) = (words(self.ours.ask(command)), words(self.theirs.ask(command)));
        assert_eq!(ours, theirs, "`{command}` in {}", self.ours.ask("showboard"));
        ours
    }

    fn play_random_game(&mut self, side: usize, rng: &mut StdRng) {
        self.agree(&format!("boardsize {side}"));
        self.agree("clear_board");
        // GNU Go remembers only 500 moves.
        for colour in ["b", "w"].into_iter().cycle().take((6 * side * side).min(480)) {
            let legal = self.agree(&format!("all_legal {colour}"));
            let vertex = legal.split_whitespace().choose(rng).unwrap_or("pass");
            self.agree(&format!("play {colour} {vertex}"));
            if rng.random_ratio(1, 10) {
                self.agree("undo");
                self.agree(&format!("play {colour} pass"));
            }
            for query in ["list_stones b", "list_stones w", "captures b", "captures w"] {
                self.agree(query);
            }
        }
    }
}

#[test]
#[ignore = "needs GNU Go"]
fn legal_moves_are_gnu_gos_in_random_games() {
    let mut rng = StdRng::seed_from_u64(1);
    for rules in ["--simple-ko", "--positional-superko", "--situational-superko", "--allow-suicide"]
    {
        let mut pair = Pair::new(rules);
        for side in [2, 3, 4, 5, 7, 9].repeat(5).into_iter().chain([13, 19]) {
            pair.play_random_game(side, &mut rng);
        }
    }
}

#[test]
#[ignore = "needs GNU Go"]
fn handicaps_and_diagrams_are_gnu_gos() {
    let mut pair = Pair::new("");
    for (side, stones) in [9, 13, 19].into_iter().flat_map(|side| (2..=9).map(move |n| (side, n))) {
        pair.agree(&format!("boardsize {side}"));
        pair.agree(&format!("fixed_handicap {stones}"));
        assert_eq!(pair.ours.ask("showboard"), pair.theirs.ask("showboard"));
    }
}
