"""What the learners' datamodules share: a task's examples, with hallucinated ones in each epoch."""

from collections.abc import Sequence
from math import ceil

from morphlab.learners.examples import Example
from morphlab.learners.learner import Training
from morphlab.training.stream import Stream


class ExampleStream(Stream):
    def __init__(self, examples: Sequence[Example], training: Training, size: int) -> None:
        super().__init__()
        self.train, self.dev, self.seed, self.size = list(examples), list(training.dev), training.seed, size
        self.augmentation = training.augment(self.train, self.seed)
        self.batches_per_epoch = ceil((len(self.train) + self.augmentation.n) / size)
