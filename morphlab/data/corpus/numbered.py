"""Reading rows of a reference and a sentence: verses, and Leipzig files as published or saved again."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from morphlab.data.corpus.texts import Text, opening, read_lines

SENTENCES = re.compile(r"-sentences\.(txt|csv|tsv)$", re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def _number(marks: str) -> str:
    """A pattern for a number as a spreadsheet may show it: 1000, 1,000, 1 000, 1000.0 or 1.00E+03."""
    return rf"\d{{1,18}}(?:[{marks}.'’ \xa0\u202f]\d{{1,3}}){{0,6}}(?:E\+\d\d)?"


_NUMBER = re.compile(_number(","))
_BOOK = r"(?:\d ?)?[^\W\d][\w.]{0,24}"
_VERSE = rf"(?:{_BOOK}[ \t])?(?:{_BOOK})?\d{{1,9}}(?:[-:._\t]\d{{1,9}}){{0,3}}[a-z]?[.)]?"
_ROWS = {
    "\t": re.compile(rf' *("?)(?P<id>{_VERSE}|{_NUMBER.pattern})\1 *\t(?P<rest>.*)'),
    ";": re.compile(rf' *("?)(?P<id>{_NUMBER.pattern})\1 *;(?P<rest>.*)'),
    ",": re.compile(rf' *(")?(?P<id>(?(1){_NUMBER.pattern}|{_number("")}))(?(1)") *,(?P<rest>.*)'),
}


class Row(NamedTuple):
    id: str
    sentence: str
    has_more_columns: bool

    @property
    def is_verse(self) -> bool:
        return not _NUMBER.fullmatch(self.id)


def numbered_rows(name: str, head: str) -> list[Row]:
    """The rows at the start of a file, or none if it is not a file of numbered rows."""
    delimiter = find_delimiter(head)
    rows = _rows(head, delimiter)
    # Prose too can open with a number and a comma, but it does not count from line to line.
    numbers = [int(re.sub(r"\D", "", row.id)) for row in rows[:3]]
    counts = len(rows) > 2 and {b - a for a, b in pairwise(numbers)} in ({1}, {10}, {100})  # 1, 1.0, 1.00
    is_table = delimiter == "\t" or counts or SENTENCES.search(name)
    lines = sum(bool(line.strip(f" {delimiter}")) for line in head.splitlines())
    return rows if is_table and 2 * len(rows) > lines else []


def find_delimiter(head: str) -> str:
    return max("\t,;", key=lambda delimiter: len(_rows(head, delimiter)))


def read_leipzig(stream: io.BufferedReader) -> Iterator[Text]:
    """Each row's sentence as a text of its own. A line that is no row, such as a title, is kept whole."""
    delimiter = find_delimiter(opening(stream))
    for number, line in enumerate(read_lines(stream), 1):
        row = _row(line, delimiter)
        yield Text(row.id, [row.sentence]) if row else Text(f"line-{number}", [line.rstrip(delimiter)])


def read_verses(stream: io.BufferedReader) -> Iterator[Text]:
    """The file as one text, without its references."""
    yield Text("", (line for text in read_leipzig(stream) for line in text.lines))


def _rows(head: str, delimiter: str) -> list[Row]:
    return [row for line in head.splitlines() if (row := _row(line, delimiter))]


def _row(line: str, delimiter: str) -> Row | None:
    row = _ROWS[delimiter].match(line)
    if not row:
        return None
    cell = row["rest"].strip(f" {delimiter}")
    quoted = _QUOTED.fullmatch(cell)
    # As published no cell is quoted, so marks around a sentence belong to it.
    if quoted and (delimiter != "\t" or row[1] or '""' in quoted[1]):
        return Row(row["id"], quoted[1].replace('""', '"'), has_more_columns=False)
    return Row(row["id"], cell, has_more_columns=bool(re.search(f"\t|{delimiter}(?! )", cell)))
