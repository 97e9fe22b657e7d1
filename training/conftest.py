"""Fixtures on the binary that $YOMIKIRI names."""

import gzip
import os
from pathlib import Path

import pytest
import torch

import net
import samples
import teacher

YOMIKIRI = os.environ.get("YOMIKIRI", str(Path(__file__).parents[1] / "target/release/yomikiri"))
CPU = torch.device("cpu")
GAME = "(;SZ[7]KM[7.5]RE[W+R];B[dd];W[cb];B[ec];W[bc];B[cd];W[bd];B[ce];W[be];B[bf];W[db])\n"

torch.compiler.set_stance("force_eager")
torch.set_num_threads(1)


def positions(games):
    with samples.Exporter([YOMIKIRI, "train", "export", "--once", str(games)], CPU) as exporter:
        (only,) = exporter
    return only


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.sgfs").write_text(GAME)
    return str(tmp_path / "games.sgfs")


@pytest.fixture
def teacher_file(tmp_path):
    """A random net of one block in the teachers' format."""
    torch.manual_seed(2)

    def layer(fields, *shapes, low=-0.3):
        arrays = (torch.empty(shape).uniform_(low, 0.3).numpy().tobytes() for shape in shapes)
        return text(fields) + b"".join(b"@BIN@" + array + b"\n" for array in arrays)

    def text(fields):
        return "".join(f"{field}\n" for field in fields.split()).encode()

    def conv(inputs, outputs):
        return layer(f"w 1 1 {inputs} {outputs} 1 1", inputs * outputs)

    def matrix(inputs, outputs, biased=False):
        bias = layer(f"b {outputs}", outputs) if biased else b""
        return layer(f"w {inputs} {outputs}", inputs * outputs) + bias

    norm, same = layer("norm 8 1 0 1", 8, 8, 8, low=0) + text("relu"), conv(8, 8)
    pooling = same + norm + matrix(24, 8)
    parts = [text("tiny 8 22 19 trunk 1 8 8 8 8 8"), conv(22, 8), matrix(19, 8)]
    parts += [text("gpool_block one"), norm, same, pooling, norm, same, norm]
    parts += [text("policy"), same, pooling, norm, conv(8, 1), matrix(24, 1)]
    parts += [text("value"), same, norm, matrix(24, 8, True), text("relu")]
    parts += [matrix(8, 3, True), matrix(8, 4, True), conv(8, 1)]
    (tmp_path / "tiny.bin.gz").write_bytes(gzip.compress(b"".join(parts)))
    return tmp_path / "tiny.bin.gz"


@pytest.fixture
def batch(games, teacher_file):
    return teacher.Teacher(teacher_file, CPU, torch.float32).label(positions(games))


@pytest.fixture
def small_net():
    torch.manual_seed(1)
    small = net.Net(1, 32)
    for layer in small.layers():
        layer.bias.data += 0.1 * torch.randn_like(layer.bias)
    return small
