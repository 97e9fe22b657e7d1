//! The table of eye shapes, derived by search as shapes are met.
//!
//! An eye space is played as a small game of its own, with the wall around it taken to be safe.
//! The owner wants two eyes and the attacker as few as possible; a seki counts as two.

use rustc_hash::FxHashMap;

/// Points of an 8x8 window, a row to a byte. The last column stays empty, so shifts do not wrap.
pub(super) type Window = u64;

/// Far more shapes than a game meets; the table starts again when it has so many.
const MOST_SHAPES: usize = 1 << 19;
const TWO: u8 = 2;

/// An eye space in a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    /// The points, empty or not.
    pub space: Window,
    /// The attacker's stones in it.
    pub invaders: Window,
    /// The empty points where an attacker's stone joins the outside.
    pub margins: Window,
    /// The points that one more hostile diagonal makes false: all those on the edge, at least.
    pub brittle: Window,
    /// The points that are no eye by themselves.
    pub false_points: Window,
}

/// The eyes of a shape with the attacker and with the owner moving first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub least: u8,
    pub most: u8,
    /// The moves that hold it to `least`, if that is less than `most`.
    pub spoils: Window,
    /// The moves that make `most`, likewise.
    pub makes: Window,
}

/// The shapes solved so far. Their values depend on nothing else, so they are kept for good.
#[derive(Clone, Default)]
pub(crate) struct EyeTable {
    values: FxHashMap<Shape, Value>,
    /// With the attacker to move and with the owner to move, where known.
    outcomes: FxHashMap<Shape, [Option<u8>; 2]>,
}

impl EyeTable {
    pub(super) fn value(&mut self, shape: Shape) -> Value {
        if let Some(&value) = self.values.get(&shape) {
            return value;
        }
        if self.outcomes.len() + self.values.len() > MOST_SHAPES {
            *self = EyeTable::default();
        }
        let (least, most) = (self.attacker_first(shape), self.owner_first(shape));
        let mut value = Value { least, most, spoils: 0, makes: 0 };
        for point in bits(if least < most { shape.empty() } else { 0 }) {
            if shape.attacked_at(point).is_some_and(|next| self.owner_first(next) == least) {
                value.spoils |= point;
            }
            if self.attacker_first(shape.defended_at(point)) == most {
                value.makes |= point;
            }
        }
        self.values.insert(shape, value);
        value
    }

    fn attacker_first(&mut self, shape: Shape) -> u8 {
        self.remembered(shape, 0, |table, shape, (surely, at_best)| {
            if shape.is_bent_four_in_the_corner() {
                return 1;
            }
            let mut fewest = at_best;
            for point in bits(shape.margins).chain(bits(shape.empty() & !shape.margins)) {
                if fewest > surely
                    && let Some(next) = shape.attacked_at(point)
                {
                    fewest = fewest.min(table.owner_first(next));
                }
            }
            if fewest > surely && fewest > shape.standing_eyes() {
                // Passing, which lets the owner move or settle for what stands.
                fewest = fewest.min(table.best_defence(shape, shape.standing_eyes(), fewest));
            }
            fewest
        })
    }

    fn owner_first(&mut self, shape: Shape) -> u8 {
        self.remembered(shape, 1, |table, shape, (surely, at_best)| {
            let moving = table.best_defence(shape, surely, at_best);
            if moving < at_best { moving.max(table.attacker_first(shape)) } else { moving }
        })
    }

    /// The most eyes that a move makes, from `at_least` up to `enough`.
    fn best_defence(&mut self, shape: Shape, at_least: u8, enough: u8) -> u8 {
        let mut most = at_least;
        for point in bits(shape.margins).chain(bits(shape.empty() & !shape.margins)) {
            if most < enough {
                most = most.max(self.attacker_first(shape.defended_at(point)));
            }
        }
        most
    }

    fn remembered(
        &mut self,
        shape: Shape,
        side: usize,
        solve: impl FnOnce(&mut Self, Shape, (u8, u8)) -> u8,
    ) -> u8 {
        let shape = shape.tidied();
        let (surely, at_best) = shape.bounds();
        if surely == at_best {
            return surely;
        }
        if let Some(known) = self.outcomes.get(&shape).and_then(|sides| sides[side]) {
            return known;
        }
        let eyes = solve(self, shape, (surely, at_best));
        self.outcomes.entry(shape).or_default()[side] = Some(eyes);
        eyes
    }
}

impl Shape {
    fn empty(self) -> Window {
        self.space & !self.invaders
    }

    /// The points that could end as an eye by themselves.
    fn sound(self) -> Window {
        self.space & !self.margins & !self.false_points
    }

    /// Drops what cannot matter and moves the rest to the corner, so that more shapes are the same.
    fn tidied(self) -> Shape {
        let sound = self.sound();
        let idle_margins = self.margins & !around(self.space & !self.margins) & !diagonal_to(sound);
        let space = self.space & !idle_margins;
        let columns = space.to_le_bytes().into_iter().fold(0, |any, row| any | row);
        let shift = ((space.trailing_zeros() & !7) + columns.trailing_zeros()) % 64;
        let keep = |points: Window| (points & space) >> shift;
        Shape {
            space: keep(space),
            invaders: keep(self.invaders),
            margins: keep(self.margins),
            brittle: keep(self.brittle & sound),
            false_points: keep(self.false_points & !self.margins),
        }
    }

