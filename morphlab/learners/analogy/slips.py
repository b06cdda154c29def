"""Which of a table's forms are slips: those a letter or two from what all the others lead one to expect.

A true irregular is seldom so near the expected form, and shares its oddities with its lexeme's other forms.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from morphlab.learners.analogy.analogy import Analogy
from morphlab.learners.analogy.familiarity import pieces_of, strangeness
from morphlab.learners.examples import Example
from morphlab.learners.learner import DOUBTFUL_BELOW
from morphlab.learners.paradigms import Paradigms

WEIGHTS = (6.48, 0.55, -0.67, 2.23, -0.04, 1.47, 1.36, 0.32, 0.56, -11.69)
"""Of the evidence in `evidence`, as fitted to slips planted in many languages' dev files."""
SAMPLED = 20_000
"""About so many forms show which letters stand together."""
FIT_BY_EDITS = (-1, 1, 0.05, 1e-4)
"""How well a form serves as the correction, by how many edits away it is."""


class Suspicion(NamedTuple):
    chance: float
    meant: str


def slips(learner: Analogy) -> list[Suspicion]:
    """Judge each of the learner's examples by all the others."""
    found, meant = evidence(learner, learner.table.examples)
    chances = 1 / (1 + np.exp(-found @ WEIGHTS))
    return [Suspicion(p * bool(form), form) for p, form in zip(chances.tolist(), meant, strict=True)]


def evidence(learner: Analogy, examples: Sequence[Example]) -> tuple[np.ndarray, list[str]]:
    """Return (examples, WEIGHTS), and the likeliest form that each could be a slip for."""
    ballots, choices = learner.choices(examples)
    chances, cell, count = choices.chances(learner.weights), choices.cell, len(examples)
    forms = [form for ballot in ballots for form in ballot.forms]
    edits = cpdist(forms, [examples[i].target for i in cell.tolist()], scorer=OSA.distance, score_cutoff=2)
    own, one_off, two_off, other = (np.bincount(cell, chances * (edits == n), count) for n in range(4))
    fit = np.lexsort((chances * np.array(FIT_BY_EDITS)[edits], cell))
    meant = [forms[i] if edits[i] else "" for i in fit[np.diff(cell[fit], append=count) > 0].tolist()]
    odd, doubted = np.zeros((count, 5)), np.flatnonzero(own < DOUBTFUL_BELOW).tolist()
    asked = [examples[i] for i in doubted]
    odd[doubted, :2] = strangeness(learner.table, asked, ([example.target] for example in asked))
    odd[doubted, 2:] = _oddities(learner.table, asked, [meant[i] for i in doubted])
    return np.column_stack(
        [one_off, np.log(two_off + 0.01), np.log(own + 1e-4), other, odd, np.ones(count)]
    ), meant


def _oddities(table: Paradigms, examples: Sequence[Example], meant: Sequence[str]) -> np.ndarray:
    """Return (examples, 3): how rare in other lexemes a form's oddest letter pair is, and its oddest triple.

    The third is whether it lacks a piece of its lemma that the correction has.
    """
    sample = {row: table.forms[row] for row in range(0, len(table.forms), len(table.examples) // SAMPLED + 1)}
    own = {
        row: frozenset[str]().union(*map(pieces_of, [*forms.values()][1:])) for row, forms in sample.items()
    }
    counts, found = Counter(piece for pieces in own.values() for piece in pieces), []
    for example, correction in zip(examples, meant, strict=True):
        typed, expected, counted = pieces_of(example.target), pieces_of(correction), table.row(example) in own
        rarest = [
            min((counts[p] - counted for p in typed - expected if len(p) == n), default=9) for n in (2, 3)
        ]
        found.append(
            [
                *(1 / (1 + max(0, count)) for count in rarest),
                not (expected - typed).isdisjoint(pieces_of(example.source)),
            ]
        )
    return np.array(found, float).reshape(-1, 3)
