"""Hallucination as published by Anastasopoulos and Neubig (2019) and used by Acikgoz et al. (2022).

Source and target are aligned, each shared stretch of three characters or more counts as stem, and its
inner characters are replaced with random ones. The same N rows serve in every epoch.
"""

import logging
from collections.abc import Sequence
from random import Random

from pydantic import SkipValidation, validate_call

from morphlab.core.kinds import kind
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.augmentation import Count
from morphlab.learners.hallucination.stems import align, replace_letters

log = logging.getLogger(__name__)


@kind("hallucinate_paper")
class PaperHallucination:
    @validate_call
    def __init__(self, examples: SkipValidation[Sequence[Example]], seed: int, n: Count) -> None:
        random = Random(seed)
        alphabet = sorted({c for e in examples for c in e.source + e.target if not c.isspace()})
        stems = [(example, places) for example in examples if (places := _inner_places(example))]
        self.n = n if stems else 0
        if n and not stems:
            log.warning("No row has a stem of three letters or more, so none is hallucinated.")
        self._rows = [
            replace_letters(example, {place: random.choice(alphabet) for place in places})
            for example, places in random.choices(stems, k=self.n)
        ]

    def rows(self, epoch: int) -> list[Example]:
        return self._rows


def _inner_places(example: Example) -> list[tuple[int, int]]:
    return [
        (piece.source + i, piece.target + i)
        for piece in align(example.source, example.target)
        for i in range(1, piece.length - 1)
        if not example.source[piece.source + i].isspace()
    ]
