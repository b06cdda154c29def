"""`data=sample`: generated data for each task, so that every task runs with no network."""

from typing import Any

from morphlab.data.morphology.sample import sample as clauses


def sample(task: str, lang: str, rows: int) -> Any:
    return clauses(task, lang, rows)
