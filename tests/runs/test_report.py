import csv
import json
import re
import shutil
import subprocess
import sys
import unicodedata
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.core.errors import UserError
from morphlab.core.metrics import row_scores
from morphlab.data.morphology.rows import TASKS, Row
from morphlab.runs.report.mistakes import find_mistakes, mark_differences
from morphlab.runs.report.reporting import build_report, write_report
from morphlab.runs.report.results import published

LANGS = "deu", "eng", "fra", "heb", "heb_unvoc", "rus", "spa", "swa", "tur"
ROWS = [
    Row(f"verb{lemma}", f"{tense};NOM({person},SG)", f"form{lemma}{tense}{person}", "INF", f"to{lemma}")
    for lemma in range(10)
    for tense in ("PST", "FUT")
    for person in (1, 2)
]


@pytest.fixture
def runs(tmp_path):
    return tmp_path / "runs"


@pytest.fixture
def save(runs):
    """Write a run folder around the scores of its splits."""

    def write(task, splits, settings=(), **fields):
        folder = runs / task / str(len(list(runs.glob("*/*"))))
        (folder / "predictions").mkdir(parents=True)
        (folder / "config.yaml").write_text(f"task: {task}\n")
        metrics = {"format": 1, "task": task, "lang": "tur", "seed": 0, "model": "transformer"}
        metrics |= {"data": "mrl2022", "generated": False, "settings": dict(settings), "data_hashes": {}}
        metrics |= {"timings": {"cpu_seconds": 60.0}, **splits, **fields}
        (folder / "metrics.json").write_text(json.dumps(metrics))
        return folder

    return write


@pytest.fixture
def train(save):
    """Write a morphology run whose first `dev` and `test` answers have two letters too many."""

    def write(task="inflection", dev=0, test=0, rows=ROWS, **fields):
        gold = [TASKS[task].answer(row) for row in rows]
        files, splits = {}, {}
        for split, wrong in ("dev", dev), ("test", test):
            answers = ["xx" * (number < wrong) + answer for number, answer in enumerate(gold)]
            scores = [row_scores(*pair, task) for pair in zip(gold, answers, strict=True)]
            splits[split] = {"n": len(rows)} | {key: fmean(row[key] for row in scores) for key in scores[0]}
            files |= {f"{split}.tsv": answers, f"{split}.gold.tsv": gold}
        folder = save(task, splits, **fields)
        for name, answers in files.items():
            lines = ["\t".join([*TASKS[task].question(row), answers[i]]) + "\n" for i, row in enumerate(rows)]
            (folder / "predictions" / name).write_text("".join(lines), encoding="utf-8")
        return folder

    return write


def frames(p_at_1):
    scores = {f"p_at_{k}": p_at_1 + k - 1 for k in range(1, 11)}
    return {"n": 100, **scores, "intervals": {"p_at_1": [p_at_1 - 1, p_at_1 + 2]}}


def systems(runs):
    return list(dict.fromkeys(str(result.system) for result in build_report([runs]).results))


def table(report, title):
    return next(table for table in report.tables if table.title.startswith(title))


def test_the_command_prints_a_table_and_writes_the_csv_and_the_page(morphlab, train, runs, tmp_path):
    train(dev=4, test=8)
    train(dev=8, test=12, seed=1)
    train("analysis", lang="deu")
    (train(lang="swa") / "metrics.json").unlink()
    done = morphlab("report", runs, runs / "inflection", "--csv", "results/all.csv")
    assert (tmp_path / "results/all.csv").read_text(encoding="utf-8").splitlines() == [
        "model,task,lang,split,exact_match,edit_distance,edit_distance_bytes,f1,cpu_seconds",
        "transformer,inflection,tur,dev,85.0,0.3,0.3,,60.0",
        "transformer,inflection,tur,test,75.0,0.5,0.5,,60.0",
        "transformer,analysis,deu,dev,100.0,0.0,0.0,100.0,60.0",
        "transformer,analysis,deu,test,100.0,0.0,0.0,100.0,60.0",
    ]
    assert re.search(r"tur +transformer +75.0 +0.500 \[.*\n *tur +published +89.8 +0.333", done.stdout)
    assert "inflection/3: unfinished" in done.stderr.replace("\\", "/")
    assert "0.333" in (tmp_path / "report/report.html").read_text(encoding="utf-8")


