"""The worked example of docs/extending.md, from a copy outside the package."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

import morphlab as api

FILLER = """
from morphlab.fillers.filler import Fill

class Always:
    def __init__(self, word):
        self.word = word

    def propose(self, frames, count):
        return [[Fill(self.word, 0.0)] for _ in frames]
"""


@pytest.fixture
def lab(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).parents[2] / "docs/plugin", tmp_path / "lab")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.chdir(tmp_path)
    yield folder
    sys.modules.pop("suffixes", None)


def test_a_learner_data_set_and_experiment_train_predict_and_are_reported(lab, morphlab):
    env = os.environ | {"PYTHONPATH": str(lab)}
    morphlab("run", "--config-dir", "lab/conf", "experiment=letters", env=env)
    scores = {str(r.system): r.scores["exact_match"] for r in api.report("runs").results if r.split == "test"}
    assert scores == {"suffixes model.letters=1": 100, "suffixes model.letters=4": 0}
    (done,) = api.run("model=suffixes", "data=nouns", config_dir=lab / "conf")
    assert done.finished_before
    assert morphlab("predict", done.path, "-", input="pure\tN;PL", env=env).stdout == "pure\tN;PL\tpureler\n"
    assert "PYTHONPATH" in morphlab("predict", done.path, "-", input="pure\tN;PL", check=False).stderr


def test_changing_a_learners_source_makes_a_new_run(lab):
    settings = ("model=suffixes", "data=nouns")
    (first,) = api.run(*settings, config_dir=lab / "conf")
    with (lab / "suffixes.py").open("a") as file:
        file.write("CHANGED = True\n")
    (second,) = api.run(*settings, config_dir=lab / "conf")
    assert first.path != second.path and not second.finished_before
    with pytest.raises(api.UserError, match="recipe is newer"):
        api.run(*settings, f"out={first.path}", config_dir=lab / "conf")


def test_a_filler_is_scored_and_reported(lab):
    (lab / "always.py").write_text(FILLER)
    (lab / "conf/model/always.yaml").write_text("_target_: always.Always\nword: the\n")
    api.run("task=frames", "lang=eng", "model=always", config_dir=lab / "conf")
    assert all(5 < result.scores["p_at_1"] < 50 for result in api.report("runs").results)


def test_a_manifest_cannot_name_anything_but_a_learner(lab):
    (done,) = api.run("model=suffixes", "data=nouns", config_dir=lab / "conf")
    manifest = done.path / "model/morphlab.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"kind": "pathlib:Path"}))
    with pytest.raises(api.UserError, match="no Learner"):
        api.load(done.path)
