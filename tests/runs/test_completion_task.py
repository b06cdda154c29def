import json
from itertools import product
from random import Random

import pytest

import morphlab

STEMS = ["".join(letters) for letters in product("ptksm", "aiu", "lmn", "aio")]


@pytest.mark.parametrize("model", ["analogy", "ensemble"])
@pytest.mark.parametrize("task", ["completion", "inflection"])
def test_both_models_serve_both_tasks_and_load_again(task, model, tmp_path):
    short = ["trainer.max_steps=10"] * (model == "ensemble")
    rows = [
        (stem, tags, stem + end + stem[-1]) for stem in STEMS for tags, end in (("N;SG", "m"), ("N;PL", "l"))
    ]
    (done,) = morphlab.run(f"task={task}", f"model={model}", *short, f"runs={tmp_path}", rows=rows)
    assert done.metrics["test"]["exact_match"] == 100
    assert done.metrics["hidden"]["hidden"] > 20
    lemma, tags, form = (done.path / "predictions/test.tsv").read_text("utf-8").splitlines()[0].split("\t")
    assert morphlab.load(done.path).inflect(lemma, tags, guess=True) == form


@pytest.mark.parametrize("labels", [False, True])
def test_the_transformer_reads_a_known_form_to_find_the_class(labels, tmp_path):
    random, rows = Random(0), [("lemma", "tags", "form")]
    for n, stem in enumerate(STEMS):
        vowel = random.choice("eu")
        rows += [
            (f"v{n}" if labels else stem, f"V;{tags}", stem + vowel + end)
            for tags, end in (("PRS", "s"), ("PST", "d"))
        ]
    new = [
        ("v998" if labels else "pona", "V;PRS", "ponaes"),
        ("v999" if labels else "tola", "V;PRS", "tolaus"),
    ]
    small = ["model.network.width=32", "model.network.layers=1", "trainer.max_steps=150"]
    model = morphlab.train(
        "task=completion", "model=transformer", *small, f"runs={tmp_path}", rows=rows + new
    )
    assert [model.inflect(lemma, "V;PST") for lemma, *_ in new] == ["ponaed", "tolaud"]


def test_a_run_on_a_grid_fills_its_gaps(tmp_path):
    lines = ["lemma,SG,PL", *(f"{stem},{stem}m,{stem}ler" for stem in STEMS), "evo,evom,", "elo,-,eloler"]
    (tmp_path / "grid.csv").write_text("\n".join(lines))
    (done,) = morphlab.run(
        "task=completion",
        "model=analogy",
        "data=files",
        f"data.train={tmp_path}/grid.csv",
        f"runs={tmp_path}",
    )
    assert (done.path / "predictions/gaps.tsv").read_text() == "evo\tPL\tevoler\n"
    assert [cell.form for cell in morphlab.load(done.path).paradigm("elo")] == ["eloler"]


def test_the_shared_task_scores_only_the_blanks_of_the_chosen_file(real_data, tmp_path):
    (done,) = morphlab.run(
        "task=completion", "model=analogy", "lang=deu", "data.scored=dev", f"runs={tmp_path}"
    )
    metrics = json.loads((done.path / "metrics.json").read_bytes())
    assert metrics["dev"]["n"] == 539 and metrics["dev"]["exact_match"] > 68
    assert "test" not in metrics and "seen" not in metrics["dev"]


def test_the_sample_needs_no_network(tmp_path):
    (done,) = morphlab.run("task=completion", "model=analogy", "data=sample", f"runs={tmp_path}")
    assert done.metrics["test"]["exact_match"] > 85
