//! An assessment as text and as JSON.

use std::fmt;

use serde_json::{Value, json};

use super::{Assessment, Standing};
use crate::board::{Colour, Point, PointSet};

impl Assessment<'_> {
    /// The result with the terms that it was counted on, in one line.
    pub fn summary(&self) -> String {
        let terms = format!("{} rules, komi {}", self.game.rules.name(), self.game.komi);
        match self.standing {
            Standing::Counted { score, .. } => format!("{score} ({terms})"),
            Standing::Estimated(estimate) => {
                format!(
                    "about {} (an estimate, as the game is unfinished; {terms})",
                    estimate.score
                )
            }
        }
    }

    /// The object that `yomikiri score --json` prints.
    pub fn to_json(&self) -> Value {
        let (game, size) = (self.game, self.game.board().size());
        let names = |points: PointSet| points.iter().map(|at| at.to_string()).collect::<Value>();
        let both = |value: &dyn Fn(Colour) -> Value| json!({"black": value(Colour::Black), "white": value(Colour::White)});
        let mut object = json!({
            "width": size.width(),
            "height": size.height(),
            "rules": game.rules.name(),
            "komi": game.komi.points(),
            "handicap": game.handicap(),
            "result": self.score().to_string(),
            "black_lead": self.score().0,
            "estimate": matches!(self.standing, Standing::Estimated(_)),
            "dead": names(self.dead),
            "seki": names(self.seki),
            "dame": names(self.dame),
            "open": names(self.open),
            "territory": both(&|owner| names(self.territory[owner])),
            "defences": both(&|owner| names(self.defences[owner])),
            "prisoners": both(&|by| game.prisoners(by).into()),
        });
        match self.standing {
            Standing::Counted { defended, .. } => {
                object["result_after_defences"] = defended.to_string().into();
            }
            Standing::Estimated(estimate) => {
                object["black_lead_bounds"] = json!([estimate.lower.0, estimate.upper.0]);
            }
        }
        object
    }

    fn symbol(&self, at: Point) -> char {
        let board = self.game.board();
        let owner = Colour::BOTH.into_iter().find(|&owner| self.territory[owner].contains(at));
        match owner {
            _ if self.dead.contains(at) => board.symbol(at).to_ascii_lowercase(),
            Some(owner) if self.defences[owner].contains(at) => '!',
            Some(owner) => owner.letter().to_ascii_lowercase(),
            None if self.open.contains(at) => '.',
            None if self.dame.contains(at) => '-',
            None => board.symbol(at),
        }
    }

    fn write_diagram(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.game.board();
        f.write_str("  ")?;
        board.column_letters().try_for_each(|letter| write!(f, " {letter}"))?;
        for at in board.points() {
            if at.column() == 0 {
                write!(f, "\n{:2}", at.row() + 1)?;
            }
            write!(f, " {}", self.symbol(at))?;
        }
        f.write_str("\nx o dead, b w territory, - dame, . open, ! needs a defensive move")
    }

    fn write_tally(&self, f: &mut fmt::Formatter<'_>, player: Colour) -> fmt::Result {
        let (game, board) = (self.game, self.game.board());
        write!(
            f,
            "\n{player}: territory {}, living stones {}, prisoners {}",
            self.territory[player].len(),
            (board.all(player) - self.dead).len(),
            game.prisoners(player) + (board.all(player.opponent()) & self.dead).len(),
        )?;
        let compensation = game.white_bonus() - game.komi.points();
        if player == Colour::White && compensation >= 0.5 {
            write!(f, ", handicap compensation {compensation:.0}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Assessment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.summary())?;
        self.write_diagram(f)?;
        Colour::BOTH.into_iter().try_for_each(|player| self.write_tally(f, player))?;
        let lists = [
            ("dead", self.dead),
            ("seki", self.seki),
            ("black must still defend at", self.defences[Colour::Black]),
            ("white must still defend at", self.defences[Colour::White]),
        ];
        for (heading, points) in lists.into_iter().filter(|(_, points)| !points.is_empty()) {
            write!(f, "\n{heading}: {points}")?;
        }
        match self.standing {
            Standing::Counted { score, defended } if score == defended => Ok(()),
            Standing::Counted { defended, .. } => write!(f, "\nafter those moves: {defended}"),
            Standing::Estimated(estimate) => write!(
                f,
                "\nif one player took every doubtful point: {} to {}",
                estimate.lower, estimate.upper
            ),
        }
    }
}
