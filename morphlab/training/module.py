"""What the three Lightning modules have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

import torch
from pytorch_lightning import LightningModule
from pytorch_lightning.utilities.types import OptimizerLRSchedulerConfig
from torch import Tensor

from morphlab.training.muon import Muon

Schedule = Callable[[int, int], float]
"""From the step and the number of steps to a factor for the learning rate."""


class TrainingModule(LightningModule, ABC):
    def __init__(self, schedule: Schedule) -> None:
        super().__init__()
        self.schedule = schedule
        self.seed = torch.initial_seed()

    @abstractmethod
    def loss(self, batch: Any) -> tuple[Tensor, Tensor]:
        """The summed loss, and how many predictions it sums over."""

    @abstractmethod
    def optimizer(self) -> torch.optim.Optimizer: ...

    @property
    def fused(self) -> bool:
        """Whether to use fused optimiser kernels. In mixed precision Lightning will not clip for them."""
        clipped = self.trainer.gradient_clip_val and "mixed" in self.trainer.precision
        return self.device.type in ("cpu", "cuda") and not clipped

    def muon(self, matrices: Sequence[Tensor], learning_rate: float, adamw: dict[str, Any]) -> Muon:
        """Muon for `matrices`, and AdamW for all other parameters."""
        chosen = set(matrices)
        others = [parameter for parameter in self.parameters() if parameter not in chosen]
        dtype = torch.bfloat16 if "bf16" in str(self.trainer.precision) else torch.float32
        return Muon(matrices, others, learning_rate, dtype, **adamw, fused=self.fused)

    def training_step(self, batch: Any, index: int) -> Tensor:
        """Return the mean loss. Dropout is seeded by the step, so an interruption changes nothing."""
        within = index % self.trainer.accumulate_grad_batches
        # torch's own seeding takes a millisecond for the devices that are not in use.
        seed = torch.default_generator.manual_seed if self.device.type == "cpu" else torch.manual_seed
        seed(hash((self.seed, self.global_step, within, self.global_rank)) % 2**31)
        total, count = self.loss(batch)
        if torch.distributed.is_initialized():  # so that a prediction weighs the same in every process
            count = self.trainer.strategy.reduce(count.float(), reduce_op="mean")
        return total / count.clamp(min=1)

    def validation_step(self, batch: Any, index: int) -> Tensor:
        return torch.stack([x.float() for x in self.loss(batch)])

    def configure_optimizers(self) -> OptimizerLRSchedulerConfig:
        optimizer, steps = self.optimizer(), self.trainer.max_steps
        scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: self.schedule(step, steps))
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": scheduler, "interval": "step"}}
