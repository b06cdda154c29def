"""Filling a table's gaps."""

import logging
from pathlib import Path
from typing import NamedTuple

from morphlab.api.completion.table import Table
from morphlab.data.morphology.markers import GUESS
from morphlab.data.morphology.rewriting import marked, rewrite
from morphlab.data.morphology.slots import Slot
from morphlab.data.tables import place
from morphlab.learners.analogy.analogy import Analogy, Guess
from morphlab.learners.learner import DOUBTFUL_BELOW

RUNNERS_UP = 3
WORTH_NAMING = 0.01
MOST_NAMED = 20

log = logging.getLogger(__name__)


class Filled(NamedTuple):
    lemma: str
    tags: str
    form: str
    status: str
    """`attested`, `predicted`, `doubtful`, or `none` for a cell that does not exist."""
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()
    like: tuple[str, ...] = ()
    """Known lemmas that inflect the same way."""
    change: str = ""
    """The known form that the guess was made from, and how those lemmas change theirs."""


def status_of(confidence: float) -> str:
    return "doubtful" if confidence < DOUBTFUL_BELOW else "predicted"


def runners_up(guesses: list[Guess]) -> list[Guess]:
    """Return the guesses after the best that are worth naming."""
    return [one for one in guesses[1 : 1 + RUNNERS_UP] if one.confidence >= WORTH_NAMING]


class Completion(list[Filled]):
    """Every cell of a table, lexeme by lexeme, with a row for each variant."""

    def __init__(self, table: Table, learner: Analogy) -> None:
        self._table, self._lexemes = table, list(learner.table.rows)
        self.record = learner.record
        """How the learner did on known forms that were hidden from it."""
        guesses = learner.guesses([*map(table.example, table.gaps)])
        self._guessed = {
            (slot.lexeme, slot.cell): self._filled(slot, found)
            for slot, found in zip(table.gaps, guesses, strict=True)
        }
        for slot in table.sheet:
            if guessed := self._guessed.get((slot.lexeme, slot.cell)):
                self.append(guessed)
            else:
                known = [Filled(slot.lemma, slot.tags, form, "attested") for form in slot.forms]
                self.extend(known or [Filled(slot.lemma, slot.tags, "", "none")])
        self._warn_of_corrections()

    def write(self, path: Path | str) -> None:
        """Write the table to a new file in the shape that it came in, with the guesses marked."""
        guesses = {key: marked(cell.form, cell.status == "doubtful") for key, cell in self._guessed.items()}
        rewrite(self._table.sheet, guesses, Path(path).expanduser())

    def _warn_of_corrections(self) -> None:
        """Name the rows whose status calls them guesses, though the user may have typed over the form."""
        changed = [
            (entry, form)
            for slot in self._table.gaps
            for entry in (one.entry for one in slot.listed)
            if entry.status in ("predicted", "doubtful") and entry.row.form[:1] not in ("", GUESS)
            if (form := self._guessed[slot.lexeme, slot.cell].form) != entry.row.form
        ]
        for entry, form in changed[:MOST_NAMED]:
            at = place(self._table.sheet.document.path, entry.line)
            advice = "If you typed it, mark the row as attested."
            log.warning(
                "%s: '%s' is marked as a guess, and gives way to '%s'. %s", at, entry.row.form, form, advice
            )
        if len(changed) > MOST_NAMED:
            log.warning("So do %d more rows.", len(changed) - MOST_NAMED)

    def _filled(self, slot: Slot, guesses: list[Guess]) -> Filled:
        form, confidence, why = guesses[0]
        table, status = self._table, status_of(confidence)
        rivals = tuple(table.spelled(other.form) for other in runners_up(guesses))
        like = tuple(dict.fromkeys(table.lemma(self._lexemes[row][0]) for row in why.like)) if why else ()
        change = f"{table.spelled(why.source)}: {table.spelled(str(why.change))}" if why else ""
        return Filled(slot.lemma, slot.tags, table.spelled(form), status, confidence, rivals, like, change)
