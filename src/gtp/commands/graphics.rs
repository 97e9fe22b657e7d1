//! Each layer of the engine, drawn on GoGui's board.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Command;
use crate::analysis::{Dragon, Fate, Region};
use crate::board::{Colour, Move, Point, PointSet, Size};
use crate::engine::{Decision, Engine, Refusal};
use crate::gtp::reply::DONE;
use crate::gtp::{Args, Failure, Reply, Session};
use crate::read::Status;
use crate::search::Report;

const GREEN: &str = "COLOR #33cc55";
const YELLOW: &str = "COLOR #ffcc00";
const RED: &str = "COLOR #ee3333";
const GREY: &str = "COLOR #999999";
const LIVE_INTERVAL: Duration = Duration::from_millis(200);
const MOST_LABELS: usize = 10;

pub const COMMANDS: &[Command] = &[
    Command::slow("yomikiri-show", "LAYER", show).in_menu(&[
        ("gfx", "Show: Strings", "strings"),
        ("gfx", "Show: Dragons", "dragons"),
        ("gfx", "Show: Eyes", "eyes"),
        ("gfx", "Show: Connections", "connections"),
        ("gfx", "Show: Influence", "influence"),
        ("gfx", "Show: Territory", "territory"),
        ("gfx", "Show: Move Values", "moves"),
        ("gfx", "Show: Latest Search", "search"),
    ]),
    Command::quick("yomikiri-graphics", "[live 0|1]", graphics).in_menu(&[(
        "param",
        "Live Search Graphics",
        "",
    )]),
];

/// Lines of GoGui's `gfx` language.
#[derive(Default)]
pub(super) struct Drawing(String);

impl Drawing {
    /// GoGui would draw nothing for no items, so no line is written.
    fn draw(mut self, how: &str, items: impl IntoIterator<Item: Display>) -> Drawing {
        let items: String = items.into_iter().map(|item| format!(" {item}")).collect();
        if !items.is_empty() {
            self.0.extend([how, &items, "\n"]);
        }
        self
    }

    fn labels(self, labels: impl IntoIterator<Item = (Point, impl Display)>) -> Drawing {
        self.draw("LABEL", labels.into_iter().map(|(at, label)| format!("{at} {label}")))
    }

    fn influence(self, size: Size, blacks: impl Fn(Point) -> f32) -> Drawing {
        self.draw("INFLUENCE", size.points().map(|at| format!("{at} {:.2}", blacks(at))))
    }

    pub(super) fn variation(self, line: impl Iterator<Item = (Colour, Move)>) -> Drawing {
        self.draw("VAR", line.map(|(by, played)| format!("{} {played}", by.letter())))
    }

    pub(super) fn caption(self, text: impl Display) -> String {
        format!("{}TEXT {text}", self.0)
    }
}

fn show(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    Ok(match args.word()? {
        "strings" => strings(engine),
        "dragons" => dragons(engine),
        "eyes" => eyes(engine),
        "connections" => connections(engine),
        "influence" => influence(engine),
        "territory" => territory(engine),
        "moves" => moves(engine),
        "search" => {
            let none = || Failure::new("the latest move was not chosen by a search");
            search(engine.report().ok_or_else(none)?, engine.board().size())
        }
        other => {
            let known =
                "strings, dragons, eyes, connections, influence, territory, moves or search";
            return Err(
                args.syntax_error(format_args!("unknown layer `{other}`: expected {known}"))
            );
        }
    })
}

fn strings(engine: &mut Engine) -> String {
    let analysis = engine.analysis();
    let weak = || analysis.weak_strings().iter();
    let stones = |status| {
        let strings = weak().filter(move |string| string.status() == status);
        strings.flat_map(|string| analysis.board().stones(string.string))
    };
    Drawing::default()
        .draw(YELLOW, stones(Status::Critical))
        .draw(RED, stones(Status::Lost))
        .draw(GREY, stones(Status::Unread))
        .draw("MARK", weak().flat_map(|string| string.captures).collect::<PointSet>())
        .draw("CIRCLE", weak().flat_map(|string| string.saves).collect::<PointSet>())
        .caption("yellow: critical, red: lost, grey: unread; a cross captures, a circle saves")
}

fn dragons(engine: &mut Engine) -> String {
    let (dragons, mut drawing) = (engine.analysis().dragons(), Drawing::default());
    for dragon in dragons {
        drawing = match dragon.fate {
            Fate::Alive => drawing.draw(GREEN, dragon.stones),
            Fate::Dead => drawing.draw(RED, dragon.stones),
            Fate::Critical { kill, save } => drawing
                .draw(YELLOW, dragon.stones)
                .draw("MARK", kill.point())
                .draw("CIRCLE", save.point()),
        };
    }
    let number =
        |(number, dragon): (usize, &Dragon)| dragon.stones.iter().map(move |at| (at, number));
    drawing
        .labels((1..).zip(dragons).flat_map(number))
        .caption("green: alive, yellow: critical, red: dead; a cross kills, a circle saves")
}