def test_reporting_needs_no_torch():
    code = "import sys, morphlab.runs.report.reporting; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("task", "metric", "mean"),
    [
        ("inflection", "exact_match", 91.89),
        ("inflection", "edit_distance", 0.292),
        ("reinflection", "exact_match", 74.72),
        ("reinflection", "edit_distance", 0.705),
        ("analysis", "exact_match", 77.65),
        ("analysis", "edit_distance", 1.430),
        ("analysis", "f1", 94.17),
    ],
)
def test_the_published_cells_average_to_the_papers_means(task, metric, mean):
    cells = [published(task, "mrl2022", lang, "test")[metric] for lang in LANGS]
    assert fmean(cells) == pytest.approx(mean, rel=0.0005)


def test_published_figures_stand_only_beside_the_same_test_set(train, runs):
    train()
    train(data="sample", generated=True, rows=ROWS[:20])
    report = build_report([runs])
    assert {table.title: [row[1] for row in table.rows] for table in report.tables} == {
        "mrl2022, dev": ["transformer data=mrl2022"],
        "mrl2022, test": ["transformer data=mrl2022", "published"],
        "sample (generated), dev": ["transformer data=sample (generated)"],
        "sample (generated), test": ["transformer data=sample (generated)"],
    }


def test_a_mean_is_given_only_over_all_the_languages_that_ran(train, runs):
    train(lang="deu", test=4)
    train(lang="tur", test=8)
    train(lang="tur", model="mgpt")
    train("analysis", lang="tur")
    means = [row for row in table(build_report([runs]), "mrl2022, test").rows if row[0] == "mean"]
    assert means == [
        ["mean", "transformer", "85.0", "0.300", "", ""],
        ["mean", "published", "90.8", "0.287", "", ""],
    ]


def test_defaults_of_a_task_and_the_n_of_a_language_do_not_split_a_model(train, runs):
    train(settings={"trainer.max_epochs": 10, "augment.n": 1000})
    train(settings={"trainer.max_epochs": 10, "augment.n": 3000}, lang="deu")
    train("analysis", settings={"trainer.max_epochs": 14})
    assert systems(runs) == ["transformer"]
    assert "differs by language (deu 3000, tur 1000)" in build_report([runs]).tables[0].notes[0]


def test_only_the_default_n_is_not_called_null(train, runs):
    train(settings={"augment.n": None, "model.mlp_width": None})
    train(settings={"augment.n": 2000, "model.mlp_width": None}, lang="heb")
    assert "differs by language (heb 2000, tur default)" in build_report([runs]).tables[0].notes[0]
    train(settings={"augment.n": None, "model.mlp_width": 512})
    assert systems(runs) == ["transformer model.mlp_width=512", "transformer model.mlp_width=null"]


def test_predictions_may_have_windows_line_ends_and_a_carriage_return_in_a_cell(train, runs):
    row = Row("a\rb", "PST", "c")
    for file in (train(rows=[row]) / "predictions").iterdir():
        file.write_bytes(b"a\rb\tPST\tc\r\n")
    assert build_report([runs]).results[0].predictions == [(row, "c")]


def test_a_name_lists_the_settings_that_differ_but_not_what_follows_from_a_choice(train, runs):
    train(augment="hallucinate", settings={"model.width": 64, "model.heads": 4, "augment.share": 0.3})
    train(augment="none", settings={"model.width": 128, "model.heads": 4}, lang="deu")
    assert systems(runs) == [
        "transformer augment=hallucinate model.width=64",
        "transformer augment=none model.width=128",
    ]


def test_a_seed_handed_on_to_the_data_does_not_split_a_system(train, runs):
    for seed in 0, 1:
        train(seed=seed, settings={"seed": seed, "data.seed": seed})
    assert systems(runs) == ["transformer"]


def test_runs_on_other_files_are_not_taken_for_seeds(train, runs):
    train(data_hashes={"train": "a"})
    train(data_hashes={"train": "b"}, seed=1)
    assert [name.partition("=")[0] for name in systems(runs)] == ["transformer data.sha256"] * 2


