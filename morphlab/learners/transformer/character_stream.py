"""The datamodule of the character Transformer."""

from collections.abc import Iterator, Sequence
from itertools import batched
from math import ceil
from random import Random
from typing import Annotated

from pydantic import Field, InstanceOf, NonNegativeFloat, PositiveInt, SkipValidation, validate_call

from morphlab.core.grouping import shuffled_batches
from morphlab.learners.example_stream import ExampleStream
from morphlab.learners.examples import Example
from morphlab.learners.learner import Training
from morphlab.learners.lexemes import function_words
from morphlab.learners.transformer.batches import Batch, collate
from morphlab.learners.transformer.vocabulary import Encoded, Vocabulary

REFERENCE_ROWS = 10_000
SPARE_SYMBOLS = 16
"""How much more than any in training an answer may outgrow its source."""


class CharacterData(ExampleStream):
    @validate_call
    def __init__(
        self,
        examples: SkipValidation[Sequence[Example]],
        training: InstanceOf[Training],
        size: PositiveInt,
        steps: PositiveInt,
        steps_exponent: NonNegativeFloat,
        reverse: Annotated[float, Field(ge=0, lt=1)],
        whole_words: bool,
        source_tags: bool,
        flat_tags: bool = False,
        dev_rows: PositiveInt = 500,
    ) -> None:
        """At most `dev_rows` are used for the learning curve."""
        super().__init__(examples, training, size)
        self.reverse, self.dev = reverse, self.dev[:: ceil(len(self.dev) / dev_rows) or 1]
        shown = self.train + [example.reversed() for example in self.train if reverse]
        if not source_tags:  # the vocabulary passes over tags that it has not been shown
            shown = [example._replace(given="") for example in shown]
        words = function_words(tuple(self.train)) if whole_words else frozenset()
        self.vocabulary = Vocabulary.build(shown, words, flat_tags)
        self.budget = ceil(steps * (len(self.train) / REFERENCE_ROWS) ** steps_exponent)

    def growth(self) -> int:
        """A safe bound on how many symbols longer than its source an answer is."""
        encoded = (self.vocabulary.encode(example._replace(hint="")) for example in self.train)
        return max(0, *(len(example.target) - len(example.text) for example in encoded)) + SPARE_SYMBOLS

    def epoch(self, number: int, start: int) -> Iterator[Batch]:
        random = Random(f"{self.seed} {number}")
        examples = self.train + self.augmentation.rows(number)
        encoded = [
            self.vocabulary.encode(e.reversed() if random.random() < self.reverse else e) for e in examples
        ]
        for batch in shuffled_batches(encoded, self.size, _length, random)[start:]:
            yield collate(self.share(batch), self.length_multiple)

    def dev_batches(self) -> list[Batch]:
        encoded = sorted(map(self.vocabulary.encode, self.dev), key=_length)
        return [collate(batch, self.length_multiple) for batch in batched(encoded, self.size)]


def _length(example: Encoded) -> tuple[int, int]:
    """Lengths in coarse steps, so that rows of nearly one length still mix from epoch to epoch."""
    return example.positions // 4, len(example.target) // 3
