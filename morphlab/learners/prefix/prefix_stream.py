"""The datamodule of prefix-tuning: a row is a prompt and its continuation, in a language model's tokens."""

from collections.abc import Iterator, Sequence
from itertools import batched
from random import Random

from pydantic import InstanceOf, PositiveInt, SkipValidation, validate_call

from morphlab.core.grouping import shuffled_batches
from morphlab.learners.example_stream import ExampleStream
from morphlab.learners.examples import Example
from morphlab.learners.learner import Training
from morphlab.learners.prefix.prompter import PromptBatch, Prompter, collate, row_length

DEV_ROWS = 200
"""At most this many dev rows are used for the learning curve."""


class PromptData(ExampleStream):
    @validate_call
    def __init__(
        self,
        examples: SkipValidation[Sequence[Example]],
        training: InstanceOf[Training],
        name: str,
        size: PositiveInt,
        epochs: PositiveInt,
    ) -> None:
        super().__init__(examples, training, size)
        self.prompter = Prompter.named(name)
        self.budget = epochs * self.batches_per_epoch

    def longest(self) -> tuple[int, int]:
        """The most tokens in a training row's continuation, and in a whole row."""
        rows = self.prompter.rows(self.train + self.dev)
        return max(len(answer) for _, answer in rows[: len(self.train)]), max(map(row_length, rows))

    def epoch(self, number: int, start: int) -> Iterator[PromptBatch]:
        rows = self.prompter.rows(self.train + self.augmentation.rows(number))
        for batch in shuffled_batches(rows, self.size, row_length, Random(f"{self.seed} {number}"))[start:]:
            yield collate(self.share(batch), self.length_multiple)

    def dev_batches(self) -> list[PromptBatch]:
        rows = sorted(self.prompter.rows(self.dev[:: len(self.dev) // DEV_ROWS + 1]), key=row_length)
        return [collate(batch, self.length_multiple) for batch in batched(rows, self.size)]