def test_a_copied_run_counts_once_and_a_different_run_of_one_seed_stands_apart(train, runs):
    first = train(dev=4)
    shutil.copytree(first, runs / "copy/0")
    assert [len(result.runs) for result in build_report([runs]).results] == [1, 1]
    second = train(dev=8)
    assert len(systems(runs)) == 2 and f"transformer run={second}" in systems(runs)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("metrics.json", '{"format": 1, "ta'),
        ("metrics.json", "[]"),
        ("metrics.json", '{"format": 2}'),
        ("metrics.json", '{"format": 1, "dev": {"n": 1}}'),
        ("predictions/dev.tsv", "verb0\tPST\tform\n"),
        ("predictions/test.gold.tsv", ""),
        ("curves.csv", "step,name,value\n1,train/loss"),
    ],
)
def test_a_damaged_run_is_named_and_skipped(train, runs, name, content):
    train()
    damaged = train(lang="deu")
    (damaged / name).write_text(content)
    report = build_report([runs])
    assert {result.lang for result in report.results} == {"tur"}
    assert len(report.skipped) == 1 and report.skipped[0].startswith(f"{damaged}: damaged")


def test_a_folder_without_runs_is_an_error(tmp_path):
    with pytest.raises(UserError, match="no finished run"):
        build_report([tmp_path])
    with pytest.raises(UserError, match="not a folder"):
        build_report([tmp_path / "missing"])


def test_intervals_are_over_lemmas_where_the_rows_name_them(train, runs):
    for task in TASKS:
        train(task, dev=20)
    found = {
        one.task: one.intervals["exact_match"] for one in build_report([runs]).results if one.split == "dev"
    }
    assert found["inflection"] == found["analysis"] == (20, 80)
    assert found["reinflection"] == pytest.approx((35, 65), abs=2.5)


def test_two_systems_are_compared_row_by_row(train, runs):
    train(model="one", dev=4, test=4)
    train(model="other", dev=36, test=8)
    assert table(build_report([runs]), "Paired comparison: one minus other").rows == [
        ["inflection", "tur", "dev", "one", "+80.0 [+50.0, +100.0]", "ED -1.600 [-2.000, -1.000]"],
        ["inflection", "tur", "test", "unclear", "+10.0 [+0.0, +30.0]", "ED -0.200 [-0.600, +0.000]"],
    ]


def test_a_comparison_needs_known_systems_and_the_same_rows(train, runs):
    train("analysis", model="one", dev=40)
    train("analysis", model="other")
    train("analysis", model="third", rows=ROWS[:20])
    assert table(build_report([runs], ("one", "other")), "Paired").rows[0][3] == "other"
    with pytest.raises(UserError, match="'one', 'other', 'third'"):
        build_report([runs], ("one", "typo"))
    with pytest.raises(UserError, match="never answered the same rows"):
        build_report([runs], ("one", "third"))


def test_the_best_n_is_chosen_on_the_dev_mean_over_seeds(train, runs, tmp_path):
    for n, wrong, test in (0, (0, 16), 0), (500, (4, 8), 20), (2000, (8, 4), 0):
        for seed, dev in enumerate(wrong):
            train(dev=dev, test=test, seed=seed, settings={"augment.n": n})
    train(settings={"augment.n": None})
    report = build_report([runs])
    assert table(report, "The best N").notes == [
        "Not in any sweep: transformer augment.n=default (inflection, tur)."
    ]
    assert table(report, "The best N").rows[0][:4] == ["inflection", "tur", "transformer", "500"]
    write_report(report, tmp_path)
    assert "best N = 500" in (tmp_path / "score-by-n-inflection.svg").read_text(encoding="utf-8")
    assert (tmp_path / "score-by-n-inflection.png").read_bytes().startswith(b"\x89PNG")


def test_frames_get_their_csv_and_two_figures_and_an_mlm_its_row_and_curve(save, runs, tmp_path):
    save("frames", {"test": frames(60.0)}, model="roberta", lang="eng", data="frames")
    save("frames", {"test": frames(3.5)}, model="xlmr", lang="zul", data="frames")
    mlm = save("mlm", {"dev": {"loss": 4.25}}, model="zulberta", lang="zul", data="corpus")
    (mlm / "curves.csv").write_text("step,name,value\n1,train/loss,9\n2,train/loss,5\n2,dev/loss,4.25\n")
    report = build_report([runs])
    written = {path.name for path in write_report(report, tmp_path)}
    assert {"p-at-k-test.svg", "p-at-1-test.png", "loss-mlm.svg"} <= written
    assert (tmp_path / "frames.csv").read_text().splitlines() == [
        "model,lang,split,p_at_1,p_at_10",
        "roberta,eng,test,60.0,69.0",
        "xlmr,zul,test,3.5,12.5",
    ]
    assert table(report, "frames").rows[1][5] == "3.5 [2.5, 5.5]"
    assert table(report, "mlm").rows == [["zul", "dev", "zulberta", "1", "4.250", "60"]]


