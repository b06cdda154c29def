"""Laying a table that was read from a file out as a grid."""

from collections.abc import Iterator

from morphlab.api.project.grid import FIRST_CELL, GAP, GLOSS, HEADER, LEMMA, NONE, Changes, Entry, Place
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.headings import heads_glosses
from morphlab.data.morphology.sheet import Sheet
from morphlab.data.morphology.slots import Slot


def placed(sheet: Sheet) -> Iterator[tuple[Place, Slot]]:
    """Yield each slot with its place. Rows and columns come in the order of the file."""
    columns = {cell: column for column, cell in enumerate(sheet.holders, FIRST_CELL)}
    for row, slots in enumerate(sheet.lexemes.values(), HEADER + 1):
        for cell, slot in slots.items():
            yield (row, columns.setdefault(cell, FIRST_CELL + len(columns))), slot


def entries_of(sheet: Sheet) -> Changes:
    entries: Changes = {}
    lines = dict(sheet.document.kept or ())
    for (row, column), slot in placed(sheet):
        if (HEADER, column) not in entries:
            entries[HEADER, column] = Entry((slot.tags,))
        if (row, LEMMA) not in entries:
            entries[row, LEMMA] = Entry((slot.lemma,))
            entries[row, GLOSS] = _gloss(sheet, list(sheet.lexemes[slot.lexeme].values()), lines)
        entries[row, column] = entry_of(slot)
    return entries


def entry_of(slot: Slot) -> Entry:
    if not (forms := slot.forms):
        return GAP if slot.is_gap else NONE
    torn = (
        slot.listed[1:]
        and len({frozenset(map(normalize, one.forms)) for one in slot.listed if one.forms}) > 1
    )
    return Entry(tuple(forms), "conflict" if torn else "attested")


def _gloss(sheet: Sheet, slots: list[Slot], lines: dict[int, list[str]]) -> Entry | None:
    """Return what a column of meanings says of a lexeme, unless that differs from form to form."""
    rows = {one.entry.line: one.entry.crossing for slot in slots for one in slot.listed}
    said: set[str] = set()
    for line, crossing in rows.items():
        headings = crossing.headings if crossing else sheet.document.header
        texts = crossing.about if crossing else dict(enumerate(lines.get(line, ())))
        named = (texts[i] for i in texts if i < len(headings) and heads_glosses(headings[i]))
        said.add(" ".join(next(named, "").split()))
    said.discard("")
    return Entry((said.pop(),)) if len(said) == 1 else None
