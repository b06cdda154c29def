"""Batches of rows of similar length."""

from collections.abc import Callable, Sequence
from math import ceil
from random import Random
from typing import Any


def shuffled_batches[T](
    rows: Sequence[T], size: int, length: Callable[[T], Any], random: Random
) -> list[list[T]]:
    """Full batches in random order. Rows drawn again fill the last one, so none is left out."""
    missing = ceil(len(rows) / size) * size - len(rows)
    ordered = [*rows, *random.choices(rows, k=missing)]
    random.shuffle(ordered)
    batches = in_batches(sorted(ordered, key=length), size)
    random.shuffle(batches)
    return batches


def in_batches[T](rows: list[T], size: int) -> list[list[T]]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
