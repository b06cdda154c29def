"""Analogy as a learner."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from morphlab.core.kinds import kind
from morphlab.core.model_folder import read_json, write_json
from morphlab.learners.analogy.ballots import Ballot, Reason
from morphlab.learners.analogy.familiarity import strangeness
from morphlab.learners.analogy.votes import vote
from morphlab.learners.examples import Example
from morphlab.learners.hiding import MOST, hide
from morphlab.learners.learner import Candidate, Learner, Training
from morphlab.learners.paradigms import Paradigms
from morphlab.learners.ranking import Choices, Record, Usual

FAINT_AT_AN_EDGE = 0.01
"""Smaller shares of the votes for a form's end or start look alike."""
ROUNDS = 6
"""A small table hides other forms in each of so many rounds."""


class Guess(NamedTuple):
    form: str
    confidence: float
    reason: Reason | None
    """None for a form that no donor's pattern gives whole."""


@kind("analogy")
class Analogy(Learner):
    USUAL = Usual(
        (0.24, 0.69, 0.27, -0.18, 2.61, 1.24, -5.6, 0.22, 0.77, 2.82, 0.3, 0.21, -1.23, -0.91, -6.09),
        firmness=6,
    )
    """The weights of ballots.EVIDENCE, of strangeness and of 1, as fitted to many languages' dev files."""

    def __init__(self, table: Paradigms) -> None:
        self.table, self.weights, self.record = table, np.array([self.USUAL.weights] * 2), Record()

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training | None = None) -> Self:
        """Take in the examples, and learn from hidden ones what the evidence is worth."""
        learner, trials = cls(Paradigms(examples)), []
        for left, hidden in islice(hide(learner.table, training.seed if training else 0), ROUNDS):
            trials.append((cls(Paradigms(left)), hidden))
            if sum(len(hidden) for _, hidden in trials) >= MOST:
                break
        learner.calibrate(trials)
        return learner

    def calibrate(self, trials: Sequence[tuple["Analogy", Sequence[Example]]]) -> None:
        """Fit the weights and make the record, from learners that each lack the examples beside them."""
        parts, right = [], []
        for learner, hidden in trials:
            ballots, choices = learner.choices(hidden)
            parts.append(choices)
            for example, ballot in zip(hidden, ballots, strict=True):
                right += [form in self.table.answers(example) for form in ballot.forms]
        if parts:
            choices, marks = Choices.joined(parts), np.array(right, bool)
            self.weights = choices.fit(marks, self.USUAL)
            self.record = choices.record(marks, self.USUAL, self.rate)

    def add(self, examples: Iterable[Example]) -> None:
        """Take in new forms, which the next guesses draw on."""
        self.table.add(examples)

    def save(self, folder: Path) -> None:
        self.table.save(folder)
        write_json(folder / "ranking.json", {"weights": self.weights.tolist(), "record": self.record})

    @classmethod
    def load(cls, folder: Path, accelerator: str) -> Self:
        return cls(Paradigms.load(folder)).with_ranking(folder)

    def with_ranking(self, folder: Path) -> Self:
        saved = read_json(folder / "ranking.json")
        self.weights, self.record = np.array(saved["weights"]), Record(*saved["record"])
        return self

    def guesses(self, examples: Sequence[Example]) -> list[list[Guess]]:
        """Return the forms for each example's cell, likeliest first, without looking at any that it has."""
        if not examples:
            return []
        ballots, choices = self.choices(examples)
        chances, found = iter(self.rate(choices, self.weights).tolist()), []
        for forms, _, reasons in ballots:
            guesses = [Guess(form, next(chances), why) for form, why in zip(forms, reasons, strict=True)]
            found.append(sorted(guesses, key=lambda guess: -guess.confidence))
        return found

    def propose(self, examples: Sequence[Example], count: int) -> list[list[Candidate]]:
        return [[Candidate(form, "", p) for form, p, _ in found[:count]] for found in self.guesses(examples)]

    def score(self, examples: Sequence[Example]) -> list[float]:
        pairs = zip(examples, self.guesses(examples), strict=True)
        return [sum(p for form, p, _ in found if form == example.target) for example, found in pairs]

    def choices(self, examples: Sequence[Example]) -> tuple[list[Ballot], Choices]:
        """Return the forms proposed for each example, and the evidence for them all."""
        return self.weighed(examples, vote(self.table, examples))

    def rate(self, choices: Choices, weights: np.ndarray) -> np.ndarray:
        """Return the confidence in each form."""
        return choices.chances(weights)

    def weighed(self, examples: Sequence[Example], ballots: list[Ballot]) -> tuple[list[Ballot], Choices]:
        """Join the evidence of the ballots, and add how strange each form is."""
        votes = np.concatenate([ballot.evidence[1:] for ballot in ballots])
        votes[:, -2:] = np.log1p(votes[:, -2:] / FAINT_AT_AN_EDGE)
        strange = strangeness(self.table, examples, (ballot.forms for ballot in ballots))
        cell = np.repeat(np.arange(len(ballots)), [len(ballot.forms) for ballot in ballots])
        bare = np.array([*map(self.table.is_bare, examples)])
        return ballots, Choices(np.column_stack([votes, strange, np.ones(len(cell), np.float32)]), cell, bare)
