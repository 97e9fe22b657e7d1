//! Choosing a move: by which player, in what time, and whether to pass or resign instead.

use std::fmt;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::deadline::Deadline;
use super::effort::Effort;
use super::{Engine, Player, PlayingRank, Refusal, Watch, minimal};
use crate::board::{Cell, Colour, Move, PointSet};

/// Time is always kept for this many more moves, since a game may be resumed or cleaned up.
const FEWEST_MOVES_LEFT: usize = 15;
/// Fewer playouts cannot tell that a game is lost, though one evaluation by the net can.
const FEWEST_PLAYOUTS_TO_RESIGN: u32 = 40;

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
    random: Option<&'a mut StdRng>,
    salt: u64,
    watch: Option<Watch<'w>>,
}

/// What a player is given to choose one move.
pub(super) struct Turn<'a, 'w> {
    pub(super) by: Colour,
    pub(super) among: PointSet,
    /// Whether dead enemy stones must be captured before passing.
    pub(super) cleanup: bool,
    pub(super) effort: Effort,
    pub(super) deadline: Deadline,
    /// Picks among nearly equal moves; without it the best is taken.
    pub(super) random: Option<&'a mut StdRng>,
    /// Decides how the net sees each position. It is the same from move to move, for the cache.
    pub(super) salt: u64,
    pub(super) watch: Option<Watch<'w>>,
}

impl Turn<'_, '_> {
    /// Always the same, unless the choice is to vary.
    pub(super) fn draw_seed(&mut self) -> u64 {
        self.random.as_mut().map_or(0, |random| random.next_u64())
    }
}

/// No player repeats a position or commits suicide, whatever the rules allow.
impl Engine {
    /// Chooses a move for either colour, plays it, and charges that colour's clock.
    pub fn generate(&mut self, by: Colour) -> Result<Decision, Refusal> {
        self.take_turn(by, Terms { may_resign: true, ..Terms::default() })
    }

    /// The same with stones only on `points`, showing any search to `watch` as it runs.
    pub fn generate_watched(
        &mut self,
        by: Colour,
        points: PointSet,
        watch: Watch,
    ) -> Result<Decision, Refusal> {
        let (among, watch) = (Some(points), Some(watch));
        self.take_turn(by, Terms { among, may_resign: true, watch, ..Terms::default() })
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
        // Games end with a third of the board empty, but captures make room for more moves.
        let room = if self.game.opponent_has_passed(by) {
            0
        } else {
            self.board().all(Cell::Empty).len() / 3
        };
        (FEWEST_MOVES_LEFT + room) as u32
    }

    fn take_turn(&mut self, by: Colour, terms: Terms) -> Result<Decision, Refusal> {
        self.real_game()?;
        let start = Instant::now();
        let mut random = StdRng::from_rng(&mut self.rng);
        let decision =
            self.decide(by, Terms { random: Some(&mut random), salt: self.seed, ..terms });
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

    fn decide(&mut self, by: Colour, terms: Terms) -> Decision {
        let empty = self.board().all(Cell::Empty);
        let mut turn = Turn {
            by,
            among: terms.among.map_or(empty, |among| among & empty),
            cleanup: terms.cleanup || self.options.captures_all_dead,
            effort: self.effort(by),
            deadline: Deadline::starting_now(self.time_for_move(by), self.interrupt()),
            random: terms.random,
            salt: terms.salt,
            watch: terms.watch,
        };
        (self.report, self.unvalued, self.chosen) = (None, None, None);
        let chosen = match (self.options.rank, self.options.player) {
            (Some(rank), _) => self.human_move(&mut turn, rank),
            (None, Player::Neural | Player::Uct)
                if let Some(opening) = self.first_stone(&mut turn) =>
            {
                opening
            }
            (None, Player::Neural) => self.neural_move(&mut turn),
            (None, Player::Uct) => self.uct_move(&mut turn),
            (None, Player::Classic) => self.classic_move(&mut turn),
            (None, Player::Minimal) => {
                let random = &mut StdRng::seed_from_u64(turn.draw_seed());
                return Decision::Move(minimal::choose(&self.game, by, turn.among, random));
            }
        };
        self.chosen = Some(chosen);
        // With nothing left to play, the game is counted rather than resigned.
        let may_resign = terms.may_resign && self.options.resigns && chosen != Move::Pass;
        if may_resign && self.gives_up(&turn) { Decision::Resign } else { Decision::Move(chosen) }
    }

    fn gives_up(&mut self, turn: &Turn) -> bool {
        let is_neural = self.player() == Player::Neural;
        match &self.report {
            Some(report) if is_neural || report.visits >= FEWEST_PLAYOUTS_TO_RESIGN => {
                let patience = self.options.rank.map_or(1.0, PlayingRank::patience);
                self.morale.gives_up_after(&self.game, report, patience, &turn.deadline)
            }
            Some(_) => false,
            None => self.morale.gives_up(&self.game, turn.by, &turn.deadline),
        }
    }
}
