"""What a datamodule asks of an augmentation."""

from collections.abc import Sequence
from typing import Protocol

from morphlab.data.morphology.examples import Example
from morphlab.errors import UserError

MAX_ROWS = 2_000_000


class Augmentation(Protocol):
    n: int

    def rows(self, epoch: int) -> list[Example]:
        """The `n` rows to add to an epoch. They depend on the seed and the epoch alone."""
        ...


class NoAugmentation:
    def __init__(self, examples: Sequence[Example], seed: int, n: int) -> None:
        if n:
            raise UserError(f"augment.n={n} has no effect with augment=none. Choose augment=hallucinate.")
        self.n = 0

    def rows(self, epoch: int) -> list[Example]:
        return []


def check_count(n: object) -> int:
    if type(n) is not int or not 0 <= n <= MAX_ROWS:
        raise UserError(f"augment.n must be a whole number from 0 to {MAX_ROWS:,}, and is {n}.")
    return n
