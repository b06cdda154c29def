"""One way to fit any of the modules, on any accelerator and any number of processes."""

import logging
from inspect import signature
from math import ceil
from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import BaseModel, PositiveInt
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import ModelCheckpoint
from pytorch_lightning.loggers import Logger
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from morphlab.core.devices import device_type, has_bfloat16
from morphlab.core.errors import UserError, named_errors
from morphlab.training import processes
from morphlab.training.callbacks import Checkpoint, Curves
from morphlab.training.clock import Clock
from morphlab.training.module import TrainingModule
from morphlab.training.stream import Stream

log = logging.getLogger(__name__)

OURS = {"accelerator", "logger", "plugins", "default_root_dir", "enable_checkpointing"}
TRAINER_SETTINGS = sorted(set(signature(Trainer).parameters) - OURS)
MOST_VALIDATIONS = 20


class Lengths(BaseModel):
    """The Trainer's settings that morphlab reads too. Lightning has -1 for no limit."""

    max_steps: PositiveInt | Literal[-1] = -1
    max_epochs: PositiveInt | Literal[-1] = -1
    accumulate_grad_batches: PositiveInt = 1
    log_every_n_steps: PositiveInt = 50


class Monitored(Callback):
    """Puts the curves' latest points where Lightning's callbacks look for what they `monitor`."""

    def __init__(self, curves: Curves) -> None:
        self.curves = curves

    def on_validation_end(self, trainer: Trainer, module: LightningModule) -> None:
        for name, line in self.curves.points.items():
            if line:
                trainer.callback_metrics[name] = torch.tensor(next(reversed(line.values())))


@processes.hushed()
def fit(
    module: TrainingModule,
    data: Stream,
    settings: dict[str, Any],
    *,
    accelerator: str,
    checkpoint: Path,
    checkpoint_seconds: float,
    curves: Path,
    clock: Clock,
    logger: Logger | None,
    share: float = 1.0,
) -> None:
    """Train to the end, from `checkpoint` if it exists. `settings` are those of Lightning's Trainer."""
    for name in settings.keys() - set(TRAINER_SETTINGS):
        raise UserError(f"There is no setting trainer.{name}. Choose from: {', '.join(TRAINER_SETTINGS)}.")
    settings = {name: value for name, value in settings.items() if value is not None}
    with named_errors("trainer"):
        lengths = Lengths(**settings)
    accumulate = lengths.accumulate_grad_batches
    batches = _limited(data.batches_per_epoch, settings.pop("limit_train_batches", 1.0))
    per_epoch = max(1, batches // accumulate)
    limits = [limit for limit in (lengths.max_steps, lengths.max_epochs * per_epoch) if limit > 0]
    steps = ceil(share * min(limits, default=max(1, data.budget // accumulate)))
    between_validations = min(steps, max(per_epoch, steps // MOST_VALIDATIONS))
    theirs = _users_callbacks(settings.pop("callbacks", []))
    recorder = Curves(curves, lengths.log_every_n_steps)
    saver = Checkpoint(checkpoint, per_epoch, checkpoint_seconds, clock)  # last, to save the others' states
    callbacks = [recorder, *([Monitored(recorder), *theirs] if theirs else []), saver]
    if settings.get("precision") == "auto":
        settings["precision"] = "bf16-mixed" if has_bfloat16(accelerator) else "32-true"
    defaults: dict[str, Any] = {
        "val_check_interval": between_validations * accumulate,
        "check_val_every_n_epoch": None,
        "num_sanity_val_steps": 0,
        "use_distributed_sampler": False,
        "enable_model_summary": False,
        "inference_mode": accelerator != "tpu",
    }
    settings.update(max_steps=steps, max_epochs=-1, enable_progress_bar=False)
    try:
        settings |= processes.arrangement(accelerator, settings)
        trainer = Trainer(
            **defaults | settings,
            accelerator=device_type(accelerator),
            callbacks=callbacks,
            logger=logger or False,
            default_root_dir=checkpoint.parent,
            enable_checkpointing=any(isinstance(one, ModelCheckpoint) for one in theirs),
        )
    except (MisconfigurationException, ValueError, TypeError, RuntimeError) as error:
        raise UserError(f"Lightning refuses the trainer settings: {error}") from None
    processes.check_count(trainer)
    if checkpoint.exists():
        log.info("Resuming from step %d of %d.", _saved_step(checkpoint), steps)
    try:
        with processes.supervised(trainer):
            trainer.fit(module, datamodule=data, ckpt_path=checkpoint if checkpoint.exists() else None)
    except (MisconfigurationException, RuntimeError) as error:
        if not isinstance(error, MisconfigurationException) and "Early stopping" not in str(error):
            raise
        raise UserError(f"Lightning refuses the trainer settings: {error}") from None


def _users_callbacks(given: Any) -> list[Callback]:
    """Take the callbacks from a mapping by name, or from a list."""
    listed = list(given.values()) if isinstance(given, dict) else given
    callbacks = [one for one in (listed if isinstance(listed, list) else [listed]) if one is not None]
    if not all(isinstance(one, Callback) for one in callbacks):
        raise UserError("Each of trainer.callbacks must be a Lightning Callback, named by its _target_.")
    return callbacks


def _limited(batches: int, limit: float) -> int:
    return min(batches, limit) if isinstance(limit, int) else int(batches * limit)


def _saved_step(checkpoint: Path) -> int:
    try:
        return torch.load(checkpoint, "cpu", weights_only=True, mmap=True)["global_step"]
    except Exception:
        raise UserError(
            f"The checkpoint {checkpoint} is damaged. Delete it to train from the start."
        ) from None
