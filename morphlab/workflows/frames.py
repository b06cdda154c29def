"""Frame filling: how often the blanked word is among a filler's first k candidates."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from morphlab.api.frames import FrameFiller
from morphlab.data.frames.frame import Frame, match_key
from morphlab.data.frames.sets import FrameSets
from morphlab.errors import UserError
from morphlab.files import write_text
from morphlab.fillers.base import Fill
from morphlab.scoring.intervals import interval
from morphlab.workflows import settings
from morphlab.workflows.job import Job

K = 10
EXAMPLES, SHOWN = 5, 3


def run(job: Job) -> dict[str, Any]:
    _check(job)
    if not job.leads:
        return {}
    model = FrameFiller(settings.build(job.config.model, "model"))
    results: dict[str, Any] = {}
    for split, frames in job.source.splits.items():
        proposed = model.fill_batch(frames, K)
        results[split] = precision(frames, proposed)
        if "base_url" in job.config.model:
            results[split]["unusable"] = proposed.count([])
        rows = [
            [f.sentence(), f.answer, *(fill.word for fill in fills)]
            for f, fills in zip(frames, proposed, strict=True)
        ]
        write_text(job.folder.predictions / f"{split}.tsv", "".join("\t".join(row) + "\n" for row in rows))
        shown = rows[:: -(-len(rows) // EXAMPLES)]
        results["examples"] = {
            "columns": ["frame", "candidates", "gold"],
            "rows": [[frame, ", ".join(words[:SHOWN]), answer] for frame, answer, *words in shown],
        }
    return results


def precision(frames: Sequence[Frame], proposed: Sequence[Sequence[Fill]]) -> dict[str, Any]:
    """P@1 to P@10 in percent, with their intervals."""
    matches = [
        [match_key(fill.word) == match_key(frame.answer) for fill in fills]
        for frame, fills in zip(frames, proposed, strict=True)
    ]
    hits = {f"p_at_{k}": [100.0 * any(row[:k]) for row in matches] for k in range(1, K + 1)}
    return {
        "n": len(frames),
        **{name: fmean(values) for name, values in hits.items()},
        "intervals": {name: list(interval(values)) for name, values in hits.items()},
    }


def _check(job: Job) -> None:
    model, tokenizer = job.config.model, job.config.data.get("tokenizer")
    if not isinstance(job.source, FrameSets):
        raise UserError("task=frames needs frames. Choose data=frames, bitext or sample.")
    if "batches" in model:
        raise UserError(
            "That model is a recipe for training. Choose model=xlmr, roberta or chat, or for a finished run "
            "of task=mlm, model=trained model.path=RUN."
        )
    if tokenizer and tokenizer == model.get("name"):
        raise UserError(
            "Blanks cut by the model's own tokenizer would favour it. Choose another data.tokenizer."
        )
