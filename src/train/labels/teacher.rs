//! Asking an engine for its net's opinion, with KataGo's GTP extensions.

use std::time::Duration;

use serde_json::json;

use super::{Error, Labels};
use crate::arena::{Client, CommandLine, Fault};
use crate::board::{Colour, Move, PointMap, Size};
use crate::game::{Counting, Game, KoRule, Rules, Score};

/// Long enough to load a large net on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(600);
const EVALUATE: &str = "kata-raw-nn";

pub(in crate::train) struct Teacher {
    client: Client,
    /// The engine's name and version, which for KataGo names its net.
    pub name: String,
    /// Remembered because a change of size makes KataGo load its net again.
    size: Option<Size>,
}

impl Teacher {
    pub fn start(engine: &CommandLine) -> Result<Teacher, Error> {
        let client = Client::start(engine, None).map_err(|f| Error::Engine("name".into(), f))?;
        let mut teacher = Teacher { client, name: String::new(), size: None };
        teacher.name = format!("{} {}", teacher.ask("name")?, teacher.ask("version")?);
        let question = format!("known_command {EVALUATE}");
        match teacher.ask(&question)?.as_str() {
            "true" => Ok(teacher),
            _ => Err(Error::NoPositions(format!("{} does not know `{EVALUATE}`", teacher.name))),
        }
    }

    /// Labels an abridged game, turned inside the engine by one of the eight symmetries.
    pub fn label(&mut self, game: &Game, symmetry: u8) -> Result<Labels, Error> {
        // After a set-up it is Black's move, so the engine's Black is whoever moves first.
        let black = game.moves().next().map_or(game.to_move(), |(by, _)| by);
        self.set_up(game, black)?;
        let command = format!("{EVALUATE} {symmetry}");
        parse(&self.ask(&command)?, game.board().size(), black).map_err(|field| {
            Error::Engine(command, Fault::Garbage(format!("`{field}` is missing or malformed")))
        })
    }

    fn set_up(&mut self, game: &Game, black: Colour) -> Result<(), Error> {
        let start = game.initial_board();
        let (width, height) = (start.size().width(), start.size().height());
        if self.size != Some(start.size()) {
            self.ask(&format!("rectangular_boardsize {width} {height}"))?;
            self.size = Some(start.size());
        }
        let letter = |colour| if colour == black { 'b' } else { 'w' };
        let stone = |at| Some(format!(" {} {at}", letter(start.colour(at)?)));
        // The stones go first, since the last position's moves may be illegal under the new rules.
        self.ask(&format!("set_position{}", start.points().filter_map(stone).collect::<String>()))?;
        self.ask(&format!("kata-set-rules {}", spell(game.rules)))?;
        self.ask(&format!("komi {}", game.white_bonus() * f64::from(black.sign())))?;
        for (by, played) in game.moves() {
            self.ask(&format!("play {} {played}", letter(by)))?;
        }
        Ok(())
    }

    fn ask(&mut self, command: &str) -> Result<String, Error> {
        self.client.ask(command, TIMEOUT).map_err(|fault| Error::Engine(command.into(), fault))
    }
}

/// Handicap compensation is left out, being part of the komi that the engine is given.
fn spell(rules: Rules) -> serde_json::Value {
    let is_by_area = rules.counting == Counting::Area;
    json!({
        "ko": match rules.ko {
            KoRule::Simple => "SIMPLE",
            KoRule::Positional => "POSITIONAL",
            KoRule::Situational => "SITUATIONAL",
        },
        "scoring": if is_by_area { "AREA" } else { "TERRITORY" },
        "tax": if is_by_area { "NONE" } else { "SEKI" },
        "suicide": rules.allows_suicide,
        "hasButton": false,
        "whiteHandicapBonus": "0",
        "friendlyPassOk": is_by_area && rules.removes_dead_stones,
    })
}

/// Reads a reply in which `black` is called Black. The error is the faulty field.
fn parse(reply: &str, size: Size, black: Colour) -> Result<Labels, &'static str> {
    // Only the policy may be NaN, which it is for illegal moves.
    let field = |name: &'static str, count: usize| {
        let words = reply.split_ascii_whitespace().skip_while(|&word| word != name).skip(1);
        let numbers: Vec<f32> = words.map_while(|word| word.parse().ok()).collect();
        let is_sound = name == "policy" || numbers.iter().all(|number| number.is_finite());
        (is_sound && numbers.len() == count).then_some(numbers).ok_or(name)
    };
    let number = |name| field(name, 1).map(|numbers| numbers[0]);
    let for_black = |whites: f32| -whites * black.sign() as f32;

    let stones = size.points().map(Move::Play).zip(field("policy", size.area())?);
    let moves = stones.chain([(Move::Pass, number("policyPass")?)]);
    let mut policy: Vec<_> = moves.filter(|&(_, probability)| probability > 0.0).collect();
    policy.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut ownership = PointMap::default();
    for (at, whites) in size.points().zip(field("whiteOwnership", size.area())?) {
        ownership[at] = for_black(whites).clamp(-1.0, 1.0);
    }
    Ok(Labels {
        policy,
        win_rate: 0.5 + for_black(number("whiteWin")? - number("whiteLoss")?) / 2.0,
        score: Score(for_black(number("whiteLead")?).into()),
        ownership,
    })
}
