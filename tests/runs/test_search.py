"""Hydra's Optuna sweeper, and callbacks of the user's choice."""

import pytest
from omegaconf import OmegaConf

import morphlab
from morphlab.runs.report.records import read_curves

SEARCH = ["-m", "hydra/sweeper=optuna", "hydra.sweeper.n_trials=3", "hydra.sweeper.sampler.seed=0"]
STOP = "trainer.callbacks.stop"
EARLY = [f"{STOP}._target_=pytorch_lightning.callbacks.EarlyStopping", f"{STOP}.patience=1"]


@pytest.mark.parametrize(("objective", "best"), [("chrf", max), ("edit_distance", min)])
def test_a_search_finds_the_best_dev_score(launch, toy, finished, tmp_path, capsys, objective, best):
    rates, longer = (
        "model.learning_rate=interval(0.001,0.1)",
        ["model.schedule.warmup=0", "trainer.max_steps=20"],
    )
    launch(*SEARCH, rates, f"objective={objective}", *toy, *longer)
    scores = {one["settings"]["model.learning_rate"]: one["dev"][objective] for one in finished().values()}
    found = OmegaConf.load(next(tmp_path.glob(".sweeps/*/optimization_results.yaml")))
    assert len(scores) == 3 and len(set(scores.values())) > 1
    assert found.best_value == best(scores.values()) == scores[found.best_params["model.learning_rate"]]
    assert f"The best dev {objective} is {found.best_value:.3f}" in capsys.readouterr().out


def test_a_search_never_falls_back_on_the_test_score(launch, tmp_path, capsys):
    table = tmp_path / "forms.tsv"
    table.write_text(
        "".join(f"{s}\tN;{t}\t{s}{t.lower()}\n" for s in ("ka", "mu", "te") for t in ("SG", "PL"))
    )
    data = ["task=completion", "model=analogy", "data=files", f"data.train={table}", f"runs={tmp_path}"]
    with pytest.raises(SystemExit, match="Every trial of the search failed"):
        launch(*SEARCH, "seed=0,1", *data)
    assert "needs a dev score" in capsys.readouterr().err


def test_early_stopping_reads_the_dev_curve(toy):
    never_better = [f"{STOP}.monitor=dev/loss", f"{STOP}.min_delta=100"]
    (done,) = morphlab.run(*toy, "augment=none", "trainer.max_steps=40", *EARLY, *never_better)
    assert [step for step, _ in read_curves(done.path / "curves.csv")["dev/loss"]] == [4, 8]


def test_a_list_of_callbacks_may_keep_checkpoints_of_its_own(toy, tmp_path):
    best = (
        f"_target_:pytorch_lightning.callbacks.ModelCheckpoint,monitor:dev/accuracy,dirpath:'{tmp_path}/best'"
    )
    morphlab.run(*toy, f"trainer.callbacks=[{{{best}}}]")
    assert len(list(tmp_path.glob("best/*.ckpt"))) == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ([*EARLY, f"{STOP}.monitor=val_loss"], "val_loss.*dev/loss"),
        ([f"{STOP}=3"], "must be a Lightning Callback"),
        ([f"{STOP}._target_=nowhere.Stop"], "Cannot import nowhere.Stop"),
        ([f"{STOP}._target_=pytorch_lightning.callbacks.LearningRateMonitor"], "no logger"),
    ],
)
def test_a_callback_that_cannot_work_is_refused(toy, settings, message):
    with pytest.raises(morphlab.UserError, match=message):
        morphlab.run(*toy, *settings)
