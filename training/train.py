"""Trains yomikiri's net on the samples that `yomikiri train export` streams. See docs/net.md."""

import argparse
import json
import math
import os
import queue
import re
import struct
import subprocess
import sys
import threading
import time
import zlib
from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

STREAM_VERSION = 1
INPUTS = {"version": 1, "planes": 24, "globals": 16}
ON_BOARD, LEGAL = 0, 1  # Planes.
RESULT, LABELS = 1, 2  # Kinds of evidence.

SIGNATURE, WEIGHTS_VERSION = b"yomikiri weights", 1
HEADER = struct.Struct("<16s6IQ")
MOST_BYTES = 3_000_000

# Activations are 0 to 127 steps of 1/32, so that no pair of int8 products overflows 16 bits.
STEPS, STEP = 127, 1 / 32
HEAD_CHANNELS, HEAD_UNITS = 32, 96
WARM_UP_STEPS = 50
# The last shares of a run, in which the learning rate falls, and in which rounding is simulated.
COOL_DOWN, ROUNDED = 0.6, 0.1

Batch = dict[str, Tensor]


class Failure(Exception):
    """A fault that the user can mend."""


def snap(exact: Tensor, rounded: Tensor) -> Tensor:
    """The rounded values with the gradient of the exact ones."""
    return rounded.detach() + (exact - exact.detach())


