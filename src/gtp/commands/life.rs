//! Eyes, life and death, and capturing races. The codes cannot say "unknown", so they give the
//! reader's guess.

use super::Command;
use super::connections::friends;
use super::tactics::{code, code_and_move, move_and_stone};
use crate::board::{Board, Colour, Move, Point};
use crate::engine::Refusal;
use crate::gtp::reply::text;
use crate::gtp::{Args, Failure, Reply, Session};
use crate::read::life::Race;

pub const COMMANDS: &[Command] = &[
    Command::slow("owl_attack", "STONE", owl_attack).in_menu(&[("pstring", "Kill", "%p")]),
    Command::slow("owl_defend", "STONE", owl_defend).in_menu(&[("pstring", "Live", "%p")]),
    Command::slow("owl_does_attack", "VERTEX STONE", owl_does_attack),
    Command::slow("owl_does_defend", "VERTEX STONE", owl_does_defend),
    Command::slow("owl_threaten_attack", "STONE", |session, args| {
        threaten(session, args, Colour::opponent)
    }),
    Command::slow("owl_threaten_defense", "STONE", |session, args| {
        threaten(session, args, |owner| owner)
    }),
    Command::slow("owl_connection_defends", "VERTEX STONE STONE", owl_connection_defends),
    Command::slow("dbg", "", dbg), // TUNE
    Command::slow("owl_substantial", "STONE", owl_substantial),
    Command::slow("eval_eye", "VERTEX", eval_eye).in_menu(&[("pstring", "Eye Space", "%p")]),
    Command::slow("analyze_semeai", "STONE STONE", analyze_semeai)
        .in_menu(&[("pstring", "Semeai", "%P")]),
    Command::slow("analyze_semeai_after_move", "COLOUR MOVE STONE STONE", semeai_after_move),
    Command::slow("tactical_analyze_semeai", "STONE STONE", tactical_semeai),
];

fn owl_attack(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    code_and_move(engine.kill(args.stone(engine.board())?).guess)
}

fn owl_defend(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    code_and_move(engine.live(args.stone(engine.board())?).guess)
}

fn owl_does_attack(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (at, target) = move_and_stone(engine.board(), args)?;
    text(code(engine.kill_with(target, at).guess))
}

fn owl_does_defend(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (at, target) = move_and_stone(engine.board(), args)?;
    text(code(engine.live_with(target, at).guess))
}

fn threaten(
    Session { engine, .. }: &mut Session,
    args: &mut Args,
    player: fn(Colour) -> Colour,
) -> Reply {
    let target = args.stone(engine.board())?;
    let owner = engine.board().colour(target).expect("it is a stone");
    match engine.life_threat(target, player(owner)) {
        Some((first, second)) => Ok(format!("{} {second}", code_and_move(first)?)),
        None => text(0),
    }
}

fn owl_connection_defends(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (at, stones) = (args.empty_point(engine.board())?, friends(engine.board(), args)?);
    text(code(engine.join_and_live(stones, at)))
}

fn owl_substantial(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    text(u8::from(engine.is_substantial(args.stone(engine.board())?)))
}

fn eval_eye(session: &mut Session, args: &mut Args) -> Reply {
    let Some(space) = session.engine.eye_space(args.point()?) else { return text(-1) };
    let eyes = format!("{} {}", space.least, space.most);
    let shared = (space.spoils & space.makes).first();
    let [attack, defence] =
        [space.spoils, space.makes].map(|points| Move::from(shared.or(points.first())));
    Ok(if space.least == space.most { eyes } else { format!("{eyes} {attack} {defence}") })
}

fn analyze_semeai(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let [own, other] = enemies(engine.board(), args)?;
    spell_race(engine.race(own, other))
}

fn semeai_after_move(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let (turn, [own, other]) = (args.turn()?, enemies(engine.board(), args)?);
    spell_race(engine.race_after(turn, own, other).map_err(Refusal::from)?)
}

fn tactical_semeai(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let [own, other] = enemies(engine.board(), args)?;
    spell_race(engine.liberty_race(own, other))
}

fn enemies(board: &Board, args: &mut Args) -> Result<[Point; 2], Failure> {
    let stones = [args.stone(board)?, args.stone(board)?];
    let differ = board.colour(stones[0]) != board.colour(stones[1]);
    differ.then_some(stones).ok_or_else(|| Failure::new("vertices must have different colors"))
}

fn spell_race(race: Race) -> Reply {
    Ok(format!("{} {} {}", code(race.defence), code(race.attack), race.chosen()))
}
// TUNE
fn dbg(Session { engine, .. }: &mut Session, args: &mut Args) -> Reply {
    let kill = args.word()? == "owl_attack";
    let target = args.stone(engine.board())?;
    let mut board = engine.board().clone();
    let mut reader = crate::read::Reader::new();
    let owner = board.colour(target).unwrap();
    let budget = crate::read::Budget::nodes(crate::read::tune(21, 600.0) as u32);
    let r = reader.reading(|r| {
        if kill { r.kill(&mut board, target, budget) } else { r.live(&mut board, target, budget) }
    });
    let line = reader.main_line(&board, if kill { owner.opponent() } else { owner });
    let mut out = format!(
        "{:?} {:.2} nodes {} owner {owner} line {}",
        r.guess,
        r.chance,
        reader.nodes(),
        line.iter()
            .map(|(c, m)| format!("{}{m}", if *c == Colour::Black { "b" } else { "w" }))
            .collect::<Vec<_>>()
            .join(" ")
    );
    let mut end = board.clone();
    for (c, m) in &line {
        if let Move::Play(at) = m {
            end.set_ko(None);
            let _ = end.play(*c, *at);
        }
    }
    let g0 = reader.group(&mut board, target);
    let near = g0.stones.grown().grown().grown() & crate::board::PointSet::whole(board.size());
    let (c0, c1, r0, r1) = (
        near.iter().map(|p| p.column()).min().unwrap(),
        near.iter().map(|p| p.column()).max().unwrap(),
        near.iter().map(|p| p.row()).min().unwrap(),
        near.iter().map(|p| p.row()).max().unwrap(),
    );
    let g1 = if end.has(owner, target) { reader.group(&mut end, target) } else { g0.clone() };
    for g in [&g0, &g1] {
        out += &format!(
            "\neyes {}-{} firm {} air {} room {} esc {} |",
            g.least_eyes(),
            g.most_eyes(),
            g.has_firm_eyes(if std::ptr::eq(g, &g0) { &board } else { &end }),
            g.open_air.len(),
            g.elbow_room.len(),
            g.has_escaped()
        );
    }
    out += "\n   ";
    for c in c0..=c1 {
        out += &format!("{} ", &Point::new(c, 0).to_string()[..1]);
    }
    for row in (r0..=r1).rev() {
        out += &format!("\n{:2} ", row + 1);
        for (b, g) in [(&board, &g0), (&end, &g1)] {
            for c in c0..=c1 {
                let p = Point::new(c, row);
                out.push(match b.colour(p) {
                    Some(k) if k == owner => {
                        if g.stones.contains(p) {
                            'O'
                        } else {
                            'o'
                        }
                    }
                    Some(_) => {
                        if g.hostile.contains(p) {
                            'X'
                        } else {
                            'x'
                        }
                    }
                    None => {
                        if g.inside.contains(p) {
                            '*'
                        } else {
                            '.'
                        }
                    }
                });
                out.push(' ');
            }
            out += "   ";
        }
    }
    Ok(out)
}
