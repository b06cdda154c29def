"""`data=sample`: generated data for each task, so that every task runs with no network."""

from typing import Any

from pydantic import PositiveInt, validate_call

from morphlab.core.kinds import kind
from morphlab.data.corpus.generated_text import sample as corpus
from morphlab.data.frames.generated_frames import sample as frames
from morphlab.data.morphology.generated_clauses import sample as clauses


@kind("sample")
@validate_call
def sample(task: str, lang: str, rows: PositiveInt) -> Any:
    if task == "mlm":
        return corpus(lang, rows)
    if task == "frames":
        return frames(lang, rows)
    return clauses(task, lang, rows)
