"""What a datamodule asks of an augmentation."""

from collections.abc import Sequence
from typing import Annotated, Protocol

from annotated_types import Interval

from morphlab.core.errors import UserError
from morphlab.core.kinds import kind
from morphlab.learners.examples import Example

Count = Annotated[int, Interval(ge=0, le=2_000_000)]
"""How many rows an augmentation may add to an epoch."""


class Augmentation(Protocol):
    n: int

    def rows(self, epoch: int) -> list[Example]:
        """The `n` rows to add to an epoch. They depend on the seed and the epoch alone."""
        ...


@kind("none")
class NoAugmentation:
    def __init__(self, examples: Sequence[Example], seed: int, n: int = 0) -> None:
        if n:
            raise UserError(f"augment.n={n} has no effect with augment=none. Choose augment=hallucinate.")
        self.n = 0

    def rows(self, epoch: int) -> list[Example]:
        return []
