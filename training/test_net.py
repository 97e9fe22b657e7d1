"""The net and its file."""

import json
import subprocess
from pathlib import Path

import pytest
import torch
from torch.nn import functional

import net
from conftest import YOMIKIRI
from samples import Failure


def test_the_policy_has_only_legal_moves(small_net, batch):
    policy = small_net(batch, torch.float32).policy.softmax(1)
    assert (policy > 0).sum(1).tolist() == [49 + 1 - stones for stones in range(10)]


def test_padding_changes_no_output(small_net, batch):
    wider = batch | {"planes": functional.pad(batch["planes"], (0, 4, 0, 4))}
    narrow, wide = (small_net(inputs, torch.float32, False) for inputs in (batch, wider))
    torch.testing.assert_close((narrow.win, narrow.score), (wide.win, wide.score))
    torch.testing.assert_close(narrow.ownership[:, :7, :7], wide.ownership[:, :7, :7])


def test_the_file_keeps_the_rounded_net(small_net, batch, tmp_path):
    net.save(small_net, tmp_path / "net.bin")
    rounded = small_net(batch, torch.float32)
    loaded = net.load(tmp_path / "net.bin")(batch, torch.float32)
    torch.testing.assert_close(loaded, rounded, atol=0.03, rtol=0.001)
    error = (rounded.ownership - small_net(batch, torch.float32, False).ownership).abs().max()
    assert 0 < error < 0.2


@pytest.mark.parametrize(
    ("offset", "cause"), [(0, "not a weights"), (16, "another version"), (999, "damaged")]
)
def test_bad_weights_are_refused(small_net, tmp_path, offset, cause):
    data = bytearray(net.encode(small_net))
    data[offset] ^= 2
    (tmp_path / "net.bin").write_bytes(data)
    with pytest.raises(Failure, match=cause):
        net.load(tmp_path / "net.bin")


def test_a_diverged_net_does_not_replace_the_saved_one(small_net, tmp_path):
    net.save(small_net, tmp_path / "net.bin")
    small_net.stem.bias.data[0] = torch.nan
    with pytest.raises(Failure, match="diverged"):
        net.save(small_net, tmp_path / "net.bin")
    assert net.load(tmp_path / "net.bin").stem.bias.isfinite().all()


def test_the_engine_computes_what_pytorch_does(games):
    """On the embedded net. A float's last bit can tip a rounding, hence the tolerance."""
    root = Path(__file__).parents[1]
    script = f"loadsgf {games}\nyomikiri-net\nloadsgf {root}/benches/game.sgf 90\nyomikiri-net\n"
    replies = subprocess.check_output([YOMIKIRI], input=script, text=True).split("\n\n")
    for reply in (replies[1], replies[3]):
        said = json.loads(reply.removeprefix("= "))

        def board(values, width=said["width"]):
            return torch.tensor(values).view(1, -1, width).flip(1)

        def logits(values):
            values = [net.ILLEGAL if logit is None else logit for logit in values]
            return torch.cat([board(values[:-1]).flatten(), torch.tensor(values[-1:])])

        inputs = {"planes": board(said["planes"]), "globals": torch.tensor([said["globals"]])}
        outputs = net.load(root / "assets/net.bin")(inputs, torch.float32)
        for ours, theirs, tolerance in [
            (outputs.policy[0].softmax(0), logits(said["policy"]).softmax(0), 0.02),
            (outputs.human_policy[0].softmax(0), logits(said["human_policy"]).softmax(0), 0.02),
            ((outputs.ownership / 2).tanh(), board(said["ownership"]), 0.05),
            (outputs.win.sigmoid().item(), said["win"], 0.01),
            (outputs.doubt.sigmoid().item(), said["doubt"], 0.01),
            (outputs.score.item(), said["score"], 0.2),
        ]:
            torch.testing.assert_close(ours, theirs, atol=tolerance, rtol=0)
