"""Training from Python."""

import logging
import os
import signal
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from hydra import initialize
from hydra.core.global_hydra import GlobalHydra

import morphlab
from morphlab.runs.composition import compose_jobs

ROWS = [(stem, "V;PST", stem + "ed") for stem in ("walk", "talk", "jump", "lift", "pull")]


@pytest.fixture
def settings(tiny, tmp_path):
    return [*tiny, "augment.n=10", f"runs={tmp_path}"]


def weights(model):
    return (model.folder / "model.safetensors").read_bytes()


def global_state():
    loggers = map(logging.getLogger, ("", "morphlab", "pytorch_lightning"))
    return (
        [*sys.argv],
        [(log.level, log.propagate, [*log.handlers]) for log in loggers],
        [*warnings.filters],
        {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"},
        (signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)),
        (torch.get_num_threads(), torch.get_rng_state().tolist(), GlobalHydra.instance().hydra),
    )


def test_training_from_rows_reports_progress_and_changes_no_global_state(settings, capsys):
    morphlab.train(*settings, "seed=1", rows=ROWS)  # what the libraries do when they are imported is theirs
    seen = []
    with initialize(version_base="1.3"):  # as inside the user's own Hydra program
        before = global_state()
        model = morphlab.train(*settings, rows=ROWS, progress=seen.append)
        assert global_state() == before
    assert model.paradigm("walk")[0].form == "walked"
    assert [(step.done, step.total) for step in seen][:4] == [(n, 4) for n in (1, 2, 3, 4)]
    assert capsys.readouterr() == ("", "")


def test_threads_train_as_the_command_does(settings, launch, tmp_path):
    def train(seed):
        return morphlab.train(*settings, "data=sample", "data.rows=20", f"seed={seed}")

    with ThreadPoolExecutor(2) as pool:
        _, model = pool.map(train, (0, 1))
    launch(*settings, "data=sample", "data.rows=20", "seed=1", f"out={tmp_path}/command")
    assert weights(model) == weights(morphlab.load(tmp_path / "command"))


def test_a_callback_cancels_training_and_the_next_call_goes_on(settings):
    def cancel(progress):
        if progress.done == 3:
            raise InterruptedError

    seen, rows = [], [dict(zip(("Lemma", "Tags", "Form"), row, strict=True)) for row in ROWS]
    with pytest.raises(InterruptedError):
        morphlab.train(*settings, rows=rows, progress=cancel)
    morphlab.train(*settings, rows=rows, progress=seen.append)
    assert seen[0].done == 3


def test_a_sweep_gives_an_outcome_for_each_job_with_the_commit(settings):
    outcomes = morphlab.run(*settings, "data=sample", "data.rows=20", "seed=0,1")
    assert [outcome.metrics["seed"] for outcome in outcomes] == [0, 1]
    head = subprocess.run(["git", "rev-parse", "HEAD"], capture_output=True, text=True).stdout.strip()
    assert (outcomes[0].metrics["versions"]["commit"] or "").removesuffix("-dirty") == head


def test_a_glob_names_the_languages_of_the_data_set():
    assert len(compose_jobs(["data=sigmorphon2023", "lang=glob(*)"])) == 27
    assert [job.config.lang for job in compose_jobs(["lang=glob(heb*)"])] == ["heb", "heb_unvoc"]


@pytest.mark.parametrize(
    ("overrides", "rows", "message"),
    [
        (["seed=0,1"], None, "morphlab.run"),
        (["model=gpt"], None, "Choose from"),
        (["-m"], None, "as a string"),
        (["data=sample"], ROWS, "one or the other"),
        ([], "verbs.csv", "list of tuples"),
        ([], [*ROWS, ("go", "V;X(", "went")], "the rows, line 6"),
    ],
)
def test_a_mistake_is_a_user_error(settings, overrides, rows, message):
    with pytest.raises(morphlab.UserError, match=message):
        morphlab.train(*settings, *overrides, rows=rows)


def test_importing_changes_no_logger_and_loading_needs_no_lightning_or_hydra(settings):
    code = """
import logging, sys, morphlab
morphlab.load(sys.argv[1]).inflect("kick", "V;PST")
assert not {"hydra", "pytorch_lightning", "transformers"} & set(sys.modules)
import pytorch_lightning
level = logging.getLogger("pytorch_lightning").level
import morphlab.training.fit, morphlab.cli.app
assert logging.getLogger("pytorch_lightning").level == level and not logging.getLogger("morphlab").handlers
"""
    subprocess.run([sys.executable, "-c", code, morphlab.train(*settings, rows=ROWS).folder], check=True)
