"""Every file in conf/ composes."""

from inspect import signature
from pathlib import Path

import pytest
from hydra import compose, initialize_config_dir
from hydra.utils import get_object
from omegaconf import OmegaConf

from morphlab.core.kinds import kind_of
from morphlab.learners.learner import LEARNERS, Learner, learner_class
from morphlab.runs.composition import registered
from morphlab.runs.settings import ModelSettings
from morphlab.runs.tasks.mlm import NOT_FOR_THE_MODULE

ROOT = Path(__file__).parents[2]
CHOICES = [path.relative_to(ROOT / "conf").with_suffix("") for path in sorted(ROOT.glob("conf/*/**/*.yaml"))]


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