class Conv(nn.Module):
    """An int8 convolution. Its weights are a row for each output: kernel row, column, input."""

    def __init__(self, inputs: int, outputs: int, kernel: int, gain: float = 1.0) -> None:
        super().__init__()
        self.kernel, fan_in = kernel, kernel * kernel * inputs
        self.weight = nn.Parameter(torch.randn(outputs, fan_in) * gain / math.sqrt(fan_in))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def quantised(self) -> tuple[Tensor, Tensor]:
        """The weights as whole numbers, and each output's scale."""
        weight = self.weight.detach()
        scales = weight.abs().amax(1, keepdim=True).clamp_min(1e-12) / STEPS
        return (weight / scales).round(), scales

    def forward(self, x: Tensor, rounds: bool) -> Tensor:
        weight = snap(self.weight, torch.mul(*self.quantised())) if rounds else self.weight
        weight = (
            weight.to(x.dtype).view(len(weight), self.kernel, self.kernel, -1).permute(0, 3, 1, 2)
        )
        return functional.conv2d(x, weight, self.bias.to(x.dtype), padding=self.kernel // 2)


class Context(NamedTuple):
    """The boards of a batch within their squares, and whether integer inference is simulated."""

    mask: Tensor
    area: Tensor
    rounds: bool

    def activate(self, x: Tensor) -> Tensor:
        x = functional.hardtanh(x, 0, STEPS * STEP) * self.mask
        return snap(x, (x / STEP).round() * STEP) if self.rounds else x

    def pool(self, activations: Tensor) -> Tensor:
        """Each channel's mean, its mean scaled by the board's size, and its maximum."""
        mean = activations.sum((2, 3)).float() / self.area
        by_size = mean * (self.area.sqrt() - 14) / 10
        highest = activations.permute(0, 2, 3, 1).flatten(1, 2).max(1).values.float()
        return torch.cat([mean, by_size, highest], 1)


def add_to_channels(x: Tensor, biases: Tensor) -> Tensor:
    return x + biases.to(x.dtype)[:, :, None, None]


class Block(nn.Module):
    """A residual block. It starts as the identity, so the net trains without normalisation."""

    def __init__(self, channels: int, pools: bool) -> None:
        super().__init__()
        self.first = Conv(channels, channels, 3)
        self.pooled = nn.Linear(3 * channels, channels) if pools else None
        self.second = Conv(channels, channels, 3, gain=0)

    def forward(self, trunk: Tensor, context: Context) -> Tensor:
        x = context.activate(trunk)
        inner = self.first(x, context.rounds)
        if self.pooled is not None:
            inner = add_to_channels(inner, self.pooled(context.pool(x)))
        change: Tensor = self.second(context.activate(inner), context.rounds)
        return trunk + change


class Outputs(NamedTuple):
    """For the player to move. All are logits, but for the score, which is in points."""

    policy: Tensor
    win: Tensor
    score: Tensor
    ownership: Tensor


class Net(nn.Module):
    """A pooled residual net. The weights file has its layers in the order they are made here."""

    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.shape, self.samples_seen = (blocks, channels), 0
        self.stem = Conv(INPUTS["planes"], channels, 3, gain=1.5)
        self.stem_globals = nn.Linear(INPUTS["globals"], channels)
        self.blocks = nn.ModuleList(Block(channels, index % 3 == 1) for index in range(blocks))
        self.head = Conv(channels, HEAD_CHANNELS, 1)
        self.head_pooled = nn.Linear(3 * channels, HEAD_CHANNELS + HEAD_UNITS)
        self.by_point = nn.Linear(HEAD_CHANNELS, 2)
        self.by_board = nn.Linear(HEAD_UNITS, 3)

    def forward(self, batch: Batch, dtype: torch.dtype, rounds: bool) -> Outputs:
        shifts = torch.arange(INPUTS["planes"], dtype=torch.int32, device=batch["planes"].device)
        planes = (batch["planes"][..., None] >> shifts & 1).to(dtype).permute(0, 3, 1, 2)
        mask = planes[:, ON_BOARD, None].contiguous()
        context = Context(mask, mask.float().sum((2, 3)), rounds)
        trunk = add_to_channels(self.stem(planes, rounds), self.stem_globals(batch["globals"]))
        for block in self.blocks:
            trunk = block(trunk, context)
        x = context.activate(trunk)
        biases, units = self.head_pooled(context.pool(x)).split([HEAD_CHANNELS, HEAD_UNITS], 1)
        points = add_to_channels(self.head(x, rounds), biases).relu().permute(0, 2, 3, 1)
        stones, ownership = self.by_point(points.float()).unbind(3)
        passing, win, score = self.by_board(units.relu()).unbind(1)
        stones = stones.masked_fill(planes[:, LEGAL] == 0, -1e4)
        policy = torch.cat([stones.flatten(1), passing[:, None]], 1)
        return Outputs(policy, win, score * context.area[:, 0].sqrt(), ownership)

    def layers(self) -> list[Conv | nn.Linear]:
        return [layer for layer in self.modules() if isinstance(layer, Conv | nn.Linear)]


def stored_tensors(layer: Conv | nn.Linear) -> list[Tensor]:
    if isinstance(layer, nn.Linear):
        return [layer.weight.detach(), layer.bias.detach()]
    whole, scales = layer.quantised()
    return [whole.to(torch.int8), scales, layer.bias.detach()]


def encode(net: Net) -> bytes:
    if not all(parameter.isfinite().all() for parameter in net.parameters()):
        raise Failure("training diverged; resume from the last save with a lower --rate")
    data = HEADER.pack(SIGNATURE, WEIGHTS_VERSION, *INPUTS.values(), *net.shape, net.samples_seen)
    data += b"".join(t.cpu().numpy().tobytes() for x in net.layers() for t in stored_tensors(x))
    return data + struct.pack("<I", zlib.crc32(data))


def load(path: Path) -> Net:
    data = path.read_bytes()
    if len(data) < HEADER.size or not data.startswith(SIGNATURE):
        raise Failure(f"{path}: not a weights file")
    _, version, *inputs, blocks, channels, samples_seen = HEADER.unpack_from(data)
    if version != WEIGHTS_VERSION or inputs != list(INPUTS.values()):
        raise Failure(f"{path}: weights of another version (format {version}, inputs {inputs[0]})")
    if data[-4:] != struct.pack("<I", zlib.crc32(data[:-4])):
        raise Failure(f"{path}: the weights are damaged")
    net, body = Net(blocks, channels), bytearray(data[HEADER.size :])
    net.samples_seen = samples_seen
    for layer in net.layers():
        parts = []
        for like in stored_tensors(layer):
            parts.append(torch.frombuffer(body[: like.nbytes], dtype=like.dtype).view_as(like))
            del body[: like.nbytes]
        weight = parts[0] * parts[1] if isinstance(layer, Conv) else parts[0]
        layer.load_state_dict({"weight": weight, "bias": parts[-1]})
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


def read_blocks(stream: IO[bytes], pinned: bool) -> Iterator[tuple[bytes, Tensor]]:
    """Each batch's header line and bytes."""
    while line := stream.readline():
        header = json.loads(line)
        if header["version"] != STREAM_VERSION or header["inputs"] != INPUTS:
            raise Failure("the yomikiri binary and this script are of different versions")
        block = torch.empty(header["bytes"], dtype=torch.uint8, pin_memory=pinned)
        if stream.readinto(block.numpy()) != len(block):  # type: ignore[attr-defined]
            raise Failure("the samples end within a batch")
        yield line, block


def export(args: argparse.Namespace, *flags: str) -> Generator[Batch, None, None]:
    """Runs the exporter, and reads ahead on a thread so that a GPU never waits for the pipe."""
    command = [args.yomikiri, "train", "export", f"--jobs={args.threads}", *flags]
    command.append(f"--batch-size={args.batch_size}")
    ready: queue.Queue[tuple[bytes, Tensor] | Exception | None] = queue.Queue(8)

    def read_ahead(stream: IO[bytes]) -> None:
        try:
            for item in read_blocks(stream, args.device.type == "cuda"):
                ready.put(item)
        except Exception as error:
            ready.put(error)
        ready.put(None)

    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20) as exporter:
        threading.Thread(target=read_ahead, args=[exporter.stdout], daemon=True).start()
        items: Iterator[tuple[bytes, Tensor] | Exception] = iter(ready.get, None)
        try:
            for item in items:
                if isinstance(item, Exception):
                    raise item
                header, block = item
                yield columns(header, block.to(args.device, non_blocking=True))
            if exporter.wait() != 0:
                raise Failure("the exporter failed")
        finally:
            exporter.kill()
            deque(items, maxlen=0)  # Lets the thread end.


