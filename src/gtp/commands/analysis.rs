//! Dragons, strings and influence, as the analysis of the whole position has them.

use std::fmt::Display;

use super::Command;
use super::board::stones_meant;
use crate::analysis::{Analysis, Dragon, Fate, Region};
use crate::board::{Colour, Move, Point, PointSet};
use crate::engine::Refusal;
use crate::gtp::reply::{lines, text, words};
use crate::gtp::{Args, Failure, Reply, Session};
use crate::read::{Attempt, Verdict};

pub const COMMANDS: &[Command] = &[
    Command::slow("dragon_status", "[STONE]", dragon_status).in_menu(&[(
        "pstring",
        "Dragon Status",
        "%p",
    )]),
    Command::slow("dragon_stones", "[STONE | COLOUR]", dragon_stones).in_menu(&[(
        "plist",
        "Dragon Stones",
        "%p",
    )]),
    Command::slow("dragon_data", "[STONE]", dragon_data).in_menu(&[(
        "pstring",
        "Dragon Data",
        "%p",
    )]),
    Command::slow("same_dragon", "STONE STONE", same_dragon),
    Command::slow("worm_data", "[STONE]", worm_data).in_menu(&[("pstring", "String Data", "%p")]),
    Command::slow("initial_influence", "COLOUR WHAT", initial_influence).in_menu(&[
        ("sboard", "Influence Regions", "%m influence_regions"),
        ("sboard", "Territory Value", "%m territory_value"),
    ]),
    Command::slow("move_influence", "COLOUR VERTEX WHAT", |session, args| {
        influence_after(session, args, Colour::opponent)
    }),
    Command::slow("followup_influence", "COLOUR VERTEX WHAT", |session, args| {
        influence_after(session, args, |by| by)
    }),
];

/// Those that have a stone among `stones`, in the order of their first stones.
fn dragons(analysis: &Analysis, stones: PointSet) -> Vec<(Point, &Dragon)> {
    let meant = analysis.dragons().iter().filter(|dragon| dragon.stones.intersects(&stones));
    let mut dragons: Vec<_> =
        meant.filter_map(|dragon| Some((dragon.stones.first()?, dragon))).collect();
    dragons.sort_by_key(|(origin, _)| origin.reading_order());
    dragons
}

fn dragon_status(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let spell = |dragon: &Dragon| match dragon.fate {
        Fate::Critical { kill, save } => format!("{} {kill} {save}", dragon.fate),
        fate => fate.to_string(),
    };
    let stone = args.optional(|args| args.stone(engine.board()))?;
    let analysis = engine.analysis();
    if let Some(dragon) = stone.and_then(|stone| analysis.dragon_at(stone)) {
        return Ok(spell(dragon));
    }
    let all = dragons(analysis, analysis.board().occupied());
    lines(all.into_iter().map(|(origin, dragon)| format!("{origin}: {}", spell(dragon))))
}

fn dragon_stones(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let stones = stones_meant(engine.board(), args)?;
    lines(dragons(engine.analysis(), stones).into_iter().map(|(_, dragon)| dragon.stones))
}

fn same_dragon(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (one, other) = (args.stone(engine.board())?, args.stone(engine.board())?);
    text(u8::from(
        engine.analysis().dragon_at(one).is_some_and(|dragon| dragon.stones.contains(other)),
    ))
}

/// A heading, and a line for each field.
fn record(origin: Point, width: usize, fields: &[(&str, &dyn Display)]) -> String {
    fields
        .iter()
        .fold(format!("{origin}:"), |text, (name, value)| format!("{text}\n{name:width$} {value}"))
}

/// The numbers that GNU Go uses inside its records, and the move.
fn internal(verdict: Verdict) -> (u8, Move) {
    (
        verdict.rank().map_or(0, |rank| [0, 1, 4, 5][usize::from(rank)]),
        verdict.chosen().unwrap_or(Move::Pass),
    )
}

fn dragon_data(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let stones = stones_meant(engine.board(), args)?;
    let describe = |(origin, dragon): (Point, &Dragon)| {
        let attempts =
            dragon.life.as_ref().map(|life| [&life.attack, &life.defence].map(Attempt::guess));
        let unread = Verdict::Win(Move::Pass);
        let unread = if dragon.fate == Fate::Dead {
            [unread, Verdict::Loss]
        } else {
            [Verdict::Loss, unread]
        };
        let [attack, defence] = attempts.unwrap_or(unread).map(internal);
        let fields: &[(&str, &dyn Display)] = &[
            ("color", &dragon.owner),
            ("origin", &origin),
            ("size", &dragon.stones.len()),
            ("min_eyes", &dragon.least_eyes),
            ("max_eyes", &dragon.most_eyes),
            ("escape_route", &dragon.open_air.len()),
            ("status", &dragon.fate),
            ("weakness", &format!("{:.2}", 1.0 - dragon.strength())),
            ("owl_attack_code", &attack.0),
            ("owl_attack_point", &attack.1),
            ("owl_defense_code", &defence.0),
            ("owl_defense_point", &defence.1),
        ];
        record(origin, 23, fields)
    };
    lines(dragons(engine.analysis(), stones).into_iter().map(describe))
}

