//! Choosing a move: by which player, in what time, and whether to pass or resign instead.

use std::fmt;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::deadline::Deadline;
use super::uct::Choice;
use super::{Engine, Player, Refusal, Watch, minimal};
use crate::board::{Cell, Colour, Move, PointSet};
use crate::valuation::Care;
use crate::valuation::{Argument, Reason};

/// Time is always kept for this many more moves, since a game may be resumed or cleaned up.
const FEWEST_MOVES_LEFT: usize = 15;

/// What a player decides to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Plays a stone or passes.
    Move(Move),
    /// Gives the game up.
    Resign,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Decision::Move(chosen) => chosen.fmt(f),
            Decision::Resign => f.write_str("resign"),
        }
    }
}

/// The terms on which one move is chosen.
#[derive(Default)]
struct Terms<'a, 'w> {
    among: Option<PointSet>,
    cleanup: bool,
    may_resign: bool,
    /// Picks among nearly equal moves; without it the best is taken.
    random: Option<&'a mut StdRng>,
    watch: Option<Watch<'w>>,
}

/// No player repeats a position or commits suicide, whatever the rules allow.
impl Engine {
    /// Chooses a move for either colour, plays it, and charges that colour's clock.
    pub fn generate(&mut self, by: Colour) -> Result<Decision, Refusal> {
        self.take_turn(by, Terms { may_resign: true, ..Terms::default() })
    }

    /// The same, showing any search to `watch` as it runs.
    pub fn generate_watched(&mut self, by: Colour, watch: Watch) -> Result<Decision, Refusal> {
        self.take_turn(by, Terms { may_resign: true, watch: Some(watch), ..Terms::default() })
    }

    /// Like [`generate`](Self::generate), but neither passes while dead enemy stones remain nor resigns.
    pub fn generate_cleanup(&mut self, by: Colour) -> Result<Decision, Refusal> {
        self.take_turn(by, Terms { cleanup: true, ..Terms::default() })
    }

    /// Chooses without playing: the best move, or with a seed one of the nearly equal ones.
    pub fn suggest(&mut self, by: Colour, seed: Option<u64>) -> Decision {
        let mut random = seed.map(StdRng::seed_from_u64);
        self.advise(by, Terms { may_resign: true, random: random.as_mut(), ..Terms::default() })
    }

    /// The best move on one of `points`, or a pass if none is worth playing. It is not played.
    pub fn suggest_among(&mut self, by: Colour, points: PointSet) -> Decision {
        self.advise(by, Terms { among: Some(points), ..Terms::default() })
    }

    /// Plays both sides until they pass.
    pub fn play_to_the_end(&mut self) -> Result<(), Refusal> {
        while !self.game.is_over() {
            self.take_turn(self.game.to_move(), Terms::default())?;
        }
        Ok(())
    }

    /// How long the next move of `by` may take, if anything limits it.
    pub fn time_for_move(&self, by: Colour) -> Option<Duration> {
        let on_clock = self.clock.allowance(by, self.moves_left(by));
        on_clock.into_iter().chain(self.options.move_time).min()
    }

    /// For how many more moves of `by` time should be kept.
    pub(super) fn moves_left(&self, by: Colour) -> u32 {
        let opponent_passed = self.game.moves().next_back() == Some((by.opponent(), Move::Pass));
        // Games end with a third of the board empty, but captures make room for more moves.
        let room = if opponent_passed { 0 } else { self.board().all(Cell::Empty).len() / 3 };
        (FEWEST_MOVES_LEFT + room) as u32
    }

    fn take_turn(&mut self, by: Colour, terms: Terms) -> Result<Decision, Refusal> {
        self.real_game()?;
        let start = Instant::now();
        let mut random = StdRng::from_rng(&mut self.rng);
        let decision = self.decide(by, Terms { random: Some(&mut random), ..terms });
        if let Decision::Move(chosen) = decision {
            self.play(by, chosen)?;
            self.awaits_answer = true;
        }
        self.clock.spend(by, start.elapsed());
        Ok(decision)
    }

    /// Advice depends on the position alone, not on earlier searches.
    fn advise(&mut self, by: Colour, terms: Terms) -> Decision {
        self.tree.clear();
        self.decide(by, terms)
    }

    /// The game's first stone needs no search, unless the user has fixed the effort.
    fn opens_from_the_book(&self) -> bool {
        let is_opening = |argument: &Argument| matches!(argument.reason, Reason::Opening { .. });
        self.board().occupied().is_empty()
            && self.options.playouts.is_none()
            && self.options.move_time.is_none()
            && self
                .valuation
                .moves()
                .first()
                .is_some_and(|best| best.reasons.iter().any(is_opening))
    }

    fn decide(&mut self, by: Colour, terms: Terms) -> Decision {
        let among = terms.among.unwrap_or_else(|| self.board().all(Cell::Empty));
        self.report = None;
        if self.options.player == Player::Minimal {
            let mut fixed = StdRng::seed_from_u64(0);
            let random = terms.random.unwrap_or(&mut fixed);
            return Decision::Move(minimal::choose(&self.game, by, among, random));
        }
        let effort = self.effort(by);
        let deadline = Deadline::starting_now(self.time_for_move(by), self.interrupt());
        let leaves_counting_to_search = self.options.player == Player::Uct && !effort.is_ample();
        let care = if leaves_counting_to_search { Care::QUICK } else { self.care() };
        let cleanup = terms.cleanup || self.options.captures_all_dead;
        let worthwhile = self.think(by, among, cleanup, care, &deadline);
        let chosen = match (self.options.player, terms.random) {
            (Player::Uct, random) if !self.opens_from_the_book() => {
                let choice = Choice { among, worthwhile };
                let seed = random.map_or(0, |random| random.next_u64());
                self.search_move(by, &choice, &effort, seed, terms.watch)
            }
            (_, Some(random)) => self.valuation.pick(&worthwhile, random).into(),
            (_, None) => self.valuation.best(&worthwhile).into(),
        };
        // With nothing left to play, the game is counted rather than resigned.
        let resigns = terms.may_resign
            && self.options.resigns
            && chosen != Move::Pass
            && match &self.report {
                Some(report) => self.morale.gives_up_after(&self.game, report),
                None => self.morale.gives_up(&self.game, by, &deadline),
            };
        if resigns { Decision::Resign } else { Decision::Move(chosen) }
    }
}
