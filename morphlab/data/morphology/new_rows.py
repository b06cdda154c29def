"""The rows that a table needs for the cells that it left out."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from morphlab.data.morphology.headings import plain_name
from morphlab.data.morphology.sheet import Sheet
from morphlab.data.morphology.slots import Lexeme, Slot

PROVENANCE = re.compile(r"(\w+ )?(speaker|consultant|source|date|page|session|recording|notes?|comments?)")
"""What such a column says is never true of a guess."""

type Lines = dict[int, list[str]]
type Unlisted = list[tuple[Slot, str]]


class NewRow(NamedTuple):
    after: int
    """The line that it belongs below."""
    cells: list[str]
    header: list[str]
    """What it needs above it, if it is put anywhere else."""


def new_rows(sheet: Sheet, lines: Lines, unlisted: Unlisted) -> list[NewRow]:
    """Return rows that hold the text of each unlisted slot. Their tags are copied from another lexeme's."""
    if not unlisted:
        return []
    models = {slot.cell: slot for slot in reversed([*sheet]) if slot.listed}
    if sheet.document.fields:
        return list(_long_rows(sheet, lines, unlisted, models))
    return list(_crossed_rows(sheet, unlisted))


def _crossed_rows(sheet: Sheet, unlisted: Unlisted) -> Iterator[NewRow]:
    for lexeme, texts in groupby(unlisted, key=lambda pair: pair[0].lexeme):
        last = {slot.heading: slot.listed[0].entry for slot in sheet.lexemes[lexeme].values() if slot.listed}
        rows: dict[tuple[int, tuple[str, ...]], NewRow] = {}
        for slot, text in texts:
            model = sheet.models[lexeme, slot.cell]
            entry, theirs = last[model.heading], model.listed[0].entry.crossing
            assert entry.crossing and theirs
            (headings, labels, about), names = entry.crossing, tuple(theirs.labels.values())
            if (entry.line, names) not in rows:
                given = about | dict(zip(labels, names, strict=False))
                cells = [given.get(column, "") for column in range(len(headings))]
                rows[entry.line, names] = NewRow(entry.line, cells, headings)
            rows[entry.line, names].cells[entry.column] = text
        yield from rows.values()


def _long_rows(sheet: Sheet, lines: Lines, unlisted: Unlisted, models: dict[str, Slot]) -> Iterator[NewRow]:
    fields = sheet.document.fields
    rows = {number: (cells + [""] * len(fields))[: len(fields)] for number, cells in lines.items()}
    own = {
        lexeme: [one.entry.line for slot in slots.values() for one in slot.listed]
        for lexeme, slots in sheet.lexemes.items()
    }
    shared = _shared(sheet, {lexeme: [rows[line] for line in numbers] for lexeme, numbers in own.items()})
    last = {lexeme: max(numbers) for lexeme, numbers in own.items()}
    for slot, text in unlisted:
        given = {"lemma": slot.lemma, "form": text, "analysis": f"{slot.lemma} {slot.tags}"}
        model, about = rows[models[slot.cell].listed[0].entry.line], shared[slot.lexeme]
        cells = [
            model[i] if name in ("tags", "feature") else given.get(name, about.get(i, ""))
            for i, name in enumerate(fields)
        ]
        yield NewRow(last[slot.lexeme], cells, [])


def _shared(sheet: Sheet, rows: dict[Lexeme, list[list[str]]]) -> dict[Lexeme, dict[int, str]]:
    """What the unused columns say of each lexeme as a whole, such as its gloss."""
    document = sheet.document
    headings = [*map(plain_name, document.header), *[""] * len(document.fields)]
    unused = [column for column, name in enumerate(document.fields) if not name]
    agreed = {
        lexeme: {i: own[0][i] for i in unused if all(row[i] == own[0][i] for row in own)}
        for lexeme, own in rows.items()
    }
    several = [lexeme for lexeme, own in rows.items() if len(own) > 1]
    counts = Counter(column for lexeme in several for column in agreed[lexeme])
    lexical = {i for i in unused if 2 * counts[i] > len(several) and not PROVENANCE.fullmatch(headings[i])}
    return {
        lexeme: {i: text for i, text in own.items() if i in lexical or sheet.homonym(lexeme)}
        for lexeme, own in agreed.items()
    }
