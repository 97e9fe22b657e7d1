"""The positions that `yomikiri train export` streams, and the moves that it is answered with."""

import json
import math
import queue
import subprocess
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import IntEnum
from typing import IO, Self

import torch
from torch import Tensor

STREAM_VERSION = 2
INPUTS = {"version": 1, "planes": 24, "globals": 16}

Batch = dict[str, Tensor]


class Failure(Exception):
    """A fault that the user can mend."""


class Plane(IntEnum):
    """The bits of a point that the scripts read. Those from 24 on are not among the inputs."""

    ON_BOARD, LEGAL, OWN, OPPOSING, ONE_LIBERTY, TWO_LIBERTIES, THREE_LIBERTIES = range(7)
    BANNED, LAST_MOVE, STARTS_LADDER = 8, 9, 18
    LADDERED, WAS_LADDERED, WAS_LADDERED_BEFORE, OWN_AREA, OPPOSING_AREA, PLAYED = range(24, 30)

    def of(self, batch: Batch) -> Tensor:
        return batch["planes"] & (1 << int(self)) != 0


def unpack(planes: Tensor, count: int) -> Tensor:
    """The lowest bits of each point as channels."""
    shifts = torch.arange(count, dtype=torch.int32, device=planes.device)
    return (planes[..., None] >> shifts & 1).permute(0, 3, 1, 2)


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


def columns(header: bytes, block: Tensor) -> Batch:
    batch = {}
    for column in json.loads(header)["columns"]:
        dtype, start = getattr(torch, column["type"]), column["offset"]
        end = start + math.prod(column["shape"]) * dtype.itemsize
        batch[column["name"]] = block[start:end].view(dtype).view(column["shape"]).clone()
    return batch


class Exporter:
    """Both pipes are served by threads, so that a GPU never waits for them."""

    def __init__(self, command: Sequence[str], device: torch.device) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, pipesize=1 << 20)
        self.device, self.writer = device, ThreadPoolExecutor(1)
        self.ready: queue.Queue[tuple[bytes, Tensor] | Exception | None] = queue.Queue(8)
        self.items: Iterator[tuple[bytes, Tensor] | Exception] = iter(self.ready.get, None)
        threading.Thread(target=self.read_ahead, args=[self.process.stdout], daemon=True).start()

    def read_ahead(self, stream: IO[bytes]) -> None:
        try:
            for item in read_blocks(stream, self.device.type == "cuda"):
                self.ready.put(item)
        except Exception as error:
            self.ready.put(error)
        self.ready.put(None)

    def __iter__(self) -> Iterator[Batch]:
        for item in self.items:
            if isinstance(item, Exception):
                raise item
            header, block = item
            yield columns(header, block.to(self.device, non_blocking=True))
        if self.process.wait() != 0:
            raise Failure("the exporter failed")

    def answer(self, moves: Tensor, leads: Tensor) -> None:
        """Plays on in the games of the oldest batch that has no answer yet."""
        answers = torch.stack([moves.float(), leads.float()], 1)
        self.writer.submit(self.write, answers)

    def write(self, answers: Tensor) -> None:
        assert self.process.stdin
        self.process.stdin.write(answers.cpu().numpy().tobytes())
        self.process.stdin.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        deque(self.items, maxlen=0)  # Lets the thread end.
        self.writer.shutdown()
        with suppress(BrokenPipeError):
            self.process.__exit__(None, None, None)
