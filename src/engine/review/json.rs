//! A review as JSON.

use serde_json::{Value, json};

use super::{Mistake, Review, Step};
use crate::board::{Colour, Move};

impl Review<'_> {
    /// The object that `yomikiri review` writes.
    pub fn to_json(&self) -> Value {
        let (root, size) = (self.record.root(), self.start.board().size());
        json!({
            "width": size.width(),
            "height": size.height(),
            "rules": self.start.rules.name(),
            "komi": self.start.komi.points(),
            "black": root.get("PB"),
            "white": root.get("PW"),
            "recorded_result": root.get("RE"),
            "first_black_lead": self.first_score.0,
            "moves": self.steps.iter().map(step).collect::<Value>(),
            "mistakes": self.mistakes.iter().map(mistake).collect::<Value>(),
        })
    }
}

fn step(step: &Step) -> Value {
    json!({
        "colour": step.recorded.by.to_string(),
        "move": step.recorded.played.to_string(),
        "black_lead": step.score.0,
    })
}

fn mistake(mistake: &Mistake) -> Value {
    let moves = |line: Vec<(Colour, Move)>| -> Value {
        line.iter().map(|(_, played)| played.to_string()).collect()
    };
    let findings = mistake.findings.iter().map(|finding| {
        let (kind, backing) = finding.kind();
        let stones: Value = finding.stones().iter().map(ToString::to_string).collect();
        json!({"kind": kind, "backed_by": backing, "stones": stones})
    });
    json!({
        "number": mistake.number,
        "colour": mistake.by.to_string(),
        "move": mistake.played.to_string(),
        "better": mistake.better.to_string(),
        "loss": mistake.loss,
        "explanation": mistake.explanation(),
        "findings": findings.collect::<Value>(),
        "variation": moves(mistake.variation()),
        "refutation": moves(mistake.refutation()),
        "repeats": mistake.repeats,
    })
}
