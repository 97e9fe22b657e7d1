//! A review as one HTML page, which loads nothing and runs no script.

use std::fmt::{self, Display};

use super::diagram::Diagram;
use super::graph::Graph;
use super::mistake::spell_line;
use super::{Mistake, Review, player_name};
use crate::board::{Colour, PointSet};

const STYLE: &str = include_str!("page.css");

impl Review<'_> {
    /// A page with a graph of the score, and diagrams of each mistake in the order of the game.
    pub fn to_html(&self) -> String {
        fmt::from_fn(|f| self.write_page(f)).to_string()
    }

    fn write_page(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title =
            format!("{} against {}", self.player(Colour::Black), self.player(Colour::White));
        let facts = [("GN", ""), ("EV", ""), ("DT", ""), ("RE", "Result: ")]
            .into_iter()
            .filter_map(|(name, label)| Some(format!("{label}{}", self.fact(name)?)));
        let (title, facts) = (escape(&title), escape(&facts.collect::<Vec<_>>().join(" · ")));
        writeln!(
            f,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
             <h1>{title}</h1>\n<p class=\"facts\">{facts}</p>\n<p>{}</p>\n{}",
            self.summary(),
            Graph::of(self),
        )?;
        self.write_index(f)?;
        let mut in_order: Vec<_> = self.mistakes.iter().collect();
        in_order.sort_by_key(|mistake| mistake.number);
        in_order.into_iter().try_for_each(|mistake| write_mistake(f, mistake))?;
        f.write_str(
            "<footer>Reviewed by yomikiri. Scores and losses are estimates. \
             A triangle marks the stones that a reason names.</footer>\n</body>\n</html>",
        )
    }

    fn write_index(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.mistakes.is_empty() {
            return writeln!(f, "<p>No move lost enough to count as a mistake.</p>");
        }
        writeln!(f, "<h2>The worst moves</h2>\n<ol>")?;
        for mistake in &self.mistakes {
            let (number, heading, why) = (mistake.number, mistake.heading(), mistake.explanation());
            writeln!(f, "<li><a href=\"#move-{number}\">{heading}</a>: {why}</li>")?;
        }
        writeln!(f, "</ol>")
    }

    fn fact(&self, name: &str) -> Option<&str> {
        self.record.root().get(name).map(str::trim).filter(|text| !text.is_empty())
    }

    /// `Shusaku 4d (Black)`, or as much of it as the record has.
    fn player(&self, colour: Colour) -> String {
        let (letter, side) = (colour.letter(), player_name(colour));
        match (self.fact(&format!("P{letter}")), self.fact(&format!("{letter}R"))) {
            (Some(name), Some(rank)) => format!("{name} {rank} ({side})"),
            (Some(name), None) => format!("{name} ({side})"),
            (None, _) => side.to_owned(),
        }
    }
}

fn write_mistake(f: &mut fmt::Formatter<'_>, mistake: &Mistake) -> fmt::Result {
    let (number, heading, why) = (mistake.number, mistake.heading(), mistake.explanation());
    writeln!(f, "<section id=\"move-{number}\">\n<h2>{heading}</h2>\n<p>{why}</p>\n<div>")?;
    let marked: PointSet = mistake.findings.iter().flat_map(|finding| finding.stones()).collect();
    for (class, caption, line, score) in [
        ("played", "Played, with the expected answers", mistake.refutation(), mistake.score),
        ("better", "Better", mistake.variation(), mistake.better_score),
    ] {
        let diagram = Diagram { board: &mistake.board, line: &line, marked };
        writeln!(
            f,
            "<figure class=\"{class}\">{diagram}\n\
             <figcaption><b>{caption}:</b> {} ({score})</figcaption></figure>",
            spell_line(&line)
        )?;
    }
    writeln!(f, "</div>\n</section>")
}

/// For the text of an element. Nothing from a record goes into an attribute.
fn escape(text: &str) -> impl Display + use<> {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
