"""The datamodule of the character Transformer."""

from collections.abc import Callable, Iterator
from math import ceil
from random import Random
from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveInt, validate_call

from morphlab.data.augment.base import Augmentation
from morphlab.data.grouping import in_batches, shuffled_batches
from morphlab.data.morphology.batches import Batch, collate
from morphlab.data.morphology.example_stream import ExampleStream
from morphlab.data.morphology.lexemes import function_words
from morphlab.data.morphology.rows import Splits
from morphlab.data.morphology.vocabulary import Encoded, Vocabulary

REFERENCE_ROWS = 10_000
DEV_ROWS = 500
"""At most this many dev rows are used for the learning curve."""


class CharacterData(ExampleStream):
    @validate_call
    def __init__(
        self,
        source: Splits,
        task: str,
        seed: int,
        augment: Callable[..., Augmentation],
        size: PositiveInt,
        steps: PositiveInt,
        steps_exponent: NonNegativeFloat,
        reverse: Annotated[float, Field(ge=0, lt=1)],
        whole_words: bool,
        source_tags: bool,
    ) -> None:
        super().__init__(source, task, seed, augment, size)
        self.reverse = reverse
        shown = self.train + [example.reversed() for example in self.train if reverse]
        if not source_tags:  # the vocabulary passes over tags that it has not been shown
            shown = [example._replace(given="") for example in shown]
        self.vocabulary = Vocabulary.build(shown, function_words(self.train) if whole_words else frozenset())
        self.budget = ceil(steps * (len(self.train) / REFERENCE_ROWS) ** steps_exponent)

    def growth(self) -> int:
        """A safe bound on how many symbols longer than its source an answer is."""
        encoded = map(self.vocabulary.encode, self.train)
        return max(0, *(len(example.target) - len(example.text) for example in encoded)) + 16

    def epoch(self, number: int, start: int) -> Iterator[Batch]:
        random = Random(f"{self.seed} {number}")
        examples = self.train + self.augmentation.rows(number)
        encoded = [
            self.vocabulary.encode(e.reversed() if random.random() < self.reverse else e) for e in examples
        ]
        for batch in shuffled_batches(encoded, self.size, _length, random)[start:]:
            yield collate(self.share(batch), self._multiple)

    def dev_batches(self) -> list[Batch]:
        encoded = sorted(map(self.vocabulary.encode, self.dev[:: len(self.dev) // DEV_ROWS + 1]), key=_length)
        return [collate(batch, self._multiple) for batch in in_batches(encoded, self.size)]

    @property
    def _multiple(self) -> int:
        return 32 if self.fixed_shapes else 1


def _length(example: Encoded) -> tuple[int, int]:
    return example.positions // 4, len(example.target) // 3
