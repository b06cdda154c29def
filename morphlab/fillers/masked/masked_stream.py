"""Packed rows of tokens, masked afresh for each step. Every batch has the same shape and no padding."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, NamedTuple

import numpy as np
import torch
from pydantic import Field, InstanceOf, NonNegativeFloat, PositiveInt, validate_call
from torch import Tensor

from morphlab.fillers.masked.token_files import Tokens
from morphlab.training.stream import Stream

IGNORED = -100
HIDDEN, SWAPPED = 0.8, 0.1
"""The shares of chosen tokens or words that become masks and random tokens. The rest stay as they are."""
BEGUN = 0.5
"""The share of the chosen words that are cut at a random token, and shown up to there."""
REFERENCE_WORDS = 1_000_000


class Batch(NamedTuple):
    ids: Tensor
    """(rows, length)"""
    positions: Tensor
    """(slots,) the chosen places in the flattened `ids`."""
    targets: Tensor
    """(slots,) the tokens that stood there, and IGNORED in the slots left over."""


class MaskedData(Stream):
    @validate_call
    def __init__(
        self,
        source: InstanceOf[Tokens],
        seed: int,
        size: PositiveInt,
        length: Annotated[int, Field(ge=8)],
        rate: Annotated[float, Field(gt=0, le=1)],
        whole_words: bool,
        steps: PositiveInt,
        steps_exponent: NonNegativeFloat,
    ) -> None:
        super().__init__()
        self.tokens, self.seed, self.size, self.length = source, seed, size, length
        self.rate, self.whole_words = rate, whole_words
        self.tokenizer = source.tokenizer()
        self.mask, self.special = self.tokenizer.mask_token_id, self.tokenizer.all_special_ids
        self.ordinary = np.setdiff1d(np.arange(len(self.tokenizer)), self.special)
        self.batches_per_epoch = ceil(len(source.read("train")) / (size * length))
        self.budget = ceil(steps * (source.corpus.sizes["train"].words / REFERENCE_WORDS) ** steps_exponent)

    def epoch(self, number: int, start: int) -> Iterator[Batch]:
        text, random = self.tokens.read("train"), np.random.default_rng([self.seed, number])
        rows = random.permutation(self.batches_per_epoch * self.size).reshape(-1, self.size)
        shift = random.integers(len(text))  # so that each epoch cuts the lines in other places
        for step in range(start, self.batches_per_epoch):
            own = np.asarray(self.share(rows[step].tolist()))
            stored = text[(shift + own[:, None] * self.length + np.arange(self.length)) % len(text)]
            yield self._mask(stored, np.random.default_rng([self.seed, number, step, own[0]]))

    def dev_batches(self) -> list[Batch]:
        """Return the validation batches, masked alike whatever the seed.

        The text's start fills up the last row, and is not scored.
        """
        text, random, width = self.tokens.read("validation"), np.random.default_rng(0), self.length
        places = np.arange(ceil(len(text) / width) * width).reshape(-1, width)
        return [
            self._mask(text[rows % len(text)], random, scored=len(text) - int(rows[0, 0]))
            for rows in (places[first : first + self.size] for first in range(0, len(places), self.size))
        ]

    def frequencies(self) -> Tensor:
        """How often each token occurs, from an even sample of the training text."""
        text = self.tokens.read("train")
        sample = text[:: 1 + len(text) // 5_000_000]
        return torch.from_numpy(np.bincount(np.maximum(sample, ~sample), minlength=len(self.tokenizer)))

    def _mask(self, stored: np.ndarray, random: np.random.Generator, scored: int | None = None) -> Batch:
        ids = np.maximum(stored, ~stored).astype(np.int64).ravel()
        starts = (stored >= 0) | (not self.whole_words)
        starts[:, 0] = True
        eligible = np.flatnonzero(~np.isin(ids[:scored], self.special))
        turn = random.permutation(len(ids) + 1)[starts.cumsum()]  # the same for all the tokens of a word
        queue = eligible[np.argsort(turn[eligible], kind="stable")]
        quota = int(self.rate * len(queue) + random.random())
        chosen = queue[:quota]
        if quota < len(queue):
            chosen = chosen[turn[chosen] != turn[queue[quota]]]  # the quota cuts no word in two

        fate = random.random(len(ids) + 1)[turn[chosen]]  # a word that kept some tokens would seem shorter
        if self.whole_words:
            unwritten = ~_written(turn[chosen], random)
            chosen, fate = chosen[unwritten], fate[unwritten]

        spare = (0, ceil(self.rate * len(ids)) - len(chosen))
        positions, targets = np.pad(chosen, spare), np.pad(ids[chosen], spare, constant_values=IGNORED)
        swapped = chosen[fate >= 1 - SWAPPED]
        ids[chosen[fate < HIDDEN]] = self.mask
        ids[swapped] = random.choice(self.ordinary, len(swapped))
        return Batch(*map(torch.from_numpy, (ids.reshape(stored.shape), positions, targets)))


def _written(words: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Choose the tokens that stay, as when a word is filled from the left. `words` has each one's word."""
    _, first, word, sizes = np.unique(words, return_index=True, return_inverse=True, return_counts=True)
    shown = random.integers(sizes) * (random.random(len(sizes)) < BEGUN)
    return np.arange(len(words)) - first[word] < shown[word]
