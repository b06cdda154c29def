"""The rows of a Leipzig file, a number and a sentence, as published or as a spreadsheet saves them again."""

import re
from itertools import pairwise
from typing import NamedTuple

from morphlab.core.files import marked_encoding
from morphlab.data.tables.read import QUOTED

SENTENCES = re.compile(r"-sentences\.(txt|csv|tsv)$", re.IGNORECASE)
_NUMBERED = re.compile(r'\s*("?)(\d{1,18})\1([\t,;])(.*)')


class Row(NamedTuple):
    number: str
    sentence: str
    has_more_columns: bool


def read_row(line: str, delimiter: str) -> Row | None:
    row = _NUMBERED.match(line)
    if not row or row[3] != delimiter:
        return None
    cell = row[4].rstrip(delimiter).strip()
    quoted = QUOTED.fullmatch(cell)
    # As published no cell is quoted, so marks around a sentence belong to it.
    if quoted and (delimiter != "\t" or row[1] or '""' in quoted[1]):
        return Row(row[2], quoted[1].replace('""', '"'), has_more_columns=False)
    return Row(row[2], cell, has_more_columns=delimiter in cell)


def find_delimiter(head: bytes) -> str:
    return max("\t,;", key=lambda delimiter: len(_rows(head, delimiter)))


def numbered_rows(name: str, head: bytes) -> list[Row]:
    """The rows in a file's first bytes, or none if it is not a file of numbered rows."""
    delimiter = find_delimiter(head)
    rows = _rows(head, delimiter)
    # Prose too can open with a number and a comma, but it does not count from line to line.
    counts = len(rows) > 2 and all(int(b.number) == int(a.number) + 1 for a, b in pairwise(rows[:3]))
    is_table = delimiter == "\t" or counts or SENTENCES.search(name)
    return rows if is_table and 2 * len(rows) > len(_lines(head)) else []


def _rows(head: bytes, delimiter: str) -> list[Row]:
    return [row for line in _lines(head) if (row := read_row(line, delimiter))]


def _lines(head: bytes) -> list[str]:
    return [
        line for line in head.decode(marked_encoding(head) or "utf-8", "ignore").splitlines() if line.strip()
    ]
