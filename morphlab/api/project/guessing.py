"""The guesses for one state of a grid. Each is made when it is first asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from threading import Lock
from typing import NamedTuple

from morphlab.api.completion.completed import runners_up, status_of
from morphlab.api.completion.spelling import Spelling
from morphlab.api.project.grid import GAP, Grid, Place
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.rows import Row
from morphlab.data.morphology.tagset import Tagset
from morphlab.learners.analogy.analogy import Analogy, Guess
from morphlab.learners.examples import Example
from morphlab.learners.paradigms import Paradigms

DRIFT = 0.05
"""When this share of the attested forms has changed, the accuracy is measured again."""

type Known = list[tuple[Place, str]]
type Fit = Callable[[list[Example]], Analogy]


class Proposal(NamedTuple):
    form: str
    confidence: float
    source: str = ""
    """The lemma's form that it was made from."""
    change: str = ""
    like: Sequence[int] = ()
    """The rows that change so."""

    @property
    def status(self) -> str:
        return status_of(self.confidence)


class Fitting:
    """What a grid's attested forms teach, which the next few edits leave true.

    Accepted guesses are left out, since a learner would be sure to get its own guesses right.
    """

    def __init__(self, grid: Grid, fit: Fit = Analogy.fit) -> None:
        attested = known(grid, accepted=False) or known(grid, accepted=True)
        self._attested = set(attested)
        self.spelling = Spelling([form for _, form in attested])
        # Each row counts as its own lemma, or homonyms would look like one lemma with two forms in a cell.
        self.tagset = Tagset.of(Row(str(row), grid.tags[column], form) for (row, column), form in attested)
        self.learner = fit(self.examples(grid, attested))

    def suits(self, grid: Grid) -> bool:
        changed = self._attested.symmetric_difference(known(grid, accepted=False))
        return len(changed) <= DRIFT * len(self._attested)

    def examples(self, grid: Grid, forms: Known) -> list[Example]:
        """Return a learner's examples, whose sense is the row."""
        cells = {column: self.tagset.cell(tags) for column, tags in grid.tags.items()}
        return [
            self.spelling.example(normalize(grid.lemmas[row]), str(row), cells[column], form)
            for (row, column), form in forms
        ]

    def propose(self, learner: Analogy, grid: Grid, gaps: Sequence[Place]) -> dict[Place, list[Proposal]]:
        """Return each gap's guess, and the runners-up that are worth naming."""
        rows, spelled = [int(sense) for _, sense in learner.table.rows], self.spelling.spelled

        def proposal(guess: Guess) -> Proposal:
            form, confidence, why = guess
            reasons = (
                (spelled(why.source), spelled(str(why.change)), [rows[i] for i in why.like]) if why else ()
            )
            return Proposal(spelled(form), confidence, *reasons)

        guesses = learner.guesses(self.examples(grid, [(gap, "") for gap in gaps]))
        return {
            gap: [proposal(one) for one in (found[0], *runners_up(found))]
            for gap, found in zip(gaps, guesses, strict=True)
        }


class Guesser:
    def __init__(self, grid: Grid, earlier: "Guesser | None" = None) -> None:
        self.grid, self._found, self._lock = grid, dict[Place, list[Proposal]](), Lock()
        self._fitting: Fitting | None = earlier._fitting if earlier else None
        self._learner: Analogy | None = None

    @cached_property
    def has_forms(self) -> bool:
        return any(entry.forms for _, entry in self.grid.cells())

    def fitted(self) -> tuple[Fitting, Analogy]:
        """Return a learner that knows all the grid's forms, of which there must be some."""
        with self._lock:
            if not (self._fitting and self._learner):
                if not (self._fitting and self._fitting.suits(self.grid)):
                    self._fitting = Fitting(self.grid)
                measured = self._fitting.learner
                self._learner = Analogy(Paradigms(self._fitting.examples(self.grid, known(self.grid))))
                self._learner.weights, self._learner.record = measured.weights, measured.record
            return self._fitting, self._learner

    def propose(self, places: Iterable[Place]) -> dict[Place, list[Proposal]]:
        """Return analogy's proposals for those of the places that are gaps."""
        grid = self.grid
        live = ((row, column) for row, column in places if row in grid.lemmas and column in grid.tags)
        gaps = [place for place in live if grid.at(*place) == GAP] if self.has_forms else []
        if new := [gap for gap in gaps if gap not in self._found]:
            fitting, learner = self.fitted()
            self._found.update(fitting.propose(learner, grid, new))
        return {gap: self._found[gap] for gap in gaps}


def known(grid: Grid, accepted: bool | None = None) -> Known:
    """Return a grid's forms: all, or only those that are accepted guesses, or only those that are not."""
    return [
        (place, form)
        for place, entry in grid.cells()
        if accepted in (None, entry.status == "accepted")
        for form in entry.forms
    ]
