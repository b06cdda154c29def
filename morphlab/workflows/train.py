"""The one training workflow: a datamodule from the registry, a module from the config, a sealed model."""

from collections.abc import Callable
from pathlib import Path

import torch
from hydra.utils import instantiate

from morphlab.data.registry import datamodule
from morphlab.files import atomic
from morphlab.models.folder import seal
from morphlab.training.fit import fit
from morphlab.workflows import settings
from morphlab.workflows.job import Job

NOT_FOR_THE_MODULE = ("batches", "threads", "beam", "vocabulary", "filler")


def train(job: Job, describe: Callable[[Path], None]) -> None:
    """Train or resume, and write the model folder. `describe` adds the task's own files to it."""
    config, folder = job.config, job.folder
    model = settings.plain(config.model)
    torch.manual_seed(config.seed)
    augment = {"augment": instantiate(config.augment, _partial_=True)} if "augment" in config else {}
    with settings.named_errors("model.batches"):
        data = datamodule(**model["batches"], source=job.source, seed=config.seed, **augment)
    recipe = {key: value for key, value in model.items() if key not in NOT_FOR_THE_MODULE}
    module = settings.build(recipe, "model", data=data)
    fit(
        module,
        data,
        settings.plain(config.trainer),
        accelerator=job.accelerator,
        checkpoint=folder.checkpoints / "last.ckpt",
        checkpoint_seconds=config.checkpoint_seconds,
        curves=folder.curves,
        clock=job.clock,
        logger=job.tracker.lightning,
    )
    if job.leads:
        with atomic(folder.model) as partial:
            partial.mkdir()
            module.save(partial)
            describe(partial)
            generated = getattr(job.source, "generated", False)
            seal(partial, module.kind, task=config.task, lang=config.lang, generated=generated)
