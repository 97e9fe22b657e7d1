//! Deciding a game that was played to its end.

use super::Settings;
use super::player::Player;
use super::record::{Counter, Outcome};
use crate::board::{Colour, PerColour, Point, PointSet};
use crate::game::{Counting, Game, Score};

/// Counts games. Its engine, if the match has one, stays alive from game to game.
pub(super) struct Referee<'a> {
    settings: &'a Settings,
    engine: Option<Player>,
}

impl Referee<'_> {
    pub fn new(settings: &Settings) -> Referee<'_> {
        Referee { settings, engine: None }
    }

    pub fn count(&mut self, game: &Game, players: &mut PerColour<Player>) -> Outcome {
        if !game.rules.removes_dead_stones {
            let none = PointSet::EMPTY;
            return Outcome::counted(game.count(&none, &none).score, Counter::Rules);
        }
        match self.ask(game).or_else(|_| self.ask(game)) {
            Ok(Some(score)) => Outcome::counted(score, Counter::Referee),
            Ok(None) => by_agreement(game, players),
            Err(cause) => Outcome {
                incident: Some(format!("the referee failed: {cause}")),
                ..by_agreement(game, players)
            },
        }
    }

    /// The engine's score, if there is an engine. One that fails is replaced on the next call.
    fn ask(&mut self, game: &Game) -> Result<Option<Score>, String> {
        let Some(command_line) = &self.settings.referee else { return Ok(None) };
        let mut engine = match self.engine.take() {
            Some(mut engine) => engine.set_up(game).map(|()| engine).map_err(|e| e.to_string()),
            None => Player::start(command_line, self.settings, game).map_err(|e| e.to_string()),
        }?;
        let score = final_score(&mut engine)?;
        self.engine = Some(engine);
        Ok(Some(score))
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.engine.take().map(Player::quit);
    }
}

/// Dead stones are compared before scores, since an engine may count by other rules than ours.
fn by_agreement(game: &Game, players: &mut PerColour<Player>) -> Outcome {
    let dead = players.0.each_mut().map(|player| stones(player, "dead", game));
    let seki = match game.rules.counting {
        Counting::Area => [None; 2],
        Counting::Territory => players.0.each_mut().map(|player| stones(player, "seki", game)),
    };
    let common = |lists: [Option<PointSet>; 2]| {
        lists.into_iter().flatten().reduce(|one, other| one & other).unwrap_or(PointSet::EMPTY)
    };
    let score = game.count(&common(dead), &common(seki)).score;
    if dead[0].is_some() && dead[0] == dead[1] {
        return Outcome::counted(score, Counter::Players);
    }
    let claims = players.0.each_mut().map(|player| final_score(player).ok());
    if let [Some(black), Some(white)] = claims {
        if black == white {
            return Outcome::counted(black, Counter::Players);
        } else if let Some(winner) = black.winner().filter(|&by| white.winner() == Some(by)) {
            return Outcome { counter: Some(Counter::Players), ..Outcome::win(winner, "") };
        }
    }
    let [black, white] = claims.map(|claim| claim.map_or("nothing".to_owned(), |s| s.to_string()));
    let incident = Some(format!("no agreement: black says {black}, white says {white}"));
    Outcome { incident, ..Outcome::counted(score, Counter::Fallback) }
}

/// The whole strings that an engine gives a status, unless its reply is no list of stones.
fn stones(player: &mut Player, status: &str, game: &Game) -> Option<PointSet> {
    let reply = player.ask(&format!("final_status_list {status}")).ok()?;
    let board = game.board();
    let stone = |word: &str| word.parse().ok().filter(|&at| board.colour(at).is_some());
    let listed: Vec<Point> = reply.split_whitespace().map(stone).collect::<Option<_>>()?;
    Some(listed.into_iter().flat_map(|at| board.stones(at)).collect())
}

fn final_score(engine: &mut Player) -> Result<Score, String> {
    let reply = engine.ask("final_score").map_err(|failure| failure.to_string())?;
    read_score(&reply).ok_or_else(|| format!("`{:.40}` is no score", reply.replace('\n', " ")))
}

fn read_score(reply: &str) -> Option<Score> {
    let word = reply.split_whitespace().next()?;
    let Some((winner, margin)) = word.split_once('+') else {
        return (word.parse() == Ok(0.0)).then_some(Score(0.0));
    };
    let margin = margin.parse().ok().filter(|margin: &f64| (0.0..f64::MAX).contains(margin))?;
    Some(Score(margin * f64::from(winner.parse::<Colour>().ok()?.sign())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_in_their_usual_spellings() {
        assert_eq!(read_score("B+3"), Some(Score(3.0)));
        assert_eq!(read_score("w+0.5 (estimate)"), Some(Score(-0.5)));
        assert_eq!(read_score("0"), Some(Score(0.0)));
        for reply in ["", "B+", "B+R", "B+nan", "B+inf", "W+-2", "7.5"] {
            assert_eq!(read_score(reply), None, "{reply}");
        }
    }
}