    /// The eyes that nothing can take away, and the most that there is room for.
    fn bounds(self) -> (u8, u8) {
        let sound = self.sound();
        let at_best = match sound.count_ones() {
            2 if around(sound) & sound != 0 => 1,
            count => count.min(2) as u8,
        };
        let safe = sound & !diagonal_to(self.margins | self.invaders);
        let sure_eyes = self.closed_parts().filter(|part| part & !safe == 0).count();
        (sure_eyes.min(2) as u8, at_best)
    }

    /// The eyes if neither side plays again. An attacker who stops short of atari in a large eye
    /// has not shown that it is only one.
    fn standing_eyes(self) -> u8 {
        let eyes = |part: Window| match (part & self.sound()).count_ones() {
            0 => 0,
            1 | 2 => 1,
            _ if (part & self.empty()).count_ones() < 2 => 1,
            _ => TWO,
        };
        self.closed_parts().map(eyes).sum::<u8>().min(TWO)
    }

    fn closed_parts(self) -> impl Iterator<Item = Window> {
        parts(self.space & !flood(self.margins, self.space))
    }

    /// Only the attacker can start the ko there, and will do so when there are no threats left.
    fn is_bent_four_in_the_corner(self) -> bool {
        let across = self.space & (self.space << 1 | self.space >> 1);
        let upright = self.space & (self.space << 8 | self.space >> 8);
        let (in_row, in_column) = (across.count_ones(), upright.count_ones());
        self.space.count_ones() == 4
            && self.brittle == self.space
            && self.invaders == 0
            && (in_row.min(in_column), in_row.max(in_column)) == (2, 3)
            && bits(self.space).all(|point| (around(point) & self.space).count_ones() < 3)
    }

    /// Nothing, if the move would be suicide.
    fn attacked_at(self, point: Window) -> Option<Shape> {
        let string = flood(point, self.invaders);
        if point & self.margins == 0 {
            let invaded = Shape { invaders: self.invaders | point, ..self };
            return (around(string) & invaded.empty() != 0).then_some(invaded);
        }
        let mut next =
            Shape { space: self.space & !string, invaders: self.invaders & !string, ..self };
        next.margins = (self.margins | around(string)) & next.space;
        for stone in bits(string) {
            next.false_points |= diagonal_to(stone) & next.brittle;
            next.brittle |= diagonal_to(stone);
        }
        Some(next)
    }

    fn defended_at(self, point: Window) -> Shape {
        let space = self.space & !point;
        let breathing = flood(around(space & !self.invaders) & self.invaders, self.invaders);
        Shape { space, invaders: breathing, margins: self.margins & space, ..self }
    }
}

fn around(points: Window) -> Window {
    points << 1 | points >> 1 | points << 8 | points >> 8
}

fn diagonal_to(points: Window) -> Window {
    points << 7 | points >> 7 | points << 9 | points >> 9
}

fn flood(mut reached: Window, within: Window) -> Window {
    loop {
        let further = reached | around(reached) & within;
        if further == reached {
            return reached;
        }
        reached = further;
    }
}

fn parts(mut rest: Window) -> impl Iterator<Item = Window> {
    std::iter::from_fn(move || {
        let part = flood(bits(rest).next()?, rest);
        rest &= !part;
        Some(part)
    })
}

/// Each point as a window of its own.
pub(super) fn bits(mut points: Window) -> impl Iterator<Item = Window> {
    std::iter::from_fn(move || {
        let lowest = points.isolate_lowest_one();
        points ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rows are split by `/`: `.` is a point, `X` an invader, `!` a margin, `e` a point on the edge.
    fn eyes(diagram: &str) -> (u8, u8) {
        let points = |symbols: &str| {
            let rows = diagram.split('/').enumerate();
            let cells = rows.flat_map(|(y, row)| {
                row.chars().enumerate().map(move |(x, symbol)| (8 * y + x, symbol))
            });
            cells.filter(|&(_, symbol)| symbols.contains(symbol)).map(|(bit, _)| 1u64 << bit).sum()
        };
        let shape = Shape {
            space: points(".X!eE"),
            invaders: points("XE"),
            margins: points("!"),
            brittle: points("eE"),
            false_points: 0,
        };
        let value = EyeTable::default().value(shape);
        (value.least, value.most)
    }

    #[test]
    fn the_killing_shapes_are_found() {
        for unsettled in ["...", "../.", ".../ .", ".../..", " ./.../ .", " ./.../.."] {
            assert_eq!(eyes(unsettled), (1, 2), "{unsettled}");
        }
        for dead in [".", "..", "../..", ".X.", ".X./XX"] {
            assert_eq!(eyes(dead), (1, 1), "{dead}");
        }
        for alive in ["....", ".../.", "../ ..", ".../...", "....."] {
            assert_eq!(eyes(alive), (2, 2), "{alive}");
        }
    }

    #[test]
    fn seki_counts_as_life_but_bent_four_in_the_corner_does_not() {
        assert_eq!(eyes(".XXX."), (2, 2));
        assert_eq!(eyes("EEe/E/e"), (1, 1));
    }

    #[test]
    fn margins_cost_eyes() {
        assert_eq!(eyes("!."), (0, 1));
        assert_eq!(eyes("!.!"), (0, 0));
        assert_eq!(eyes("!..!"), (0, 1));
        assert_eq!(eyes("!...!"), (1, 1));
        assert_eq!(eyes("!..."), (1, 1));
        assert_eq!(eyes("!...."), (1, 2));
        assert_eq!(eyes("!/ e"), (0, 1));
    }
}
