"""A user's table, with the examples that it gives a learner and the way back to the user's spelling."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from morphlab.api.completion.spelling import Spelling
from morphlab.core.errors import UserError
from morphlab.data.morphology.markers import Markers, Marks
from morphlab.data.morphology.sheet import Sheet
from morphlab.data.morphology.slots import Slot
from morphlab.data.tables import Origin, Rows
from morphlab.learners.examples import Example


class Reading(TypedDict, total=False):
    """How a table is read: see docs/files.md."""

    answers: Any
    """A sheet from `ask` that has been filled in, or a list of paths of such."""
    columns: Sequence[str] | None
    encoding: str | None
    gap: Marks
    none: Marks
    variants: Marks


class Table:
    def __init__(self, table: Any, *, gaps: bool = True, **reading: Unpack[Reading]) -> None:
        """`table` is a path or rows. Without `gaps`, cells that the table does not list are not added."""
        for name in reading.keys() - Reading.__annotations__.keys():
            raise UserError(f"There is no option {name}. Choose from: {', '.join(Reading.__annotations__)}.")
        markers = Markers.of(reading.get("gap"), reading.get("none"), reading.get("variants"))
        self.sheet = Sheet(_origin(table), reading.get("columns"), reading.get("encoding"), markers)
        answers = reading.get("answers")
        if not (isinstance(answers, list) and all(isinstance(one, str | Path) for one in answers)):
            answers = [] if answers is None else [answers]
        if gaps or answers:
            self.sheet.open_gaps()
        for origin in answers:
            self.sheet.take_answers(_origin(origin), reading.get("encoding"))
        self.known = [(slot, form) for slot in self.sheet for form in slot.forms]
        self.gaps = [slot for slot in self.sheet if slot.is_gap]
        self._spelling = Spelling([form for _, form in self.known])
        self._lemmas = {
            self.example(slot).source: slot.lemma
            for slots in self.sheet.lexemes.values()
            for slot in [*slots.values()][:1]
        }

    def examples(self) -> list[Example]:
        """Return the forms to learn from."""
        return [self.example(slot, form) for slot, form in self.known]

    def example(self, slot: Slot, form: str = "") -> Example:
        lemma, sense = slot.lexeme
        return self._spelling.example(lemma, str(sense or ""), slot.cell, form)

    def spelled(self, form: str) -> str:
        """Return a learner's form as the table would spell it."""
        return self._spelling.spelled(form)

    def lemma(self, source: str) -> str:
        """Return a learner's lemma as the table has it."""
        return self._lemmas[source]


def _origin(table: Any) -> Origin:
    return Path(table).expanduser() if isinstance(table, str | Path) else Rows.of(table)
