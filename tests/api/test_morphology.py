"""Real training on a toy language, then every way of using the result."""

import csv
import json
import re
import shutil
from itertools import product
from unicodedata import normalize

import openpyxl
import pytest
import yaml
from typer.testing import CliRunner

import morphlab
from morphlab.cli.app import app
from morphlab.core.errors import UserError
from morphlab.data.morphology.rows import Row
from morphlab.learners.examples import Example

LEMMAS = ["".join(letters) for letters in product("ktmsl", "aio", "rnp", "aiu")]
ENDINGS = {"V;PRS": "", "V;PST": "dé", "V;FUT": "wo", "V;PST;NEG": "déx"}
SMALL = ["model.network.width=32", "model.network.feed_forward=64", "model.network.layers=1"]


def write_table(path, form="NFC"):
    rows = [f"{lemma}\t{tags}\t{lemma}{ending}\n" for lemma in LEMMAS for tags, ending in ENDINGS.items()]
    path.write_text(normalize(form, "".join(rows)), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def runs(launch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    table = write_table(folder / "toy.tsv")
    for task in ("inflection", "reinflection", "analysis"):
        launch(
            f"task={task}",
            "data=files",
            f"data.train={table}",
            *SMALL,
            "trainer.max_steps=200",
            f"out={folder / task}",
        )
    return folder


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize("task", ["inflection", "reinflection", "analysis"])
def test_each_task_is_learned_and_leaves_a_whole_run_folder(runs, task):
    run = runs / task
    metrics = json.loads((run / "metrics.json").read_bytes())
    assert metrics["test"]["exact_match"] >= 95 and metrics["timings"]["cpu_seconds"] > 0
    assert yaml.safe_load((run / "config.yaml").read_bytes())["task"] == task
    assert {path.suffix for path in (run / "model").iterdir()} == {".json", ".safetensors"}
    gold, predicted = run / "predictions/test.gold.tsv", run / "predictions/test.tsv"
    assert command("predict", run, gold) == gold.read_text(encoding="utf-8")
    assert "seen" not in metrics["test"]
    scores = json.loads(command("score", gold, predicted, "--task", task, "--json"))
    assert scores["edit_distance"] == pytest.approx(metrics["test"]["edit_distance"], abs=1e-5)


def test_changing_a_tag_changes_the_output(runs):
    model = morphlab.load(runs / "inflection")
    assert model.inflect_batch(("nuka", tags) for tags in ENDINGS) == [
        "nuka" + end for end in ENDINGS.values()
    ]


def test_new_characters_are_copied_and_tags_may_be_typed_loosely(runs):
    assert morphlab.load(runs / "inflection").inflect(normalize("NFD", "tôra"), "pst; v") == "tôradé"


def test_reinflection_and_analysis_answer_through_python(runs):
    assert morphlab.load(runs / "reinflection").reinflect("pinuwo", "V;FUT", "V;PST") == "pinudé"
    best, *others = morphlab.load(runs / "analysis").analyze("nukadéx")
    assert best[:2] == ("nuka", "V;PST;NEG") and best.probability > 0.5 > sum(r.probability for r in others)


def test_tags_that_cannot_be_read_get_no_answer_unless_a_guess_is_asked_for(runs):
    model = morphlab.load(runs / "inflection")
    with pytest.raises(UserError, match=r"tag NEGG.*knows is NEG"):
        model.inflect("nuka", "V;PST;NEGG")
    assert model.inflect("nuka", "V;PST;NEGG", guess=True) == "nukadé"


def test_predict_names_the_lines_that_it_refuses_and_answers_the_others_as_given(runs, morphlab):
    rows = "nuka\tV;PST;FUT\nnuka\u200b\tfut; v\nnuka\tV;X(\n"
    done = morphlab("predict", runs / "inflection", "-", input=rows, check=False)
    assert done.stdout == "nuka\tV;PST;FUT\t\nnuka\tfut; v\tnukawo\nnuka\tV;X(\t\n"
    assert done.returncode == 1 and re.search(r"line 1: .*\n.*line 3: .*\n.*--guess", done.stderr)


def test_the_saved_network_has_learned_the_held_out_rows_and_contradicts_none(launch, tmp_path):
    rows = [(lemma, "V;PST", lemma[::-1]) for lemma in LEMMAS[::8]]
    (tmp_path / "odd.tsv").write_text("lemma\ttags\tform\n" + "".join("\t".join(row) + "\n" for row in rows))
    short = ["augment=none", "trainer.max_steps=150", "model.schedule.warmup=5"]
    launch("data=files", f"data.train={tmp_path}/odd.tsv", *SMALL, *short, f"out={tmp_path}/run")
    model = morphlab.load(tmp_path / "run")
    assert model.inflect_batch(row[:2] for row in rows) == [row[2] for row in rows]
    assert min(model.learner.score([Example.of(Row(*row), "inflection") for row in rows])) > 0.5


def test_scores_on_training_rows_are_counted_as_seen(launch, tiny, tmp_path):
    table = write_table(tmp_path / "toy.tsv")
    launch(
        "data=files", *(f"data.{split}={table}" for split in ("train", "test")), *tiny, f"out={tmp_path}/run"
    )
    metrics = json.loads((tmp_path / "run/metrics.json").read_bytes())
    assert 0 < metrics["test"]["seen"] <= metrics["test"]["n"] and "seen" not in metrics["dev"]


def test_an_analysis_matches_gold_in_any_spelling_of_its_tags(launch, tmp_path):
    rows = [f"{lemma}a\t{lemma} {'v.pst' if n % 3 else 'PST;V;'}\n" for n, lemma in enumerate(LEMMAS)]
    (tmp_path / "toy.tsv").write_text("".join(rows))
    (done,) = morphlab.run(
        "task=analysis",
        "data=files",
        f"data.train={tmp_path}/toy.tsv",
        *SMALL,
        "trainer.max_steps=120",
        f"runs={tmp_path}",
    )
    assert done.metrics["test"]["exact_match"] == 100
    assert morphlab.load(done.path).analyze("tomia")[0][:2] == ("tomi", "v.pst")


def test_a_paradigm_keeps_the_forms_of_a_lemma_that_was_held_back(runs):
    lemma = (runs / "inflection/predictions/test.tsv").read_text("utf-8").split()[0]
    cells = morphlab.load(runs / "inflection").paradigm(lemma)
    assert {(cell.form, cell.attested) for cell in cells} == {(lemma + end, True) for end in ENDINGS.values()}


def test_the_wrong_task_and_bad_input_are_refused(runs):
    model = morphlab.load(runs / "inflection")
    for call, cause in [
        (lambda: model.analyze("nuka"), "task=analysis"),
        (lambda: model.inflect("", "V"), "cannot be empty"),
        (lambda: model.inflect("nuka", "V;X(1"), "unclosed"),
        (lambda: model.inflect("a" * 9999, "V"), "limit"),
        (lambda: model.paradigm("nuka", "PTS"), "PST"),
        (lambda: model.inflect(None, "V;PST"), "must be text"),
        (lambda: model.paradigm("nuka", None), "must be text"),
        (lambda: model.inflect_batch("nuka"), "Give a list"),
        (lambda: model.inflect_batch(["nuka", "V;PST"]), "Give each row"),
    ]:
        with pytest.raises(UserError, match=cause):
            call()


def test_nbest_reads_standard_input_and_adds_probabilities(runs, morphlab):
    done = morphlab("predict", runs / "inflection", "-", "--nbest", "3", input="nuka\tV;FUT\n")
    lemma, tags, *found = done.stdout.split()
    chances = list(map(float, found[1::2]))
    assert [lemma, tags, found[0]] == ["nuka", "V;FUT", "nukawo"]
    assert len(set(found[::2])) == 3 and chances == sorted(chances, reverse=True)


def test_a_paradigm_keeps_attested_forms_and_can_be_narrowed(runs):
    model = morphlab.load(runs / "inflection")
    trained = LEMMAS[0]
    assert model.paradigm(trained) == [(tags, trained + end, 1.0, True) for tags, end in ENDINGS.items()]
    assert [(cell.form, cell.attested) for cell in model.paradigm("nuka", "pst")] == [
        ("nukadé", False),
        ("nukadéx", False),
    ]


def test_no_cell_of_a_paradigm_becomes_a_formula(runs, tmp_path):
    for name in ("forms.csv", "forms.xlsx"):
        assert "V;PST;NEG" in command("paradigm", runs / "inflection", "=1+1", "--out", tmp_path / name)
    with (tmp_path / "forms.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert len(rows) == 5 and not any(cell.startswith("=") for row in rows for cell in row)
    cell = openpyxl.load_workbook(tmp_path / "forms.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_model_folder_can_be_moved_and_damage_to_any_file_is_named(runs, tmp_path):
    moved = shutil.copytree(runs / "inflection/model", tmp_path / "moved")
    assert morphlab.load(moved).inflect("nuka", "V;FUT") == "nukawo"
    for path in moved.iterdir():
        whole = path.read_bytes()
        path.write_bytes(whole[: len(whole) // 2])
        with pytest.raises(UserError, match=f"damaged.*{path.name}"):
            morphlab.load(moved)
        path.write_bytes(whole)


def test_one_seed_gives_one_result_however_accents_are_stored(launch, tiny, tmp_path):
    def weights(name, form, seed):
        table = write_table(tmp_path / f"{name}.tsv", form)
        launch("data=files", f"data.train={table}", *tiny, f"seed={seed}", f"out={tmp_path / name}")
        return (tmp_path / name / "model/model.safetensors").read_bytes()

    assert weights("a", "NFC", 0) == weights("b", "NFD", 0) != weights("c", "NFC", 1)
    assert morphlab.load(tmp_path / "b").inventory.spelling.restore("dé") == normalize("NFD", "dé")


def test_a_test_file_without_answers_gives_predictions_and_no_scores(launch, tiny, tmp_path):
    questions = tmp_path / "şu (yeni).tsv"
    questions.write_text("nuka\tV;PST\nnan\tV;FUT\n")
    table = write_table(tmp_path / "toy.tsv")
    launch(
        "data=files",
        f"data.train={table}",
        f"data.test={questions}",
        "lang=nan",
        *tiny,
        f"out={tmp_path}/run",
    )
    metrics = json.loads((tmp_path / "run/metrics.json").read_bytes())
    assert metrics["lang"] == "nan" and "dev" in metrics and "test" not in metrics
    lines = (tmp_path / "run/predictions/test.tsv").read_text(encoding="utf-8").splitlines()
    assert [line.split("\t")[:2] for line in lines] == [["nuka", "V;PST"], ["nan", "V;FUT"]]


def test_one_row_is_enough_to_train(launch, tiny, tmp_path):
    (tmp_path / "one.tsv").write_text("lemma\ttags\tform\ngo\tV;PST\twent\n")
    launch("data=files", f"data.train={tmp_path}/one.tsv", *tiny, f"out={tmp_path}/run")
    assert morphlab.load(tmp_path / "run").paradigm("go") == [("V;PST", "went", 1.0, True)]


def test_the_papers_model_has_its_size_and_learns_real_data(launch, real_data, tmp_path):
    short = [
        "trainer.max_steps=12",
        "trainer.log_every_n_steps=4",
        "model.batches.size=8",
        "model.schedule.warmup=10",
    ]
    table = tmp_path / "tur.tsv"
    table.write_bytes(
        b"".join((real_data / "mrl2022/inf/tur.trn").read_bytes().splitlines(keepends=True)[::100])
    )
    launch("model=transformer_paper", "data=files", f"data.train={table}", *short, f"out={tmp_path}/run")
    network = morphlab.load(tmp_path / "run").learner.network
    assert 7.3e6 < sum(weight.numel() for weight in network.parameters()) < 7.5e6
    with (tmp_path / "run/curves.csv").open() as file:
        losses = [float(point["value"]) for point in csv.DictReader(file) if point["name"] == "train/loss"]
    assert losses[-1] < losses[0] - 0.2


def test_the_papers_recipe_keeps_the_weights_of_the_best_dev_accuracy(tmp_path):
    rows = [f"{lemma}\tV;PST\t{'x' if n % 5 else 'y'}\n" for n, lemma in enumerate(LEMMAS[::3])]
    (tmp_path / "train.tsv").write_text("lemma\ttags\tform\n" + "".join(rows))
    # Early on every answer is x, which is all that dev has. Later the rare lemmas are learned by heart.
    (tmp_path / "dev.tsv").write_text("lemma\ttags\tform\n" + "".join(rows[::5]).replace("y\n", "x\n"))
    data = [
        f"data.{split}={tmp_path}/{name}.tsv"
        for split, name in (("train", "train"), ("dev", "dev"), ("test", "dev"))
    ]
    fast = [
        "model.network.dropout=0",
        "model.schedule.warmup=20",
        "model.learning_rate=0.01",
        "trainer.max_steps=160",
    ]
    (done,) = morphlab.run(
        "model=transformer_paper", "augment=none", "data=files", *data, *SMALL, *fast, f"runs={tmp_path}"
    )
    with (done.path / "curves.csv").open() as file:
        curve = [float(point["value"]) for point in csv.DictReader(file) if point["name"] == "dev/accuracy"]
    questions = [Example("inflection", row.split()[0], wanted="V;PST") for row in rows[::5]]
    answers = morphlab.load(done.path).learner.best(questions, 1)
    assert curve[-1] < max(curve) == 100 and {best.text for (best,) in answers} == {"x"}