def columns(header: bytes, block: Tensor) -> Batch:
    batch = {}
    for column in json.loads(header)["columns"]:
        dtype, start = getattr(torch, column["type"]), column["offset"]
        end = start + math.prod(column["shape"]) * dtype.itemsize
        batch[column["name"]] = block[start:end].view(dtype).view(column["shape"])
    return batch


def judge(outputs: Outputs, batch: Batch, result_weight: float) -> tuple[Tensor, Batch]:
    """The loss, and for each figure its sum and the number of samples that have it."""
    mask = (batch["planes"] >> ON_BOARD & 1).float()
    area, owners = mask.sum((1, 2)), batch["ownership"] / 127
    labelled, decided = ((batch["evidence"] == kind).float() for kind in (LABELS, RESULT))
    entropy = functional.binary_cross_entropy_with_logits
    moves, miss = batch["moves"].long(), outputs.score - batch["score"]
    policy = -(outputs.policy.log_softmax(1).gather(1, moves) * batch["policy"]).sum(1)
    win = entropy(outputs.win, batch["win"], reduction="none")
    score = functional.smooth_l1_loss(miss / area.sqrt(), 0 * miss, reduction="none", beta=0.25)
    ownership = entropy(outputs.ownership, (owners + 1) / 2, mask, reduction="none").sum((1, 2))
    taught = 1.5 * win + score + 4 * ownership / area
    loss = (policy + labelled * taught + decided * result_weight * win).mean()

    owner_error = (((outputs.ownership / 2).tanh() - owners).abs() * mask).sum((1, 2)) / area
    everywhere = torch.ones_like(area)
    figures = {
        "policy loss": (policy, everywhere),
        "first choice": (outputs.policy.argmax(1) == moves[:, 0], everywhere),
        "winner": ((outputs.win > 0) == (batch["win"] > 0.5), decided),
        "win error": ((outputs.win.sigmoid() - batch["win"]).abs(), labelled),
        "score error": (miss.abs(), labelled),
        "ownership error": (owner_error, labelled),
    }
    return loss, {k: torch.stack([x.detach() * n, n]).sum(1) for k, (x, n) in figures.items()}


class Tally:
    """Running means, kept on the device so that adding to them does not stall it."""

    def __init__(self) -> None:
        self.sums: Batch = defaultdict(lambda: torch.tensor(0.0))

    def add(self, sums: Batch) -> None:
        for name, value in sums.items():
            self.sums[name] = self.sums[name] + value

    def __str__(self) -> str:
        means = (f"{name} {x / count:.4f}" for name, (x, count) in self.sums.items() if count > 0)
        return ", ".join(means)


