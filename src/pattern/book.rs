//! The book: opening moves for the whole board, and joseki for one corner.

use std::borrow::Cow;

use super::AssetError;
use super::asset::Format;
use crate::board::{Board, Colour, Point, PointSet, Size, Symmetry, scramble};

/// The header holds the number of entries. Each is 8 bytes, a key above a share, in ascending order.
const FORMAT: Format<1> = Format { name: "book", magic: *b"YOMIBOOK", version: 1 };
/// The book knows no position with more stones than this, on the board or in a corner.
const MOST_STONES: usize = 30;

/// A position as the book sees it: in all its orientations, and from the player's side.
pub struct Page {
    /// The points that it covers.
    pub region: PointSet,
    /// Whether that is a corner, and not the whole board.
    pub is_corner: bool,
    size: Size,
    digests: Vec<(Symmetry, u64)>,
}

impl Page {
    /// The whole board and its corners, as far as the book could know them.
    pub fn all(board: &Board, by: Colour) -> impl Iterator<Item = Page> {
        let size = board.size();
        let whole = Page::new(board, by, PointSet::whole(size), Symmetry::ALL.into(), None);
        // Joseki reach to the middle of a full board's side, and are cut short on a smaller one.
        let side = match size.width().min(size.height()) {
            19.. => Some(10),
            13.. => Some(7),
            _ => None,
        };
        let corners =
            size.points().filter(move |&at| size.lines(at) == (1, 1)).filter_map(move |corner| {
                let side = side?;
                let turns = Symmetry::ALL
                    .into_iter()
                    .filter(|turn| turn.point(size, corner) == Point::new(0, 0));
                let is_inside = |at: &Point| {
                    at.column().abs_diff(corner.column()).max(at.row().abs_diff(corner.row()))
                        < side
                };
                Page::new(
                    board,
                    by,
                    size.points().filter(is_inside).collect(),
                    turns.collect(),
                    Some(side),
                )
            });
        whole.into_iter().chain(corners)
    }

    fn new(
        board: &Board,
        by: Colour,
        region: PointSet,
        turns: Vec<Symmetry>,
        corner: Option<usize>,
    ) -> Option<Page> {
        let (size, stones) = (board.size(), board.occupied() & region);
        if stones.len() > MOST_STONES {
            return None;
        }
        let digest = |turn: Symmetry| {
            let extent =
                corner.unwrap_or(turn.size(size).width() << 8 | turn.size(size).height() << 16);
            let key = |stone| {
                scramble(
                    2 * turn.point(size, stone).index() as u64 + u64::from(board.has(by, stone)),
                )
            };
            (
                turn,
                stones.iter().fold(scramble(!(extent as u64)), |digest, stone| digest ^ key(stone)),
            )
        };
        Some(Page {
            region,
            is_corner: corner.is_some(),
            size,
            digests: turns.into_iter().map(digest).collect(),
        })
    }

    /// The same for all orientations of the position.
    pub fn key(&self) -> u64 {
        self.digests.iter().map(|&(_, digest)| digest).min().expect("a page has an orientation")
    }

    /// The same for all orientations of a move in it. `circumstances` is whatever else must be as
    /// it was in the games, such as how the ladders stand.
    pub fn move_key(&self, at: Point, circumstances: u8) -> u64 {
        let keys = self
            .digests
            .iter()
            .map(|&(turn, digest)| scramble(digest ^ turn.point(self.size, at).index() as u64));
        scramble(keys.min().expect("a page has an orientation") ^ u64::from(circumstances)) >> 8
    }
}

/// The moves that strong players chose, with the share of them who did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book(Cow<'static, [u8]>);

impl Book {
    /// The book that is built into the program, used in place.
    pub fn embedded() -> Book {
        // Rebuilding needs a working binary, so a stale asset counts as an empty book.
        Book::from_bytes(&include_bytes!("../../assets/book.bin")[..])
            .unwrap_or_else(|_| Book::new([]))
    }

    /// A book of [`Page::move_key`]s and their shares, from 0 to 1.
    pub fn new(moves: impl IntoIterator<Item = (u64, f32)>) -> Book {
        let mut entries: Vec<u64> = moves
            .into_iter()
            .map(|(key, share)| key << 8 | u64::from((share * 255.0) as u8))
            .collect();
        entries.sort_unstable();
        let header = FORMAT.header([entries.len() as u32]).into_iter();
        Book(header.chain(entries.into_iter().flat_map(u64::to_le_bytes)).collect())
    }

    /// Checks a stored book.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Book, AssetError> {
        let bytes = bytes.into();
        let ([count], body) = FORMAT.open(&bytes)?;
        if body.len() == 8 * count as usize { Ok(Book(bytes)) } else { Err(AssetError::Damaged) }
    }

    /// The stored form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The number of moves in it.
    pub fn count(&self) -> usize {
        self.entries().len()
    }

    /// The share of players who chose the move with this key.
    pub fn share(&self, move_key: u64) -> Option<f32> {
        let place =
            self.entries().binary_search_by_key(&move_key, |&entry| u64::from_le_bytes(entry) >> 8);
        Some(f32::from(self.entries()[place.ok()?][0]) / 255.0)
    }

    fn entries(&self) -> &[[u8; 8]] {
        self.0[Format::<1>::HEADER_BYTES..].as_chunks().0
    }
}
