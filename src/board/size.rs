//! The board's dimensions and its symmetries.

use std::fmt;
use std::str::FromStr;

use super::Point;

/// A board's width and height, each from 2 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// Dimensions that no board has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unacceptable size {0}: each side must be from 2 to 25")]
pub struct SizeError(String);

impl Size {
    /// The shortest side.
    pub const MIN: usize = 2;
    /// The longest side, which is also the most that GTP can address.
    pub const MAX: usize = 25;
    /// The number of points on the largest board.
    pub const MAX_AREA: usize = Size::MAX * Size::MAX;
    /// 19x19.
    pub const STANDARD: Size = Size { width: 19, height: 19 };

    /// A rectangular board.
    pub fn new(width: usize, height: usize) -> Result<Size, SizeError> {
        if [width, height].iter().all(|side| (Size::MIN..=Size::MAX).contains(side)) {
            Ok(Size { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError(format!("{width}x{height}")))
        }
    }

    /// A square board.
    pub fn square(side: usize) -> Result<Size, SizeError> {
        Size::new(side, side)
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of points.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether width and height are equal.
    pub const fn is_square(self) -> bool {
        self.width == self.height
    }

    /// Whether the point is on the board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.width() && point.row() < self.height()
    }

    /// Every point, top row first, left to right.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height())
            .rev()
            .flat_map(move |row| (0..self.width()).map(move |column| Point::new(column, row)))
    }

    /// The lines that a point is on, counted from 1 at the nearest two edges, the lower first.
    #[inline]
    pub fn lines(self, point: Point) -> (usize, usize) {
        let across = (point.column() + 1).min(self.width() - point.column());
        let up = (point.row() + 1).min(self.height() - point.row());
        (across.min(up), across.max(up))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    /// Reads `19`, `19x9` or `19:9`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X', ':']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| SizeError(format!("`{text}`")));
        Size::new(side(width)?, side(height)?)
    }
}

/// One of the eight ways to turn or mirror a board or a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, the identity first. The first four keep a rectangle's dimensions.
    pub const ALL: [Symmetry; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Turns a step to the right and up.
    #[inline]
    pub const fn step(self, (right, up): (i32, i32)) -> (i32, i32) {
        let right = if self.0 & 1 != 0 { -right } else { right };
        let up = if self.0 & 2 != 0 { -up } else { up };
        if self.0 & 4 != 0 { (up, right) } else { (right, up) }
    }

    /// The dimensions of the turned board.
    pub const fn size(self, size: Size) -> Size {
        if self.0 & 4 != 0 { Size { width: size.height, height: size.width } } else { size }
    }

    /// Where a point of a board of `size` lands.
    pub const fn point(self, size: Size, point: Point) -> Point {
        // Doubled, so that the centre of an even board is a whole number.
        let from_centre = (
            2 * point.column() as i32 + 1 - size.width as i32,
            2 * point.row() as i32 + 1 - size.height as i32,
        );
        let (right, up) = self.step(from_centre);
        let turned = self.size(size);
        Point::new(
            (right + turned.width as i32) as usize / 2,
            (up + turned.height as i32) as usize / 2,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_bounded() {
        assert_eq!("19:9".parse(), Size::new(19, 9));
        assert_eq!("19".parse(), Ok(Size::STANDARD));
        for text in ["1", "26", "9x", "nine", "-9"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }

    #[test]
    fn symmetries_give_the_eight_images_of_a_point() {
        let size = Size::new(6, 9).unwrap();
        let images = Symmetry::ALL.map(|turn| turn.point(size, Point::new(0, 2)).to_string());
        assert_eq!(images, ["A3", "F3", "A7", "F7", "C1", "C6", "G1", "G6"]);
    }
}
