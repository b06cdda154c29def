"""Which of a table's forms are slips: those a letter or two from what all the others lead one to expect.

A true irregular is seldom so near the expected form, and shares its oddities with its lexeme's other forms.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from morphlab.learners.analogy.analogy import Analogy
from morphlab.learners.analogy.familiarity import strangeness
from morphlab.learners.examples import Example
from morphlab.learners.learner import DOUBTFUL_BELOW

WEIGHTS = (8.2, 0.58, -0.92, 3.8, 0.39, 1.84, -14.1)
"""Of the evidence in `evidence`, as fitted to slips planted in many languages' dev files."""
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
    strange, doubted = np.zeros((count, 2)), np.flatnonzero(own < DOUBTFUL_BELOW)
    asked = [examples[i] for i in doubted.tolist()]
    strange[doubted] = strangeness(learner.table, asked, ([example.target] for example in asked))
    found = np.column_stack(
        [one_off, np.log(two_off + 0.01), np.log(own + 1e-4), other, strange, np.ones(count)]
    )
    fit = np.lexsort((chances * np.array(FIT_BY_EDITS)[edits], cell))
    best = fit[np.diff(cell[fit], append=count) > 0]
    return found, [forms[i] if edits[i] else "" for i in best.tolist()]
