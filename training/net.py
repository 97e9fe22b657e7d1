"""The net, and its weights file. docs/inference.md has the format."""

import math
import os
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from samples import INPUTS, Batch, Failure, Plane, unpack

SIGNATURE, VERSION = b"yomikiri weights", 1
HEADER = struct.Struct("<16s6IQ")
MOST_BYTES = 3_000_000

# Activations are 0 to 127 steps of 1/32, so that no pair of int8 products overflows 16 bits.
STEPS, STEP = 127, 1 / 32
HEAD_CHANNELS, HEAD_UNITS = 32, 96
ILLEGAL = -1e4


def snap(exact: Tensor, rounded: Tensor) -> Tensor:
    """The rounded values with the gradient of the exact ones."""
    return rounded.detach() + (exact - exact.detach())


def add_to_channels(x: Tensor, biases: Tensor) -> Tensor:
    return x + biases.to(x.dtype)[:, :, None, None]


class Boards(NamedTuple):
    """The boards of a batch within their squares, and whether integer inference is simulated."""

    mask: Tensor
    area: Tensor
    rounds: bool

    @staticmethod
    def of(batch: Batch, dtype: torch.dtype, rounds: bool = False) -> "Boards":
        mask = Plane.ON_BOARD.of(batch)[:, None]
        return Boards(mask.to(dtype), mask.sum((2, 3)).float(), rounds)

    def activate(self, x: Tensor) -> Tensor:
        x = functional.hardtanh(x, 0, STEPS * STEP) * self.mask
        return snap(x, (x / STEP).round() * STEP) if self.rounds else x

    def breadth(self) -> Tensor:
        """From -0.5 on 9x9 to 0.5 on 19x19."""
        return (self.area.sqrt() - 14) / 10

    def mean(self, activations: Tensor) -> Tensor:
        return activations.sum((2, 3), dtype=torch.float32) / self.area

    def pool(self, activations: Tensor) -> Tensor:
        """Each channel's mean, its mean scaled by the board's size, and its maximum."""
        mean = self.mean(activations)
        return torch.cat([mean, mean * self.breadth(), activations.amax((2, 3)).float()], 1)


class Dense(nn.Module):
    """Each output has a direction of unit length and a gain, which does batch norm's job of
    steadying the steps without statistics that differ between board sizes."""

    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__()
        self.direction = nn.Parameter(functional.normalize(torch.randn(outputs, inputs)))
        self.log_gain = nn.Parameter(torch.full((outputs, 1), math.log(gain)))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def weight(self) -> Tensor:
        return self.direction * self.log_gain.exp()

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(x, self.weight().to(x.dtype), self.bias.to(x.dtype))

    def stored(self) -> list[Tensor]:
        return [self.weight().detach(), self.bias.detach()]

    def restore(self, weight: Tensor, bias: Tensor) -> None:
        gain = weight.norm(dim=1, keepdim=True)
        self.load_state_dict({"direction": weight / gain, "log_gain": gain.log(), "bias": bias})


