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

    def standing(self, examples: Sequence[Example], answers: Sequence[Candidate]) -> list[float]:
        """What ranks each answer among its rivals. It is never above the answer's probability."""
        ...


def best_answers(generator: Generator, examples: Sequence[Example], beam: int) -> list[Candidate]:
    """The first answers of a beam search. Most rows need none: their rivals share too little probability."""
    answers = [best for (best,) in generator.generate(examples, 1)]
    if beam > 1:
        standing = generator.standing(examples, answers)
        unsure = [i for i, best in enumerate(answers) if standing[i] <= 1 - best.probability]
        for i, found in zip(unsure, generator.generate([examples[i] for i in unsure], beam), strict=True):
            answers[i] = found[0]
    return answers
