"""The datamodule of prefix-tuning: a row is a prompt and its continuation, in a language model's tokens."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import torch
from pydantic import PositiveInt, validate_call
from torch import Tensor

from morphlab.data.augment.base import Augmentation
from morphlab.data.grouping import in_batches, shuffled_batches
from morphlab.data.morphology.example_stream import ExampleStream
from morphlab.data.morphology.examples import Example
from morphlab.data.morphology.prompting import Prompter
from morphlab.data.morphology.rows import Splits

IGNORED = -100
DEV_ROWS = 200
"""At most this many dev rows are used for the learning curve."""

Tokens = tuple[list[int], list[int]]


class PromptBatch(NamedTuple):
    ids: Tensor
    """(rows, length): prompt and continuation. Padding comes last, where causal attention never reads it."""
    places: Tensor
    """(rows, longest continuation): the positions whose next token is scored."""
    labels: Tensor
    """Those next tokens, then IGNORED."""


class PromptData(ExampleStream):
    @validate_call
    def __init__(
        self,
        source: Splits,
        task: str,
        seed: int,
        augment: Callable[..., Augmentation],
        name: str,
        size: PositiveInt,
        epochs: PositiveInt,
    ) -> None:
        super().__init__(source, task, seed, augment, size)
        self.prompter = Prompter.named(name)
        self.budget = epochs * self.batches_per_epoch

    def longest(self) -> tuple[int, int]:
        """The most tokens in a training row's continuation, and in a whole row."""
        rows = self._tokens(self.train + self.dev)
        return max(len(answer) for _, answer in rows[: len(self.train)]), max(map(_length, rows))

    def epoch(self, number: int, start: int) -> Iterator[PromptBatch]:
        rows = self._tokens(self.train + self.augmentation.rows(number))
        for batch in shuffled_batches(rows, self.size, _length, Random(f"{self.seed} {number}"))[start:]:
            yield self._collate(self.share(batch))

    def dev_batches(self) -> list[PromptBatch]:
        rows = sorted(self._tokens(self.dev[:: len(self.dev) // DEV_ROWS + 1]), key=_length)
        return [self._collate(batch) for batch in in_batches(rows, self.size)]

    def _tokens(self, examples: list[Example]) -> list[Tokens]:
        return list(zip(self.prompter.prompts(examples), self.prompter.continuations(examples), strict=True))

    def _collate(self, rows: Sequence[Tokens]) -> PromptBatch:
        multiple = 32 if self.fixed_shapes else 1
        length, scored = max(map(_length, rows)) - 1, max(len(answer) for _, answer in rows)
        ids = torch.zeros(len(rows), length + -length % multiple, dtype=torch.long)
        labels = torch.full((len(rows), scored + -scored % multiple), IGNORED)
        places = torch.zeros_like(labels)
        for row, (prompt, answer) in enumerate(rows):
            end = len(prompt) + len(answer) - 1
            ids[row, :end] = torch.tensor(prompt + answer[:-1])
            labels[row, : len(answer)] = torch.tensor(answer)
            places[row, : len(answer)] = torch.arange(len(prompt) - 1, end)
        return PromptBatch(ids, places, labels)


def _length(row: Tokens) -> int:
    return len(row[0]) + len(row[1])
