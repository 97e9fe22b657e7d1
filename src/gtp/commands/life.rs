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

pub(super) fn enemies(board: &Board, args: &mut Args) -> Result<[Point; 2], Failure> {
    let stones = [args.stone(board)?, args.stone(board)?];
    let differ = board.colour(stones[0]) != board.colour(stones[1]);
    differ.then_some(stones).ok_or_else(|| Failure::new("vertices must have different colors"))
}

fn spell_race(race: Race) -> Reply {
    Ok(format!("{} {} {}", code(race.defence), code(race.attack), race.chosen()))
}
