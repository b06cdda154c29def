"""The one table reader: a stream of numbered rows from TSV, CSV, xlsx or standard input.

Cells are always text. The first rows settle the delimiter, so memory stays flat however long the file is.
"""

import codecs
import csv
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from morphlab.core.errors import UserError
from morphlab.core.files import marked_encoding
from morphlab.data.tables.memory import Rows
from morphlab.data.tables.write import unguard

type Origin = Path | str | Rows
"""Where a table comes from: a file, `-` for standard input, or memory."""
Line = tuple[int, list[str]]
Recogniser = Callable[[list[list[str]]], bool]

HEAD = 300
MAX_LINE = 100_000
MAX_DIVIDERS = 1000
NOT_TEXT = re.compile("[\0\udc80-\udcff]")
QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
INVISIBLE_EDGES = "\u200b\u200e\u200f\u2060"
LOOK_AHEAD = 1 << 20


@dataclass
class Dialect:
    """How a table was saved, which `read_table` fills in as it finds out."""

    delimiter: str = ""
    sheet: str = ""
    """The name of a workbook's sheet."""


def place(path: Origin, line: int | None = None) -> str:
    """How a message names a file, or a line of it."""
    name = "standard input" if str(path) == "-" else str(path)
    return name if line is None else f"{name}, line {line}"


def read_table(
    path: Origin,
    *,
    encoding: str | None = None,
    is_table: Recogniser = lambda rows: False,
    keep_blank: bool = False,
    dialect: Dialect | None = None,
) -> Iterator[Line]:
    """Yield each row's line number and its cells, stripped of spaces. The path `-` is standard input.

    Commas and semicolons are ordinary text in a list of sentences. So they divide a file without tabs only
    if it is a .csv with the same number in every row, or if `is_table` accepts its first rows so divided.
    """
    if isinstance(path, Rows):
        yield from (row for row in enumerate(path.cells, 1) if keep_blank or any(row[1]))
        return
    dialect = dialect or Dialect()
    with _opened(path) as file:
        if file.peek(4)[:4] in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            from morphlab.data.tables.workbook import read_workbook

            rows = read_workbook(file, place(path), is_table, dialect)
        else:
            rows = _split(_decode(file, path, encoding), path, is_table, dialect)
        for number, cells in rows:
            if not all(map(str.isascii, cells)):
                cells = [_visible(cell) for cell in cells]
            if keep_blank or any(cells):
                yield number, cells


