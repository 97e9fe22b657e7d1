//! Depth-first proof-number search (df-pn) of an enclosure.
//!
//! A repeated situation is a draw, so a result that rests on one is true only on the path that has
//! it. Such a result is stored under that path, until the search has backed up to where the cycle
//! began.

use super::advice::{Advisor, Candidate, Guide};
use super::table::Table;
use super::zone::Zone;
use super::{Convention, Enclosure, KO_THREATS, Line, Meter};
use crate::board::{Colour, Move, PerColour};

const INFINITE: u32 = u32::MAX;
/// Leaves room to weigh a number without making it infinite.
const LARGEST: u32 = 1 << 26;
/// How many times harder than the likeliest move another can be made to look.
const HEAVIEST: f32 = 3.0;
const HEAVIEST_IF_GUIDED: f32 = 6.0;
/// How fast an unread move's number rises as it gets less likely, and up to where.
const COST_OF_DOUBT: f32 = 10.0;
const LEAST_LIKELY: f32 = 80.0;
/// The work on a position after which the guide is asked about it.
const WORTH_GUIDING: u32 = 1500;
/// A line is not shown beyond a loss that took less work than this to prove.
const EVIDENT: u32 = 40;
/// Winning moves from a table can lead in a circle.
const LONGEST_SHOWN: usize = 40;

/// What counts as winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// Who may retake a ko at once, [`KO_THREATS`] times.
    pub ko_winner: Option<Colour>,
    /// Whether the defender or the attacker wins a seki or a repetition.
    pub seki_lives: bool,
}

/// How much seems to be left to prove that the player to move wins, and that the player loses.
#[derive(Clone, Copy, Default)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

#[derive(Clone, Copy, Default)]
struct Finding {
    numbers: Numbers,
    /// Of a solved situation.
    zone: Zone,
    /// The earliest ply whose repetition the result rests on.
    rests_on: u16,
    /// Whether there is a result for some path to this situation.
    is_solved_on_a_path: bool,
}

impl Finding {
    fn new(proof: u32, disproof: u32, rests_on: usize) -> Finding {
        let numbers = Numbers { proof, disproof };
        Finding {
            numbers,
            zone: Zone::default(),
            rests_on: rests_on as u16,
            is_solved_on_a_path: false,
        }
    }

    fn solved(mover_wins: bool, rests_on: usize, zone: Zone) -> Finding {
        let (proof, disproof) = if mover_wins { (0, INFINITE) } else { (INFINITE, 0) };
        Finding { zone, ..Finding::new(proof, disproof, rests_on) }
    }

    fn mover_wins(self) -> Option<bool> {
        let Numbers { proof, disproof } = self.numbers;
        (proof == 0 || disproof == 0).then_some(proof == 0)
    }
}

struct Child {
    played: Move,
    /// For the player who answers.
    finding: Finding,
    weight: u32,
    /// Whether it was refuted along with another move.
    is_irrelevant: bool,
}

impl Child {
    fn difficulty(&self) -> u32 {
        self.finding.numbers.disproof.saturating_mul(self.weight)
    }
}

/// Proves who wins an enclosure on given terms. Questions share what has been found.
pub struct ProofSearch<'a> {
    enclosure: &'a Enclosure,
    start: Line,
    /// The winner of a seki or a repetition.
    patient: Colour,
    table: Table<Finding>,
    advisor: Advisor,
}

impl<'a> ProofSearch<'a> {
    /// A search with `first` to move, whose table takes so many bytes at most.
    pub fn new(enclosure: &'a Enclosure, first: Colour, terms: Terms, bytes: usize) -> Self {
        let defender = enclosure.defender();
        let threats = PerColour::from_fn(|by| KO_THREATS * u8::from(terms.ko_winner == Some(by)));
        let convention = Convention::Fight { defender: Some(defender) };
        ProofSearch {
            enclosure,
            start: Line::new(enclosure.board(), first, threats, convention),
            patient: if terms.seki_lives { defender } else { defender.opponent() },
            table: Table::new(bytes),
            advisor: Advisor::new(WORTH_GUIDING),
        }
    }

    /// Who wins after the `opening` move, or with the best one if none is given. `None` if `stop`
    /// says so first, or if the move cannot be played in the enclosure.
    pub fn winner(
        &mut self,
        opening: Option<Move>,
        guide: &mut dyn Guide,
        stop: &dyn Fn() -> bool,
    ) -> Option<Colour> {
        let (mut line, meter) = (self.opened(opening)?, &mut Meter::new(stop));
        let limit = Numbers { proof: INFINITE, disproof: INFINITE };
        let mover_wins = self.search(&mut line, limit, guide, meter).mover_wins()?;
        Some(if mover_wins { line.mover() } else { line.mover().opponent() })
    }

