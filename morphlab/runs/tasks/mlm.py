"""A masked language model: tokenize, train, then build the filler around the network as it was saved.

`model=filler` builds the filler alone.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from math import ceil, isfinite
from pathlib import Path
from statistics import fmean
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
from morphlab.fillers.mixture.mixture import Mixture, filling_device
from morphlab.runs import settings
from morphlab.runs.identity import digest
from morphlab.runs.job import Job
from morphlab.runs.report.records import read_curves
from morphlab.runs.tasks.card import plot_losses, write_card
from morphlab.runs.tasks.filling import K, precision
from morphlab.training.registry import datamodule

log = logging.getLogger(__name__)

EXAMPLES, EXAMPLE_LENGTH, SHOWN = 5, 60, 3
DEV_SHARE, DEV_FRAMES = 0.2, 1000
"""A filler without a network is scored on that share of the validation frames, up to so many."""
NOT_FOR_THE_MODULE = ("batches", "threads", "vocabulary", "filler")


@kind("mlm")
def run(job: Job) -> dict[str, Any]:
    model = settings.plain(job.config.model)
    target = settings.locate(model["_target_"])
    _check(job, target)
    with named_errors("model.filler"):
        recipe = TypeAdapter(Recipe).validate_python(model["filler"])
    frames = held_out_frames(job.source, job.config.seed)
    if not frames:
        raise UserError(f"The corpus {job.source.path} has no validation text. Build it from more lines.")
    shown = sorted(frames[: 10 * EXAMPLES], key=lambda f: abs(len(f.sentence()) - EXAMPLE_LENGTH))[:EXAMPLES]
    train = _filler_alone if target is train_mixture else _with_network
    scores = train(job, model, recipe, [frame for frame in frames if frame not in shown])
    if not job.leads:
        return {}
    proposed = load(job.folder.model, job.predictor).fill_batch(shown, SHOWN)
    rows = [
        [frame.sentence("___"), ", ".join(fill.word for fill in fills), frame.answer]
        for frame, fills in zip(shown, proposed, strict=True)
    ]
    return {"dev": scores, "examples": {"columns": ["frame", "candidates", "gold"], "rows": rows}}


def _with_network(job: Job, model: dict[str, Any], recipe: Recipe, frames: list[Frame]) -> dict[str, Any]:
    """Train and save the masked network and its filler, and return the network's scores."""
    if model["name"] is not None:
        model["name"] = locate(str(model["name"]))
    with _tokenized(job, model["name"]) as tokens:
        data = datamodule(**model["batches"], source=tokens, seed=job.config.seed)
        own = settings.arguments(model, "model", without=NOT_FOR_THE_MODULE)
        module = settings.call(settings.locate(model["_target_"]), "model", data, **own)
        job.fit(module, data)
        if not job.leads:
            return {}
        with job.saving("mlm") as folder:
            module.save(folder)
            return _complete(job, folder, data, recipe, frames)


def _filler_alone(job: Job, model: dict[str, Any], recipe: Recipe, frames: list[Frame]) -> dict[str, Any]:
    """Train and save the filler, and return its scores on frames that the mixer did not learn from."""
    for key in model.keys() - {"_target_", "filler", "threads"}:
        raise UserError(f"model=filler has no setting model.{key}. Its own are under model.filler.")
    if not frames:
        raise UserError(
            f"The corpus {job.source.path} has too little validation text. Build it from more lines."
        )
    if not job.leads:
        return {}
    dev = frames[: min(DEV_FRAMES, ceil(DEV_SHARE * len(frames)))]
    with job.saving("mlm") as folder:
        train_mixture(job.source, None, frames[len(dev) :], recipe, job.config.seed).save(folder)
        filler = Mixture.load(folder, "cpu")
        loss = -fmean(filler.score(frame, [frame.answer])[0] for frame in dev)
        scores = {"loss": loss} | precision(dev, filler.propose(dev, K))
        write_card(folder / "README.md", job.source, job.config, scores)
    return scores


def _check(job: Job, target: Any) -> None:
    if not isinstance(job.source, Corpus):
        raise UserError("task=mlm needs a corpus. Choose data=corpus data.path=DIR, or data=sample.")
    if not (target is train_mixture or (isinstance(target, type) and issubclass(target, MaskedModule))):
        raise UserError("That model does not do task=mlm. Choose model=zulberta_small, zulberta or filler.")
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
    write_card(folder / "README.md", corpus, config, scores, network, steps)
    plot_losses(job.folder.path / "loss.png", curves)
    return scores
