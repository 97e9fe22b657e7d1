"""The training run."""

import re

import pytest
import torch

import net
import train
from conftest import YOMIKIRI
from samples import Failure, Plane


@pytest.fixture
def run(tmp_path, teacher_file):
    paths = [f"-o{tmp_path / 'net.bin'}", f"--teacher={teacher_file}", f"--yomikiri={YOMIKIRI}"]
    return lambda *flags: train.main([*paths, "--threads=1", "--precision=float32", *flags])


def test_every_head_learns_its_labels(small_net, batch):
    batch["win"] = torch.arange(10) % 2.0
    batch["score"] = 10 * batch["win"] - 5
    batch["ownership"] = Plane.OWN.of(batch).float()
    before = train.measure(small_net, [batch])["rounded"].sums
    learner = train.Learner(small_net, torch.float32, 1)
    for step in range(120):
        learner.learn(batch, 0.04 * (1 - step / 120))
    after = train.measure(small_net, [batch])["rounded"].sums
    for figure in ["divergence", "win error", "score error", "ownership error"]:
        assert after[figure][0] < before[figure][0] / 2, figure
    assert after["by the human policy"].tolist() == [10, 10]


def test_labels_turn_with_the_board(batch):
    batch["ownership"] = Plane.OWN.of(batch).float()
    images = [train.turned(batch) for _ in range(200)]
    assert all(image["ownership"].equal(Plane.OWN.of(image).float()) for image in images)
    assert len({image["planes"].numpy().tobytes() for image in images}) == 8


def test_a_run_resumes_and_validates(run, games, tmp_path, capsys):
    output, brief = tmp_path / "net.bin", ["--minutes=0.02", "--batch-size=2", games]
    run("--blocks=1", "--channels=32", *brief)
    first = net.load(output)
    run(*brief)
    assert net.load(output).shape == (1, 32)
    assert net.load(output).samples_seen > first.samples_seen > 0
    run("--minutes=0", f"--validate={games}")
    assert re.search(r"validation, rounded: divergence \d", capsys.readouterr().out)
    with pytest.raises(Failure, match="has 1 blocks of 32"):
        run("--blocks=3", *brief)


def test_validation_games_are_never_trained_on(run, games, capfd):
    with pytest.raises(Failure, match="the exporter failed"):
        run("--minutes=1", f"--validate={games}", games)
    assert "held out" in capfd.readouterr().err
