"""Every file in conf/ composes, and every file in experiments/ runs."""

from inspect import signature
from math import prod
from pathlib import Path

import pytest
from hydra import compose, initialize_config_dir
from hydra.utils import get_object
from omegaconf import OmegaConf

from morphlab.core.kinds import kind_of
from morphlab.learners.learner import LEARNERS, Learner, learner_class
from morphlab.runs import job
from morphlab.runs.composition import registered
from morphlab.runs.settings import ModelSettings
from morphlab.runs.tasks.mlm import NOT_FOR_THE_MODULE

ROOT = Path(__file__).parents[2]
CHOICES = [path.relative_to(ROOT / "conf").with_suffix("") for path in sorted(ROOT.glob("conf/*/**/*.yaml"))]
EXPERIMENTS = sorted(ROOT.glob("experiments/*.yaml"))


def composed(*overrides):
    with registered(ROOT), initialize_config_dir(str(ROOT / "conf"), version_base="1.3"):
        return compose("config", list(overrides))


def targets(node):
    if isinstance(node, dict):
        yield from [node] * ("_target_" in node)
        for child in node.values():
            yield from targets(child)


@pytest.mark.parametrize("choice", CHOICES, ids=Path.as_posix)
def test_a_config_composes_and_names_code_that_takes_its_settings(choice):
    config = OmegaConf.to_container(composed(f"{choice.parent.as_posix()}={choice.name}"), resolve=True)
    for node in targets(config):
        target, skipped = get_object(node["_target_"]), NOT_FOR_THE_MODULE if "filler" in node else ()
        if not node["_target_"].startswith(("morphlab.runs", "morphlab.cli")):
            assert ":" not in kind_of(target).name, "it needs a @kind, or moving it would orphan runs"
        if isinstance(target, type) and issubclass(target, Learner):
            target, skipped = target.fit, ModelSettings.model_fields
        given = {key: value for key, value in node.items() if key[0] != "_" and key not in skipped}
        signature(target).bind_partial(**given)


@pytest.mark.parametrize("kind", LEARNERS)
def test_a_learner_is_registered_under_the_kind_that_it_declares(kind):
    assert kind_of(learner_class(kind)).name == kind


@pytest.fixture(scope="module")
def masked_model(launch, tiny_mlm, tmp_path_factory):
    run = tmp_path_factory.mktemp("mlm")
    launch(*tiny_mlm, "accelerator=cpu", f"out={run}")
    return run


@pytest.mark.parametrize("path", EXPERIMENTS, ids=lambda path: path.stem)
def test_an_experiment_runs_at_toy_size(
    launch, tiny, tiny_mlm, tiny_gpt, masked_model, tmp_path, monkeypatch, path
):
    """With one seed, the sample in place of each language's data, and each job's model shrunk."""
    axes = {key: str(values).split(",") for key, values in OmegaConf.load(path).hydra.sweeper.params.items()}
    published = composed(f"experiment={path.stem}").data.get("languages")
    assert not published or set(axes.get("lang", [])) <= set(published)
    fixed = {"seed": 0, "lang": "tur" if published else "zul", "data": "sample", "data.rows": 20}
    small = {
        "characters": tiny,
        "prompts": [f"model.name={tiny_gpt}", "model.mlp_width=8", "model.beam=1"],
        "masked": tiny_mlm[2:],
    }
    run_job, outcomes = job.run_job, []

    def shrunk(config, *arguments):
        model = config.model
        config.merge_with_dotlist(
            small[model.batches.kind] if "batches" in model else [f"model.name={masked_model}"]
        )
        if count := OmegaConf.select(config, "augment.n"):
            config.augment.n = count // 200
        outcomes.append(run_job(config, *arguments))
        return outcomes[-1]

    monkeypatch.setattr(job, "run_job", shrunk)
    launch(
        f"experiment={path.stem}",
        *(f"{key}={value}" for key, value in fixed.items()),
        *("accelerator=cpu", "trainer.max_steps=4", f"runs={tmp_path}"),
    )
    assert len(outcomes) == prod(len(values) for key, values in axes.items() if key not in fixed)
    assert all(outcome.metrics["dev"]["n"] for outcome in outcomes)
