"""Scoring a file of predictions against a file of gold answers."""

from collections.abc import Sequence
from pathlib import Path

from morphlab.core import metrics
from morphlab.core.errors import UserError
from morphlab.data.morphology.answers import paired_answers
from morphlab.data.morphology.markers import Markers, Marks
from morphlab.data.morphology.rows import TASKS


def score(
    gold: Path | str,
    predicted: Path | str,
    task: str,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
    *,
    gap: Marks = None,
    none: Marks = None,
    variants: Marks = None,
) -> dict[str, float]:
    """Return the shared task's measures, as `morphlab score` prints them.

    `columns` describes the gold file. `gap`, `none` and `variants` replace the usual markers in its cells.
    """
    if task not in TASKS:
        raise UserError(f"There is no task '{task}' to score. Choose --task from: {', '.join(TASKS)}.")
    markers = Markers.of(gap, none, variants)
    return metrics.score(*paired_answers(gold, predicted, TASKS[task], columns, encoding, markers), task)
