"""A masked language model: tokenize, train, then build the filler around the network as it was saved."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import replace
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from morphlab.api.loading import load
from morphlab.api.mlm import filling_device
from morphlab.data.corpus.store import Corpus
from morphlab.data.frames.frame import Frame
from morphlab.data.masked.tokens import Tokens, pretrained_tokenizer, train_tokenizer
from morphlab.data.registry import datamodule
from morphlab.errors import UserError
from morphlab.fillers.cloze import Cloze
from morphlab.fillers.speller import Speller
from morphlab.models.devices import choose_device
from morphlab.models.folder import locate
from morphlab.models.padded import Padded, load_masked
from morphlab.training.masked import evaluate
from morphlab.training.mixture import Recipe, held_out_frames, train_mixture
from morphlab.workflows import settings
from morphlab.workflows.card import plot_losses, write_card
from morphlab.workflows.job import Job
from morphlab.workflows.report.records import read_curves
from morphlab.workflows.run_folder import digest
from morphlab.workflows.train import train

log = logging.getLogger(__name__)

EXAMPLES, EXAMPLE_LENGTH, SHOWN = 5, 60, 3


def run(job: Job) -> dict[str, Any]:
    _check(job)
    corpus, config = job.source, deepcopy(job.config)
    with settings.named_errors("model.filler"):
        recipe = TypeAdapter(Recipe).validate_python(settings.plain(config.model)["filler"])
    if config.model.name is not None:
        config.model.name = locate(str(config.model.name))
    frames = held_out_frames(corpus, config.seed)
    if not frames:
        raise UserError(f"The corpus {corpus.path} has no validation text. Build it from more lines.")
    shown = sorted(frames[: 10 * EXAMPLES], key=lambda f: abs(len(f.sentence()) - EXAMPLE_LENGTH))[:EXAMPLES]
    scores: dict[str, float] = {}

    def describe(folder: Path) -> None:
        scores.update(_complete(job, folder, recipe, [frame for frame in frames if frame not in shown]))

    with _tokenized(job, config.model.name) as tokens:
        job = replace(job, config=config, source=tokens)
        train(job, describe)
    if not job.leads:
        return {}
    proposed = load(job.folder.model, job.predictor).fill_batch(shown, SHOWN)
    rows = [
        [frame.sentence("___"), ", ".join(fill.word for fill in fills), frame.answer]
        for frame, fills in zip(shown, proposed, strict=True)
    ]
    return {"dev": scores, "examples": {"columns": ["frame", "candidates", "gold"], "rows": rows}}


def _check(job: Job) -> None:
    if not isinstance(job.source, Corpus):
        raise UserError("task=mlm needs a corpus. Choose data=corpus data.path=DIR, or data=sample.")
    if "filler" not in job.config.model:
        raise UserError("That model does not do task=mlm. Choose model=zulberta_small or zulberta.")
    if job.leads and job.source.lang not in (job.config.lang, "und"):
        log.info(
            "The corpus is in %s, and the model will be labelled lang=%s.", job.source.lang, job.config.lang
        )


@contextmanager
def _tokenized(job: Job, name: str | None) -> Iterator[Tokens]:
    """The leader keeps its tokens for resuming. Other nodes make the same ones, and need no shared disk."""
    corpus, vocabulary = job.source, job.config.model.vocabulary
    identity = {"name": name, "vocabulary": vocabulary, **corpus.hashes}
    with nullcontext(job.folder.checkpoints) if job.leads else TemporaryDirectory() as folder:
        tokens = Tokens(Path(folder, f".tokens-{digest(identity)}"), corpus)
        if not tokens.folder.exists():
            tokens.write(train_tokenizer(corpus, vocabulary) if name is None else pretrained_tokenizer(name))
        yield tokens


def _complete(job: Job, folder: Path, recipe: Recipe, frames: list[Frame]) -> dict[str, float]:
    """Score the network in `folder`, and add the filler and the card to it."""
    config, corpus, curves = job.config, job.source.corpus, read_curves(job.folder.curves)
    data: Any = datamodule(**config.model.batches, source=job.source, seed=config.seed)
    network, tokenizer = load_masked(folder, filling_device(choose_device(job.predictor)))
    scores, steps = evaluate(network, data.dev_batches()), int(curves["train/loss"][-1][0])
    if not isfinite(scores["loss"]):
        raise UserError(f"Training diverged: the loss is {scores['loss']}. Lower the model's learning rates.")
    batches = steps * (config.trainer.get("accumulate_grad_batches") or 1)
    recipe = recipe.shortened(min(1, batches / data.budget))  # so that a short trial is short throughout
    cloze = Cloze(Padded(network, tokenizer.pad_token_id), Speller.of(tokenizer))
    train_mixture(corpus, cloze, frames, recipe, config.seed, config.trainer.enable_progress_bar).save(folder)
    write_card(folder / "README.md", corpus, config, network, steps, scores)
    plot_losses(job.folder.path / "loss.png", curves)
    return scores
