"""What the morphology tasks ask of a model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from morphlab.data.morphology.examples import Example


class Candidate(NamedTuple):
    text: str
    tags: str
    """Empty except in analysis."""
    probability: float


class Generator(Protocol):
    def generate(self, examples: Sequence[Example], beam: int) -> list[list[Candidate]]:
        """For each example, between one and `beam` distinct answers, best first."""
        ...
