"""Where the output runs alongside the source. Counted from the symbols alone, this guides the copying."""

import torch
import torch.nn.functional as F
from torch import Tensor

from morphlab.learners.transformer.vocabulary import END, PAD

HISTORY = 4
"""Matches longer than this look alike."""
STEM = 3
"""A shared stretch of this many symbols is taken to be copied."""


def shift(ids: Tensor, by: int) -> Tensor:
    """The ids `by` positions earlier, for (rows, positions)."""
    return F.pad(ids, (max(by, 0), max(-by, 0)))[:, max(-by, 0) :][:, : ids.shape[1]]


def matches(text: Tensor, recent: Tensor) -> Tensor:
    """(rows, steps, positions): how many of the last written symbols stand just before each source position.

    `recent` is (rows, steps, HISTORY), latest first.
    """
    running = (text != PAD)[:, None]
    length = torch.zeros((), dtype=torch.uint8, device=text.device)
    for back in range(HISTORY):
        before = shift(text, back + 1)[:, None]
        running = running & (recent[..., back, None] == before) & (before != PAD)
        length = length + running
    return length


def stem_positions(text: Tensor, target: Tensor) -> Tensor:
    """(rows, steps, positions): where each target symbol was copied from, if it lies in a shared stem."""
    same = (target[..., None] == text[:, None]) & (target > END)[..., None]
    steps, positions = same.shape[1:]
    padded = F.pad(same, (HISTORY,) * 4)
    length = same.to(torch.uint8)
    for direction in (1, -1):
        running = same
        for by in range(HISTORY + direction, HISTORY + direction * (HISTORY + 1), direction):
            running = running & padded[:, by : by + steps, by : by + positions]
            length = length + running
    return (length >= STEM) & (length == length.amax(-1, keepdim=True))
