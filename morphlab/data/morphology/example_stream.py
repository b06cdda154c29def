"""What the two morphology datamodules share: a task's examples, with hallucinated ones in each epoch."""

from collections.abc import Callable
from math import ceil

from morphlab.data.augment.base import Augmentation
from morphlab.data.morphology.examples import Example
from morphlab.data.morphology.rows import Splits
from morphlab.data.stream import Stream


class ExampleStream(Stream):
    def __init__(
        self, source: Splits, task: str, seed: int, augment: Callable[..., Augmentation], size: int
    ) -> None:
        super().__init__()
        self.seed, self.size = seed, size
        self.train = [Example.of(row, task) for row in source.train]
        self.dev = [Example.of(row, task) for row in source.dev]
        self.augmentation = augment(self.train, seed)
        self.batches_per_epoch = ceil((len(self.train) + self.augmentation.n) / size)
