"""A small network that predicts a whole word from the words around it.

A word's vector is the sum of the vectors of its affixes, so a word never seen has one, and agreement that
shows in a prefix or a suffix is learnt once for all the words that carry it. A context's vector times a
word's is the log of how much likelier the context makes that word, so one product scores a whole lexicon.
"""

from functools import cached_property

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, embedding_bag, relu

from morphlab.fillers.counts.affixes import BITS

NEAR = 3
"""How many neighbours on each side are read in order. The whole window is also read as a bag."""
HIDDEN = 4
ABSENT = 0


class WordNetwork(nn.Module):
    known: Tensor
    """The hashes of the affixes that have a vector."""
    table: Tensor
    """A row of zeros for any other affix, then a row for each known one."""

    def __init__(self, known: Tensor, width: int) -> None:
        super().__init__()
        self.register_buffer("known", known)
        self.register_buffer("table", torch.zeros(len(known) + 1, width))
        self.hidden = nn.Linear((2 * NEAR + 1) * width, HIDDEN * width)
        self.output = nn.Linear(HIDDEN * width, width)
        self.topic = nn.Linear(width, width, bias=False)

    def rows(self, affixes: np.ndarray) -> Tensor:
        """Return the table's row for each hash of an affix."""
        return torch.from_numpy(self._rows[affixes])

    def embed(self, rows: Tensor, table: Tensor | None = None) -> Tensor:
        """(words, affixes) -> (words, width)"""
        sums = embedding_bag(rows, self.table if table is None else table, mode="sum")
        return sums.div_(rows.shape[1] ** 0.5)

    def forward(self, vectors: Tensor, windows: Tensor, inside: Tensor) -> Tensor:
        """Return each context's vector, as (n, width).

        `windows` (n, 2, reach) names rows of `vectors`, and `inside` those within the line.
        """
        weights = inside.flatten(1) / (inside.sum((1, 2))[:, None] + 1).sqrt()
        bag = embedding_bag(windows.flatten(1), vectors, mode="sum", per_sample_weights=weights)
        near = embedding(windows[:, :, :NEAR], vectors).flatten(1)
        return self.output(relu(self.hidden(torch.cat([near, bag], 1)))) + self.topic(bag)

    @cached_property
    def _rows(self) -> np.ndarray:
        rows = np.full(2**BITS, ABSENT, np.int32)
        rows[self.known.numpy()] = np.arange(1, len(self.known) + 1)
        return rows
