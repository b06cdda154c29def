"""What a format's reader is given, and what it yields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple

from morphlab.data.morphology.formats.labels import heads_lemmas, is_labelled
from morphlab.data.morphology.layout import given_fields, is_table
from morphlab.data.morphology.notation import LABELS, tag_likeness
from morphlab.data.morphology.rows import Row, Task
from morphlab.data.tables import HEAD, Dialect, Line, Origin, first_bytes, read_table


class Crossing(NamedTuple):
    """The row of a grid or a block that an entry stands in."""

    headings: list[str]
    labels: dict[int, str]
    """The row's own tags, by column."""
    about: dict[int, str]
    """Its lemma, gloss and the like, by column."""


class Entry(NamedTuple):
    """One cell of a paradigm as the file has it. Nothing in it has been checked yet."""

    row: Row
    line: int
    column: int = -1
    """Where the form stands in a sheet's row."""
    extras: tuple[str, ...] = ()
    """What else the file says of it, which may tell homonyms apart."""
    status: str = ""
    """What morphlab wrote beside it earlier: attested, predicted, doubtful or none."""
    fault: str = ""
    homonym: str = ""
    """The file's own name for one of the lexemes that share the lemma."""
    crossing: Crossing | None = None


@dataclass
class Document:
    """A file or table that is being read, and what its reader finds out about it."""

    path: Origin
    task: Task
    columns: Sequence[str] | None = None
    encoding: str | None = None
    answers: bool = True
    """Whether the answers are wanted, or the questions alone."""
    dialect: Dialect = field(default_factory=Dialect)
    format: str = ""
    fields: list[str] = field(default_factory=list)
    """The field in each column of a long table."""
    header: list[str] = field(default_factory=list)
    """That of a long table."""
    ignored: list[str] = field(default_factory=list)
    """The headings of the columns that are not used."""
    kept: list[Line] | None = None
    """If a list, it gathers the rows of the sheet, so that they can be written again."""

    @cached_property
    def start(self) -> str:
        """The file's first characters."""
        return first_bytes(self.path).replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff \r\n")

    @cached_property
    def given(self) -> list[str]:
        return given_fields(self.columns, self.task)

    @cached_property
    def head(self) -> list[Line]:
        """The sheet's first rows that hold anything."""
        return list(islice(self._lines, HEAD))

    def lines(self) -> Iterator[Line]:
        """Yield all the sheet's rows that hold anything. This can be done once."""
        return chain(self.head, self._lines)

    @cached_property
    def _lines(self) -> Iterator[Line]:
        lines = read_table(
            self.path, encoding=self.encoding, is_table=self._is_table, keep_blank=True, dialect=self.dialect
        )
        for line in lines:
            if self.kept is not None:
                self.kept.append(line)
            if any(line[1]):
                yield line

    def _is_table(self, rows: list[list[str]]) -> bool:
        """Whether dividing lines gave the columns of a long table, or of a grid."""
        if is_table(rows, self.given, self.task):
            return True
        wide = [row for row in rows[:40] if sum(map(bool, row)) > 1]
        if sum(tag_likeness(row[0]) >= LABELS and not is_labelled(row[1:]) for row in wide) > 1:
            return not self.given
        return not self.given and any(
            len(row) > 2 and not is_labelled(below[1:], LABELS)
            for row, below in pairwise(wide)
            if sum(tag_likeness(cell) >= LABELS for cell in row) > 1 or heads_lemmas(row[0])
        )


def joined(labels: Sequence[str]) -> str:
    """Join the labels of a cell's row and column, or its feature columns, into one bundle."""
    labels = [label.strip(";") for label in labels if label]
    dotted = any("." in label for label in labels) and not any(
        ";" in label or "=" in label for label in labels
    )
    return ("." if dotted else "|" if any("|" in label for label in labels) else ";").join(labels)
