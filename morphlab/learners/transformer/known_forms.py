"""The Transformer over a table: it reads one of a lexeme's known forms beside the lemma, or in its place.

So one irregular form can tell it the rest. An answer is the mean of those from the nearest known forms.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, Self

from morphlab.core.kinds import kind
from morphlab.data.morphology.accents import normalize
from morphlab.learners.examples import Example
from morphlab.learners.learner import Candidate, Learner, Training
from morphlab.learners.paradigms import LEMMA, Paradigms
from morphlab.learners.transformer.transformer import Transformer

HINTS = 2
"""A cell is asked with each of so many known forms."""
ENOUGH = 6000
MOST_LESSONS = 6
"""A small table teaches each form with several hints, up to about ENOUGH examples in all."""
UNHINTED = 0.2
"""The share of those that have the lemma alone."""
MOST_TO_CHOOSE_FROM = 8
"""In training the hint is the nearest of a few random forms, since a lexeme with gaps has only a few."""


@kind("known_forms")
class KnownForms(Learner):
    def __init__(self, transformer: Transformer, table: Paradigms) -> None:
        self.transformer, self.table = transformer, table

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training, **recipe: Any) -> Self:
        table, random, lessons = Paradigms(examples), Random(training.seed), []
        for example in list(examples) * min(MOST_LESSONS, max(1, ENOUGH // len(examples))):
            columns = _others(table, example)
            count = random.randint(1, MOST_TO_CHOOSE_FROM) * (
                table.lemma_is_label or random.random() > UNHINTED
            )
            lessons += _hinted(table, example, random.sample(columns, min(count, len(columns))), 1)
        dev = [_hinted(table, example, _others(table, example), 1)[0] for example in training.dev]
        start = training.start.transformer if isinstance(training.start, KnownForms) else None
        return cls(Transformer.fit(lessons, replace(training, dev=dev, start=start), **recipe), table)

    def save(self, folder: Path) -> None:
        self.transformer.save(folder)
        self.table.save(folder)

    @classmethod
    def load(cls, folder: Path, accelerator: str) -> Self:
        return cls(Transformer.load(folder, accelerator), Paradigms.load(folder))

    def propose(self, examples: Sequence[Example], count: int) -> list[list[Candidate]]:
        questions = self._questions(examples)
        answers, merged = iter(self.transformer.propose([q for own in questions for q in own], count)), []
        for own in questions:
            chances = defaultdict[str, float](float)
            for found in islice(answers, len(own)):
                for text, _, chance in found:
                    chances[text] += chance / len(own)
            ranked = sorted(chances, key=chances.__getitem__, reverse=True)
            merged.append([Candidate(text, "", chances[text]) for text in ranked[:count]])
        return merged

    def score(self, examples: Sequence[Example]) -> list[float]:
        questions = self._questions(examples)
        chances = iter(self.transformer.score([question for own in questions for question in own]))
        return [fmean(islice(chances, len(own))) for own in questions]

    def _questions(self, examples: Sequence[Example]) -> list[list[Example]]:
        return [_hinted(self.table, example, _others(self.table, example), HINTS) for example in examples]


def _others(table: Paradigms, example: Example) -> list[int]:
    """The columns of the lexeme's other forms."""
    own = LEMMA, table.columns.get(example.wanted)
    return [column for column in table.known(example) if column not in own]


def _hinted(table: Paradigms, example: Example, columns: Iterable[int], count: int) -> list[Example]:
    """Ask with each of the `count` columns that are nearest to the example's, or without if there is none."""
    nearness, forms = table.nearness_to(example.wanted), table.known(example)
    hints = [
        (table.bundles[c], normalize(forms[c])) for c in sorted(columns, key=lambda c: -nearness[c])[:count]
    ]
    if table.lemma_is_label:
        return [
            Example("reinflection", form, example.target, tags, example.wanted)
            for tags, form in hints or [("", example.source)]
        ]
    return [example._replace(given=tags, hint=form) for tags, form in hints] or [example]
