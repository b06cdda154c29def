"""The lexemes of a user's table, with their glosses."""

import re
from collections.abc import Iterable
from functools import lru_cache
from statistics import mode
from typing import Any, Unpack

from morphlab.api.completion.completed import Completion, Filled
from morphlab.api.completion.table import Reading, Table
from morphlab.api.sharing.paradigms import GUESSED, Paradigm
from morphlab.data.morphology.formats.entries import Document, Entry
from morphlab.data.morphology.headings import plain_name
from morphlab.data.morphology.markers import DOUBT, GUESS
from morphlab.data.morphology.slots import Slot
from morphlab.learners.analogy.analogy import Analogy

GLOSS = re.compile(r"(\w+ )?(gloss|meaning|translation|definition)( \w+)?|english")


def read_paradigms(table: Any, *, guesses: bool = False, **reading: Unpack[Reading]) -> list[Paradigm]:
    """Read a table, which is a path or rows, with the glosses in a column such as `gloss` or `meaning`.

    With `guesses`, those that `complete` marked in it are kept. If it has none, analogy fills its gaps.
    """
    read = Table(table, **reading)
    guessed = _guesses(read) if guesses else {}
    found = []
    for own in read.sheet.lexemes.values():
        slots = list(own.values())
        cells = [cell for slot in slots for cell in _cells(slot, guessed.get(id(slot)))]
        glosses = (_gloss(read.sheet.document, one.entry) for slot in slots for one in slot.listed)
        found += [Paradigm(slot.lemma, cells, _common(glosses)) for slot in slots[:1]]
    return found


def _cells(slot: Slot, guess: Filled | None) -> list[Filled]:
    """A cell without a form is listed too, since it shows where the cell stands among the others."""
    known = [Filled(slot.lemma, slot.tags, form, "attested") for form in slot.forms]
    return known or [guess or Filled(slot.lemma, slot.tags, "", "none")]


def _guesses(table: Table) -> dict[int, Filled]:
    written = {id(slot): guess for slot in table.gaps if (guess := _written_guess(slot))}
    if written or not table.gaps:
        return written
    filled = (cell for cell in Completion(table, Analogy.fit(table.examples())) if cell.status in GUESSED)
    return dict(zip(map(id, table.gaps), filled, strict=True))


def _written_guess(slot: Slot) -> Filled | None:
    for entry in (one.entry for one in slot.listed):
        text = entry.row.form
        status = "doubtful" if text.startswith(DOUBT) else "predicted" if text.startswith(GUESS) else ""
        if (status := status or entry.status) in GUESSED and text:
            return Filled(slot.lemma, slot.tags, text.removeprefix(DOUBT).removeprefix(GUESS).strip(), status)
    return None


def _gloss(document: Document, entry: Entry) -> str:
    if entry.crossing:
        headings, texts = entry.crossing.headings, entry.crossing.about
    else:
        unused = (column for column, field in enumerate(document.fields) if not field)
        headings, texts = document.header, dict(zip(unused, entry.extras, strict=False))
    return "; ".join(
        text for i, text in texts.items() if text and any(map(_heads_glosses, headings[i : i + 1]))
    )


@lru_cache
def _heads_glosses(heading: str) -> bool:
    return bool(GLOSS.fullmatch(plain_name(heading)))


def _common(glosses: Iterable[str]) -> str:
    """The gloss that most of a lexeme's rows have, or else the first."""
    return mode([*filter(None, glosses)] or [""])
