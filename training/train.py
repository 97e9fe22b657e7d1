"""Trains yomikiri's net on the games that `yomikiri train export` runs. See docs/net.md."""

import argparse
import random
import re
import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from muon import Muon
from net import Net, Outputs, load, save
from samples import Batch, Exporter, Failure, Plane
from teacher import Teacher

WARM_UP_STEPS = 100
ADAM_RATE_A_RADIAN = 1 / 3
REMEMBERED_BATCHES = 1000
LOSS_WEIGHTS = {"win": 4, "score": 2, "ownership": 4, "doubt": 0.5}


@torch.compile(dynamic=False)
def judge(outputs: Outputs, batch: Batch, human_weight: float) -> tuple[Tensor, Batch]:
    """The loss, and for each figure its sum and the number of samples that have it."""
    mask = Plane.ON_BOARD.of(batch).float()
    area, recorded = mask.sum((1, 2)), batch["recorded"]
    taught = torch.cat([batch["policy"].flatten(1), batch["pass"][:, None]], 1)
    stone = Plane.PLAYED.of(batch).flatten(1).float()
    played = torch.cat([stone, (recorded - stone.sum(1))[:, None]], 1)
    policy = -(outputs.policy.log_softmax(1) * taught).sum(1)
    human = -(outputs.human_policy.log_softmax(1) * played).sum(1)

    entropy = functional.binary_cross_entropy_with_logits
    miss, owners = outputs.score - batch["score"], batch["ownership"]
    win_error = (outputs.win.detach().sigmoid() - batch["win"]).abs()
    ownership = entropy(outputs.ownership, (owners + 1) / 2, reduction="none") * mask
    losses = {
        "win": entropy(outputs.win, batch["win"]),
        "score": functional.smooth_l1_loss(miss / area.sqrt(), torch.zeros_like(miss), beta=0.2),
        "ownership": (ownership.sum((1, 2)) / area).mean(),
        "doubt": entropy(outputs.doubt, win_error),
    }
    loss = (policy + human_weight * human).mean()
    loss = loss + sum(LOSS_WEIGHTS[name] * part for name, part in losses.items())

    owner_error = (((outputs.ownership / 2).tanh() - owners).abs() * mask).sum((1, 2)) / area
    everywhere = torch.ones_like(area)
    figures = {
        "divergence": (policy + taught.xlogy(taught).sum(1), everywhere),
        "teacher's move": (outputs.policy.argmax(1) == taught.argmax(1), everywhere),
        "record's move": (outputs.policy.argmax(1) == played.argmax(1), recorded),
        "by the human policy": (outputs.human_policy.argmax(1) == played.argmax(1), recorded),
        "by the teacher": (taught.argmax(1) == played.argmax(1), recorded),
        "win error": (win_error, everywhere),
        "score error": (miss.abs(), everywhere),
        "ownership error": (owner_error, everywhere),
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


class Learner:
    """Muon for the directions, and Adam for gains and biases."""

    def __init__(self, net: Net, dtype: torch.dtype, human_weight: float) -> None:
        self.net, self.dtype, self.human_weight = net, dtype, human_weight
        self.muon = Muon([layer.direction for layer in net.layers()], dtype)
        rest = [p for layer in net.layers() for p in (layer.log_gain, layer.bias)]
        self.adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)
        self.tally = Tally()

    def learn(self, batch: Batch, rate: float) -> Tensor:
        """Takes one step, and returns the policy from before it."""
        outputs: Outputs = self.net(batch, self.dtype)
        loss, sums = judge(outputs, batch, self.human_weight)
        self.adam.zero_grad()
        for matrix in self.muon.matrices:
            matrix.grad = None
        torch.autograd.backward(loss)
        self.adam.param_groups[0]["lr"] = rate * ADAM_RATE_A_RADIAN
        self.adam.step()
        self.muon.step(rate)
        self.tally.add(sums)
        self.net.samples_seen += len(batch["win"])
        return outputs.policy.detach()


def turned(batch: Batch) -> Batch:
    """The batch in a random one of the eight symmetries."""
    axes, transposes = [axis for axis in (1, 2) if random.getrandbits(1)], random.getrandbits(1)

    def turn(x: Tensor) -> Tensor:
        return (x.mT if transposes else x).flip(axes).contiguous()

    return {name: turn(x) if x.dim() == 3 else x for name, x in batch.items()}


def lessons(games: Exporter, teacher: Teacher, uses: int) -> Iterator[tuple[Batch, bool]]:
    """Each new batch, marked as such, and then some earlier ones again, since labels are dear."""
    memory: deque[Batch] = deque(maxlen=REMEMBERED_BATCHES)
    for batch in games:
        memory.append(teacher.label(batch))
        yield memory[-1], True
        for _ in range(uses - 1):
            yield turned(random.choice(memory)), False


