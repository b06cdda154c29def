from pathlib import Path

import pytest

from morphlab.core.errors import UserError
from morphlab.runs.report.reporting import build_report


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


def test_a_run_of_format_1_opens():
    report = build_report([Path(__file__).parents[2] / "format_1"])
    assert [(one.name, one.scores["exact_match"]) for one in report.results] == [("transformer", 100)] * 2
