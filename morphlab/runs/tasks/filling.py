"""Frame filling: how often the blanked word is among a filler's first k candidates."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from morphlab.api.frames import FrameFiller, questions
from morphlab.core.errors import UserError
from morphlab.core.files import write_text
from morphlab.core.intervals import interval
from morphlab.core.kinds import kind, kind_of
from morphlab.data.frames.frame import Frame, match_key
from morphlab.data.frames.sets import FrameSets
from morphlab.data.frames.slot import Slot
from morphlab.fillers.filler import Fill, distinct
from morphlab.learners.learner import Learner
from morphlab.runs import settings
from morphlab.runs.job import Job

K = 10
EXAMPLES, SHOWN = 5, 3
WHOLE_WORDS = ("masked", "plain", "trained", "counts")
"""The kinds of filler that cannot be asked for a token, except with one mask."""


@kind("frames", 2)
def run(job: Job) -> dict[str, Any]:
    target = settings.locate(job.config.model._target_)
    _check(job, target)
    if not job.leads:
        return {}
    model = FrameFiller(settings.build(settings.plain(job.config.model), "model"))
    results: dict[str, Any] = {}
    of_tokens = bool(job.config.data.get("tokenizer"))
    one_mask = job.config.model.get("one_mask")
    for split, frames in job.source.splits.items():
        if one_mask or (of_tokens and kind_of(target).name not in WHOLE_WORDS):
            proposed = [distinct(fills, K) for fills in model.filler.propose(questions(frames), K)]
        else:
            frames = [frame._replace(answer=Slot.of(frame).around(frame.answer)) for frame in frames]
            proposed = model.fill_batch(frames, K)
        results[split] = precision(frames, proposed)
        if kind_of(target).name == "chat":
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
    """Return P@1 to P@10 in percent, with their intervals."""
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


def _check(job: Job, target: Any) -> None:
    model, tokenizer = job.config.model, job.config.data.get("tokenizer")
    if not isinstance(job.source, FrameSets):
        raise UserError("task=frames needs frames. Choose data=frames, bitext or sample.")
    if kind_of(target).name in ("mlm", "filler") or (
        isinstance(target, type) and issubclass(target, Learner)
    ):
        raise UserError(
            "That model is a recipe for training. Choose model=xlmr, roberta or chat, or for a finished run "
            "of task=mlm, model=trained model.path=RUN."
        )
    if tokenizer and tokenizer == model.get("name"):
        raise UserError(
            "Blanks cut by the model's own tokenizer would favour it. Choose another data.tokenizer."
        )
