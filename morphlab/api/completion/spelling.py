"""The way between a table's spelling and a learner's."""

from collections.abc import Sequence

from morphlab.data.morphology.accents import Accents, compose
from morphlab.data.morphology.segments import Segments
from morphlab.learners.examples import Example

SAMPLED = 5000
"""About so many forms show how accents are typed."""


class Spelling:
    def __init__(self, forms: Sequence[str]) -> None:
        self._accents = Accents.of(forms[:: len(forms) // SAMPLED + 1])
        self._segments = Segments([*map(compose, forms)])

    def example(self, lemma: str, sense: str, cell: str, form: str = "") -> Example:
        return Example("inflection", self._segments.joined(lemma), self.read(form), wanted=cell, sense=sense)

    def read(self, form: str) -> str:
        """Return a table's form as a learner reads it."""
        return self._segments.joined(compose(form))

    def spelled(self, form: str) -> str:
        """Return a learner's form as the table would spell it."""
        return self._accents.restore(self._segments.spaced(form))