    /// The moves of a question that [`winner`](Self::winner) has answered, the opening included.
    /// The loser resists as hard as possible, until the end is plain.
    pub fn line(&self, opening: Option<Move>) -> Vec<Move> {
        let mut moves = Vec::from_iter(opening);
        let Some(mut line) = self.opened(opening) else { return moves };
        while moves.len() < LONGEST_SHOWN
            && let Some(played) = self.next_in_line(&mut line)
        {
            moves.push(played);
            line = line.extended(played);
        }
        moves
    }

    fn opened(&self, opening: Option<Move>) -> Option<Line> {
        let line = self.start.clone();
        let Some(first) = opening else { return Some(line) };
        let is_legal = line.moves(self.enclosure.region()).any(|legal| legal == first);
        is_legal.then(|| line.opened(first))
    }

    fn next_in_line(&self, line: &mut Line) -> Option<Move> {
        let is_drawn = line.is_over() || line.repeated_ply().is_some();
        if is_drawn || self.enclosure.winner(line.board()).is_some() {
            return None;
        }
        let (finding, work) = self.look_up(line)?;
        let mover_wins = finding.mover_wins()?;
        if !mover_wins && work < EVIDENT && line.ply() >= 2 && line.board().ko().is_none() {
            return None;
        }
        let moves: Vec<Move> = line.moves(self.enclosure.region()).collect();
        let sound = moves.into_iter().filter_map(|played| {
            let (finding, work) = line.after(played, |line| self.look_up(line))?;
            (finding.mover_wins()? != mover_wins).then_some((played, work))
        });
        let chosen = if mover_wins {
            sound.min_by_key(|&(_, work)| work)
        } else {
            sound.max_by_key(|&(played, work)| (played != Move::Pass, work))
        };
        chosen.map(|(played, _)| played)
    }

    /// What is known without reading, and the work that it took.
    fn look_up(&self, line: &Line) -> Option<(Finding, u32)> {
        if line.is_over() {
            let is_seki = self.patient == self.enclosure.defender();
            let zone =
                if is_seki { self.enclosure.survivor(line.board()) } else { Zone::EVERYWHERE };
            return Some((Finding::solved(line.mover() == self.patient, Line::NO_PLY, zone), 0));
        } else if let Some(ply) = line.repeated_ply() {
            return Some((Finding::solved(line.mover() == self.patient, ply, Zone::EVERYWHERE), 0));
        }
        let general = self.table.get(line.key())?;
        let on_path = general.facts.is_solved_on_a_path.then(|| self.table.get(line.path_key()));
        let entry = on_path.flatten().unwrap_or(general);
        Some((entry.facts, entry.work))
    }

    /// Reads a situation until one of its numbers reaches the `limit`.
    fn search(
        &mut self,
        line: &mut Line,
        limit: Numbers,
        guide: &mut dyn Guide,
        meter: &mut Meter,
    ) -> Finding {
        let (known, start) = (self.table.get(line.key()), meter.nodes);
        meter.count();
        // A transposition may have solved it since the caller looked.
        if let Some((finding, _)) = self.look_up(line).filter(|(it, _)| it.mover_wins().is_some()) {
            return finding;
        } else if known.is_none()
            && let Some((winner, zone)) = self.enclosure.winner(line.board())
        {
            let finding = Finding::solved(winner == line.mover(), Line::NO_PLY, zone);
            self.table.put(line.key(), 1, finding);
            return finding;
        }
        let earlier_work = known.map_or(0, |entry| entry.work);
        let candidates =
            self.advisor.candidates(line, self.enclosure.region(), earlier_work, guide);
        let mut children = self.children(line, &candidates, earlier_work);
        loop {
            let Tally { mut finding, best, runner_up, open } = Tally::of(&children, line.ply());
            let work = earlier_work.saturating_add(meter.nodes_since(start));
            let Numbers { proof, disproof } = finding.numbers;
            if proof >= limit.proof || disproof >= limit.disproof || meter.has_stopped {
                if proof == 0 {
                    self.advisor.reward(children[best].played, &candidates);
                    finding.zone = self.zone_of_win(line, &children[best]);
                } else if disproof == 0 {
                    finding.zone = self.zone_of_loss(line, &children);
                }
                self.store(line, finding, work);
                return finding;
            }
            // Staying a little past the runner-up saves much switching between the two.
            let patience = runner_up.saturating_add(runner_up / 2 + 1);
            let child = &mut children[best];
            let limit = Numbers {
                proof: limit.disproof - (open - 1),
                disproof: limit.proof.min(patience).div_ceil(child.weight),
            };
            child.finding = line.after(child.played, |line| self.search(line, limit, guide, meter));
            self.dismiss_irrelevant(line, &mut children, best);
        }
    }

