"""The guesses that a trained network gave, and which of them still hold after later edits.

Only the guesses are kept, so that a table is opened and edited without torch.
"""

import json
from pathlib import Path
from typing import NamedTuple, Self

from morphlab.api.project.grid import GAP, HEADER, LEMMA, Grid, Place
from morphlab.api.project.guessing import Fit, Fitting, Guesser, Proposal, known
from morphlab.core.errors import UserError
from morphlab.core.files import write_text
from morphlab.core.model_folder import read_json
from morphlab.core.progress import tracked
from morphlab.learners.ranking import Record

ROWS_AT_A_TIME = 100
CONVINCED = 0.5
"""Below this confidence, a new answer from analogy is only one doubt in place of another."""


class Network(NamedTuple):
    record: Record
    forms: dict[Place, tuple[str, ...]]
    """The headings and forms that it was trained on."""
    guesses: dict[Place, list[Proposal]]
    by_analogy: dict[Place, str]
    """What analogy alone gave at the time."""

    @classmethod
    def train(cls, grid: Grid, fit: Fit) -> Self:
        """`fit` trains the ensemble."""
        if not (known(grid, accepted=False) and grid.gaps()):
            raise UserError("The network needs attested forms to learn from, and gaps to fill.")
        fitting, rows = Fitting(grid, fit), list(grid.lemmas)
        guesses: dict[Place, list[Proposal]] = {}
        fitting.learner.add(fitting.examples(grid, known(grid, accepted=True)))
        starts = range(0, len(rows), ROWS_AT_A_TIME)
        for start in tracked(starts, "Guessing", len(starts)):
            guesses |= fitting.propose(fitting.learner, grid, grid.gaps(rows[start : start + ROWS_AT_A_TIME]))
        forms = {
            (row, column): entry.forms
            for row, entries in grid.rows.items()
            for column, entry in entries.items()
            if entry.forms
        }
        by_analogy = {gap: best.form for gap, (best, *_) in Guesser(grid).propose(guesses).items()}
        return cls(fitting.learner.record, forms, guesses, by_analogy)

    def save(self, path: Path) -> None:
        write_text(path, json.dumps([self.record, *(list(part.items()) for part in self[1:])]))

    @classmethod
    def load(cls, path: Path) -> Self:
        record, forms, guesses, by_analogy = read_json(path)
        return cls(
            Record(*record),
            {(row, column): tuple(own) for (row, column), own in forms},
            {(row, column): [Proposal(*one) for one in own] for (row, column), own in guesses},
            {(row, column): form for (row, column), form in by_analogy},
        )

    def holding(self, grid: Grid, fresh: dict[Place, list[Proposal]]) -> dict[Place, list[Proposal]]:
        """Return the guesses that stand in place of analogy's `fresh` ones.

        One gives way when analogy has changed its mind, or when its row has a form that the network did not
        expect. Where the two agree and the row has gained a form, analogy's confidence is the newer.
        """
        news = {row: self._news(grid, row) for row in {row for row, _ in fresh}}
        return {
            (row, column): own
            for (row, column), (best, *_) in fresh.items()
            if (own := self.guesses.get((row, column)))
            if best.form == self.by_analogy[row, column] or best.confidence < CONVINCED
            if self.forms[HEADER, column] == (grid.tags[column],) and all(news[row])
            if not (news[row] and own[0].form == best.form)
        }

    def _news(self, grid: Grid, row: int) -> list[bool]:
        """For each form of a row that has changed since training, whether it is now what was guessed."""
        entries = [((row, LEMMA), grid.at(row, LEMMA) or GAP), *grid.cells([row])]
        return [
            place in self.guesses and entry.forms == (self.guesses[place][0].form,)
            for place, entry in entries
            if entry.forms != self.forms.get(place, ())
        ]
