//! The bytes of one labelled position. Numbers are little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 2 | width and height |
//! | 2 | Black's and White's rank |
//! | 1 | the player to move before the recent moves |
//! | 1 | rules: ko and compensation in two bits each, then suicide, territory, dead stones removed |
//! | 4 | komi, as a float |
//! | 2 each | handicap, move number, the human move, win rate, score |
//! | 1 + 2n | the recent moves, each with its colour above its ten bits |
//! | 1 + 2n | the policy's moves, each with a step of probability above its ten bits |
//! | area / 4 | the stones before the recent moves, in reading order |
//! | area / 2 | ownership |

use std::f32::consts::FRAC_PI_2;

use super::{Labelled, Labels};
use crate::board::{Board, Cell, Colour, Move, PerColour, Point, PointMap, Size};
use crate::game::{Compensation, Counting, Game, KoRule, Komi, Rules, Score};
use crate::net::Rank;

/// The most moves that a stored policy has.
const MOST_MOVES: usize = 32;

const MOVE_BITS: u16 = 10;
const PASS: u16 = (1 << MOVE_BITS) - 1;
const NO_MOVE: u16 = PASS - 1;
/// Probabilities fall from 1 to 1/512 in steps of 10%.
const STEPS_PER_HALVING: f32 = 7.0;
const LAST_STEP: u16 = 63;
const STEPS_PER_POINT: f64 = 32.0;
/// Ownership has this many steps to each side of zero. They follow a sine, which makes them finest
/// near certainty, where most points are.
const OWNERSHIP_STEPS: f32 = 7.0;

const KO_RULES: [KoRule; 3] = [KoRule::Simple, KoRule::Positional, KoRule::Situational];
const COMPENSATIONS: [Compensation; 3] =
    [Compensation::None, Compensation::EachStone, Compensation::EachStoneButOne];

pub(super) fn encode(position: &Labelled) -> Vec<u8> {
    let Labelled { game, labels, .. } = position;
    let start = game.initial_board();
    let first = game.moves().next().map_or(game.to_move(), |(by, _)| by);
    let mut bytes = vec![start.size().width() as u8, start.size().height() as u8];
    bytes.extend(position.ranks.0.map(Rank::code));
    bytes.extend([first as u8, encode_rules(game.rules)]);
    bytes.extend((game.komi.points() as f32).to_le_bytes());
    let words = [
        game.handicap() as u16,
        position.move_number.try_into().unwrap_or(u16::MAX),
        position.human_move.map_or(NO_MOVE, |played| tag(played, 0)),
        (labels.win_rate * f32::from(u16::MAX)).round() as u16,
        ((labels.score.0 * STEPS_PER_POINT).round() as i16).cast_unsigned(),
    ];
    bytes.extend(words.map(u16::to_le_bytes).as_flattened());
    let recent = game.moves().map(|(by, played)| tag(played, by as u16));
    let policy = labels.policy.iter().take(MOST_MOVES).filter_map(|&(chosen, probability)| {
        let step = (-probability.log2() * STEPS_PER_HALVING).round() as u16;
        (step <= LAST_STEP).then(|| tag(chosen, step))
    });
    for list in [recent.collect::<Vec<_>>(), policy.collect()] {
        bytes.push(list.len() as u8);
        bytes.extend(list.into_iter().flat_map(u16::to_le_bytes));
    }
    let step = |at| (labels.ownership[at].asin() / FRAC_PI_2 + 1.0) * OWNERSHIP_STEPS;
    pack(&mut bytes, 2, start.points().map(|at| start.cell(at) as u8));
    pack(&mut bytes, 4, start.points().map(|at| step(at).round() as u8));
    bytes
}

