//! The weights file, read and checked. docs/inference.md gives the format.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;
use std::{fmt, iter};

use super::kernel::PerKernel;
use super::layers::Dense;
use super::{Inputs, Plane};
use crate::board::Size;

/// Fitted to the search's speed with nets of 3x64 and 4x128.
const WORK_BESIDE_THE_BLOCKS: usize = 10_000;
const WORK_A_NANOSECOND: usize = 19;
const MAGIC: &[u8] = b"yomikiri weights";
const FORMAT: u32 = 1;
/// Far above any trained number, and low enough that no sum in the net overflows.
const LARGEST_NUMBER: f32 = 1e6;

/// The channels that the head keeps at each point.
pub(super) const HEAD_CHANNELS: usize = 32;
/// The units that the head keeps for the whole board.
pub(super) const HEAD_UNITS: usize = 96;
pub(super) const POINT_OUTPUTS: usize = 3;
pub(super) const BOARD_OUTPUTS: usize = 5;
/// The numbers that pooling gives for each channel.
pub(super) const STATISTICS: usize = 3;

/// Why weights were refused.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not a yomikiri weights file")]
    NotWeights,
    /// It is in another version of the format.
    #[error("the weights are in format {0}, and this version reads format {FORMAT}")]
    Format(u32),
    /// The net was trained on inputs with another meaning.
    #[error(
        "the net takes version {version} of the inputs ({planes} planes, {globals} numbers), \
         and this engine gives version {} ({} planes, {} numbers)",
        Inputs::VERSION,
        Plane::COUNT,
        Inputs::GLOBALS
    )]
    Inputs {
        /// The net's [`Inputs::VERSION`].
        version: u32,
        /// The net's [`Plane::COUNT`].
        planes: usize,
        /// The net's [`Inputs::GLOBALS`].
        globals: usize,
    },
    /// No net of this shape can be run.
    #[error(
        "the net has {blocks} blocks of {channels} channels: it must have 1 to {} blocks, \
         and a multiple of 32 channels up to {}",
        Weights::MAX_BLOCKS,
        Weights::MAX_CHANNELS
    )]
    Shape {
        /// The number of blocks that the file states.
        blocks: usize,
        /// The number of channels that the file states.
        channels: usize,
    },
    /// It is longer than [`Weights::MAX_BYTES`].
    #[error("the weights file is over the limit of {} MiB", Weights::MAX_BYTES >> 20)]
    TooLarge,
    /// It ends too soon.
    #[error("the weights file is cut short")]
    Truncated,
    /// It goes on after the checksum.
    #[error("the weights file goes on for {0} bytes after its end")]
    Trailing(usize),
    /// The checksum is wrong.
    #[error("the weights file is damaged: its checksum is wrong")]
    Damaged,
    /// A scale, bias or dense weight is infinite, NaN or absurd.
    #[error("the net has a number that is not finite or is beyond {LARGEST_NUMBER}")]
    Number,
    /// An integer weight is out of range.
    #[error("the net has a weight of -128: they must be from -127 to 127")]
    Weight,
}

/// A trained net. Threads share one through an `Arc`, each with its own
/// [`Network`](super::Network).
pub struct Weights {
    samples: u64,
    pub(super) stem: Convolution,
    pub(super) stem_globals: Dense,
    pub(super) blocks: Vec<Block>,
    pub(super) head: Convolution,
    pub(super) head_pooled: Dense,
    pub(super) by_point: Dense,
    pub(super) by_board: Dense,
    /// The convolutions as each kernel wants them, made on first use.
    pub(super) packed: PerKernel,
}

/// Two residual pairs of 3x3 convolutions, at half of the trunk's width.
pub(super) struct Block {
    pub down: Convolution,
    pub first1: Convolution,
    pub second1: Convolution,
    pub first2: Convolution,
    pub pooled: Dense,
    pub second2: Convolution,
    pub up: Convolution,
}

pub(super) struct Convolution {
    pub inputs: usize,
    /// By output, kernel row, kernel column and input.
    pub weights: Cow<'static, [i8]>,
    pub scales: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Convolution {
    pub fn outputs(&self) -> usize {
        self.scales.len()
    }

    /// The weights of each output.
    pub fn filters(&self) -> std::slice::ChunksExact<'_, i8> {
        self.weights.chunks_exact(self.weights.len() / self.outputs())
    }
}

impl Weights {
    /// The most blocks that a net may have.
    pub const MAX_BLOCKS: usize = 40;
    /// The widest trunk whose 3x3 sums are sure to be exact in 32 bits.
    pub const MAX_CHANNELS: usize = 448;
    /// The longest file. A running net takes about six times its file's length in memory.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The net inside the binary.
    pub fn embedded() -> Weights {
        let bytes = include_bytes!("../../assets/net.bin");
        Weights::parse(bytes, Cow::Borrowed).expect("tests load this net")
    }

    /// Reads a weights file.
    pub fn read(path: &Path) -> Result<Weights, WeightsError> {
        let (mut file, mut bytes) = (File::open(path)?.take(MAGIC.len() as u64), Vec::new());
        file.read_to_end(&mut bytes)?;
        if bytes == MAGIC {
            file.set_limit(Weights::MAX_BYTES as u64);
            file.read_to_end(&mut bytes)?;
        }
        Weights::from_bytes(&bytes)
    }

