"""Sweeps, in this process and through the launchers."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import joblib
import pytest
from joblib.externals.loky import get_reusable_executor

RUN = [sys.executable, str(Path(__file__).parents[2] / "run.py")]


def weights(run):
    return (run / "model/model.safetensors").read_bytes()


def test_a_failed_job_is_listed_and_the_next_sweep_does_only_what_is_left(launch, toy, finished, capsys):
    with pytest.raises(SystemExit, match=r"2 of 4 jobs failed:\n  task=inflection augment.n=-1: .*greater"):
        launch("-m", "task=inflection,reinflection", "augment.n=-1,10", *toy)
    written = {run: (run / "metrics.json").stat().st_mtime_ns for run in finished()}
    assert [metrics["task"] for metrics in finished().values()] == ["inflection", "reinflection"]
    capsys.readouterr()
    launch("-m", "task=inflection,reinflection", "augment.n=0,10", *toy)
    assert capsys.readouterr().out.count("already finished") == 2 and len(finished()) == 4
    assert written == {run: (run / "metrics.json").stat().st_mtime_ns for run in written}


def test_a_job_starts_clean_and_out_holds_the_jobs_folders(launch, toy, finished, tmp_path):
    launch("-m", "seed=0,1", *toy, f"out={tmp_path}/sweep")
    launch("seed=1", *toy)
    (alone,) = finished()
    assert weights(alone) == weights(tmp_path / "sweep" / alone.name)


def test_joblib_divides_the_cores_and_lists_failures(launch, toy, finished, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS")
    parallel = ["hydra/launcher=joblib", "hydra.launcher.n_jobs=2", "model.threads=null"]
    try:
        with pytest.raises(SystemExit, match="1 of 3 jobs failed"):
            launch("-m", *parallel, "augment.n=-1,0,10", *toy)
    finally:
        get_reusable_executor(reuse=True).shutdown()
    assert sorted(metrics["settings"]["augment.n"] for metrics in finished().values()) == [0, 10]
    assert all(metrics["threads"] <= max(1, joblib.cpu_count() // 2) for metrics in finished().values())


def test_a_job_that_submitit_requeues_resumes(launch, toy, finished, tmp_path):
    settings = [*toy, "trainer.max_steps=80"]
    command = [*RUN, "-m", "hydra/launcher=submitit_local", *settings]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as sweep:
        while not any(tmp_path.glob("*/checkpoints/last.ckpt")):
            assert sweep.poll() is None, sweep.stderr.read()
            time.sleep(0.02)
        (logs,) = tmp_path.glob(".sweeps/*/.submitit/[0-9]*")  # named for the process that controls the job
        task = subprocess.check_output(["pgrep", "-P", logs.name])
        os.kill(int(task), signal.SIGUSR2)  # Slurm's warning of a preemption
        listing, errors = sweep.communicate()
    assert sweep.returncode == 0, errors
    (run,) = finished()
    assert run.name in listing and "Resuming from step" in next(logs.glob("*.err")).read_text()
    launch(*settings, f"out={tmp_path}/undisturbed")
    assert weights(run) == weights(tmp_path / "undisturbed")


def test_a_launcher_is_never_passed_over(launch, toy, finished):
    with pytest.raises(SystemExit, match="needs -m"):
        launch("hydra/launcher=slurm", *toy)
    assert not finished()


def test_slurm_is_asked_for_a_task_a_device_and_its_refusal_is_one_message(
    launch, toy, tmp_path, monkeypatch
):
    sweep = ["-m", "hydra/launcher=slurm", "trainer.devices=4", "trainer.num_nodes=2", *toy]
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="no sbatch here"):
        launch(*sweep)
    for program in (tmp_path / "sbatch", tmp_path / "srun"):
        program.write_text("#!/bin/sh\necho invalid partition >&2; exit 1\n")
        program.chmod(0o755)
    with pytest.raises(SystemExit, match="invalid partition"):
        launch(*sweep)
    (script,) = tmp_path.glob(".sweeps/**/*.sh")
    assert {"#SBATCH --nodes=2", "#SBATCH --ntasks-per-node=4"} <= set(script.read_text().splitlines())
