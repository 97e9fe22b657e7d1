//! A reader's answer with its working: the main line, and the whole tree as a record.

use std::fmt;
use std::iter::successors;

use super::Engine;
use super::connections::CONNECTION;
use super::life::{LIFE, RACE};
use super::questions::Desk;
use super::tactics::TACTICS;
use crate::board::{Board, Colour, Move, Point, PointSet, Size, turn_fields};
use crate::game::Game;
use crate::read::{Budget, Reading, Variation, Verdict};
use crate::sgf::{GameTree, NodeId};

/// What a reader that searches can be asked. The points are stones, as for the [`Engine`]'s
/// methods of the same names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Can the string be captured?
    Attack(Point),
    /// Can it be saved?
    Defend(Point),
    /// Can the group be killed?
    Kill(Point),
    /// Can it live?
    Live(Point),
    /// Can the strings be joined?
    Connect(Point, Point),
    /// Can they be kept apart?
    Disconnect(Point, Point),
    /// Can the string reach the area?
    BreakIn(Point, PointSet),
    /// Can it be kept out?
    BlockOff(Point, PointSet),
    /// Does the first group, moving first, win or at least survive the race with the second?
    Race(Point, Point),
}

/// An answer, and the reading behind it. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Who moves first.
    pub mover: Colour,
    /// How it came out.
    pub reading: Reading,
    /// The first moves that were read with no ko threats, the main line first.
    pub variations: Vec<Variation>,
}

turn_fields!(Trace: mover, reading, variations);

impl Engine {
    /// Answers as the method of the question's name does, and panics as it does.
    pub fn trace(&mut self, question: Question) -> Trace {
        use Question::*;
        let (owner, opponent) = (|owner| owner, Colour::opponent);
        match question {
            Attack(at) => self.follow(TACTICS, [at], opponent, |on, [at]| {
                on.reader.attack(on.board, at, on.budget)
            }),
            Defend(at) => self
                .follow(TACTICS, [at], owner, |on, [at]| on.reader.defend(on.board, at, on.budget)),
            Kill(at) => self
                .follow(LIFE, [at], opponent, |on, [at]| on.reader.kill(on.board, at, on.budget)),
            Live(at) => {
                self.follow(LIFE, [at], owner, |on, [at]| on.reader.live(on.board, at, on.budget))
            }
            Connect(one, other) => self.follow(CONNECTION, [one, other], owner, |on, [a, b]| {
                on.reader.connect(on.board, a, b, on.budget)
            }),
            Disconnect(one, other) => {
                self.follow(CONNECTION, [one, other], opponent, |on, [a, b]| {
                    on.reader.disconnect(on.board, a, b, on.budget)
                })
            }
            BreakIn(at, area) => self.follow(CONNECTION, [at], owner, |on, [at]| {
                on.reader.break_in(on.board, at, &on.facing.of(area), on.budget)
            }),
            BlockOff(at, area) => self.follow(CONNECTION, [at], opponent, |on, [at]| {
                on.reader.block_off(on.board, at, &on.facing.of(area), on.budget)
            }),
            Race(own, other) => self.follow(RACE, [own, other], owner, |on, [own, other]| {
                on.reader.race(on.board, own, other, on.budget).defence
            }),
        }
    }

    /// `mover` gives the first player from the owner of the first point.
    fn follow<const N: usize>(
        &mut self,
        full: Budget,
        points: [Point; N],
        mover: fn(Colour) -> Colour,
        search: impl FnOnce(&mut Desk, [Point; N]) -> Verdict,
    ) -> Trace {
        self.ask(full, points, |mut on, points| {
            let mover = mover(on.board.colour(points[0]).expect("the target is a stone"));
            let verdict = search(&mut on, points);
            let mut reading = on.reader.latest();
            if verdict != Verdict::Unknown {
                reading.guess = verdict;
            }
            let mut variations = on.reader.variations(on.board, mover);
            if let (true, Some(first)) = (variations.is_empty(), reading.guess.chosen()) {
                variations.push(only_move(&mut on, mover, first, reading));
            }
            Trace { mover, reading, variations }
        })
    }
}

/// For a search that began after its first move, as one that finds a pass enough does.
fn only_move(on: &mut Desk, by: Colour, played: Move, reading: Reading) -> Variation {
    let board: &mut Board = on.board;
    board.set_ko(None);
    let _ = played.point().map(|at| board.force(by, at));
    let replies = on.reader.variations(board, by.opponent());
    Variation {
        by,
        played,
        chance: reading.chance,
        visits: 1 + replies.iter().map(|reply| reply.visits).sum::<u32>(),
        is_read_out: reading.is_exhaustive,
        is_transposition: false,
        replies,
    }
}

impl Trace {
    /// The winner's best moves against the longest resistance.
    pub fn main_line(&self) -> impl Iterator<Item = (Colour, Move)> {
        let line = successors(self.variations.first(), |variation| variation.replies.first());
        line.map(|variation| (variation.by, variation.played))
    }

    /// The position of `game`, where the question was asked, with each move that was read.
    pub fn to_sgf(&self, game: &Game) -> GameTree {
        let mut game = game.clone();
        game.set_to_move(self.mover);
        let mut tree = GameTree::from_position(&game);
        let root = tree.root_mut().add("C", self).id();
        add_variations(&mut tree, root, &self.variations, game.board().size());
        tree
    }
}

fn add_variations(tree: &mut GameTree, parent: NodeId, variations: &[Variation], size: Size) {
    for variation @ &Variation { by, played, chance, visits, .. } in variations {
        let node = tree.add_line(parent, [(by, played)], size).expect("there is a move");
        let outlook = match (variation.is_read_out, chance > 0.5) {
            (true, true) => "Succeeds".to_owned(),
            (true, false) => "Fails".to_owned(),
            (false, _) => format!("{:.0}% to succeed", 100.0 * chance),
        };
        let note = if variation.is_transposition { " It goes on in an earlier line." } else { "" };
        tree.node_mut(node).add("C", format_args!("{outlook}; visits: {visits}.{note}"));
        add_variations(tree, node, &variation.replies, size);
    }
}

/// `black succeeds by ko with C3 (not proved)`
impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Trace { mover, reading, .. } = self;
        let how = if reading.guess.is_ko() { " by ko" } else { "" };
        match reading.guess.chosen() {
            Some(Move::Pass) => write!(f, "{mover} succeeds{how} with no move"),
            Some(first) => write!(f, "{mover} succeeds{how} with {first}"),
            None => write!(f, "{mover} fails"),
        }?;
        f.write_str(if reading.is_exhaustive { " (proved)" } else { " (not proved)" })
    }
}