fn eyes(engine: &mut Engine) -> String {
    let analysis = engine.analysis();
    let inside = analysis.dragons().iter().flat_map(|dragon| dragon.inside);
    let inside = inside.filter(|&at| analysis.board().is_empty(at));
    let (mut drawn, mut drawing) = (PointSet::EMPTY, Drawing::default());
    for at in inside.collect::<PointSet>() {
        let Some(space) = (!drawn.contains(at)).then(|| engine.eye_space(at)).flatten() else {
            continue;
        };
        let (colour, label) = match (space.least, space.most) {
            (0, 0) => (RED, "0".to_owned()),
            (least, most) if least == most => (GREEN, least.to_string()),
            (least, most) => (YELLOW, format!("{least}-{most}")),
        };
        drawing = drawing.draw(colour, space.points - drawn).labels([(at, label)]);
        drawing = drawing.draw("MARK", space.spoils).draw("CIRCLE", space.makes);
        drawn |= space.points;
    }
    drawing.caption("the eyes in each space; a cross spoils one, a circle makes one")
}

fn connections(engine: &mut Engine) -> String {
    let mut drawing = Drawing::default();
    for link in engine.analysis().links() {
        let ends = [link.ends.0, link.ends.1];
        let [cut, join] = [&link.contest.attack, &link.contest.defence]
            .map(|attempt| attempt.guess().chosen().and_then(Move::point));
        drawing = match (link.holds(), join) {
            (true, _) => drawing.draw(GREEN, ends),
            (false, Some(_)) => {
                drawing.draw("TRIANGLE", ends).draw("MARK", cut).draw("CIRCLE", join)
            }
            (false, None) => drawing,
        };
    }
    drawing.caption("green: connected; triangles: a cross cuts them, a circle connects them")
}

fn influence(engine: &mut Engine) -> String {
    let (first, size) = (engine.game().to_move(), engine.board().size());
    let outlook = engine.analysis().outlook(first);
    Drawing::default()
        .influence(size, |at| outlook.lean(Colour::Black, at))
        .caption(format_args!("who will own each point, with {first} to move"))
}

fn territory(engine: &mut Engine) -> String {
    let first = engine.game().to_move();
    let analysis = engine.analysis();
    let board = analysis.board();
    let vacant = PointSet::whole(board.size()) - (board.occupied() - analysis.dead_stones());
    let [black, white] = analysis.outlook(first).held(vacant, Region::Territory).0;
    Drawing::default().draw("BLACK", black).draw("WHITE", white).caption(format_args!(
        "territory: black {}, white {}",
        black.len(),
        white.len()
    ))
}

fn moves(engine: &mut Engine) -> String {
    let by = engine.game().to_move();
    let best = engine.value_moves(by).moves();
    let drawing = Drawing::default().draw(GREEN, best.first().map(|valued| valued.at)).labels(
        best.iter().take(MOST_LABELS).map(|valued| (valued.at, format!("{:.1}", valued.value))),
    );
    drawing.caption(best.first().map_or("no move is left".to_owned(), ToString::to_string))
}

fn search(report: &Report, size: Size) -> String {
    let tried = report.candidates.iter().take(MOST_LABELS);
    let visits = tried.filter_map(|tried| Some((tried.played.point()?, tried.visits)));
    let best = report.candidates.first();
    let drawing = Drawing::default()
        .influence(size, |at| report.ownership[at])
        .draw(GREEN, best.and_then(|best| best.played.point()))
        .labels(visits);
    drawing.caption(best.map_or(String::new(), |best| format!("{} {best}", best.played)))
}

fn graphics(session: &mut Session, args: &mut Args) -> Reply {
    match args.list(Args::word)?[..] {
        [] => return Ok(format!("[bool] live {}", u8::from(session.draws_live))),
        ["live", switch @ ("0" | "1")] => session.draws_live = switch == "1",
        _ => return Err(args.syntax_error("unknown setting")),
    }
    DONE
}

/// Plays a move, and meanwhile draws the search on standard error, where GoGui looks for it.
pub(super) fn generate_drawing(engine: &mut Engine, by: Colour) -> Result<Decision, Refusal> {
    let (size, mut drawn) = (engine.board().size(), None::<Instant>);
    engine.generate_watched(by, PointSet::whole(size), &mut |progress| {
        if drawn.is_none_or(|when| when.elapsed() >= LIVE_INTERVAL) {
            let picture = format!("gogui-gfx:\nCLEAR\n{}\n\n", search(&progress.report(), size));
            let _ = io::stderr().write_all(picture.as_bytes());
            drawn = Some(Instant::now());
        }
        ControlFlow::Continue(())
    })
}
