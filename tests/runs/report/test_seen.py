import json

import pytest

from morphlab.cli.summary import headline, show
from morphlab.runs.job import Outcome
from morphlab.runs.report.reporting import build_report, write_report


@pytest.mark.parametrize(
    "evidence", [{"seen": {"test": 40}}, {"data_hashes": {"train": "a", "dev": "b", "test": "a"}}]
)
def test_a_score_on_training_rows_is_marked_in_every_table_and_plot(train, runs, table, tmp_path, evidence):
    for n in 0, 500:
        train(settings={"augment.n": n}, **evidence)
    report = build_report([runs], ("transformer augment.n=0 (seen)", "transformer augment.n=500"))
    assert table(report, "mrl2022, dev").rows[0][1] == "transformer augment.n=0"
    assert table(report, "mrl2022, test").rows[0][1] == "transformer augment.n=0 (seen)"
    assert [row[2] for row in table(report, "Paired").rows] == ["dev", "test (seen)"]
    assert [cell.endswith("(seen)") for cell in table(report, "The best N").rows[0][-2:]] == [False, True]
    write_report(report, tmp_path)
    for name, mark in {
        "morphology.csv": "transformer augment.n=0 (seen),inflection,tur,test",
        "score-by-n-inflection.svg": "test (seen)",
        "report.html": "40 of 40 rows seen in training",
    }.items():
        assert mark in (tmp_path / name).read_text(encoding="utf-8")


def test_a_dev_loss_on_training_rows_is_marked(train, runs, tmp_path):
    (train(seen={"dev": 40}) / "curves.csv").write_text("step,name,value\n1,dev/loss,2\n")
    write_report(build_report([runs]), tmp_path)
    assert "transformer (seen)" in (tmp_path / "loss-inflection.svg").read_text(encoding="utf-8")


def test_a_handful_of_seen_rows_are_counted_and_rename_nothing(train, runs):
    train(seen={"dev": 2})
    dev, test = build_report([runs]).tables
    assert dev.rows[0][1] == "transformer"
    assert dev.notes == ["inflection, tur, dev: 2 of 40 rows seen in training."]
    assert not any("seen" in note for note in test.notes)


def test_a_runs_summary_and_a_sweeps_listing_say_what_was_seen(train, capsys):
    folder = train(seen={"dev": 1, "test": 40})
    metrics = json.loads((folder / "metrics.json").read_bytes())
    show(Outcome(folder, metrics, finished_before=False))
    printed = capsys.readouterr().out
    assert "test (seen)" in printed and "dev (seen)" not in printed and "dev: 1 of 40 rows seen" in printed
    assert headline(metrics) == "exact match 100.0 (1 of 40 rows seen in training)"
