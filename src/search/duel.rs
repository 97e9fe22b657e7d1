//! A small tree search for one local fight. Playouts alone average over good and bad first moves;
//! this finds the good ones, and reports who owns what after them.

use rand::Rng;

use super::Ownership;
use super::playout::{Playout, is_reckless};
use super::tree::{Evaluator, Node, Outcome, Room, Sequel, Walker};
use crate::board::{Cell, Colour, Move, PointSet};

/// The visits at which a move's own results and its all-moves-as-first results weigh the same.
const AMAF_EQUIVALENCE: f32 = 100.0;
const EXPLORATION: f32 = 0.12;
const EXPANDS_AFTER: u32 = 3;
/// Playouts come in rounds, until one in which every stone at stake leans this far to either side.
const DECIDED: f32 = 0.6;
const ROUND: u32 = 64;
const MOST_ROUNDS: u32 = 6;

/// How a fight ends with the best play found.
pub(crate) struct Duel {
    /// The first player's best move.
    pub(crate) best: Move,
    /// Over the last round of playouts, by when the tree has settled on its line.
    pub(crate) ownership: Ownership,
}

impl Duel {
    /// Searches from `start`, each player trying to own the most of `stake`.
    pub(crate) fn fight(start: &Playout, stake: PointSet, rng: &mut impl Rng) -> Duel {
        let (root, room) = (Node::new(Move::Pass, 1.0), Room::new(usize::MAX));
        let mut walker = Walker::new(&root, start.to_move(), &room);
        let mut referee = Referee { start, playout: start.clone(), stake, rng };
        let stones = stake - start.board().all(Cell::Empty);
        let mut ownership = Ownership::default();
        for _ in 0..MOST_ROUNDS {
            ownership = Ownership::default();
            for _ in 0..ROUND {
                walker.simulate(&mut referee, |outcome| {
                    0.5 + 0.5 * outcome.lead / stake.len() as f32
                });
                ownership.record(&referee.playout);
            }
            if stones.iter().all(|at| ownership.lean(Colour::Black, at).abs() >= DECIDED) {
                break;
            }
        }
        Duel { best: root.most_visited_child().map_or(Move::Pass, |best| best.played), ownership }
    }
}

/// Counts only the stake, and has no opinion of any move beforehand.
struct Referee<'a, R> {
    start: &'a Playout,
    playout: Playout,
    stake: PointSet,
    rng: &'a mut R,
}

impl<R: Rng> Evaluator for Referee<'_, R> {
    fn expands_after(&self) -> u32 {
        EXPANDS_AFTER
    }

    fn select<'a>(&self, parent: &'a Node, _: &[Move]) -> &'a Node {
        let log_visits = (parent.visits() as f32).ln();
        parent.most_urgent(usize::MAX, |child| {
            // Both means start from one even result.
            let (visits, amaf) = (child.visits() as f32 + 1.0, child.amaf());
            let own = (child.total_utility() + 0.5) / visits;
            let borrowed = (amaf.value * amaf.weight + 0.5) / (amaf.weight + 1.0);
            let trust = match child.played {
                Move::Play(_) => (AMAF_EQUIVALENCE / (3.0 * visits + AMAF_EQUIVALENCE)).sqrt(),
                Move::Pass => 0.0,
            };
            own + trust * (borrowed - own) + EXPLORATION * (log_visits / visits).sqrt()
        })
    }

    fn priors(&mut self, line: &[Move], _: &[&Node]) -> Vec<(Move, f32)> {
        self.playout.restart(self.start, line);
        let (board, by) = (self.playout.board(), self.playout.to_move());
        let points = self.playout.vacancies().iter().copied();
        let is_lone = |at| board.count_neighbours(at, by.into()) == 0 && board.is_legal(by, at);
        let moves = points
            .filter(|&at| !board.is_eye(by, at) && (is_lone(at) || !is_reckless(board, by, at)));
        [Move::Pass].into_iter().chain(moves.map(Move::Play)).map(|played| (played, 1.0)).collect()
    }

    fn evaluate(&mut self, line: &[Move], sequel: &mut Sequel) -> Outcome {
        self.playout.restart(self.start, line);
        self.playout.finish_watched(self.rng, |_, played| sequel.push(played));
        let [black, white] = self.playout.areas().0.map(|area| (area & self.stake).len() as f32);
        Outcome::by(black - white)
    }
}