class Conv(Dense):
    """An int8 convolution. An output's weights go by kernel row, kernel column and input."""

    def __init__(self, inputs: int, outputs: int, kernel: int, gain: float) -> None:
        super().__init__(kernel * kernel * inputs, outputs, gain)
        self.kernel = kernel

    def quantised(self) -> tuple[Tensor, Tensor]:
        """The weights as whole numbers, and each output's scale."""
        weight = self.weight().detach()
        scales = weight.abs().amax(1, keepdim=True) / STEPS
        return (weight / scales).round(), scales

    def convolve(self, x: Tensor, boards: Boards) -> Tensor:
        weight = self.weight()
        weight = snap(weight, torch.mul(*self.quantised())) if boards.rounds else weight
        kernels = weight.to(x.dtype).view(len(weight), self.kernel, self.kernel, -1)
        bias = self.bias.to(x.dtype)
        return functional.conv2d(x, kernels.permute(0, 3, 1, 2), bias, padding=self.kernel // 2)

    def stored(self) -> list[Tensor]:
        whole, scales = self.quantised()
        return [whole.to(torch.int8), scales, self.bias.detach()]


class Block(nn.Module):
    """Two residual pairs at half the trunk's width. The second also sees the whole board."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        inner = channels // 2
        self.down = Conv(channels, inner, 1, gain=1.4)
        self.first = Conv(inner, inner, 3, gain=1.4)
        self.second = Conv(inner, inner, 3, gain=0.5)
        self.third = Conv(inner, inner, 3, gain=1.4)
        self.pooled = Dense(3 * inner, inner, gain=0.2)
        self.fourth = Conv(inner, inner, 3, gain=0.5)
        self.up = Conv(inner, channels, 1, gain=0.5)

    @torch.compile(dynamic=False)
    def forward(self, trunk: Tensor, boards: Boards) -> Tensor:
        def apply(layer: Conv, x: Tensor) -> Tensor:
            return layer.convolve(boards.activate(x), boards)

        inner = apply(self.down, trunk)
        inner = inner + apply(self.second, apply(self.first, inner))
        x = boards.activate(inner)
        informed = add_to_channels(self.third.convolve(x, boards), self.pooled(boards.pool(x)))
        return trunk + apply(self.up, inner + apply(self.fourth, informed))


class Outputs(NamedTuple):
    """For the player to move. All are logits, but for the score, which is in points. A policy has
    the points of the square row by row from A1, and then the pass."""

    policy: Tensor
    human_policy: Tensor
    win: Tensor
    score: Tensor
    doubt: Tensor
    ownership: Tensor


def legal_moves(points: Tensor, passing: Tensor, batch: Batch) -> Tensor:
    points = points.float().masked_fill(~Plane.LEGAL.of(batch), ILLEGAL)
    return torch.cat([points.flatten(1), passing[:, None]], 1)


class Net(nn.Module):
    """The weights file has the layers in the order in which they are made here."""

    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.shape, self.samples_seen = (blocks, channels), 0
        self.stem = Conv(INPUTS["planes"], channels, 3, gain=2)
        self.stem_globals = Dense(INPUTS["globals"], channels, gain=0.5)
        self.blocks = nn.ModuleList(Block(channels) for _ in range(blocks))
        self.head = Conv(channels, HEAD_CHANNELS, 1, gain=1.4)
        self.head_pooled = Dense(3 * channels, HEAD_CHANNELS + HEAD_UNITS, gain=0.7)
        self.by_point = Dense(HEAD_CHANNELS, 3, gain=1)
        self.by_board = Dense(HEAD_UNITS, 5, gain=0.5)

    def forward(self, batch: Batch, dtype: torch.dtype, rounds: bool = True) -> Outputs:
        boards = Boards.of(batch, dtype, rounds)
        trunk = self.start(batch, boards)
        for block in self.blocks:
            trunk = block(trunk, boards)
        return self.finish(trunk, batch, boards)

    @torch.compile(dynamic=False)
    def start(self, batch: Batch, boards: Boards) -> Tensor:
        planes = unpack(batch["planes"], INPUTS["planes"]).to(boards.mask.dtype)
        from_globals = self.stem_globals(batch["globals"])
        return add_to_channels(self.stem.convolve(planes, boards), from_globals)

    @torch.compile(dynamic=False)
    def finish(self, trunk: Tensor, batch: Batch, boards: Boards) -> Outputs:
        x = boards.activate(trunk)
        biases, units = self.head_pooled(boards.pool(x)).split([HEAD_CHANNELS, HEAD_UNITS], 1)
        points = add_to_channels(self.head.convolve(x, boards), biases).relu().permute(0, 2, 3, 1)
        # As a matrix product this would be too thin for a GPU to do well.
        weighted = points.float()[..., None, :] * self.by_point.weight()
        best, human, ownership = (weighted.sum(4) + self.by_point.bias).unbind(3)
        best_pass, human_pass, win, score, doubt = self.by_board(units.relu()).unbind(1)
        policies = legal_moves(best, best_pass, batch), legal_moves(human, human_pass, batch)
        return Outputs(*policies, win, score * boards.area[:, 0].sqrt(), doubt, ownership)

    def layers(self) -> list[Dense]:
        return [layer for layer in self.modules() if isinstance(layer, Dense)]


def encode(net: Net) -> bytes:
    if not all(parameter.isfinite().all() for parameter in net.parameters()):
        raise Failure("training diverged; resume from the last save with a lower --rate")
    data = HEADER.pack(SIGNATURE, VERSION, *INPUTS.values(), *net.shape, net.samples_seen)
    data += b"".join(t.cpu().numpy().tobytes() for layer in net.layers() for t in layer.stored())
    return data + struct.pack("<I", zlib.crc32(data))


def load(path: Path) -> Net:
    data = path.read_bytes()
    if len(data) < HEADER.size or not data.startswith(SIGNATURE):
        raise Failure(f"{path}: not a weights file")
    _, version, *inputs, blocks, channels, samples_seen = HEADER.unpack_from(data)
    if version != VERSION or inputs != list(INPUTS.values()):
        raise Failure(f"{path}: weights of another version (format {version}, inputs {inputs[0]})")
    if data[-4:] != struct.pack("<I", zlib.crc32(data[:-4])):
        raise Failure(f"{path}: the weights are damaged")
    net, body = Net(blocks, channels), bytearray(data[HEADER.size :])
    net.samples_seen = samples_seen
    for layer in net.layers():
        parts = []
        for like in layer.stored():
            parts.append(torch.frombuffer(body[: like.nbytes], dtype=like.dtype).view_as(like))
            del body[: like.nbytes]
        layer.restore(parts[0] * parts[1] if isinstance(layer, Conv) else parts[0], parts[-1])
    return net


def save(net: Net, path: Path) -> None:
    """Replaces the file in one step, so that an interruption leaves the old one whole."""
    data, partial = encode(net), path.with_name(path.name + ".partial")
    if len(data) > MOST_BYTES:
        raise Failure(f"a net of this shape takes {len(data)} bytes; the limit is {MOST_BYTES}")
    with partial.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
