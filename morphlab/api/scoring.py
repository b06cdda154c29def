"""Scoring a file of predictions against a file of gold answers."""

from collections.abc import Sequence
from pathlib import Path

from morphlab.core import metrics
from morphlab.core.errors import UserError
from morphlab.data.morphology.answers import paired_answers
from morphlab.data.morphology.rows import TASKS


def score(
    gold: Path | str,
    predicted: Path | str,
    task: str,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
) -> dict[str, float]:
    """Return the shared task's measures, as `morphlab score` prints them. `columns` describes the gold."""
    if task not in TASKS:
        raise UserError(f"There is no task '{task}' to score. Choose --task from: {', '.join(TASKS)}.")
    return metrics.score(*paired_answers(gold, predicted, TASKS[task], columns, encoding), task)
