"""Hallucination as published by Anastasopoulos and Neubig (2019) and used by Acikgoz et al. (2022).

Source and target are aligned. A run of three or more equal characters, which a space ends, counts as stem. A
run of more than five loses its first and last. Each that is left is replaced by a random character with a
chance of one half. The same N rows serve in every epoch.
"""

import logging
import re
from collections.abc import Sequence
from random import Random

from pydantic import SkipValidation, validate_call

from morphlab.core.kinds import kind
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.augmentation import Count
from morphlab.learners.hallucination.stems import align, replace_letters

log = logging.getLogger(__name__)


@kind("hallucinate_paper", 2)
class PaperHallucination:
    @validate_call
    def __init__(self, examples: SkipValidation[Sequence[Example]], seed: int, n: Count) -> None:
        random = Random(seed)
        alphabet = sorted({c for e in examples for c in e.source + e.target if not c.isspace()})
        stems = [(example, places) for example in examples if (places := _stem_places(example))]
        self.n = n if stems else 0
        if n and not stems:
            log.warning("No row has a stem of three letters or more, so none is hallucinated.")
        self._rows = [
            replace_letters(
                example, {place: random.choice(alphabet) for place in places if random.random() < 0.5}
            )
            for example, places in random.choices(stems, k=self.n)
        ]

    def rows(self, epoch: int) -> list[Example]:
        return self._rows


def _stem_places(example: Example) -> list[tuple[int, int]]:
    places = []
    for piece in align(example.source, example.target):
        for run in re.finditer(r"\S{3,}", example.source[piece.source :][: piece.length]):
            edge = len(run[0]) > 5
            places += [
                (piece.source + i, piece.target + i) for i in range(run.start() + edge, run.end() - edge)
            ]
    return places
