//! The standing of a match.

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;

use super::{Counter, Effort, Elo, Ending, GameRecord, Side, SprtState};

/// The totals of the games played so far. Pairs of numbers are A's, then B's.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// Games finished.
    pub games: usize,
    /// Games won.
    pub wins: [usize; 2],
    /// Games won with Black.
    pub wins_as_black: [usize; 2],
    /// Games drawn.
    pub draws: usize,
    /// Games lost on time.
    pub time_losses: [usize; 2],
    /// Games forfeited.
    pub forfeits: [usize; 2],
    /// Games stopped at the move limit.
    pub move_limits: usize,
    /// Games whose count nobody confirmed.
    pub disputed: usize,
    /// Games that repeat an earlier one with the same colours, and so add no evidence.
    pub repeats: usize,
    /// A's lead, once there is a game.
    pub elo: Option<Elo>,
    /// The sequential test, if the match has one.
    pub sprt: Option<SprtState>,
    /// What each engine spent.
    pub efforts: [Effort; 2],
}

impl GameRecord {
    pub(super) fn points_of_a(&self) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == Side::A))
    }
}

impl Summary {
    pub(super) fn new(games: &[&GameRecord], sprt: Option<SprtState>) -> Summary {
        let count = |is: &dyn Fn(&GameRecord) -> bool| games.iter().filter(|g| is(g)).count();
        let losses = |how| {
            Side::BOTH.map(|side| count(&|g| g.ending == how && g.winner == Some(side.other())))
        };
        let effort = |side: Side| {
            let each = || games.iter().map(|game| &game.efforts[side as usize]);
            Effort {
                name: each().next_back().map(|last| last.name.clone()).unwrap_or_default(),
                moves: each().map(|effort| effort.moves).sum(),
                cpu_seconds: each().map(|effort| effort.cpu_seconds).sum(),
                thinking_seconds: each().map(|effort| effort.thinking_seconds).sum(),
            }
        };
        let distinct: HashSet<_> = games.iter().map(|g| (g.black as u8, &g.fingerprint)).collect();
        Summary {
            games: games.len(),
            wins: Side::BOTH.map(|side| count(&|g| g.winner == Some(side))),
            wins_as_black: Side::BOTH.map(|s| count(&|g| g.winner == Some(s) && g.black == s)),
            draws: count(&|g| g.winner.is_none()),
            time_losses: losses(Ending::Time),
            forfeits: losses(Ending::Forfeit),
            move_limits: count(&|g| g.ending == Ending::MoveLimit),
            disputed: count(&|g| g.counter == Some(Counter::Fallback)),
            repeats: games.len() - distinct.len(),
            elo: Elo::new(games.iter().map(|game| game.points_of_a()).sum(), games.len()),
            sprt,
            efforts: Side::BOTH.map(effort),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notes = |f: &mut fmt::Formatter<'_>, notes: &[(usize, &str)]| {
            let mut present = notes.iter().filter(|(count, _)| *count > 0);
            present.try_for_each(|(count, what)| write!(f, ", {count} {what}"))
        };
        write!(f, "games: {}", self.games)?;
        let Some(elo) = self.elo else { return Ok(()) };
        notes(f, &[(self.draws, "drawn"), (self.move_limits, "at the move limit")])?;
        notes(f, &[(self.disputed, "disputed"), (self.repeats, "repeated")])?;
        for (side, effort) in Side::BOTH.into_iter().zip(&self.efforts) {
            let (Effort { name, cpu_seconds, moves, .. }, own) = (effort, side as usize);
            let (wins, as_black) = (self.wins[own], self.wins_as_black[own]);
            write!(f, "\n{side} ({name}): {wins} won ({as_black} as Black)")?;
            notes(
                f,
                &[(self.time_losses[own], "lost on time"), (self.forfeits[own], "forfeited")],
            )?;
            let per_move = 1000.0 * cpu_seconds / (*moves).max(1) as f64;
            write!(f, "; CPU {cpu_seconds:.3} s, {per_move:.2} ms a move")?;
        }
        write!(f, "\nElo of A: {elo}")?;
        self.sprt.map_or(Ok(()), |sprt| write!(f, "\nSPRT: {sprt}"))
    }
}
