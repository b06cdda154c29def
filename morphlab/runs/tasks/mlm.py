"""A masked language model: tokenize, train, then build the filler around the network as it was saved."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from morphlab.api.loading import load
from morphlab.core.errors import UserError, named_errors
from morphlab.core.kinds import kind
from morphlab.core.model_folder import locate
from morphlab.data.corpus.store import Corpus
from morphlab.data.frames.frame import Frame
from morphlab.fillers.counts.lexicon import require_words
from morphlab.fillers.masked.cloze import Cloze
from morphlab.fillers.masked.masked_module import MaskedModule, evaluate
from morphlab.fillers.masked.padded import Padded, load_masked
from morphlab.fillers.masked.token_files import Tokens, pretrained_tokenizer, train_tokenizer
from morphlab.fillers.masked.tokenizer import FrameTokenizer
from morphlab.fillers.mixture.mixer_training import Recipe, held_out_frames, train_mixture
from morphlab.fillers.mixture.mixture import filling_device
from morphlab.runs import settings
from morphlab.runs.identity import digest
from morphlab.runs.job import Job
from morphlab.runs.report.records import read_curves
from morphlab.runs.tasks.card import plot_losses, write_card
from morphlab.training.registry import datamodule

log = logging.getLogger(__name__)

EXAMPLES, EXAMPLE_LENGTH, SHOWN = 5, 60, 3
NOT_FOR_THE_MODULE = ("batches", "threads", "vocabulary", "filler")


@kind("mlm")
def run(job: Job) -> dict[str, Any]:
    model = settings.plain(job.config.model)
    module_class = settings.locate(model["_target_"])
    _check(job, module_class)
    with named_errors("model.filler"):
        recipe = TypeAdapter(Recipe).validate_python(model["filler"])
    if model["name"] is not None:
        model["name"] = locate(str(model["name"]))
    frames = held_out_frames(job.source, job.config.seed)
    if not frames:
        raise UserError(f"The corpus {job.source.path} has no validation text. Build it from more lines.")
    shown = sorted(frames[: 10 * EXAMPLES], key=lambda f: abs(len(f.sentence()) - EXAMPLE_LENGTH))[:EXAMPLES]
    with _tokenized(job, model["name"]) as tokens:
        data = datamodule(**model["batches"], source=tokens, seed=job.config.seed)
        own = settings.arguments(model, "model", without=NOT_FOR_THE_MODULE)
        module = settings.call(module_class, "model", data, **own)
        job.fit(module, data)
        if not job.leads:
            return {}
        with job.saving("mlm") as folder:
            module.save(folder)
            scores = _complete(job, folder, data, recipe, [frame for frame in frames if frame not in shown])
    proposed = load(job.folder.model, job.predictor).fill_batch(shown, SHOWN)
    rows = [
        [frame.sentence("___"), ", ".join(fill.word for fill in fills), frame.answer]
        for frame, fills in zip(shown, proposed, strict=True)
    ]
    return {"dev": scores, "examples": {"columns": ["frame", "candidates", "gold"], "rows": rows}}


def _check(job: Job, module_class: Any) -> None:
    if not isinstance(job.source, Corpus):
        raise UserError("task=mlm needs a corpus. Choose data=corpus data.path=DIR, or data=sample.")
    if not (isinstance(module_class, type) and issubclass(module_class, MaskedModule)):
        raise UserError("That model does not do task=mlm. Choose model=zulberta_small or zulberta.")
    require_words(job.source)
    if job.leads and job.source.lang not in (job.config.lang, "und"):
        log.info(
            "The corpus is in %s, and the model will be labelled lang=%s.", job.source.lang, job.config.lang
        )


@contextmanager
def _tokenized(job: Job, name: str | None) -> Iterator[Tokens]:
    """Yield the corpus as tokens. The leader keeps them for resuming, and other nodes make their own."""
    corpus, vocabulary = job.source, job.config.model.vocabulary
    identity = {"name": name, "vocabulary": vocabulary, **corpus.hashes}
    with nullcontext(job.folder.checkpoints) if job.leads else TemporaryDirectory() as folder:
        tokens = Tokens(Path(folder, f".tokens-{digest(identity)}"), corpus)
        if not tokens.folder.exists():
            with named_errors("model"):
                tokens.write(
                    pretrained_tokenizer(name) if name else train_tokenizer(corpus, vocabulary=vocabulary)
                )
        yield tokens


def _complete(job: Job, folder: Path, data: Any, recipe: Recipe, frames: list[Frame]) -> dict[str, float]:
    """Score the network in `folder`, and add the filler and the card to it."""
    config, corpus, curves = job.config, job.source, read_curves(job.folder.curves)
    network, tokenizer = load_masked(folder, filling_device(job.accelerator))
    scores, steps = evaluate(network, data.dev_batches()), int(curves["train/loss"][-1][0])
    if not isfinite(scores["loss"]):
        raise UserError(f"Training diverged: the loss is {scores['loss']}. Lower the model's learning rates.")
    batches = steps * (config.trainer.get("accumulate_grad_batches") or 1)
    recipe = recipe.shortened(min(1, batches / data.budget))  # so that a short trial is short throughout
    cloze = Cloze(Padded(network, tokenizer.pad_token_id), FrameTokenizer.of(tokenizer))
    train_mixture(corpus, cloze, frames, recipe, config.seed).save(folder)
    write_card(folder / "README.md", corpus, config, network, steps, scores)
    plot_losses(job.folder.path / "loss.png", curves)
    return scores
