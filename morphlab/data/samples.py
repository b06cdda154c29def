"""`data=sample`: generated data for each task, so that every task runs with no network."""

from typing import Any

from morphlab.data.corpus.sample import sample as corpus
from morphlab.data.frames.sample import sample as frames
from morphlab.data.morphology.sample import sample as clauses


def sample(task: str, lang: str, rows: int) -> Any:
    if task == "mlm":
        return corpus(lang, rows)
    if task == "frames":
        return frames(lang, rows)
    return clauses(task, lang, rows)
