"""The lexemes of a user's table, with their glosses."""

import logging
from statistics import mode
from typing import Any, Unpack

from morphlab.api.completion.completed import Completion, Filled
from morphlab.api.completion.table import Reading, Table
from morphlab.api.sharing.lexemes import GUESSED, Paradigm, paradigms
from morphlab.data.morphology.formats.entries import Document, Entry
from morphlab.data.morphology.headings import heads_glosses
from morphlab.data.morphology.markers import DOUBT, GUESS
from morphlab.data.morphology.slots import Lexeme, Slot
from morphlab.learners.analogy.analogy import Analogy

log = logging.getLogger(__name__)


def read_paradigms(table: Any, *, guesses: bool = False, **reading: Unpack[Reading]) -> list[Paradigm]:
    """Read a table, which is a path or rows, with the glosses in a column such as `gloss` or `meaning`.

    With `guesses`, those that `complete` marked in it are kept. If it has none, analogy fills its gaps.
    """
    read = Table(table, gaps=guesses, **reading)
    guessed, found = _guesses(read) if guesses else {}, []
    for own in filter(None, read.sheet.lexemes.values()):
        slots = list(own.values())
        cells = [cell for slot in slots for cell in guessed.get((slot.lexeme, slot.cell)) or _attested(slot)]
        glosses = (_gloss(read.sheet.document, one.entry) for slot in slots for one in slot.listed)
        found.append(Paradigm(slots[0].lemma, cells, mode([*filter(None, glosses)] or [""])))
    if used := list(filter(heads_glosses, read.sheet.document.ignored)):
        log.info("Of the ignored columns, %s will be shown as the gloss.", " and ".join(map(repr, used)))
    return paradigms(found, guesses=guesses)


def _attested(slot: Slot) -> list[Filled]:
    return [Filled(slot.lemma, slot.tags, form, "attested") for form in slot.forms]


def _guesses(table: Table) -> dict[tuple[Lexeme, str], list[Filled]]:
    found = list(map(_written_guesses, table.gaps))
    if found and not any(found):
        completion = Completion(table, Analogy.fit(table.examples()))
        found = [[cell] for cell in completion if cell.status in GUESSED]
    return {(slot.lexeme, slot.cell): cells for slot, cells in zip(table.gaps, found, strict=True)}


def _written_guesses(slot: Slot) -> list[Filled]:
    """The guesses that stand in a gap, behind their mark or beside their status."""
    found = []
    for entry in (one.entry for one in slot.listed):
        text = entry.row.form
        status = "doubtful" if text.startswith(DOUBT) else "predicted" if text.startswith(GUESS) else ""
        if (status := status or entry.status) in GUESSED:
            form = text.removeprefix(DOUBT).removeprefix(GUESS).strip()
            found.append(Filled(slot.lemma, slot.tags, form, status))
    return found


def _gloss(document: Document, entry: Entry) -> str:
    if entry.crossing:
        headings, texts = entry.crossing.headings, entry.crossing.about
    else:
        unused = (column for column, field in enumerate(document.fields) if not field)
        headings, texts = document.header, dict(zip(unused, entry.extras, strict=False))
    return "; ".join(text for i, text in texts.items() if text and heads_glosses(*headings[i : i + 1]))
