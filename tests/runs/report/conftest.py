import json
from statistics import fmean

import pytest

from morphlab.core.metrics import row_scores
from morphlab.data.morphology.rows import TASKS, Row
from morphlab.runs.report.reporting import build_report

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
    """Write a morphology run whose first `dev` and `test` answers, or those listed, are too long."""

    def write(task="inflection", dev=0, test=0, rows=ROWS, seen=(), **fields):
        gold = [TASKS[task].answer(row) for row in rows]
        files, splits = {}, {}
        for split, wrong in ("dev", dev), ("test", test):
            wrong = range(wrong) if isinstance(wrong, int) else wrong
            answers = ["xx" * (number in wrong) + answer for number, answer in enumerate(gold)]
            scores = [row_scores(*pair, task) for pair in zip(gold, answers, strict=True)]
            splits[split] = {"n": len(rows)} | {key: fmean(row[key] for row in scores) for key in scores[0]}
            files |= {f"{split}.tsv": answers, f"{split}.gold.tsv": gold}
        for split, count in dict(seen).items():
            splits[split]["seen"] = count
        folder = save(task, splits, **fields)
        for name, answers in files.items():
            lines = ["\t".join([*TASKS[task].question(row), answers[i]]) + "\n" for i, row in enumerate(rows)]
            (folder / "predictions" / name).write_text("".join(lines), encoding="utf-8")
        return folder

    return write


@pytest.fixture
def rows():
    return ROWS


@pytest.fixture
def frames():
    """The scores of a split of frames."""

    def scores(p_at_1):
        precisions = {f"p_at_{k}": p_at_1 + k - 1 for k in range(1, 11)}
        return {"n": 100, **precisions, "intervals": {"p_at_1": [p_at_1 - 1, p_at_1 + 2]}}

    return scores


@pytest.fixture
def systems(runs):
    """The names of the systems among the runs so far."""
    return lambda: list(dict.fromkeys(str(result.system) for result in build_report([runs]).results))


@pytest.fixture
def table():
    """Find a report's table by the start of its title."""
    return lambda report, title: next(table for table in report.tables if table.title.startswith(title))