def read_lines(path: Path | str, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a text file that is no table, with the same limits and messages."""
    with _opened(path) as file:
        yield from _decode(file, path, encoding)


def first_bytes(path: Origin) -> bytes:
    """Return the start of a file, by which its format is told. Nothing is used up."""
    if isinstance(path, Rows) or not (str(path) == "-" or Path(path).is_file()):
        return b""
    with _opened(path) as file:
        return file.peek(4096)[:4096]


def _opened(path: Path | str) -> AbstractContextManager[Any]:
    if str(path) == "-":
        return nullcontext(sys.stdin.buffer)
    if Path(path).is_dir() or not Path(path).exists():
        raise UserError(f"There is no file {path}. Check its name and the folder that you are in.")
    return Path(path).open("rb", buffering=LOOK_AHEAD)


def _visible(cell: str) -> str:
    """Drop the invisible characters that copying and joining files leave around a cell's text."""
    cleaned = cell.replace("\ufeff", "").strip(INVISIBLE_EDGES).strip()
    return cell if cleaned == cell else cleaned


def _decode(file: Any, path: Path | str, encoding: str | None) -> Iterator[str]:
    start = file.peek(LOOK_AHEAD)
    encoding = (marked_encoding(start) or encoding or "utf-8").removesuffix("-sig")
    try:
        text = io.TextIOWrapper(file, str(encoding), errors="surrogateescape")
    except LookupError:
        raise UserError(f"'{encoding}' is not an encoding. Try one such as utf-8 or cp1252.") from None
    as_utf8 = (
        start.decode(errors="replace")[:-3] if len(start) >= LOOK_AHEAD else start.decode(errors="replace")
    )
    if (
        not codecs.lookup(encoding).name.startswith("utf")
        and not as_utf8.isascii()
        and "\ufffd" not in as_utf8
    ):
        text.detach()
        raise UserError(
            f"{place(path)} is UTF-8, and reading it as {encoding} would garble it. Name no encoding."
        )
    number = 1
    try:
        for line in iter(partial(text.readline, MAX_LINE + 1), ""):
            if NOT_TEXT.search(line):
                raise UnicodeError
            if len(line) > MAX_LINE:
                raise UserError(
                    f"{place(path, number)}: The line is longer than the limit of {MAX_LINE:,} characters. "
                    "Put one row on each line."
                )
            yield line.removeprefix("\ufeff")
            number += 1
    except UnicodeError:
        raise UserError(
            f"{place(path, number)}: This is not {encoding} text. Save the file as UTF-8 or xlsx. If you "
            "know its encoding, name it (data.encoding= in a run, --encoding in a command). Each language "
            "has its own, such as cp1252 for French and cp1254 for Turkish, and a wrong one garbles letters."
        ) from None
    finally:
        if not file.closed:
            text.detach()


def _split(lines: Iterator[str], path: Path | str, is_table: Recogniser, dialect: Dialect) -> Iterator[Line]:
    head = list(islice(lines, HEAD))
    for number, line in enumerate(head, 1):
        if max(map(line.rstrip("\t,;\n").count, "\t,;")) > MAX_DIVIDERS:
            raise UserError(
                f"{place(path, number)}: The line is over the limit of {MAX_DIVIDERS:,} tabs, commas or "
                "semicolons. Put one row on each line."
            )
    if head and (hint := re.fullmatch(r'"?sep=([,;])"?\s*', head[0])):
        dialect.delimiter = hint[1]
        return _csv_rows(chain(["\n"], head[1:], lines), hint[1], path)
    filled = [line for line in head if line.strip()]
    delimiter = max("\t,;", key=partial(_evidence, filled))
    named_csv = Path(path).suffix.lower() == ".csv"
    if delimiter != "\t":
        rows = [[cell.strip() for cell in row] for row in _first_rows(filled, delimiter)]
        even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        if (named_csv and even) or is_table(rows):
            dialect.delimiter = delimiter
            return _csv_rows(chain(head, lines), delimiter, path)
    cells = [cell.strip() for line in filled[-20:] for cell in line.split("\t")]
    all_quoted = len(cells) > 1 and all(QUOTED.fullmatch(cell) for cell in cells if cell)
    return _tsv_rows(chain(head, lines), named_csv or all_quoted)


def _evidence(lines: list[str], delimiter: str) -> int:
    """The lines that a delimiter divides, and the quoted cells that it borders. Text rarely holds a tab."""
    bare = [re.sub(r"\([^()]*\)", "", QUOTED.sub('"', line)) for line in lines]
    divided = sum(delimiter in line for line in bare)
    if delimiter == "\t":
        return 4 * sum("\t" in line.strip() for line in lines) + divided
    return divided + sum(f'{delimiter}"' in line or f'"{delimiter}' in line for line in bare)


def _first_rows(lines: list[str], delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def _csv_rows(lines: Iterable[str], delimiter: str, path: Path | str) -> Iterator[Line]:
    padding = re.compile(rf'(?<!")"[^\S\n]+(?={delimiter}|$)')
    unpadded = (padding.sub('"', line) if '"' in line else line for line in lines)
    rows = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in rows:
            yield number, [unguard(cell.strip()) if "'" in cell else cell.strip() for cell in row]
            number = rows.line_num + 1
    except csv.Error:
        raise UserError(
            f"{place(path, number)}: A cell opens with a quotation mark and does not end with one. In CSV, "
            'write "a" b as """a"" b", or save the file as TSV or xlsx.'
        ) from None


def _tsv_rows(lines: Iterable[str], always_unquote: bool) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if '"' in line or "'" in line:
            cells = [unguard(_unquote(cell, always_unquote)) for cell in cells]
        yield number, cells


def _unquote(cell: str, always: bool) -> str:
    """Remove the quotation marks that a spreadsheet would have added. In TSV any others are text."""
    quoted = QUOTED.fullmatch(cell)
    if quoted and (always or re.search('[",;]', quoted[1])):
        return quoted[1].replace('""', '"').strip()
    return cell
