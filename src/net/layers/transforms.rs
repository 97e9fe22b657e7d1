//! Winograd's transforms for a three-tap filter, in whole numbers.
//!
//! A line of four outputs takes six products where the definition takes twelve, and a line of
//! three takes five. The products belong to the nodes 0, 1, -1, 2, infinity and -2, in that order;
//! lines of three do without the last, so that both lengths share the transformed weights.
//!
//! The fractions of the usual matrices are cleared by making the outputs 24 times too large. That
//! factor is split between weights and inputs so that, after rows and columns, both fit 16 bits:
//! weights reach 144 * 127, and inputs 200 * 127.

use crate::net::kernel::Integers;

/// The most products in a line.
pub const NODES: usize = 6;
/// The node whose product serves only the last output of a line.
pub const INFINITY: usize = 4;
/// Rows and columns make sums 24 * 24 times too large, and [`reduce`] leaves this much of it.
pub const GAIN: i32 = 64;

/// Values along a row or column. A shorter line leaves the last ones unused.
pub type Line<T> = [T; NODES];
/// By row and column.
pub type Square<T> = Line<Line<T>>;

/// Transforms the rows of a square of side `$from`, and then the columns, giving one of side `$to`.
/// It reads each value with `$get`, and hands each result to `$put`. `$rows` is a scratch
/// [`Square`], which callers keep because clearing one would take as long as the transform.
macro_rules! transform_square {
    ($transform:expr, $from:expr => $to:expr, $rows:ident,
     |$row:ident, $column:ident| $get:expr, |$result:ident| $put:expr) => {
        #[allow(clippy::needless_range_loop)]
        {
            for $row in 0..$from {
                let mut line: [_; NODES] = Zeroable::zeroed();
                for $column in 0..$from {
                    line[$column] = $get;
                }
                let line = $transform(line);
                for column in 0..$to {
                    $rows[$row][column] = line[column];
                }
            }
            for $column in 0..$to {
                let mut line: [_; NODES] = Zeroable::zeroed();
                for row in 0..$from {
                    line[row] = $rows[row][$column];
                }
                let line = $transform(line);
                for $row in 0..$to {
                    let $result = line[$row];
                    $put;
                }
            }
        }
    };
}
pub(super) use transform_square;

#[inline(always)]
pub fn weights<T: Integers>([a, b, c, ..]: Line<T>) -> Line<T> {
    let (ends, wide_ends) = (a + c, a + c * 4);
    [a * 6, (ends + b) * -4, (b - ends) * 4, wide_ends + b * 2, c * 12, wide_ends - b * 2]
}

/// Transforms the inputs of `SIDE` outputs.
#[inline(always)]
pub fn inputs<T: Integers, const SIDE: usize>([a, b, c, d, e, f]: Line<T>) -> Line<T> {
    let (ac, db, ec) = (a - c, d - b, e - c);
    if SIDE == 3 {
        let (dc, bc) = (d - c, (b - c) * 2);
        [(db + ac * 2) * 2, (dc - b * 2) * 3, dc + bc, db * 4, (ec - db * 2) * 2, T::zeroed()]
    } else {
        let (even, odd) = (e - c * 4, d - b * 4);
        [ec + ac * 4, even + odd, even - odd, ec + db * 2, (f - d - db * 4) * 2, ec - db * 2]
    }
}

/// Turns products into `SIDE` outputs.
#[inline(always)]
pub fn outputs<T: Integers, const SIDE: usize>(products: Line<T>) -> Line<T> {
    let [zero, one, minus_one, two, infinity, minus_two] = products;
    let (even, odd, unused) = (one + minus_one, one - minus_one, T::zeroed());
    if SIDE == 3 {
        [zero + even + two, odd + two * 2, even + two * 4 + infinity, unused, unused, unused]
    } else {
        let (far_even, far_odd) = (two + minus_two, two - minus_two);
        let last = odd + far_odd * 8 + infinity;
        [zero + even + far_even, odd + far_odd * 2, even + far_even * 4, last, unused, unused]
    }
}

/// Divides an output by 9. That is exact even if it has wrapped around, as long as the result fits.
#[inline(always)]
pub fn reduce<T: Integers>(output: T) -> T {
    const NINTH: i32 = 0x38e3_8e39;
    const { assert!(NINTH.wrapping_mul(24 * 24) == GAIN) };
    output * NINTH
}
