"""Tests of the training script, on the binary that $YOMIKIRI names."""

import os
import re
from pathlib import Path

import pytest
import torch
from torch.nn import functional

import train

YOMIKIRI = os.environ.get("YOMIKIRI", str(Path(__file__).parents[1] / "target/release/yomikiri"))
GAME = "(;SZ[7]KM[7.5]RE[W+R];B[dd];W[cb];B[ec];W[bc];B[cd];W[bd];B[ce];W[be];B[bf];W[db])\n"


@pytest.fixture
def games(tmp_path: Path) -> str:
    (tmp_path / "games.sgfs").write_text(GAME)
    return str(tmp_path / "games.sgfs")


@pytest.fixture
def batch(games: str) -> train.Batch:
    args = train.parse(["-o-", "--minutes=0", "--device=cpu", f"--yomikiri={YOMIKIRI}"])
    (only,) = train.export(args, "--once", games)
    return only


@pytest.fixture
def net() -> train.Net:
    """A small net in which no layer is still zero."""
    torch.manual_seed(1)
    net = train.Net(2, 16)
    for parameter in net.parameters():
        parameter.data += 0.05 * torch.randn_like(parameter)
    return net


def run(output: Path, *flags: str) -> None:
    train.main([f"--output={output}", f"--yomikiri={YOMIKIRI}", "--threads=1", *flags])


def test_the_policy_has_only_legal_moves(net: train.Net, batch: train.Batch) -> None:
    policy = net(batch, torch.float32, False).policy.softmax(1)
    assert (policy > 0).sum(1).tolist() == [49 + 1 - stones for stones in range(10)]


def test_padding_changes_no_output(net: train.Net, batch: train.Batch) -> None:
    wider = batch | {"planes": functional.pad(batch["planes"], (0, 4, 0, 4))}
    narrow, wide = (net(inputs, torch.float32, False) for inputs in (batch, wider))
    torch.testing.assert_close((narrow.win, narrow.score), (wide.win, wide.score))
    torch.testing.assert_close(narrow.ownership[:, :7, :7], wide.ownership[:, :7, :7])


def test_the_file_keeps_the_rounded_net(net: train.Net, batch: train.Batch, tmp_path: Path) -> None:
    train.save(net, tmp_path / "net.bin")
    rounded = net(batch, torch.float32, True)
    torch.testing.assert_close(
        train.load(tmp_path / "net.bin")(batch, torch.float32, True), rounded
    )
    error = (rounded.ownership - net(batch, torch.float32, False).ownership).abs().max()
    assert 0 < error < 0.1


@pytest.mark.parametrize(
    ("offset", "cause"), [(0, "not a weights"), (16, "another version"), (999, "damaged")]
)
def test_bad_weights_are_refused(net: train.Net, tmp_path: Path, offset: int, cause: str) -> None:
    data = bytearray(train.encode(net))
    data[offset] ^= 2
    (tmp_path / "net.bin").write_bytes(data)
    with pytest.raises(train.Failure, match=cause):
        train.load(tmp_path / "net.bin")


def test_a_diverged_net_does_not_replace_the_saved_one(net: train.Net, tmp_path: Path) -> None:
    train.save(net, tmp_path / "net.bin")
    net.stem.bias.data[0] = torch.nan
    with pytest.raises(train.Failure, match="diverged"):
        train.save(net, tmp_path / "net.bin")
    assert train.load(tmp_path / "net.bin").stem.bias.isfinite().all()


def test_every_head_learns_its_labels(net: train.Net, batch: train.Batch) -> None:
    batch["evidence"].fill_(train.LABELS)
    batch["score"].copy_(10 * batch["win"] - 5)
    batch["ownership"].copy_(127 * (batch["planes"] >> 2 & 1))
    before, optimisers = train.measure(net, [batch]).sums, train.optimisers(net, 0.01)
    for _ in range(80):
        net.zero_grad()
        torch.autograd.backward(train.judge(net(batch, torch.float32, True), batch, 0)[0])
        for optimiser in optimisers:
            optimiser.step()
    after = train.measure(net, [batch]).sums
    for figure in ["policy loss", "win error", "score error", "ownership error"]:
        assert after[figure][0] < before[figure][0] / 2, figure


def test_a_run_resumes_and_validates(
    games: str, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    output, brief = tmp_path / "net.bin", ["--minutes=0.01", "--batch-size=8", games]
    run(output, "--blocks=2", "--channels=16", *brief)
    first = train.load(output)
    run(output, *brief)
    assert train.load(output).shape == (2, 16)
    assert train.load(output).samples_seen > first.samples_seen > 0
    run(output, "--minutes=0", f"--validate={games}")
    assert re.search(r"validation games: policy loss \d", capsys.readouterr().out)
    with pytest.raises(train.Failure, match="has 2 blocks of 16"):
        run(output, "--blocks=3", *brief)


def test_validation_games_are_never_trained_on(
    games: str, tmp_path: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    with pytest.raises(train.Failure, match="the exporter failed"):
        run(tmp_path / "net.bin", "--minutes=1", f"--validate={games}", games)
    assert "held out" in capfd.readouterr().err
