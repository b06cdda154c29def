"""DDP with real processes on loopback."""

import csv
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
import torch
from safetensors.torch import load_file

RUN = [sys.executable, str(Path(__file__).parents[2] / "run.py")]
# With nothing random in a step, dividing a batch must change nothing but the rounding.
EXACT = ["augment.n=10", "model.network.letter_dropout=0", "trainer.precision=32-true", "trainer.max_steps=7"]

pytestmark = pytest.mark.usefixtures("loopback")


def srun(nodes, rank):
    """The variables that srun gives one task on each of so many nodes."""
    job = {"JOB_ID": 1, "NTASKS": nodes, "STEP_NUM_TASKS": nodes, "NTASKS_PER_NODE": 1, "LOCALID": 0}
    return {f"SLURM_{name}": str(x) for name, x in (job | {"PROCID": rank, "NODEID": rank}).items()}


def curves(run):
    points = csv.DictReader((run / "curves.csv").read_text().splitlines())
    return {(point["name"], point["step"]): float(point["value"]) for point in points}


def check_same_as_alone(runs):
    counts = ("trainer.num_nodes", "trainer.devices")
    alone, shared = sorted(runs, key=lambda run: [runs[run]["settings"][count] for count in counts])
    assert curves(shared) == pytest.approx(curves(alone), abs=1e-3)
    for split in ("dev", "test"):
        gold = (shared / f"predictions/{split}.gold.tsv").read_bytes()
        assert gold == (alone / f"predictions/{split}.gold.tsv").read_bytes()
        assert runs[shared][split]["n"] == len(gold.splitlines()) == 3
    assert {p.relative_to(shared) for p in shared.rglob("*")} == {
        p.relative_to(alone) for p in alone.rglob("*")
    }
    trained = torch.load(shared / "checkpoints/last.ckpt")["state_dict"]
    saved = {f"network.{name}": x for name, x in load_file(shared / "model/model.safetensors").items()}
    torch.testing.assert_close(saved, dict(trained), atol=0, rtol=0)


def test_two_devices_in_a_multirun_train_as_one_does_and_score_each_row_once(launch, toy, finished, capfd):
    launch("-m", *toy, *EXACT, "trainer.devices=2,1", "trainer.strategy=ddp")
    assert all(line.startswith(("Job ", "The sample")) for line in capfd.readouterr().err.splitlines())
    check_same_as_alone(finished())


def test_of_two_nodes_under_srun_only_the_first_writes_and_neither_imports_wandb(
    launch, toy, finished, tmp_path
):
    """Each node is given a folder of its own, so whatever the second one writes is seen."""
    (tmp_path / "wandb.py").write_text("raise SystemExit('The default logger imported wandb.')")

    def start(rank, runs):
        command = [*RUN, *toy, *EXACT, "trainer.num_nodes=2", f"runs={runs}"]
        environment = os.environ | srun(2, rank) | {"PYTHONPATH": str(tmp_path)}
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    with start(0, tmp_path) as first, start(1, tmp_path / "second") as second:
        assert "Run: " in first.communicate()[0] and second.communicate()[0] == ""
    assert first.returncode == second.returncode == 0 and not (tmp_path / "second").exists()
    launch(*toy, *EXACT)
    check_same_as_alone(finished())


@pytest.mark.parametrize(
    ("setting", "tasks", "message"),
    [
        ("trainer.num_nodes=2", 1, "needs srun or torchrun"),
        ("trainer.strategy=fsdp", 1, "always train with DDP"),
        ("trainer.devices=1", 2, "started in 2 processes"),
    ],
)
def test_an_arrangement_that_would_hang_or_collide_is_refused(launch, toy, setting, tasks, message):
    with mock.patch.dict(os.environ, srun(tasks, 0)), pytest.raises(SystemExit, match=message):
        launch(*toy, setting)


def test_a_batch_script_with_many_tasks_and_no_srun_is_one_process(launch, toy, finished, monkeypatch):
    monkeypatch.setenv("SLURM_NTASKS", "8")
    launch(*toy)
    assert len(finished()) == 1
