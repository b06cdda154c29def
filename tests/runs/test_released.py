"""What users stored in format 1. tests/format_1 is a run on its verbs.tsv, made by commit 008e9c5."""

import json
import shutil
from pathlib import Path

import pytest

import morphlab
from morphlab.core.files import sha256
from morphlab.data.corpus.store import Corpus

FORMAT_1 = Path(__file__).parents[1] / "format_1"
TINY = ["width=16", "feed_forward=16", "layers=1"]
COMMAND = ["data=files", "data.train=verbs.tsv", "accelerator=cpu", "trainer.max_steps=300"]
COMMAND += [f"model.network.{size}" for size in TINY]


def checksums(folder):
    return {path: sha256(path) for path in folder.rglob("[!.]*") if path.is_file()}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FORMAT_1, tmp_path / "stored"))
    (run,) = Path("stored_runs").iterdir()
    return run


@pytest.fixture
def released(real_data, tmp_path, monkeypatch):
    if not (folder := real_data.parent / "released").is_dir():
        pytest.skip("needs the released folders beside the data folder")
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "released", copy_function=shutil.copyfile))
    for path in (Path(), *Path().rglob("*/")):
        path.chmod(0o755)


def test_a_model_keeps_its_answers_and_its_run_is_reported(stored):
    model = morphlab.load(stored)
    expected = [line.split("\t") for line in Path("expected.tsv").read_text().splitlines()]
    assert model.inflect_batch((lemma, tags) for lemma, tags, _ in expected) == [row[2] for row in expected]
    assert [cell.form for cell in model.paradigm("kari")] == ["karide", "kariwo"]
    assert {str(result.system) for result in morphlab.report(stored).results} == {"transformer"}


def test_its_command_says_that_the_recipe_is_newer_and_leaves_the_run_as_it_is(stored):
    before = checksums(stored)
    with pytest.raises(morphlab.UserError, match="recipe is newer"):
        morphlab.run(*COMMAND, f"out={stored}")
    assert json.loads((stored / "run.json").read_bytes())["format"] == 1 and checksums(stored) == before


@pytest.mark.usefixtures("released")
def test_the_released_folders_open_whole():
    for name, inputs in (("inflector", 2), ("analyser", 1)):
        model = morphlab.load(name)
        lines = Path(f"{name}.expected.tsv").read_text("utf-8").splitlines()
        for *question, answer in (line.split("\t") for line in lines):
            found = model.inflect(*question) if inputs == 2 else " ".join(model.analyze(*question)[0][:2])
            assert found == answer.strip()
    words = [line.split()[1] for line in Path("filler.expected.txt").read_text().splitlines()[3:6]]
    assert [fill.word for fill in morphlab.load("filler").fill("Umfana ___ ibhola.", 3)] == words
    assert sum(len([*Corpus.open("corpus").lines(split)]) for split in ("train", "validation")) == 4
    assert {result.task for result in morphlab.report(".").results} == {"inflection", "analysis", "mlm"}
    with pytest.raises(morphlab.UserError, match="recipe is newer"):
        morphlab.run("task=mlm", "data=sample", "accelerator=cpu", "out=filler")
