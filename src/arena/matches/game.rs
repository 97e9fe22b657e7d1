//! Playing one game.

use std::fmt::Display;
use std::time::Instant;

use super::clock::Clock;
use super::count::Referee;
use super::opening::fingerprint;
use super::player::Player;
use super::record::Outcome;
use super::{Effort, Ending, GameRecord, MatchError, Settings, Side};
use crate::arena::Fault;
use crate::board::{Colour, Move, PerColour};
use crate::game::Game;
use crate::sgf::GameTree;

/// Plays game `number`. Both engines are new processes, so no game affects another, and the
/// operating system can tell what this one cost.
pub(super) fn play(
    settings: &Settings,
    number: usize,
    referee: &mut Referee<'_>,
) -> Result<(GameRecord, GameTree), MatchError> {
    let game = settings.start(number)?;
    let black = settings.black(number);
    let sides = PerColour([black, black.other()]);
    let start =
        |colour| Player::start(&settings.command_line(sides[colour], number), settings, &game);
    let mut table = Table {
        players: PerColour([start(Colour::Black)?, start(Colour::White)?]),
        clocks: PerColour([settings.time.map(Clock::new); 2]),
        efforts: PerColour::default(),
        settings,
        game,
    };
    let (ending, outcome) = match table.play_out() {
        Ok(ending) => (ending, referee.count(&table.game, &mut table.players)),
        Err(Loss(ending, outcome)) => (ending, outcome),
    };

    let Table { game, players, mut efforts, .. } = table;
    for (player, effort) in players.0.into_iter().zip(&mut efforts.0) {
        effort.name.clone_from(&player.name);
        effort.cpu_seconds = player.quit().as_secs_f64();
    }
    let mut tree = GameTree::from_game(&game);
    describe(&mut tree, settings, &efforts, &outcome);
    if black == Side::B {
        efforts.0.reverse();
    }
    let record = GameRecord {
        number,
        black,
        winner: outcome.winner.map(|colour| sides[colour]),
        result: outcome.result,
        ending,
        counter: outcome.counter,
        incident: outcome.incident,
        moves: game.moves().len(),
        fingerprint: fingerprint(game.moves().map(|(_, played)| played)),
        efforts: efforts.0,
    };
    Ok((record, tree))
}

fn describe(tree: &mut GameTree, settings: &Settings, by: &PerColour<Effort>, outcome: &Outcome) {
    let mut root = tree.root_mut();
    root.set("PB", &by[Colour::Black].name).set("PW", &by[Colour::White].name);
    root.set("RE", &outcome.result);
    if let Some((main, overtime)) = settings.time.map(|time| time.sgf_values()) {
        root.set("TM", main);
        if let Some(overtime) = overtime {
            root.set("OT", overtime);
        }
    }
    if let Some(incident) = &outcome.incident {
        root.set("GC", incident);
    }
}

/// An ending that needs no count.
struct Loss(Ending, Outcome);

impl Loss {
    fn forfeit(by: Colour, cause: impl Display) -> Loss {
        let incident = Some(format!("{by} {cause}"));
        Loss(Ending::Forfeit, Outcome { incident, ..Outcome::win(by.opponent(), "F") })
    }
}

struct Table<'a> {
    settings: &'a Settings,
    game: Game,
    players: PerColour<Player>,
    clocks: PerColour<Option<Clock>>,
    efforts: PerColour<Effort>,
}

impl Table<'_> {
    fn play_out(&mut self) -> Result<Ending, Loss> {
        if let Some(time) = self.settings.time {
            for (colour, player) in Colour::BOTH.into_iter().zip(&mut self.players.0) {
                let command = time.command(player.knows_periods());
                player.offer(&command).map_err(|failure| Loss::forfeit(colour, failure))?;
            }
        }
        while !self.game.is_over() {
            if self.game.moves().len() >= self.settings.move_limit {
                return Ok(Ending::MoveLimit);
            }
            let (by, opponent) = (self.game.to_move(), self.game.to_move().opponent());
            let chosen = self.ask_for_move(by)?;
            let illegal =
                |why: &dyn Display| Loss::forfeit(by, format!("played {chosen}, but {why}"));
            let is_legal = self.game.is_legal(by, chosen);
            self.game.play(by, chosen).map_err(|why| illegal(&why))?;
            if !is_legal {
                self.game.undo();
                return Err(illegal(&"it repeats a position"));
            }
            self.players[opponent].play(by, chosen).map_err(|why| Loss::forfeit(opponent, why))?;
        }
        Ok(Ending::Passes)
    }

    fn ask_for_move(&mut self, by: Colour) -> Result<Move, Loss> {
        let (player, clock) = (&mut self.players[by], &mut self.clocks[by]);
        if let Some(clock) = clock {
            player.tell_time_left(by, clock).map_err(|failure| Loss::forfeit(by, failure))?;
        }
        let limit = clock.map_or(self.settings.timeout, |clock| clock.allowance());
        let asked = Instant::now();
        let reply = player.ask_within(&format!("genmove {by}"), limit);
        let elapsed = asked.elapsed();
        self.efforts[by].moves += 1;
        self.efforts[by].thinking_seconds += elapsed.as_secs_f64();

        let is_late = clock.as_mut().is_some_and(|clock| !clock.charge(elapsed));
        match reply {
            Err(failure) if !(is_late && matches!(failure.fault, Fault::Timeout(_))) => {
                Err(Loss::forfeit(by, failure))
            }
            Ok(word) if word.eq_ignore_ascii_case("resign") => {
                Err(Loss(Ending::Resignation, Outcome::win(by.opponent(), "R")))
            }
            Ok(word) if !is_late => word.parse().map_err(|_| {
                let shown = word.replace('\n', " ");
                Loss::forfeit(by, format!("answered `{shown:.40}`, which is no move"))
            }),
            _ => Err(Loss(Ending::Time, Outcome::win(by.opponent(), "T"))),
        }
    }
}
