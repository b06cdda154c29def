"""Where the output runs alongside the source. Counted from the symbols alone, this guides the copying."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from morphlab.learners.transformer.vocabulary import END, PAD

HISTORY = 4
"""Matches longer than this look alike."""
STEM = 3
"""A shared stretch of this many symbols is taken to be copied."""
FRESH = 3
"""In choosing the cursor, a symbol that has not been copied yet counts this many times."""
PULL = (0, 1, 1, 2, 3, 4)
"""How much each kind of position draws attention: see `Trail.kinds`."""


class Trail(NamedTuple):
    """How the symbols written so far run along the source. Each field is (..., positions).

    A *run* is a stretch of the source that the output ends in. The *cursor* is where the last symbol was
    copied from. If it was not copied, that is the end of the weightiest run, or of the earliest among equals.
    So it passes through a stretch that occurs twice once for each time, and can still jump back, to
    reduplicate or to fetch a prefix.
    """

    length: Tensor
    """Of the run that ends at each position."""
    weight: Tensor
    cursor: Tensor
    copied: Tensor
    """Whether a run of STEM symbols or more has taken the cursor over the position."""

    @classmethod
    def start(cls, text: Tensor) -> "Trail":
        return cls(*(torch.zeros_like(text, dtype=kind) for kind in (None, None, torch.bool, torch.bool)))

    def follow(self, same: Tensor, pointed: Tensor) -> "Trail":
        """Take one more symbol, which stands at the positions `same` and came from any that is `pointed`."""
        length = same * (_earlier(self.length) + 1)
        weight = same * (_earlier(self.weight) + torch.where(self.copied, 1, FRESH))
        cursor = (weight + pointed * (1 << 20)).argmax(-1, keepdim=True)
        behind, run = cursor - torch.arange(same.shape[-1], device=same.device), length.gather(-1, cursor)
        passed = (behind >= 0) & (behind < run) & (run >= STEM)
        return Trail(length, weight, behind == 0, self.copied | passed)

    def kinds(self) -> Tensor:
        """Say of each position what it follows.

        That is nothing (0), a run (1), a copied stretch (2), or the cursor after one symbol or more (3 to 5).
        """
        ends = torch.where(self.cursor, 2 + self.length.clamp(max=STEM), 1) * (self.length > 0)
        return torch.maximum(_earlier(ends), 2 * (_earlier(self.copied) & ~self.copied))


def _earlier(x: Tensor) -> Tensor:
    return F.pad(x, (1, -1))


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
