"""The base of every datamodule: training batches as one stream that can start at any step.

A batch depends only on the seed and its number, so a resumed run sees what an undisturbed one would have.
Lightning sees the whole stream as a single epoch.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader

from morphlab.core.errors import UserError


class Stream(LightningDataModule, ABC):
    batches_per_epoch: int
    budget: int
    """How many batches the recipe trains on when the user sets no limit."""

    @abstractmethod
    def epoch(self, number: int, start: int) -> Iterator[Any]:
        """This process's share of each of an epoch's batches, from the batch `start` on."""

    @abstractmethod
    def dev_batches(self) -> list[Any]:
        """All dev batches, the same in every process. May be empty."""

    dataset = None
    """Lightning reads this of a loader when it trains on several TPU cores."""

    def train_dataloader(self) -> "Stream":
        return self

    def val_dataloader(self) -> DataLoader:
        return DataLoader(self.dev_batches(), batch_size=None)  # type: ignore[arg-type]

    def __iter__(self) -> Iterator[Any]:
        done = self.trainer.global_step * self.trainer.accumulate_grad_batches if self.trainer else 0
        first, start = divmod(done, self.batches_per_epoch)
        for number in count(first):
            yield from self.epoch(number, start if number == first else 0)

    def on_before_batch_transfer(self, batch: Any, _: int) -> Any:
        """Pin a batch that goes to a GPU, so that the host need not wait for the copy."""
        on_gpu = self.trainer is not None and self.trainer.strategy.root_device.type == "cuda"
        return batch._make(part.pin_memory() for part in batch) if on_gpu else batch

    def share[T](self, batch: Sequence[T]) -> Sequence[T]:
        """Return this process's rows of a batch, so that the recipe is the same on any number of devices."""
        rank, processes = (self.trainer.global_rank, self.trainer.world_size) if self.trainer else (0, 1)
        if len(batch) < processes:
            raise UserError(f"A batch of {len(batch)} cannot be divided between {processes} devices.")
        return batch[rank::processes]

    @property
    def length_multiple(self) -> int:
        """What to round a batch's lengths up to. XLA compiles anew for each shape, so there it gets few."""
        return 32 if self.trainer is not None and self.trainer.strategy.root_device.type == "xla" else 1
