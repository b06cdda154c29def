"""A split's predictions as one table, with the same columns for every task."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import wandb

from morphlab.core.metrics import row_scores
from morphlab.data.frames.frame import match_key
from morphlab.runs.report.records import read_answers, read_columns


class Answer(NamedTuple):
    input: str
    prediction: str
    gold: str
    correct: bool | None
    """None where the data has no gold answer."""


def table(folder: Path, split: str, task: str) -> wandb.Table:
    """Build the table with its errors first, so that they remain if the split is too long for W&B."""
    answers = _frames(folder, split) if task == "frames" else _forms(folder, split, task)
    ordered = sorted(answers, key=lambda answer: answer.correct is not False)
    return wandb.Table(list(Answer._fields), [list(answer) for answer in ordered[: wandb.Table.MAX_ROWS]])


def _forms(folder: Path, split: str, task: str) -> Iterator[Answer]:
    for question, _, prediction, gold in read_answers(folder, split, task):
        correct = bool(row_scores(gold, prediction, task)["exact_match"]) if gold else None
        yield Answer(" | ".join(question), prediction, gold, correct)


def _frames(folder: Path, split: str) -> Iterator[Answer]:
    for frame, gold, *words in read_columns(folder / f"{split}.tsv"):
        yield Answer(frame, ", ".join(words), gold, match_key(gold) in map(match_key, words[:1]))
