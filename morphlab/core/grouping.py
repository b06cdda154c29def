"""Batches of rows of similar length."""

from collections.abc import Callable, Sequence
from itertools import batched
from math import ceil
from random import Random
from typing import Any


def shuffled_batches[T](
    rows: Sequence[T], size: int, length: Callable[[T], Any], random: Random
) -> list[tuple[T, ...]]:
    """Cut rows into full batches, in random order. Rows drawn again fill the last, so none is left out."""
    missing = ceil(len(rows) / size) * size - len(rows)
    ordered = [*rows, *random.choices(rows, k=missing)]
    random.shuffle(ordered)
    batches = list(batched(sorted(ordered, key=length), size))
    random.shuffle(batches)
    return batches
