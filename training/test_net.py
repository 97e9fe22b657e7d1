"""The net and its file."""

import pytest
import torch
from torch.nn import functional

import net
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
