//! A position with a numbered line of play, as SVG.

use std::fmt;

use crate::board::{Board, Colour, Move, Point, PointSet};
use crate::engine::diagram::star_points;

/// The distance between two lines, in the picture's units.
const STEP: usize = 20;
const STONE_RADIUS: f32 = 9.4;

pub(super) struct Diagram<'a> {
    pub(super) board: &'a Board,
    /// Drawn up to its first move on a point that shows a stone already.
    pub(super) line: &'a [(Colour, Move)],
    pub(super) marked: PointSet,
}

impl Diagram<'_> {
    /// The first column and the last row of the picture are for the coordinates.
    fn centre(&self, at: Point) -> (usize, usize) {
        let down = self.board.size().height() - 1 - at.row();
        (STEP * (at.column() + 1) + STEP / 2, STEP * down + 3 * STEP / 4)
    }

    fn write_grid(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let (left, bottom) = self.centre(Point::new(0, 0));
        let (right, top) = self.centre(Point::new(size.width() - 1, size.height() - 1));
        for (x, letter) in (left..).step_by(STEP).zip(self.board.column_letters()) {
            write!(f, r#"<path class="grid" d="M{x} {top}V{bottom}"/>"#)?;
            write!(f, r#"<text x="{x}" y="{}">{letter}</text>"#, bottom + STEP - 2)?;
        }
        for (y, number) in (top..).step_by(STEP).zip((1..=size.height()).rev()) {
            write!(f, r#"<path class="grid" d="M{left} {y}H{right}"/>"#)?;
            write!(f, r#"<text x="{}" y="{y}">{number}</text>"#, STEP / 2)?;
        }
        star_points(size).iter().try_for_each(|at| self.write_circle(f, at, "star", 2.0))
    }

    fn write_circle(
        &self,
        f: &mut fmt::Formatter<'_>,
        at: Point,
        class: impl fmt::Display,
        radius: f32,
    ) -> fmt::Result {
        let (x, y) = self.centre(at);
        write!(f, r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#)
    }

    fn write_label(
        &self,
        f: &mut fmt::Formatter<'_>,
        (stone, at): (Colour, Point),
        label: impl fmt::Display,
    ) -> fmt::Result {
        let (x, y) = self.centre(at);
        write!(f, r#"<text class="{stone}" x="{x}" y="{y}">{label}</text>"#)
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let [width, height] =
            [size.width(), size.height()].map(|lines| STEP * (lines + 1) + STEP / 4);
        write!(
            f,
            r#"<svg class="board" role="img" aria-label="Board" viewBox="0 0 {width} {height}">"#
        )?;
        self.write_grid(f)?;
        for at in size.points() {
            let Some(stone) = self.board.colour(at) else { continue };
            self.write_circle(f, at, stone, STONE_RADIUS)?;
            if self.marked.contains(at) {
                self.write_label(f, (stone, at), '△')?;
            }
        }
        let mut shown = self.board.occupied();
        for (number, &(by, played)) in (1..).zip(self.line) {
            let Move::Play(at) = played else { continue };
            if !shown.insert(at) {
                break;
            }
            self.write_circle(f, at, by, STONE_RADIUS)?;
            self.write_label(f, (by, at), number)?;
        }
        if let Some(&(_, Move::Play(first))) = self.line.first() {
            self.write_circle(f, first, "first", STONE_RADIUS)?;
        }
        f.write_str("</svg>")
    }
}