    /// Reads the contents of a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        Weights::parse(bytes, |weights| Cow::Owned(weights.to_vec()))
    }

    fn parse<'a>(bytes: &'a [u8], keep: Keep<'a>) -> Result<Weights, WeightsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?;
        if bytes.len() > Weights::MAX_BYTES {
            return Err(WeightsError::TooLarge);
        }
        let mut parser = Parser { rest, keep, flaw: None };
        let weights = parser.net()?;
        let checksum = parser.u32()?;
        if !parser.rest.is_empty() {
            return Err(WeightsError::Trailing(parser.rest.len()));
        }
        if checksum != crc32fast::hash(&bytes[..bytes.len() - size_of::<u32>()]) {
            return Err(WeightsError::Damaged);
        }
        parser.flaw.map_or(Ok(weights), Err)
    }

    /// The number of residual blocks.
    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// The width of the trunk.
    pub fn channels(&self) -> usize {
        self.stem.outputs()
    }

    /// About how long an evaluation takes on one core with AVX2. It is worked out rather than
    /// timed, so that a seeded game is the same on every machine.
    pub fn usual_time(&self, size: Size) -> Duration {
        let work = self.blocks() * self.channels().pow(2) + WORK_BESIDE_THE_BLOCKS;
        Duration::from_nanos((size.area() * work / WORK_A_NANOSECOND) as u64)
    }

    /// The number of samples that the net was trained on.
    pub fn samples(&self) -> u64 {
        self.samples
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({}x{}, {} samples)", self.blocks(), self.channels(), self.samples)
    }
}

/// Copies a convolution's weights out of the file, unless that lasts as long as the program.
type Keep<'a> = fn(&'a [i8]) -> Cow<'static, [i8]>;

struct Parser<'a> {
    rest: &'a [u8],
    keep: Keep<'a>,
    /// A bad value. It waits for the checksum, since damage is the likelier cause.
    flaw: Option<WeightsError>,
}

impl<'a> Parser<'a> {
    fn net(&mut self) -> Result<Weights, WeightsError> {
        let (blocks, channels) = self.header()?;
        Ok(Weights {
            samples: u64::from_le_bytes(self.array()?),
            stem: self.convolution(3, Plane::COUNT, channels)?,
            stem_globals: self.dense(Inputs::GLOBALS, channels)?,
            blocks: iter::repeat_with(|| self.block(channels))
                .take(blocks)
                .collect::<Result<_, _>>()?,
            head: self.convolution(1, channels, HEAD_CHANNELS)?,
            head_pooled: self.dense(STATISTICS * channels, HEAD_CHANNELS + HEAD_UNITS)?,
            by_point: self.dense(HEAD_CHANNELS, POINT_OUTPUTS)?,
            by_board: self.dense(HEAD_UNITS, BOARD_OUTPUTS)?,
            packed: PerKernel::default(),
        })
    }

    /// The numbers of blocks and channels, if this engine can run the net.
    fn header(&mut self) -> Result<(usize, usize), WeightsError> {
        let format = self.u32()?;
        if format != FORMAT {
            return Err(WeightsError::Format(format));
        }
        let (version, planes, globals) = (self.u32()?, self.u32()? as usize, self.u32()? as usize);
        if (version, planes, globals) != (Inputs::VERSION, Plane::COUNT, Inputs::GLOBALS) {
            return Err(WeightsError::Inputs { version, planes, globals });
        }
        let (blocks, channels) = (self.u32()? as usize, self.u32()? as usize);
        let fits = (1..=Weights::MAX_BLOCKS).contains(&blocks)
            && (1..=Weights::MAX_CHANNELS).contains(&channels)
            && channels.is_multiple_of(32);
        if fits { Ok((blocks, channels)) } else { Err(WeightsError::Shape { blocks, channels }) }
    }

    fn block(&mut self, channels: usize) -> Result<Block, WeightsError> {
        let inner = channels / 2;
        Ok(Block {
            down: self.convolution(1, channels, inner)?,
            first1: self.convolution(3, inner, inner)?,
            second1: self.convolution(3, inner, inner)?,
            first2: self.convolution(3, inner, inner)?,
            pooled: self.dense(STATISTICS * inner, inner)?,
            second2: self.convolution(3, inner, inner)?,
            up: self.convolution(1, inner, channels)?,
        })
    }

    fn convolution(
        &mut self,
        side: usize,
        inputs: usize,
        outputs: usize,
    ) -> Result<Convolution, WeightsError> {
        let weights = (self.keep)(bytemuck::cast_slice(self.take(outputs * side * side * inputs)?));
        if weights.iter().copied().min() == Some(i8::MIN) {
            self.flaw = Some(WeightsError::Weight);
        }
        let (scales, biases) = (self.floats(outputs)?, self.floats(outputs)?);
        Ok(Convolution { inputs, weights, scales, biases })
    }

    fn dense(&mut self, inputs: usize, outputs: usize) -> Result<Dense, WeightsError> {
        Ok(Dense { weights: self.floats(outputs * inputs)?, biases: self.floats(outputs)? })
    }

    fn floats(&mut self, count: usize) -> Result<Vec<f32>, WeightsError> {
        let (words, _) = self.take(count * size_of::<f32>())?.as_chunks();
        let floats: Vec<f32> = words.iter().copied().map(f32::from_le_bytes).collect();
        // Unlike `all`, a fold has no early exit, so it is vectorised.
        if !floats.iter().fold(true, |sound, float| sound & (float.abs() <= LARGEST_NUMBER)) {
            self.flaw = Some(WeightsError::Number);
        }
        Ok(floats)
    }

    fn u32(&mut self) -> Result<u32, WeightsError> {
        self.array().map(u32::from_le_bytes)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], WeightsError> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], WeightsError> {
        self.rest.split_off(..count).ok_or(WeightsError::Truncated)
    }
}
