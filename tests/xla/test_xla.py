"""The TPU path on XLA's CPU device: the same tracing and compiling, with only the chip's presence faked."""

import csv
from collections import Counter
from typing import NamedTuple

import pytest
from pytorch_lightning.accelerators import XLAAccelerator

import morphlab
from morphlab.core import devices
from morphlab.core.errors import UserError
from morphlab.data.morphology.rows import Row
from morphlab.training.module import TrainingModule

STEPS, SETTLED, LOG_EVERY = 50, 6, 5
READ = "aten::_local_scalar_dense"


class Step(NamedTuple):
    number: int
    shapes: tuple
    compilations: int
    on_host: Counter
    """The operations that XLA handed back to the CPU."""


@pytest.fixture
def chip(monkeypatch):
    monkeypatch.setattr(devices, "_has_tpu", lambda: True)
    monkeypatch.setattr(XLAAccelerator, "auto_device_count", staticmethod(lambda: 1))
    monkeypatch.setattr(XLAAccelerator, "is_available", staticmethod(lambda: True))


@pytest.fixture
def steps(monkeypatch):
    from torch_xla.debug import metrics

    seen = []

    def record(module, outputs, batch, index):
        assert module.device.type == "xla"
        on_host = Counter({n: metrics.counter_value(n) for n in metrics.counter_names() if "aten::" in n})
        compilations, *_ = metrics.metric_data("CompileTime") or [0]
        seen.append(Step(module.global_step, tuple(part.shape for part in batch), compilations, on_host))
        metrics.clear_all()

    monkeypatch.setattr(TrainingModule, "on_train_batch_end", record)
    return seen


@pytest.fixture
def train(launch, tiny, tiny_gpt, tiny_mlm, tmp_path):
    clauses = ["data=sample", "data.rows=20", "model.beam=1"]
    prefix = ["model=mgpt", f"model.name={tiny_gpt}", "model.mlp_width=8", "model.learning_rate=0.01"]
    recipes = {"characters": [*clauses, *tiny], "prefix": [*clauses, *prefix], "masked": tiny_mlm}
    return lambda kind, *more: launch(*recipes[kind], *more, f"out={tmp_path}")


@pytest.mark.parametrize("kind", ["characters", "prefix", "masked"])
def test_a_module_learns_on_the_device_and_stops_compiling(train, chip, steps, tmp_path, kind):
    often = [f"trainer.log_every_n_steps={LOG_EVERY}", f"trainer.val_check_interval={LOG_EVERY}"]
    train(kind, "accelerator=tpu", f"trainer.max_steps={STEPS}", *often)
    first_with_shape = {step.shapes: step for step in reversed(steps)}.values()
    assert len(steps) == STEPS and len(first_with_shape) <= 4 and steps[0].compilations
    for step in steps[SETTLED:]:
        assert step.compilations == (step in first_with_shape), step
        assert step.on_host == Counter({READ: step.number % LOG_EVERY == 0}), step
    points = csv.DictReader((tmp_path / "curves.csv").read_text().splitlines())
    losses = [float(point["value"]) for point in points if point["name"] == "dev/loss"]
    assert losses[-1] < losses[0] and (tmp_path / "metrics.json").exists()


@pytest.mark.parametrize(("kind", "limit"), [("characters", "growth"), ("prefix", "longest")])
def test_a_model_from_the_cpu_predicts_the_same_on_the_device(
    train, chip, tmp_path, monkeypatch, kind, limit
):
    from torch_xla.debug import metrics

    monkeypatch.setattr("morphlab.learners.prefix.prefix.has_bfloat16", lambda accelerator: False)
    train(kind, "accelerator=cpu", "trainer.max_steps=4")
    answers = []
    for accelerator in ("cpu", "auto", "tpu"):
        metrics.clear_all()
        model = morphlab.load(tmp_path, accelerator)
        setattr(model.learner, limit, 2)  # each step of decoding is compiled
        answers += model.predict([Row("al", "IND;FUT;NOM(1,SG)")])[0]
        assert bool(metrics.metric_data("ExecuteTime")) == (accelerator == "tpu")
    on_cpu, _, on_device = answers
    assert on_device == (on_cpu.answer, pytest.approx(on_cpu.probability, rel=1e-3))


def test_torch_xla_without_a_chip_is_no_tpu():
    assert devices.choose_accelerator("auto") != "tpu"
    with pytest.raises(UserError, match="no TPU"):
        devices.choose_accelerator("tpu")
