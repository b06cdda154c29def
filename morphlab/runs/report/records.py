"""Reading the predictions and learning curves that a run leaves in its folder."""

import csv
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from morphlab.data.morphology.notation import split_analysis
from morphlab.data.morphology.rows import TASKS, Row

Curves = dict[str, list[tuple[float, float]]]


class Prediction(NamedTuple):
    row: Row
    """The question with its gold answer."""
    answer: str


def read_predictions(folder: Path, split: str, task: str) -> list[Prediction]:
    """Those that have a gold answer."""
    return [_prediction(task, *texts) for texts in read_answers(folder, split) if texts[1]]


@lru_cache(maxsize=1 << 13)  # neighbouring runs on the same rows mostly agree, and can share predictions
def _prediction(task: str, question: tuple[str, ...], gold: str, answer: str) -> Prediction:
    fields = dict(zip(TASKS[task].inputs, question, strict=True)) | answer_fields(gold, task)
    return Prediction(Row(**fields), answer)


def answer_fields(answer: str, task: str) -> dict[str, str]:
    pieces = split_analysis(answer) if task == "analysis" else (answer,)
    return dict(zip(TASKS[task].outputs, pieces, strict=True))


def read_answers(folder: Path, split: str) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """Each row's input columns, its gold answer (empty if it has none) and the predicted one."""
    golds, answers = (read_columns(folder / f"{split}{suffix}") for suffix in (".gold.tsv", ".tsv"))
    questions = [columns[:-1] for columns in golds]
    if questions != [columns[:-1] for columns in answers]:
        raise ValueError(f"{split}.tsv and {split}.gold.tsv have different rows")
    return zip(
        questions, (columns[-1] for columns in golds), (columns[-1] for columns in answers), strict=True
    )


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