/// Nothing, if the bytes are no position.
pub(super) fn decode(bytes: &[u8], game_id: u64) -> Option<Labelled> {
    let mut input = Input(bytes);
    let [width, height, black_rank, white_rank, first, rules] = input.array()?;
    let size = Size::new(width.into(), height.into()).ok()?;
    let komi = Komi::new(f32::from_le_bytes(input.array()?).into()).ok()?;
    let [handicap, move_number, human] = [input.word()?, input.word()?, input.word()?];
    let win_rate = f32::from(input.word()?) / f32::from(u16::MAX);
    let score = Score(f64::from(input.word()?.cast_signed()) / STEPS_PER_POINT);
    let (recent, steps) = (input.moves(size)?, input.moves(size)?);

    let colour = |code: u16| Colour::BOTH.get(usize::from(code)).copied();
    let cells = input.unpack(2, size)?.filter(|&(_, cell)| cell < Cell::Empty as u8);
    let board = Board::with_stones(size, cells.map(|(at, c)| (Colour::BOTH[usize::from(c)], at)));
    let mut game = Game::from_position(board, colour(first.into())?, decode_rules(rules)?, komi);
    game.set_handicap(handicap.into());
    for (played, by) in recent {
        game.force(colour(by)?, played).ok()?;
    }

    let levels: [f32; 16] =
        std::array::from_fn(|step| ((step as f32 / OWNERSHIP_STEPS - 1.0) * FRAC_PI_2).sin());
    let mut ownership = PointMap::default();
    input.unpack(4, size)?.for_each(|(at, step)| ownership[at] = levels[usize::from(step)]);
    let probability = |step: u16| (-f32::from(step) / STEPS_PER_HALVING).exp2();
    let policy = steps.into_iter().map(|(chosen, step)| (chosen, probability(step))).collect();
    Some(Labelled {
        game,
        game_id,
        move_number: move_number.into(),
        ranks: PerColour([Rank::from_code(black_rank)?, Rank::from_code(white_rank)?]),
        human_move: if human == NO_MOVE { None } else { Some(untag(human, size)?.0) },
        labels: Labels { policy, win_rate, score, ownership },
    })
}

fn encode_rules(rules: Rules) -> u8 {
    let ko = KO_RULES.iter().take_while(|&&rule| rule != rules.ko).count();
    let compensation = COMPENSATIONS.iter().take_while(|&&c| c != rules.compensation).count();
    (ko | compensation << 2) as u8
        | u8::from(rules.allows_suicide) << 4
        | u8::from(rules.counting == Counting::Territory) << 5
        | u8::from(rules.removes_dead_stones) << 6
}

fn decode_rules(bits: u8) -> Option<Rules> {
    Some(Rules {
        ko: *KO_RULES.get(usize::from(bits & 3))?,
        compensation: *COMPENSATIONS.get(usize::from(bits >> 2 & 3))?,
        allows_suicide: bits & 1 << 4 != 0,
        counting: if bits & 1 << 5 != 0 { Counting::Territory } else { Counting::Area },
        removes_dead_stones: bits & 1 << 6 != 0,
    })
}

fn tag(played: Move, tag: u16) -> u16 {
    played.point().map_or(PASS, |at| at.index() as u16) | tag << MOVE_BITS
}

fn untag(word: u16, size: Size) -> Option<(Move, u16)> {
    let point = (word & PASS != PASS).then(|| Point::from_index((word & PASS).into()));
    point.is_none_or(|at| size.contains(at)).then_some((point.into(), word >> MOVE_BITS))
}

/// Appends codes of `width` bits, the first in the low bits of a byte.
fn pack(bytes: &mut Vec<u8>, width: usize, codes: impl Iterator<Item = u8>) {
    let start = bytes.len();
    for (code, bit) in codes.zip((0..).step_by(width)) {
        bytes.resize(start + bit / 8 + 1, 0);
        bytes[start + bit / 8] |= code << (bit % 8);
    }
}

/// The bytes that are still to be read.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn moves(&mut self, size: Size) -> Option<Vec<(Move, u16)>> {
        let [count] = self.array()?;
        (0..count).map(|_| untag(self.word()?, size)).collect()
    }

    fn unpack(
        &mut self,
        width: usize,
        size: Size,
    ) -> Option<impl Iterator<Item = (Point, u8)> + use<'a>> {
        let bytes = self.0.split_off(..(size.area() * width).div_ceil(8))?;
        let code = move |bit: usize| bytes[bit / 8] >> (bit % 8) & ((1 << width) - 1);
        Some(size.points().zip((0..).step_by(width).map(code)))
    }
}