def optimisers(net: Net, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the blocks' convolutions, and AdamW for the rest."""
    inner = [layer.weight for layer in net.blocks.modules() if isinstance(layer, Conv)]
    rest = [p for p in net.parameters() if all(p is not weight for weight in inner)]
    muon = torch.optim.Muon(inner, rate, weight_decay=0.02, adjust_lr_fn="match_rms_adamw")
    return [muon, torch.optim.AdamW(rest, rate, weight_decay=0.01, fused=True)]


def train(net: Net, batches: Iterable[Batch], args: argparse.Namespace) -> None:
    """Learns until the time is up; the schedule follows the clock, so any limit gets all of it."""

    def assess(batch: Batch, rounds: bool) -> tuple[Tensor, Batch]:
        return judge(net(batch, getattr(torch, args.precision), rounds), batch, args.result_weight)

    step = torch.compile(assess, dynamic=False) if args.compile else assess
    steppers, tally = optimisers(net, args.rate), Tally()
    start = saved_at = time.monotonic()
    saved_samples = net.samples_seen
    for number, batch in enumerate(batches, 1):
        progress = (time.monotonic() - start) / (60 * args.minutes)
        share = max(0, min(number / WARM_UP_STEPS, 1, (1 - progress) / COOL_DOWN))
        loss, sums = step(batch, progress > 1 - ROUNDED)
        net.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(net.parameters(), 4.0)
        for optimiser in steppers:
            optimiser.param_groups[0]["lr"] = args.rate * share
            optimiser.step()
        tally.add(sums)
        net.samples_seen += len(batch["win"])
        if progress >= 1 or time.monotonic() - saved_at >= args.save_every:
            save(net, args.output)
            speed = (net.samples_seen - saved_samples) / (time.monotonic() - saved_at)
            print(f"{progress:.0%}: {net.samples_seen} samples, {speed:.0f}/s, {tally}", flush=True)
            saved_at, saved_samples, tally = time.monotonic(), net.samples_seen, Tally()
        if progress >= 1:
            break


@torch.no_grad()
def measure(net: Net, batches: Iterable[Batch]) -> Tally:
    """The figures with weights and activations rounded as integer inference rounds them."""
    tally = Tally()
    for batch in batches:
        tally.add(judge(net(batch, torch.float32, True), batch, 0)[1])
    return tally


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    def positive(text: str) -> int:
        if int(text) < 1:
            raise ValueError
        return int(text)

    parser = argparse.ArgumentParser(description=__doc__)
    flag = parser.add_argument
    flag("games", nargs="*", metavar="GAMES", help="game files; FILE:N takes at most N from one")
    flag("-o", "--output", type=Path, required=True, help="the weights; resumed if they exist")
    flag("--minutes", type=float, required=True, help="how long to train; 0 only validates")
    flag("--start-from", type=Path, metavar="FILE", help="weights to use if there is no output yet")
    flag("--labels", nargs="+", default=[], metavar="FILE", help="stores from `train label`")
    flag("--label-share", type=float, default=0.25, help="of the samples (%(default)s)")
    flag("--validate", metavar="GAMES", help="games to measure on, and never to train on")
    flag("--validate-labels", metavar="FILE", help="a store to measure on")
    flag("--blocks", type=positive, help="of a new net (6)")
    flag("--channels", type=positive, help="of a new net, a multiple of 16 (64)")
    flag("--batch-size", type=positive, help="(128 on a CPU, 2048 on a GPU)")
    flag("--rate", type=float, default=3e-3, help="the highest learning rate (%(default)s)")
    flag("--result-weight", type=float, default=0.05, help="of games' results (%(default)s)")
    flag("--seed", type=int, default=0, help="of a new net and of the samples (%(default)s)")
    flag("--device", type=torch.device, default="cuda" if torch.cuda.is_available() else "cpu")
    flag("--precision", choices=["bfloat16", "float32"], default="bfloat16")
    flag("--compile", action="store_true", help="use torch.compile, which takes a while to start")
    flag("--threads", type=positive, default=torch.get_num_threads())
    flag("--save-every", type=float, default=60, metavar="SECONDS", help="(%(default)s)")
    flag("--yomikiri", default="yomikiri", metavar="PATH", help="the binary (%(default)s)")
    args = parser.parse_args(arguments)
    if not args.minutes >= 0 or not args.rate > 0 or args.seed < 0:
        parser.error("--minutes and --seed cannot be negative, and --rate must be positive")
    if args.minutes > 0 and not (args.games or args.labels):
        parser.error("there is nothing to train on: name games or --labels")
    if (args.channels or 0) % 16:
        parser.error("--channels must be a multiple of 16")
    args.batch_size = args.batch_size or (128 if args.device.type == "cpu" else 2048)
    return args


def main(arguments: Sequence[str]) -> None:
    args = parse(arguments)
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    torch.backends.cudnn.benchmark = True
    source = args.output if args.output.exists() or args.minutes == 0 else args.start_from
    net = load(source) if source else Net(args.blocks or 6, args.channels or 64)
    if (args.blocks or net.shape[0], args.channels or net.shape[1]) != net.shape:
        raise Failure(f"{source} has {net.shape[0]} blocks of {net.shape[1]} channels")
    net.to(args.device)
    checks = {"games": args.validate} if args.validate else {}
    checks |= {"labels": f"--labels={args.validate_labels}"} if args.validate_labels else {}
    if args.minutes > 0:
        # A mistaken path should show before the work, not after it.
        for flag in checks.values():
            list(export(args, "--once", "--batches=1", flag))
        save(net, args.output)
        flags = [f"--labels={store}" for store in args.labels]
        flags += [f"--exclude={re.sub(r':[0-9]+$', '', args.validate)}"] if args.validate else []
        # A resumed run must not draw the same samples again.
        flags += [f"--seed={args.seed + net.samples_seen}", f"--label-share={args.label_share}"]
        with closing(export(args, *flags, *args.games)) as batches:
            train(net, batches, args)
    for name, flag in checks.items():
        print(f"validation {name}: {measure(net, export(args, '--once', flag))}", flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (Failure, OSError) as error:
        sys.exit(f"train.py: {error}")
    except KeyboardInterrupt:
        sys.exit("train.py: interrupted; the same command resumes from the last save")
