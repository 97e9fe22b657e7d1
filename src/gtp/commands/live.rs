//! Live analysis, in the dialects of Leela Zero and KataGo.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Command;
use crate::board::{Colour, Move, PointSet, Size};
use crate::gtp::{Args, Failure, Session, Stream};
use crate::search::{Candidate, Progress, Report};

const USAGE: &str = "[COLOUR] [CENTISECONDS] [KEY VALUE]...";
const USUAL_INTERVAL: Duration = Duration::from_secs(1);
/// Sabaki takes the highest win rate listed for the position's, so a move is left out unless it has
/// this share of the best move's visits.
const LEAST_VISITS_SHARE: f32 = 0.03;
const FEWEST_VISITS: u32 = 3;

pub const COMMANDS: &[Command] = &[
    Command::live("lz-analyze", USAGE, |s, args, out| analyse(Dialect::Leela, s, args, out)),
    Command::live("kata-analyze", USAGE, |s, args, out| analyse(Dialect::Kata, s, args, out)),
    Command::live("lz-genmove_analyze", USAGE, |s, args, out| play(Dialect::Leela, s, args, out)),
    Command::live("kata-genmove_analyze", USAGE, |s, args, out| play(Dialect::Kata, s, args, out)),
];

type Sent = Result<(), Failure>;

fn analyse(dialect: Dialect, session: &mut Session, args: &mut Args, stream: &mut Stream) -> Sent {
    let mut feed = Feed::read(dialect, session, args)?;
    stream.open();
    session.engine.analyse_among(feed.by, feed.points, &mut |progress| {
        feed.send_if_due(progress, stream);
        if stream.is_unwanted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    Ok(())
}

fn play(dialect: Dialect, session: &mut Session, args: &mut Args, stream: &mut Stream) -> Sent {
    let mut feed = Feed::read(dialect, session, args)?;
    session.engine.expect_no_trial()?;
    stream.open();
    let decision = session.engine.generate_watched(feed.by, feed.points, &mut |progress| {
        feed.send_if_due(progress, stream);
        ControlFlow::Continue(())
    });
    if let Some(report) = session.engine.report() {
        feed.send(report, stream);
    }
    let decision = decision.expect("no trial move is pending, and players choose legal moves");
    stream.send(&format!("play {}", decision.to_string().replace("PASS", "pass")));
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Leela,
    Kata,
}

/// What a client wants to be told, and how often.
struct Feed {
    dialect: Dialect,
    size: Size,
    by: Colour,
    /// Where the first move may go.
    points: PointSet,
    interval: Duration,
    fewest_moves: usize,
    most_moves: usize,
    has_ownership: bool,
    has_root: bool,
    last_sent: Instant,
}

impl Feed {
    fn read(dialect: Dialect, session: &Session, args: &mut Args) -> Result<Feed, Failure> {
        let size = session.engine.board().size();
        let mut feed = Feed {
            dialect,
            size,
            by: args.attempt(Args::colour).unwrap_or(session.engine.game().to_move()),
            points: PointSet::whole(size),
            interval: args.attempt(interval).unwrap_or(USUAL_INTERVAL),
            fewest_moves: 1,
            most_moves: usize::MAX,
            has_ownership: false,
            has_root: false,
            last_sent: Instant::now(),
        };
        let mut allowed: Option<PointSet> = None;
        while let Some(key) = args.optional(Args::word)? {
            match (key, dialect) {
                ("interval", _) => feed.interval = interval(args)?,
                ("minmoves", _) => feed.fewest_moves = args.integer::<usize>()?.max(1),
                ("maxmoves", _) => feed.most_moves = args.integer::<usize>()?.max(1),
                ("avoid", _) => feed.points -= restriction(feed.by, args)?.unwrap_or_default(),
                ("allow", _) => {
                    if let Some(points) = restriction(feed.by, args)? {
                        *allowed.get_or_insert_default() |= points;
                    }
                }
                ("ownership", Dialect::Kata) => feed.has_ownership = args.value()?,
                ("rootInfo", Dialect::Kata) => feed.has_root = args.value()?,
                _ => return Err(args.syntax_error(format_args!("unknown key `{key}`"))),
            }
        }
        feed.points = feed.points & allowed.unwrap_or(feed.points);
        Ok(feed)
    }

    fn send_if_due(&mut self, progress: &Progress, stream: &mut Stream) {
        if self.last_sent.elapsed() >= self.interval {
            self.send(&progress.report(), stream);
        }
    }

    fn send(&mut self, report: &Report, stream: &mut Stream) {
        let Some(best) = report.candidates.first() else { return };
        let least = FEWEST_VISITS.max((LEAST_VISITS_SHARE * best.visits as f32) as u32);
        let ranked = report.candidates.iter().take(self.most_moves).enumerate();
        let listed =
            ranked.filter(|(nth, tried)| *nth < self.fewest_moves || tried.visits >= least);
        let mut parts: Vec<_> = listed.map(|(nth, tried)| self.info(nth, tried)).collect();
        if self.has_root {
            let (visits, rate, lead) =
                (report.visits, report.win_rate, report.score.lead_of(self.by));
            parts.push(format!(
                "rootInfo visits {visits} winrate {rate:.4} scoreMean {lead:.2} scoreLead {lead:.2}"
            ));
        }
        if self.has_ownership {
            let owners = self.size.points().map(|at| report.ownership[at] * self.by.sign() as f32);
            parts.push("ownership".to_owned());
            parts.extend(owners.map(|owner| format!("{owner:.3}")));
        }
        stream.send(&parts.join(" "));
        self.last_sent = Instant::now();
    }

    fn info(&self, order: usize, tried: &Candidate) -> String {
        let Candidate { visits, win_rate, prior, win_rate_bound: bound, score_spread, .. } = *tried;
        let (prior, lead) = (prior.min(1.0), tried.score.lead_of(self.by));
        let figures = match self.dialect {
            Dialect::Leela => {
                let [rate, prior, bound] =
                    [win_rate, prior, bound].map(|x| (1e4 * x).round() as u32);
                format!("winrate {rate} prior {prior} lcb {bound}")
            }
            Dialect::Kata => format!(
                "winrate {win_rate:.4} scoreMean {lead:.2} scoreStdev {score_spread:.2} \
                 scoreLead {lead:.2} prior {prior:.4} lcb {bound:.4}"
            ),
        };
        let mut info =
            format!("info move {} visits {visits} {figures} order {order} pv", spell(tried.played));
        tried.variation.iter().for_each(|&played| _ = write!(info, " {}", spell(played)));
        info
    }
}

/// Sabaki drops a variation with an upper-case pass.
fn spell(played: Move) -> String {
    played.point().map_or("pass".to_owned(), |at| at.to_string())
}

fn interval(args: &mut Args) -> Result<Duration, Failure> {
    args.integer::<u32>().map(|centiseconds| Duration::from_millis(10) * centiseconds.max(1))
}

/// Reads `COLOUR VERTEX,... DEPTH`, and returns the points if they bear on the first move of `by`.
fn restriction(by: Colour, args: &mut Args) -> Result<Option<PointSet>, Failure> {
    let (colour, moves, depth) =
        (args.colour()?, args.moves_with_commas()?, args.integer::<u32>()?);
    Ok((colour == by && depth > 0).then(|| moves.into_iter().filter_map(Move::point).collect()))
}
