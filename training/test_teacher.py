"""The teacher's labels. Comparing them with KataGo's needs $TEACHER, the path of a g170 net, and
$KATAGO, a command line that runs it over GTP."""

import os
import re
import subprocess
from pathlib import Path

import pytest
import torch

from conftest import CPU, positions
from samples import Failure
from teacher import Teacher

GAME = (Path(__file__).parents[1] / "benches/game.sgf").read_text()
COLUMNS = "ABCDEFGHJKLMNOPQRST"


def test_another_file_is_refused(games):
    with pytest.raises(Failure, match="not a g170 net"):
        Teacher(Path(games), CPU, torch.float32)


@pytest.mark.skipif("KATAGO" not in os.environ, reason="needs KataGo")
@pytest.mark.parametrize("rules", ["tromp-taylor", "japanese", "aga"])
def test_labels_are_katago_s_own(tmp_path, rules):
    # Later in this game the labels differ a little, by up to 0.04 of a move's probability.
    moves = re.findall(r";([BW])\[(\w)(\w)\]", GAME)[:100]
    record = "".join(f";{by}[{x}{y}]" for by, x, y in moves)
    (tmp_path / "game.sgf").write_text(f"(;SZ[19]KM[6.5]RU[{rules}]{record})")
    script = [f"kata-set-rules {rules}", "komi 6.5"]
    for number, (by, x, y) in enumerate(moves):
        script += ["kata-raw-nn 0"] if number % 15 == 0 else []
        script.append(f"play {by} {COLUMNS[ord(x) - 97]}{19 - (ord(y) - 97)}")
    output = subprocess.check_output(os.environ["KATAGO"].split(), input="\n".join(script).encode())
    replies = [reply.split() for reply in output.decode().split("symmetry")[1:]]

    def field(name, count=1):
        rows = (reply[reply.index(name) + 1 :][:count] for reply in replies)
        return torch.tensor([[float(word) for word in row] for row in rows]).squeeze(1).nan_to_num()

    # KataGo's first row is the top one.
    batch = {name: x[::15] for name, x in positions(tmp_path / "game.sgf").items()}
    batch["planes"] = batch["planes"].flip(1)
    ours = Teacher(Path(os.environ["TEACHER"]), CPU, torch.float32).label(batch)
    white = torch.arange(len(replies)) % 2 * 2 - 1
    for got, expected, tolerance in [
        (ours["policy"].flatten(1), field("policy", 361), 0.01),
        (ours["ownership"].flatten(1), field("whiteOwnership", 361) * white[:, None], 0.02),
        (2 * ours["win"] - 1, (field("whiteWin") - field("whiteLoss")) * white, 0.01),
        (ours["score"], field("whiteLead") * white, 0.1),
    ]:
        torch.testing.assert_close(got, expected, atol=tolerance, rtol=0)
