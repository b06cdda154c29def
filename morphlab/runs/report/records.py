"""Reading the predictions and learning curves that a run leaves in its folder."""

import csv
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from morphlab.core.metrics import closest_golds
from morphlab.data.morphology.notation import split_analysis
from morphlab.data.morphology.rows import TASKS, Row

Curves = dict[str, list[tuple[float, float]]]


class Prediction(NamedTuple):
    row: Row
    """The question with its gold answer."""
    answer: str
    gold: str
    """What the answer is held to: the nearest of the golds that are listed for the question."""


class Answered(NamedTuple):
    question: tuple[str, ...]
    own_gold: str
    """Empty if the row has none."""
    answer: str
    gold: str


def read_predictions(folder: Path, split: str, task: str) -> list[Prediction]:
    """Read the predictions of the rows that have a gold answer."""
    return [_prediction(task, row) for row in read_answers(folder, split, task) if row.gold]


@lru_cache(maxsize=1 << 13)  # neighbouring runs on the same rows mostly agree, and can share predictions
def _prediction(task: str, row: Answered) -> Prediction:
    fields = dict(zip(TASKS[task].inputs, row.question, strict=True)) | answer_fields(row.own_gold, task)
    return Prediction(Row(**fields), row.answer, row.gold)


def answer_fields(answer: str, task: str) -> dict[str, str]:
    pieces = split_analysis(answer) if task == "analysis" else (answer,)
    return dict(zip(TASKS[task].outputs, pieces, strict=True))


def read_answers(folder: Path, split: str, task: str) -> list[Answered]:
    """Read a split's gold and predicted files side by side."""
    expected, found = (read_columns(folder / f"{split}{suffix}") for suffix in (".gold.tsv", ".tsv"))
    questions = [columns[:-1] for columns in expected]
    if questions != [columns[:-1] for columns in found]:
        raise ValueError(f"{split}.tsv and {split}.gold.tsv have different rows")
    golds, answers = ([columns[-1] for columns in rows] for rows in (expected, found))
    return list(map(Answered, questions, golds, answers, closest_golds(questions, golds, answers, task)))


def read_columns(path: Path) -> list[tuple[str, ...]]:
    # Only a line feed ends a row: a cell may hold a carriage return.
    lines = path.read_bytes().decode("utf-8-sig").replace("\r\n", "\n").split("\n")
    return [tuple(line.split("\t")) for line in lines if line]


def read_curves(path: Path) -> Curves:
    curves: Curves = {}
    if path.exists():
        with path.open(encoding="utf-8-sig", newline="") as lines:
            for point in csv.DictReader(lines):
                curves.setdefault(point["name"], []).append((float(point["step"]), float(point["value"])))
    return curves
