"""Interrupted runs resume to the same result, and one run is never mistaken for another."""

import json
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch
from filelock import FileLock

from morphlab.learners.transformer.character_module import CharacterModule

RUN = [sys.executable, str(Path(__file__).parents[2] / "run.py")]


def result(run):
    files = ("model/model.safetensors", "predictions/test.tsv", "curves.csv")
    return [(run / name).read_bytes() for name in files]


def test_a_run_that_is_killed_stopped_and_out_of_disk_ends_as_an_undisturbed_one(
    launch, tiny, tmp_path, capsys
):
    """Checkpoints by the clock fall inside epochs, and dropout makes the random state matter."""
    settings = ["data=sample", "data.rows=100", "augment.n=100", *tiny, "model.network.dropout=0.1"]
    settings += ["trainer.max_steps=150", "checkpoint_seconds=0"]
    run, checkpoint = tmp_path / "run", tmp_path / "run/checkpoints/last.ckpt"

    def step():
        return torch.load(checkpoint, weights_only=True)["global_step"] if checkpoint.exists() else 0

    def start(**options):
        return subprocess.Popen([*RUN, *settings, f"out={run}"], stderr=subprocess.PIPE, text=True, **options)

    for how, status in ((signal.SIGKILL, -9), (signal.SIGINT, 130)):
        goal, process = step() + 15, start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        while step() < goal:
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.05)
        process.send_signal(how)
        assert "Traceback" not in process.communicate()[1] and process.returncode == status

    reached = step()
    process = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)))
    errors = process.communicate()[1]
    assert process.returncode == 1 and "File too large" in errors and "Traceback" not in errors
    assert step() == reached < 150

    launch(*settings, f"out={run}")
    assert f"Resuming from step {reached} " in capsys.readouterr().err
    launch(*settings[:-1], f"out={tmp_path}/undisturbed")
    assert result(run) == result(tmp_path / "undisturbed")


@pytest.fixture
def train(launch, tiny, tmp_path):
    (tmp_path / "forms.tsv").write_text(
        "".join(f"{stem}\tV;PST\t{stem}ed\n" for stem in ("walk", "talk", "jump"))
    )
    files = [f"data.{split}={tmp_path}/forms.tsv" for split in ("train", "dev")]
    return lambda *more: launch("data=files", *files, *tiny, f"runs={tmp_path}/runs", *more)


def test_the_folder_follows_the_settings_and_the_data_and_nothing_else(train, tmp_path, capsys):
    train()
    (first,) = (tmp_path / "runs").iterdir()
    metrics = (first / "metrics.json").read_bytes()
    train("checkpoint_seconds=5")
    assert f"Already finished: {first}" in capsys.readouterr().out
    train("model.learning_rate=0.001")
    with (tmp_path / "forms.tsv").open("a") as file:
        file.write("lift\tV;PST\tlifted\n")
    train()
    assert len(list((tmp_path / "runs").iterdir())) == 3 and (first / "metrics.json").read_bytes() == metrics


def test_a_damaged_model_is_refused_and_then_rebuilt_as_it_was(train, tmp_path):
    train(f"out={(run := tmp_path / 'run')}")
    before = result(run)
    (run / "model/network.json").write_text("{}")
    with pytest.raises(SystemExit, match=r"damaged.*network\.json"):
        train(f"out={run}")
    shutil.rmtree(run / "model")
    train(f"out={run}")
    assert result(run) == before and b"dev/loss" in before[-1]


def test_a_run_that_stops_after_a_validation_keeps_its_curves(train, tmp_path, monkeypatch):
    def interrupt(module, *_):
        if module.global_step == 2:
            raise OSError("No space left on device")

    settings = ("augment.n=10", "trainer.max_steps=6")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space"):
        patch.setattr(CharacterModule, "on_train_batch_start", interrupt)
        train(*settings, f"out={tmp_path}/run")
    for name in ("run", "undisturbed"):
        train(*settings, f"out={tmp_path}/{name}")
    assert result(tmp_path / "run") == result(tmp_path / "undisturbed")


def test_out_is_refused_when_it_is_another_runs_or_in_use_or_the_users_own(train, tmp_path):
    train(f"out={tmp_path}/run")
    with pytest.raises(SystemExit, match="different run: seed was 0 and is now 1"):
        train(f"out={tmp_path}/run", "seed=1")
    with FileLock(tmp_path / "run/.lock"), pytest.raises(SystemExit, match="in use"):
        train(f"out={tmp_path}/run")
    with pytest.raises(SystemExit, match="not a run folder"):
        train(f"out={tmp_path}")
    assert json.loads((tmp_path / "run/metrics.json").read_bytes())["seed"] == 0
