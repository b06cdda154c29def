"""Checkpoints, learning curves and progress."""

import time
from contextlib import nullcontext
from math import inf
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from torch import Tensor

from morphlab.core.files import atomic, write_text
from morphlab.core.progress import LISTENER, Progress
from morphlab.training.clock import Clock

CLOCK_EVERY = 10
"""Several processes compare clocks only this often, since each has to wait for the others."""
SAVING_SHARE = 0.05
"""The end of an epoch is not saved if saving would then take more than this share of the time."""


class Checkpoint(Callback):
    """Saves atomically after an epoch, by the clock in long ones, and at the end."""

    def __init__(self, path: Path, steps_per_epoch: int, seconds: float, clock: Clock) -> None:
        self.path, self.steps_per_epoch, self.seconds, self.clock = path, steps_per_epoch, seconds, clock
        self.due, self.cost = False, 0.0

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        self.step, self.saved_at = trainer.global_step, time.monotonic()

    def on_train_batch_end(self, trainer: Trainer, *_: Any) -> None:
        if trainer.global_step == self.step:  # still accumulating gradients
            return
        self.step = trainer.global_step
        late = time.monotonic() - self.saved_at > self.seconds
        if trainer.world_size > 1:
            late = self.step % CLOCK_EVERY == 0 and trainer.strategy.broadcast(late)
        overdue = self.due
        if self.step % self.steps_per_epoch == 0:
            late |= trainer.strategy.broadcast(SAVING_SHARE * (time.monotonic() - self.saved_at) > self.cost)
        self.due |= late or self.step == trainer.max_steps
        # A step that validates is saved afterwards, with its point of the dev curve.
        validates = self.step * trainer.accumulate_grad_batches % (trainer.val_check_batch or inf) == 0
        if overdue or (self.due and not validates):
            self._save(trainer)

    def on_validation_end(self, trainer: Trainer, module: LightningModule) -> None:
        if self.due:
            self._save(trainer)

    def on_train_end(self, trainer: Trainer, module: LightningModule) -> None:
        self.on_validation_end(trainer, module)

    def _save(self, trainer: Trainer) -> None:
        start = time.monotonic()
        with atomic(self.path) if trainer.is_global_zero else nullcontext(self.path) as partial:
            trainer.save_checkpoint(partial, weights_only=False)
        if trainer.is_global_zero:
            self.clock.save()
        self.due, self.saved_at = False, time.monotonic()
        self.cost = self.saved_at - start


class Curves(Callback):
    """Records the losses, across interruptions, and reports them as progress."""

    def __init__(self, path: Path, every: int) -> None:
        self.path, self.every, self.listener, self.note = path, every, LISTENER.get(), ""
        self.points: dict[str, dict[int, float]] = {"train/loss": {}, "dev/loss": {}}
        self.recent: list[Tensor] = []
        self.dev: list[Tensor] = []

    def state_dict(self) -> dict[str, Any]:
        return {"points": self.points, "recent": self.recent}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.points, self.recent = state["points"], state.get("recent", [])

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        self.step = trainer.global_step

    def on_train_batch_end(self, trainer: Trainer, module: LightningModule, outputs: Any, *_: Any) -> None:
        self.recent.append(outputs["loss"])
        if trainer.global_step == self.step:  # still accumulating gradients
            return
        self.step = trainer.global_step
        if trainer.global_step % self.every == 0 or trainer.global_step == trainer.max_steps:
            mean = torch.stack([loss.to(module.device) for loss in self.recent]).mean()
            loss = trainer.strategy.reduce(mean, reduce_op="mean")
            self._record(trainer, "train/loss", loss.item() * trainer.accumulate_grad_batches)
            self.recent.clear()
        if self.listener and trainer.is_global_zero:
            self.listener(Progress("Training", self.step, trainer.max_steps, self.note))

    def on_validation_batch_end(
        self, trainer: Trainer, module: LightningModule, outputs: Any, *_: Any
    ) -> None:
        self.dev.append(outputs.cpu())  # or XLA would compile all the batches as one graph

    def on_validation_end(self, trainer: Trainer, module: LightningModule) -> None:
        if self.dev and not trainer.sanity_checking:
            total, count, *rows = torch.stack(self.dev).sum(0).tolist()
            if rows:  # the right ones, and all
                self._record(trainer, "dev/accuracy", 100 * rows[0] / rows[1])
            self._record(trainer, "dev/loss", total / max(count, 1))
        self.dev.clear()

    def on_fit_end(self, trainer: Trainer, module: LightningModule) -> None:
        if trainer.is_global_zero:
            lines = [
                f"{step},{name},{y:.5f}\n" for name, line in self.points.items() for step, y in line.items()
            ]
            write_text(self.path, "step,name,value\n" + "".join(lines))

    def _record(self, trainer: Trainer, name: str, value: float) -> None:
        self.points.setdefault(name, {})[trainer.global_step] = value
        for logger in trainer.loggers:
            logger.log_metrics({name: value}, trainer.global_step)
        latest = {
            key: f"{next(reversed(line.values())):.3f}"
            for key, line in self.points.items()
            if line and "loss" in key
        }
        shown = " ".join(f"{key.partition('/')[0]} {loss}" for key, loss in latest.items())
        self.note = f"loss: {shown}"
