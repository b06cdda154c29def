"""A table as a spreadsheet has it: numbered rows and columns, whose headings are entries like any other.

So one kind of change serves for forms, lemmas and tags, and one kind of undo.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

HEADER = 0
"""The row that holds each column's tags."""
LEMMA, GLOSS, FIRST_CELL = 0, 1, 2
"""The columns of a row's lemma, of its meaning, and of its first form."""

type Place = tuple[int, int]
type Status = Literal["attested", "accepted", "confirmed", "conflict", "none", "gap", "removed"]
"""`accepted` was a guess, `confirmed` was suspected and found right, and `none` does not exist.

A row or column is `removed` by giving its heading that status.
"""


class Entry(NamedTuple):
    forms: tuple[str, ...]
    status: Status = "attested"


GAP, NONE = Entry((), "gap"), Entry((), "none")

type Changes = dict[Place, Entry | None]
"""A place with no entry is outside its lemma's word class."""


class Grid:
    """One state of a table. It never changes, so any thread may read it."""

    def __init__(self, rows: dict[int, dict[int, Entry]] | None = None) -> None:
        self.rows = rows or {HEADER: {}}

    def changed(self, changes: Changes) -> "Grid":
        rows = self.rows | {row: dict(self.rows.get(row, {})) for row in {row for row, _ in changes}}
        for (row, column), entry in changes.items():
            if entry:
                rows[row][column] = entry
            else:
                rows[row].pop(column, None)
        return Grid(rows)

    def at(self, row: int, column: int) -> Entry | None:
        return self.rows.get(row, {}).get(column)

    def forms(self, row: int, column: int) -> tuple[str, ...]:
        return (self.at(row, column) or GAP).forms

    def gloss(self, row: int) -> str:
        return "".join(self.rows[row].get(GLOSS, GAP).forms)

    @cached_property
    def lemmas(self) -> dict[int, str]:
        """By row."""
        return _headings((row, entries[LEMMA]) for row, entries in self.rows.items() if LEMMA in entries)

    @cached_property
    def tags(self) -> dict[int, str]:
        """By column."""
        return _headings(self.rows[HEADER].items())

    @cached_property
    def homonyms(self) -> dict[int, int]:
        """For each row that shares its lemma, which of those rows it is, from 1."""
        rows: dict[str, list[int]] = {}
        for row, lemma in self.lemmas.items():
            rows.setdefault(lemma, []).append(row)
        return {row: number for own in rows.values() if own[1:] for number, row in enumerate(own, 1)}

    def cells(self, rows: Iterable[int] | None = None) -> Iterator[tuple[Place, Entry]]:
        """Yield the cells of some rows or of all, in the order of the columns."""
        for row in self.lemmas if rows is None else rows:
            for column, entry in sorted(self.rows[row].items()):
                if column in self.tags:
                    yield (row, column), entry

    def gaps(self, rows: Iterable[int] | None = None) -> list[Place]:
        return [place for place, entry in self.cells(rows) if entry == GAP]


def _headings(entries: Iterable[tuple[int, Entry]]) -> dict[int, str]:
    return {number: entry.forms[0] for number, entry in sorted(entries) if entry.status != "removed"}
