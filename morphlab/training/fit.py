"""One way to fit any of the modules, on any accelerator and any number of processes."""

import logging
from inspect import signature
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.loggers import Logger
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from morphlab.data.stream import Stream
from morphlab.errors import UserError
from morphlab.models.devices import device_type, has_bfloat16
from morphlab.training import processes
from morphlab.training.callbacks import Checkpoint, Curves
from morphlab.training.clock import Clock
from morphlab.training.module import TrainingModule

log = logging.getLogger(__name__)

OURS = {"accelerator", "callbacks", "logger", "plugins", "default_root_dir", "enable_checkpointing"}
TRAINER_SETTINGS = sorted(set(signature(Trainer).parameters) - OURS)
MOST_VALIDATIONS = 20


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
) -> None:
    """Train to the end, from `checkpoint` if it exists. `settings` are those of Lightning's Trainer."""
    for name in settings.keys() - set(TRAINER_SETTINGS):
        raise UserError(f"There is no setting trainer.{name}. Choose from: {', '.join(TRAINER_SETTINGS)}.")
    settings = {name: value for name, value in settings.items() if value is not None}
    accumulate = _positive(settings, "accumulate_grad_batches") or 1
    per_epoch = max(
        1, _limited(data.batches_per_epoch, settings.pop("limit_train_batches", 1.0)) // accumulate
    )
    limits = [_positive(settings, "max_steps"), _positive(settings, "max_epochs") * per_epoch]
    steps = min(filter(None, limits), default=max(1, data.budget // accumulate))
    between_validations = min(steps, max(per_epoch, steps // MOST_VALIDATIONS))
    callbacks: list[Callback] = [
        Curves(
            curves, _positive(settings, "log_every_n_steps") or 50, settings.pop("enable_progress_bar", True)
        ),
        Checkpoint(checkpoint, per_epoch, checkpoint_seconds, clock),
    ]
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
    settings.update(max_steps=steps, max_epochs=-1)
    try:
        settings |= processes.arrangement(accelerator, settings)
        trainer = Trainer(
            **defaults | settings,
            accelerator=device_type(accelerator),
            callbacks=callbacks,
            logger=logger or False,
            default_root_dir=checkpoint.parent,
            enable_checkpointing=False,
            enable_progress_bar=False,
        )
    except (MisconfigurationException, ValueError, TypeError, RuntimeError) as error:
        raise UserError(f"Lightning refuses the trainer settings: {error}") from None
    processes.check_count(trainer)
    if checkpoint.exists():
        log.info("Resuming from step %d of %d.", _saved_step(checkpoint), steps)
    with processes.supervised(trainer):
        trainer.fit(module, datamodule=data, ckpt_path=checkpoint if checkpoint.exists() else None)


def _positive(settings: dict[str, Any], name: str) -> int:
    """The setting, or 0 if it is unset."""
    value = settings.get(name, -1)
    if type(value) is not int or (value < 1 and value != -1):
        raise UserError(f"trainer.{name} must be a whole number above 0, and is {value}.")
    return max(value, 0)


def _limited(batches: int, limit: float) -> int:
    return min(batches, limit) if isinstance(limit, int) else int(batches * limit)


def _saved_step(checkpoint: Path) -> int:
    try:
        return torch.load(checkpoint, "cpu", weights_only=True, mmap=True)["global_step"]
    except Exception:
        raise UserError(
            f"The checkpoint {checkpoint} is damaged. Delete it to train from the start."
        ) from None