    /// If a child is refuted without regard to its move, so are all other moves outside its zone.
    fn dismiss_irrelevant(&self, line: &Line, children: &mut [Child], nth: usize) {
        let Child { played, finding, is_irrelevant, .. } = children[nth];
        let is_outside = |played: Move| {
            played.point().is_some_and(|at| !self.enclosure.zoning.contains(finding.zone, at))
        };
        if finding.mover_wins() == Some(true)
            && !is_irrelevant
            && is_outside(played)
            && played.point().is_some_and(|at| line.board().captures_at(line.mover(), at) == 0)
        {
            for child in
                children.iter_mut().filter(|child| !child.is_irrelevant && is_outside(child.played))
            {
                (child.finding, child.is_irrelevant) = (finding, true);
            }
        }
    }

    fn zone_of_win(&self, line: &mut Line, winner: &Child) -> Zone {
        let zoning = &self.enclosure.zoning;
        let with_move = winner.finding.zone.with(zoning.of(winner.played.point()));
        let after = line.after(winner.played, |line| zoning.closed(line.board(), with_move, None));
        let captures = zoning.of_captures(line.board(), line.mover(), winner.played);
        zoning.closed(line.board(), after.with(captures), None)
    }

    fn zone_of_loss(&self, line: &Line, children: &[Child]) -> Zone {
        let (zoning, mut zone) = (&self.enclosure.zoning, Zone::default());
        for child in children {
            zone = zone.with(child.finding.zone);
            if !child.is_irrelevant {
                zone = zone.with(zoning.of_captures(line.board(), line.mover(), child.played));
            }
        }
        zoning.closed(line.board(), zone, Some(line.mover()))
    }

    fn children(&self, line: &mut Line, candidates: &[Candidate], work: u32) -> Vec<Child> {
        let heaviest =
            if self.advisor.is_worth_guiding(work) { HEAVIEST_IF_GUIDED } else { HEAVIEST };
        let mut children = Vec::with_capacity(candidates.len());
        for &Candidate { played, appeal, .. } in candidates {
            let doubt = (candidates[0].appeal / appeal).sqrt();
            let unread =
                Finding::new(1, (1.0 + COST_OF_DOUBT * (doubt - 1.0)).min(LEAST_LIKELY) as u32, 0);
            let known = line.after(played, |line| self.look_up(line));
            let finding = known.map_or(unread, |(finding, _)| finding);
            children.push(Child {
                played,
                finding,
                weight: doubt.min(heaviest) as u32,
                is_irrelevant: false,
            });
            if finding.mover_wins() == Some(false) {
                return children;
            }
        }
        (0..children.len()).for_each(|nth| self.dismiss_irrelevant(line, &mut children, nth));
        children
    }

    fn store(&mut self, line: &Line, finding: Finding, work: u32) {
        let earlier = self.table.get(line.key()).map(|entry| entry.facts);
        let mut general = finding;
        if usize::from(finding.rests_on) != Line::NO_PLY {
            self.table.put(line.path_key(), work, finding);
            general = earlier.unwrap_or(Finding::new(1, 1, Line::NO_PLY));
            general.is_solved_on_a_path = true;
        } else if finding.mover_wins().is_none() {
            general.is_solved_on_a_path = earlier.is_some_and(|it| it.is_solved_on_a_path);
        }
        self.table.put(line.key(), work, general);
    }
}

/// What the children of a situation come to.
struct Tally {
    finding: Finding,
    /// The child that seems easiest to win with.
    best: usize,
    /// The difficulty of the next easiest.
    runner_up: u32,
    /// The number of children that are not refuted.
    open: u32,
}

impl Tally {
    fn of(children: &[Child], ply: usize) -> Tally {
        let (mut best, mut easiest, mut runner_up) = (0, INFINITE, INFINITE);
        let (mut hardest, mut open, mut rests_on) = (0, 0, Line::NO_PLY);
        for (nth, child) in children.iter().enumerate() {
            if child.finding.numbers.proof == 0 {
                rests_on = rests_on.min(child.finding.rests_on.into());
                continue;
            }
            (hardest, open) = (hardest.max(child.finding.numbers.proof), open + 1);
            runner_up = runner_up.min(easiest.max(child.difficulty()));
            if child.difficulty() < easiest {
                (best, easiest) = (nth, child.difficulty());
            }
        }
        let outside = |rests_on: usize| if rests_on < ply { rests_on } else { Line::NO_PLY };
        let finding = match (easiest, open) {
            (0, _) => Finding::solved(
                true,
                outside(children[best].finding.rests_on.into()),
                Zone::default(),
            ),
            (_, 0) => Finding::solved(false, outside(rests_on), Zone::default()),
            // A sum would count each transposition again, and Go has very many.
            _ => Finding::new(easiest.min(LARGEST), LARGEST.min(hardest + open - 1), Line::NO_PLY),
        };
        Tally { finding, best, runner_up, open }
    }
}
