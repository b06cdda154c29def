"""Reading rows of a reference and a sentence: verses, and Leipzig files as published or saved again."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from morphlab.data.corpus.texts import Text, opening, read_lines

SENTENCES = re.compile(r"-sentences\.(txt|csv|tsv)$", re.IGNORECASE)
_DELIMITERS = "\t;,"  # the comma loses a tie, since it also stands inside 1,000
_HEADING = re.compile(r'"?([\w#.()-]+( [\w#.()-]+)? *)?"?')
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_WORD = r"(?:\d ?)?[^\W\d][\w.]{0,24}"
_BOOK = rf"{_WORD}(?: [^\W\d]{{1,24}}){{0,2}}"
_CHAPTER_AND_VERSE = rf"(?:{_BOOK} )?\d{{1,3}}:\d{{1,3}}(?:-\d{{1,3}})?[a-z]?"
_LABEL = rf"(?:{_WORD} ?)?\d{{1,9}}(?:[-:._]\d{{1,9}}){{0,3}}[a-z]?[.)]?"  # Hymn 4, s12, GEN.1.1 or 3a)
_DAMAGED_REFERENCE = re.compile(r"^(?:\S{0,20}\t)++(?=.)")  # such as #REF! or an empty cell


def _number(marks: str) -> str:
    """A pattern for a number as a spreadsheet may show it: 1000, 1,000, 1 000, 1000.0 or 1.00E+03."""
    return rf"\d{{1,18}}(?:[{marks}.'’ \xa0\u202f]\d{{1,3}}){{0,6}}(?:[Ee]\+?\d\d?)?"


def _row_pattern(delimiter: str) -> re.Pattern[str]:
    """A pattern for a row whose reference is one cell, or a chapter and a verse with or without a book."""
    bare = _number("" if delimiter == "," else ",") + f"|{_CHAPTER_AND_VERSE}"
    if delimiter == "\t":
        bare += f"|{_LABEL}"
    cell = rf' *(?:{bare}|"(?:{_number(",")}|{_CHAPTER_AND_VERSE}|{_LABEL})") *'
    verse = rf'(?:"?{_BOOK}"?{delimiter}|{cell}{delimiter})?{cell}{delimiter}{cell}'
    return re.compile(rf"(?P<id>{verse}|{cell}){delimiter}(?P<rest>.*)")


_NUMBER = re.compile(_number(","))
_ROWS = {delimiter: _row_pattern(delimiter) for delimiter in _DELIMITERS}


class Row(NamedTuple):
    id: str
    sentence: str
    has_more_columns: bool

    @property
    def is_verse(self) -> bool:
        return not _NUMBER.fullmatch(self.id)


def numbered_rows(name: str, head: str) -> list[Row]:
    """The rows at the start of a file, or none if it is not a file of numbered rows."""
    delimiter = _find_delimiter(head)
    rows = _rows(head, delimiter)
    # Prose too can open with a number and a comma, but it does not count from line to line.
    counts = len(rows) > 2 and all(_follows(b, a) for a, b in pairwise(rows[:3]))
    is_table = delimiter == "\t" or counts or SENTENCES.search(name)
    lines = sum(bool(line.strip(f" {delimiter}")) for line in head.splitlines())
    return rows if is_table and 2 * len(rows) > lines else []


def read_leipzig(stream: io.BufferedReader) -> Iterator[Text]:
    """Each row's sentence as a text of its own. Other lines are kept too, except for column headings."""
    delimiter = _find_delimiter(opening(stream))
    above_rows = True
    for number, line in enumerate(read_lines(stream), 1):
        if row := _row(line, delimiter):
            above_rows = False
            yield Text(row.id, [row.sentence])
        elif not (above_rows and _is_heading(line, delimiter)):
            yield Text(f"line-{number}", [_DAMAGED_REFERENCE.sub("", line.strip(delimiter))])


def read_verses(stream: io.BufferedReader) -> Iterator[Text]:
    """The file as one text, without its references."""
    yield Text("", (line for text in read_leipzig(stream) for line in text.lines))


def _find_delimiter(head: str) -> str:
    return max(_DELIMITERS, key=lambda delimiter: len(_rows(head, delimiter)))


def _follows(row: Row, previous: Row) -> bool:
    """Whether the row has the next number, or opens a chapter."""
    step = int(re.sub(r"\D", "", row.id)) - int(re.sub(r"\D", "", previous.id))
    return step in (1, 10, 100) or row.id.endswith(":1")  # a step of 1, 1.0 or 1.00


def _is_heading(line: str, delimiter: str) -> bool:
    """Whether the line names columns, or is the `sep=,` that tells a spreadsheet the delimiter."""
    cells = line.rstrip(delimiter).split(delimiter)
    are_names = len(cells) > 1 and all(_HEADING.fullmatch(cell) for cell in cells)
    return are_names or line == f"sep={delimiter}"


def _rows(head: str, delimiter: str) -> list[Row]:
    return [row for line in head.splitlines() if (row := _row(line, delimiter))]


def _row(line: str, delimiter: str) -> Row | None:
    row = _ROWS[delimiter].match(line)
    if not row:
        return None
    references = re.findall(f'"[^"]*"|[^"{delimiter}]+', row["id"].strip())
    id = ":".join(reference.strip('" ') for reference in references)
    cell = row["rest"].strip(f" {delimiter}")
    quoted = _QUOTED.fullmatch(cell)
    # As published no cell is quoted, so marks around a sentence belong to it.
    if quoted and (delimiter != "\t" or '"' in row["id"] or re.search('""|\t', quoted[1])):
        return Row(id, quoted[1].replace('""', '"'), has_more_columns=False)
    return Row(id, cell, has_more_columns=bool(re.search(f"\t|{delimiter}(?! )", cell)))
