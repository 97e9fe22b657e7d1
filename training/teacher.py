"""Labels positions with one of KataGo's public-domain g170 nets, a batch at a time.

The layers and inputs are those of David Wu's "Accelerating Self-Play Learning in Go". A test holds
the labels to what KataGo itself answers.
"""

import gzip
import io
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from net import Boards, add_to_channels, legal_moves
from samples import Batch, Failure, Plane, unpack

MODEL_VERSION = "8"
POINTS_A_UNIT = 20
RECENT_MOVES = 5


class Norm(NamedTuple):
    scale: Tensor
    bias: Tensor

    def activate(self, x: Tensor, boards: Boards) -> Tensor:
        return (x * self.scale + self.bias).relu() * boards.mask


def convolve(x: Tensor, kernels: Tensor) -> Tensor:
    return functional.conv2d(x, kernels, padding=kernels.shape[2] // 2)


class ModelFile:
    """Lines of text, which name each layer and give its shape, between arrays of floats."""

    def __init__(self, path: Path, device: torch.device, dtype: torch.dtype) -> None:
        self.stream = io.BytesIO(gzip.decompress(path.read_bytes()))
        self.device, self.dtype = device, dtype

    def words(self, count: int) -> list[str]:
        return [self.stream.readline().decode().strip() for _ in range(count)]

    def floats(self, *shape: int) -> Tensor:
        if self.stream.read(5) != b"@BIN@":
            raise ValueError("an array is missing")
        data = bytearray(self.stream.read(4 * torch.Size(shape).numel()))
        self.stream.readline()
        return torch.frombuffer(data, dtype=torch.float32).view(shape).to(self.device)

    def kernels(self) -> Tensor:
        weights = self.floats(*map(int, self.words(7)[1:5])).permute(3, 2, 0, 1)
        # Tensor cores want inputs in eights.
        weights = functional.pad(weights, (0, 0, 0, 0, 0, -weights.shape[1] % 8))
        return weights.to(self.dtype).contiguous(memory_format=torch.channels_last)

    def matrix(self) -> Tensor:
        return self.floats(*map(int, self.words(3)[1:]))

    def vector(self) -> Tensor:
        return self.floats(int(self.words(2)[1]))

    def norm(self) -> Norm:
        _, channels, epsilon, has_scale, has_bias = self.words(5)
        shape = (int(channels), 1, 1)
        mean, variance = self.floats(*shape), self.floats(*shape)
        scale = (self.floats(*shape) if int(has_scale) else 1) / (variance + float(epsilon)).sqrt()
        bias = (self.floats(*shape) if int(has_bias) else 0) - mean * scale
        self.words(1)  # The name of the activation that follows.
        return Norm(scale.to(self.dtype), bias.to(self.dtype))


class Pooling(NamedTuple):
    kernels: Tensor
    norm: Norm
    to_biases: Tensor

    @staticmethod
    def read(file: ModelFile) -> "Pooling":
        return Pooling(file.kernels(), file.norm(), file.matrix())

    def pool(self, x: Tensor, boards: Boards) -> Tensor:
        return boards.pool(self.norm.activate(convolve(x, self.kernels), boards))


class Block(NamedTuple):
    first_norm: Norm
    first: Tensor
    pooling: Pooling | None
    second_norm: Norm
    second: Tensor

    @staticmethod
    def read(file: ModelFile) -> "Block":
        pools = file.words(2)[0] == "gpool_block"
        first = file.norm(), file.kernels()
        return Block(*first, Pooling.read(file) if pools else None, file.norm(), file.kernels())


@torch.compile(dynamic=False)
def apply(block: Block, trunk: Tensor, boards: Boards) -> Tensor:
    x = block.first_norm.activate(trunk, boards)
    inner = convolve(x, block.first)
    if block.pooling is not None:
        inner = add_to_channels(inner, block.pooling.pool(x, boards) @ block.pooling.to_biases)
    return trunk + convolve(block.second_norm.activate(inner, boards), block.second)


def inputs(batch: Batch, boards: Boards) -> tuple[Tensor, Tensor]:
    """The teacher's planes and global inputs, from ours."""
    bits = unpack(batch["planes"], Plane.PLAYED).to(boards.mask.dtype)
    ours = batch["globals"].unbind(1)
    by_territory, simple_ko, situational, suicide, counts_dead_stones = ours[2:7]
    by_area, zero = 1 - by_territory, torch.zeros_like(by_territory)

    moves = bits[:, Plane.LAST_MOVE : Plane.LAST_MOVE + RECENT_MOVES]
    passes = torch.stack([*ours[:2], zero, zero, zero], 1)
    # After a pass it would count dead stones as alive, which few rules do: so it is not told.
    hidden = passes[:, :1] * (by_area * (1 - counts_dead_stones))[:, None]
    known = (moves.amax((2, 3)) + passes).cumprod(1) * (1 - hidden)
    passes = passes * known

    blank = torch.zeros_like(bits[:, :2])
    planes = [
        bits[:, Plane.ON_BOARD : Plane.ON_BOARD + 1],
        bits[:, Plane.OWN : Plane.THREE_LIBERTIES + 1],
        bits[:, Plane.BANNED : Plane.BANNED + 1],
        blank,
        moves * known.to(bits.dtype)[:, :, None, None],
        bits[:, Plane.LADDERED : Plane.WAS_LADDERED_BEFORE + 1],
        bits[:, Plane.STARTS_LADDER : Plane.STARTS_LADDER + 1],
        bits[:, Plane.OWN_AREA :] * by_area.to(bits.dtype)[:, None, None, None],
        blank,
        blank,
    ]
    area = boards.area[:, 0]
    komi = batch["adjustment"].clamp(-area - 1, area + 1) / POINTS_A_UNIT
    ko = [1 - simple_ko, (1 - simple_ko) / 2 - situational]
    counting = [by_territory, by_territory, zero, zero, zero]
    parity = ours[10] / 2
    numbers = [*passes.unbind(1), komi, *ko, suicide, *counting, passes[:, 0], *[zero] * 3, parity]
    stacked = torch.cat(planes, 1).contiguous(memory_format=torch.channels_last)
    return stacked, torch.stack(numbers, 1)


class Teacher:
    def __init__(self, path: Path, device: torch.device, dtype: torch.dtype) -> None:
        self.dtype = dtype
        try:
            self.read(ModelFile(path, device, dtype))
        except (ValueError, RuntimeError, EOFError, gzip.BadGzipFile) as error:
            raise Failure(f"{path}: not a g170 net in .bin.gz form: {error}") from error

    def read(self, file: ModelFile) -> None:
        _, version, _, _, _, blocks, *_ = file.words(11)
        if version != MODEL_VERSION:
            raise ValueError(f"its version is not {MODEL_VERSION}")
        self.stem, self.stem_globals = file.kernels(), file.matrix()
        self.blocks = [Block.read(file) for _ in range(int(blocks))]
        self.last_norm = file.norm()
        file.words(1)
        self.policy, self.pooling = file.kernels(), Pooling.read(file)
        self.policy_norm, self.to_points, self.to_pass = file.norm(), file.kernels(), file.matrix()
        file.words(1)
        self.value, self.value_norm = file.kernels(), file.norm()
        self.to_units = file.matrix(), file.vector()
        file.words(1)
        self.to_results = file.matrix(), file.vector()
        self.to_scores = file.matrix(), file.vector()
        self.to_ownership = file.kernels()

    @torch.no_grad()
    def label(self, batch: Batch) -> Batch:
        """The batch with the teacher's opinion, for the player to move."""
        boards = Boards.of(batch, self.dtype)
        planes, numbers = inputs(batch, boards)
        trunk = add_to_channels(convolve(planes, self.stem), numbers @ self.stem_globals)
        for block in self.blocks:
            trunk = apply(block, trunk, boards)

        x = self.last_norm.activate(trunk, boards)
        pooled = self.pooling.pool(x, boards)
        points = add_to_channels(convolve(x, self.policy), pooled @ self.pooling.to_biases)
        points = convolve(self.policy_norm.activate(points, boards), self.to_points)[:, 0]
        policy = legal_moves(points, (pooled @ self.to_pass)[:, 0], batch).softmax(1)

        values = self.value_norm.activate(convolve(x, self.value), boards)
        mean, breadth = boards.mean(values), boards.breadth()
        means = torch.cat([mean, mean * breadth, mean * (breadth**2 - 0.1)], 1)
        units = (means @ self.to_units[0] + self.to_units[1]).relu()
        win, loss, _ = (units @ self.to_results[0] + self.to_results[1]).softmax(1).unbind(1)
        lead = (units @ self.to_scores[0] + self.to_scores[1])[:, 2]
        return batch | {
            "policy": policy[:, :-1].reshape(points.shape).contiguous(),
            "pass": policy[:, -1].clone(),
            "win": 0.5 + (win - loss) / 2,
            "score": lead * POINTS_A_UNIT,
            "ownership": convolve(values, self.to_ownership)[:, 0].float().tanh().contiguous(),
        }