def train(net: Net, games: Exporter, teacher: Teacher, args: argparse.Namespace) -> None:
    """Learns until the time is up; the schedule follows the clock, so any limit gets all of it."""
    learner = Learner(net, getattr(torch, args.precision), args.human_weight)
    start = saved_at = time.monotonic()
    saved_samples = net.samples_seen
    for number, (batch, is_new) in enumerate(lessons(games, teacher, args.uses), 1):
        progress = min(1, (time.monotonic() - start) / (60 * args.minutes))
        rate = args.rate + (args.last_rate - args.rate) * progress
        policy = learner.learn(batch, rate * min(1, number / WARM_UP_STEPS))
        if is_new:
            drawn = (policy - torch.empty_like(policy).exponential_().log()).argmax(1)
            games.answer(drawn, batch["score"])
        if progress >= 1 or time.monotonic() - saved_at >= args.save_every:
            save(net, args.output)
            speed = (net.samples_seen - saved_samples) / (time.monotonic() - saved_at)
            seen = f"{net.samples_seen} samples, {speed:.0f}/s"
            print(f"{progress:.0%}: {seen}, {learner.tally}", flush=True)
            saved_at, saved_samples, learner.tally = time.monotonic(), net.samples_seen, Tally()
        if progress >= 1:
            break


@torch.no_grad()
def measure(net: Net, batches: Iterable[Batch]) -> dict[str, Tally]:
    """The figures with and without the rounding of integer inference."""
    tallies = {"rounded": Tally(), "unrounded": Tally()}
    for batch in batches:
        for name, tally in tallies.items():
            tally.add(judge(net(batch, torch.float32, name == "rounded"), batch, 0)[1])
    return tallies


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    def positive(text: str) -> int:
        if int(text) < 1:
            raise ValueError
        return int(text)

    parser = argparse.ArgumentParser(description=__doc__)
    flag = parser.add_argument
    flag("games", nargs="*", metavar="GAMES", help="game files; FILE:N takes at most N from one")
    flag("-o", "--output", type=Path, required=True, help="the weights; resumed if they exist")
    flag("--teacher", type=Path, required=True, metavar="FILE", help="a g170 net, as .bin.gz")
    flag("--minutes", type=float, required=True, help="how long to train; 0 only validates")
    flag("--start-from", type=Path, metavar="FILE", help="weights to use if there is no output yet")
    flag("--validate", metavar="GAMES", help="games to measure on, and never to train on")
    flag("--blocks", type=positive, help="of a new net (4)")
    flag("--channels", type=positive, help="of a new net, a multiple of 32 (128)")
    flag("--batch-size", type=positive, help="on large boards (128 on a CPU, 2048 on a GPU)")
    flag("--rate", type=float, default=6e-3, help="radians a step, at the start (%(default)s)")
    flag("--last-rate", type=float, default=0, help="at the end, for a run that another continues")
    flag("--uses", type=positive, default=4, help="of each label, on average (%(default)s)")
    flag("--human-weight", type=float, default=0.4, help="of the records' moves (%(default)s)")
    flag("--seed", type=int, default=0, help="of a new net and of the games (%(default)s)")
    flag("--device", type=torch.device, default="cuda" if torch.cuda.is_available() else "cpu")
    flag("--precision", choices=["bfloat16", "float32"], default="bfloat16")
    flag("--compile", action="store_true", help="use torch.compile, which takes a while to start")
    flag("--threads", type=positive, default=torch.get_num_threads())
    flag("--save-every", type=float, default=60, metavar="SECONDS", help="(%(default)s)")
    flag("--yomikiri", default="yomikiri", metavar="PATH", help="the binary (%(default)s)")
    args = parser.parse_args(arguments)
    if not all(x >= 0 for x in (args.minutes, args.rate, args.last_rate, args.seed)):
        parser.error("--minutes, --seed and the rates cannot be negative")
    if args.minutes > 0 and not args.games:
        parser.error("there is nothing to train on: name some games")
    if (args.channels or 0) % 32:
        parser.error("--channels must be a multiple of 32")
    args.batch_size = args.batch_size or (128 if args.device.type == "cpu" else 2048)
    return args


def export(args: argparse.Namespace, *flags: str) -> Exporter:
    command = [args.yomikiri, "train", "export", f"--jobs={args.threads}", *flags]
    return Exporter([*command, f"--batch-size={args.batch_size}"], args.device)


def main(arguments: Sequence[str]) -> None:
    args = parse(arguments)
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    source = args.output if args.output.exists() or args.minutes == 0 else args.start_from
    net = load(source) if source else Net(args.blocks or 4, args.channels or 128)
    if (args.blocks or net.shape[0], args.channels or net.shape[1]) != net.shape:
        raise Failure(f"{source} has {net.shape[0]} blocks of {net.shape[1]} channels")
    net.to(args.device)
    # The teacher was not trained to bear bfloat16's rounding.
    is_gpu = args.device.type == "cuda"
    teacher = Teacher(args.teacher, args.device, torch.float16 if is_gpu else torch.float32)
    if args.minutes > 0:
        save(net, args.output)
        # A resumed run must not draw the same games again.
        seed = args.seed + net.samples_seen
        random.seed(seed)
        flags = [f"--exclude={re.sub(r':[0-9]+$', '', args.validate)}"] if args.validate else []
        with (
            export(args, f"--seed={seed}", *flags, *args.games) as games,
            torch.compiler.set_stance("default" if args.compile else "force_eager"),
            torch.backends.cudnn.flags(enabled=True, benchmark=True),
        ):
            train(net, games, teacher, args)
    if args.validate:
        with (
            export(args, "--once", args.validate) as games,
            torch.compiler.set_stance("force_eager"),
        ):
            for name, tally in measure(net, map(teacher.label, games)).items():
                print(f"validation, {name}: {tally}", flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (Failure, OSError) as error:
        sys.exit(f"train.py: {error}")
    except KeyboardInterrupt:
        sys.exit("train.py: interrupted; the same command resumes from the last save")
