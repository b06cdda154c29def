"""Encoded examples, padded into tensors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from morphlab.learners.transformer.vocabulary import PAD, Encoded


class Batch(NamedTuple):
    text: Tensor
    """(rows, positions): the source's symbols, then padding."""
    tags: Tensor
    """(rows, positions, parts): the source's tags, at the positions that follow its text."""
    target: Tensor
    """(rows, steps)"""


def collate(examples: Sequence[Encoded], multiple: int = 1) -> Batch:
    """Lengths are rounded up to `multiple`, for devices that compile each shape."""
    positions = max(example.positions for example in examples)
    steps = max(len(example.target) for example in examples)
    text = np.full((len(examples), positions + -positions % multiple), PAD, np.int64)
    tags = np.full((*text.shape, examples[0].tags.shape[1]), PAD, np.int64)
    target = np.full((len(examples), steps + -steps % multiple), PAD, np.int64)
    for row, example in enumerate(examples):
        end = len(example.text)
        text[row, :end] = example.text
        tags[row, end : end + len(example.tags)] = example.tags
        target[row, : len(example.target)] = example.target
    return Batch(torch.from_numpy(text), torch.from_numpy(tags), torch.from_numpy(target))