def test_frames_scored_on_dev_and_test_in_two_runs_are_one_system(save, runs):
    save("frames", {"dev": frames(5.0)}, model="counts", data_hashes={"dev": "a"})
    save("frames", {"test": frames(6.0)}, model="counts", data_hashes={"test": "b"})
    assert systems(runs) == ["counts"]


def test_errors_are_grouped_by_lemma_and_by_tag(train, runs):
    train("analysis", dev=6)
    found = find_mistakes(build_report([runs]).results[0])
    assert [group[:3] for group in found.by_lemma] == [("verb0", 4, 4), ("verb1", 2, 4)]
    assert found.by_tag[0][:3] == ("PST", 4, 20)
    lemma, tags = found.by_lemma[0].examples[0].predicted
    assert (lemma, tags) == ([("xx", True), ("verb0", False)], [("PST;NOM(1,SG)", False)])


def test_a_hebrew_letter_is_marked_with_its_points():
    gold, answer = mark_differences("כָּתַב", "כָּתֵב")
    assert [piece.text for piece in gold + answer if piece.differs] == ["תַ", "תֵ"]


words = st.lists(st.sampled_from(["ב", "בָּ", "בְ", "e\u0301", "e", " "]), max_size=8).map("".join)


@given(words, words)
def test_marking_keeps_both_texts_and_never_parts_a_letter_from_its_marks(gold, answer):
    ours, theirs = mark_differences(gold, answer)
    assert ["".join(piece.text for piece in side) for side in (ours, theirs)] == [gold, answer]
    assert [piece for piece in ours if not piece.differs] == [piece for piece in theirs if not piece.differs]
    assert not any(unicodedata.combining(piece.text[0]) for piece in ours + theirs)


def test_users_text_stays_text_in_the_page_the_plots_and_the_csv(train, runs, tmp_path):
    odd = "=<script>$\\x$[/b]"
    folder = train(dev=1, rows=[Row(odd, odd, odd)], lang=odd)
    (folder / "curves.csv").write_text("step,name,value\n1,train/loss,2\n")
    write_report(build_report([runs]), tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page
    assert not re.search(r'(src|href)="[^#]', page)
    with (tmp_path / "morphology.csv").open(encoding="utf-8") as lines:
        assert next(csv.DictReader(lines))["lang"] == "'" + odd


@pytest.mark.parametrize("name", ["report.html", "morphology.csv"])
def test_only_an_earlier_report_is_replaced(train, runs, tmp_path, name):
    train()
    report, out = build_report([runs]), tmp_path / "out"
    assert write_report(report, out) == write_report(report, out)
    (out / name).write_text("my notes")
    with pytest.raises(UserError, match=name):
        write_report(report, out)
    assert (out / name).read_text() == "my notes"


def test_the_plots_of_an_earlier_report_go_and_the_users_files_stay(train, save, tmp_path):
    out = tmp_path / "out"
    write_report(build_report([save("frames", {"test": frames(6.0)})]), out)
    shutil.copy(out / "p-at-k-test.svg", out / "p-at-k-dev.svg")
    (out / "p-at-1-test.svg").write_text("my edit")
    (out / "loss-mlm.png").write_text("my picture")
    write_report(build_report([train()]), out)
    mine = {"p-at-k-dev.svg", "p-at-1-test.svg", "loss-mlm.png"}
    assert {path.name for path in out.iterdir()} == mine | {"report.html", "morphology.csv", "frames.csv"}


def test_one_csv_file_cannot_hold_two_tables(train, save, runs, tmp_path):
    train()
    save("frames", {"test": frames(6.0)})
    with pytest.raises(UserError, match="both morphology and frames"):
        write_report(build_report([runs]), tmp_path, tmp_path / "all.csv")
