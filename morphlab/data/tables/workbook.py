"""The rows of an xlsx workbook, as text."""

import io
import logging
import re
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date, time, timedelta
from itertools import islice
from typing import Any, BinaryIO
from xml.sax.saxutils import unescape

import openpyxl
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from morphlab.core.errors import UserError
from morphlab.data.tables.write import Retyped

MAX_UNPACKED = 500_000_000
# openpyxl lets through whatever its zip and XML parsers raise.
DAMAGE = (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, ValueError, TypeError, OSError, EOFError)
NO_RESULT = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')

log = logging.getLogger(__name__)


def read_workbook(
    file: BinaryIO, name: str, is_table: Callable[[list[list[str]]], bool], dialect: Any
) -> Iterator[tuple[int, list[str]]]:
    """Read the first visible sheet that `is_table` accepts, or else the first that holds anything."""
    try:
        with closing(_open(file if file.seekable() else io.BytesIO(file.read()), name)) as book:
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            heads = {sheet: list(islice(filter(any, _rows(sheet)), 100)) for sheet in visible}
            filled = [sheet for sheet in visible if heads[sheet]]
            if not filled:
                return
            chosen = next((sheet for sheet in filled if is_table(heads[sheet])), filled[0])
            if others := ", ".join(f"'{sheet.title}'" for sheet in filled if sheet is not chosen):
                log.warning("%s: reading the sheet '%s' only, and not %s.", name, chosen.title, others)
            dialect.sheet = chosen.title
            with chosen._get_source() as source:
                xml = source.read()
            yield from _unmerged(_with_formulas(enumerate(_rows(chosen), 1), xml), _merged(xml))
    except DAMAGE:
        raise UserError(
            f"{name} is damaged, locked with a password, or not in the xlsx format. "
            "Save it again as xlsx or as UTF-8 CSV."
        ) from None


def _open(file: BinaryIO, name: str) -> openpyxl.Workbook:
    if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED:
        raise UserError(f"{name} unpacks to more than the limit of {MAX_UNPACKED:,} bytes. Save it as CSV.")
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        return openpyxl.load_workbook(file, read_only=True, data_only=True)


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    for values in sheet.iter_rows(values_only=True):
        yield [_text(value) for value in values]


def _with_formulas(rows: Iterator[tuple[int, list[str]]], xml: bytes) -> Iterator[tuple[int, list[str]]]:
    """Show the formulas that were saved without a result, which would pass for blanks."""
    formulas = defaultdict(list)
    for name, formula in NO_RESULT.findall(xml) if b"<f" in xml else ():
        number, column = coordinate_to_tuple(name.decode())
        formulas[number].append((column, f"={unescape(formula.decode())}"))
    for number, cells in rows:
        for column, text in formulas.get(number, ()):
            cells[column - 1] = Retyped(text, "a formula with no saved result")
        yield number, cells


def _merged(xml: bytes) -> list[Any]:
    """The sheet's merged ranges, lowest first, which openpyxl does not read when it streams."""
    found = re.findall(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml)
    return sorted((CellRange(cells.decode()) for cells in found), key=lambda area: -area.min_row)


def _unmerged(rows: Iterator[tuple[int, list[str]]], waiting: list[Any]) -> Iterator[tuple[int, list[str]]]:
    """Repeat a merged cell's text in all the cells that it covers. A title stays one cell."""
    covering: list[tuple[Any, str]] = []
    for number, cells in rows:
        is_title = sum(map(bool, cells)) == 1
        while waiting and waiting[-1].min_row <= number:
            area = waiting.pop()
            if area.min_col <= len(cells) and not (is_title and area.min_col == 1 < area.max_col):
                covering.append((area, cells[area.min_col - 1]))
        covering = [(area, text) for area, text in covering if number <= area.max_row]
        for area, text in covering:
            cells += [""] * (area.max_col - len(cells))
            cells[area.min_col - 1 : area.max_col] = [text] * (area.max_col - area.min_col + 1)
        yield number, cells


def _text(value: object) -> str:
    if isinstance(value, bool | date | time | timedelta):
        return Retyped(value, "a truth value" if isinstance(value, bool) else "a date or a time")
    if isinstance(value, float):  # 1.10 has become 1.1
        return str(int(value)) if value.is_integer() else Retyped(value, "a number")
    return "" if value is None else str(value).strip()