fn worm_data(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let board = engine.board().clone();
    let meant = stones_meant(&board, args)?;
    let origins =
        meant.iter().filter_map(|stone| board.stones(stone).min_by_key(|at| at.reading_order()));
    let describe = |origin: Point| {
        let attack = engine.attack(origin).guess;
        let defence = if attack.succeeds() { engine.defend(origin).guess } else { Verdict::Loss };
        let [attack, defence] = [attack, defence].map(internal);
        let fields: &[(&str, &dyn Display)] = &[
            ("origin", &origin),
            ("color", &board.colour(origin).expect("it is a stone")),
            ("size", &board.stone_count(origin)),
            ("liberties", &board.liberty_count(origin)),
            ("attack_code", &attack.0),
            ("attack_point", &attack.1),
            ("defense_code", &defence.0),
            ("defense_point", &defence.1),
            ("unconditional_status", &engine.unconditional_status(origin)),
        ];
        record(origin, 20, fields)
    };
    lines(origins.collect::<PointSet>().iter().map(describe))
}

/// One point of a map, for an analysis and the player who moves first.
type Chart = fn(&Analysis, Colour, Point) -> String;

/// White is positive in all of them.
fn chart(args: &mut Args) -> Result<Chart, Failure> {
    Ok(match args.word()? {
        "influence_regions" => {
            |analysis, first, at| format!("{:2}", region_number(analysis, first, at))
        }
        "territory_value" => {
            |analysis, first, at| format!("{:6.2}", territory_value(analysis, first, at))
        }
        "black_influence" => |analysis, first, at| influence(analysis, first, at, Colour::Black),
        "white_influence" => |analysis, first, at| influence(analysis, first, at, Colour::White),
        "black_strength" => |analysis, first, at| strength(analysis, first, at, Colour::Black),
        "white_strength" => |analysis, first, at| strength(analysis, first, at, Colour::White),
        other => {
            let known = "influence_regions, territory_value, or black_ or white_ before influence or strength";
            return Err(args
                .syntax_error(format_args!("unknown influence data `{other}`: expected {known}")));
        }
    })
}

fn region_number(analysis: &Analysis, first: Colour, at: Point) -> i32 {
    match (analysis.dragon_at(at), analysis.outlook(first).region(at)) {
        (Some(dragon), _) if dragon.fate == Fate::Dead => 3 * dragon.owner.sign(),
        (Some(dragon), _) => -4 * dragon.owner.sign(),
        (None, Some((holder, Region::Territory))) => -3 * holder.sign(),
        (None, Some((holder, Region::Moyo))) => -2 * holder.sign(),
        (None, Some((holder, Region::Area))) => -holder.sign(),
        (None, None) => 0,
    }
}

/// A living stone is no territory, and a dead one is a point and a prisoner.
fn territory_value(analysis: &Analysis, first: Colour, at: Point) -> f32 {
    let stone = analysis.board().colour(at).map_or(0, Colour::sign);
    analysis.outlook(first).lean(Colour::White, at) + stone as f32
}

fn influence(analysis: &Analysis, first: Colour, at: Point, owner: Colour) -> String {
    format!("{:6.2}", 100.0 * analysis.outlook(first).share(owner, &at.into()))
}

fn strength(analysis: &Analysis, first: Colour, at: Point, owner: Colour) -> String {
    if analysis.board().has(owner, at) {
        influence(analysis, first, at, owner)
    } else {
        format!("{:6.2}", 0.0)
    }
}

fn draw(analysis: &Analysis, first: Colour, chart: Chart) -> Reply {
    let cells: Vec<_> = analysis.board().points().map(|at| chart(analysis, first, at)).collect();
    lines(cells.chunks(analysis.board().size().width()).map(words).collect::<Result<Vec<_>, _>>()?)
}

fn initial_influence(session: &mut Session, args: &mut Args) -> Reply {
    let (first, chart) = (args.colour()?, chart(args)?);
    draw(session.engine.analysis(), first, chart)
}

fn influence_after(session: &mut Session, args: &mut Args, next: fn(Colour) -> Colour) -> Reply {
    let (by, at, chart) = (args.colour()?, args.point()?, chart(args)?);
    draw(&session.engine.analysis_after(by, at).map_err(Refusal::from)?, next(by), chart)
}
