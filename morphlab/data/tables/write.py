"""Writing CSV, TSV and xlsx in which no cell becomes a formula, though forms may start with `-` or `=`."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Self

from morphlab.core.errors import UserError
from morphlab.core.files import atomic

Cell = str | int | float | None

FORMULA = re.compile(r"'*[=+\-@]")
HARMLESS = re.compile(r"-+|[+-]\d+([.,]\d+)?")
CONTROL = re.compile("[\0-\t\v-\x1f\ufffe\uffff]")


class Retyped(str):
    """The text of a cell that a spreadsheet holds as something else, so that what was typed is lost."""

    kind: str

    def __new__(cls, value: object, kind: str) -> Self:
        text = super().__new__(cls, value)
        text.kind = kind
        return text


class Coloured(str):
    """Text whose cell in a workbook has a background `colour`, as RRGGBB, or none if that is empty."""

    colour: str

    def __new__(cls, value: str, colour: str) -> Self:
        text = super().__new__(cls, value)
        text.colour = colour
        return text


def check_sheet_path(path: Path, overwrite: bool = False) -> None:
    """Refuse what `write_sheet` would refuse, for a caller that has long work to do first."""
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise UserError(f"Cannot tell the format of {path}. End its name with .csv, .tsv or .xlsx.")
    if path.is_dir() or (path.exists() and not overwrite):
        raise UserError(f"{path} already exists and may hold your work. Move it, or choose another name.")


def write_sheet(
    path: Path | str,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    overwrite: bool = False,
    delimiter: str = ",",
) -> None:
    """Write a sheet in the format of the path's extension. Strings stay text and numbers stay numbers."""
    path = Path(path)
    check_sheet_path(path, overwrite)
    if path.suffix.lower() == ".xlsx":
        _write_workbook(path, chain([header], rows))
        return
    is_csv = path.suffix.lower() == ".csv"
    # Without the byte-order mark, Excel takes UTF-8 for a legacy code page.
    with atomic(path) as partial, partial.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter if is_csv else "\t")
        guarded = ([_guard(cell, is_csv) for cell in row] for row in chain([header], rows))
        writer.writerows([] if row == [""] else row for row in guarded)  # which csv would write as ""


def unguard(cell: str) -> str:
    """Remove the apostrophe that kept a cell from becoming a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _guard(cell: Cell, is_csv: bool) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = CONTROL.sub(" ", cell if is_csv else cell.replace("\n", " ")).strip()
    return f"'{text}" if FORMULA.match(text) and not HARMLESS.fullmatch(text) else text


def _write_workbook(path: Path, table: Iterable[Sequence[Cell]]) -> None:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    from morphlab.data.tables.packing import packed

    book, widths = Workbook(), Counter[int]()
    for row, cells in enumerate(table, 1):
        for column, value in enumerate(cells, 1):
            set_cell(book.active.cell(row, column), value)
            widths[column] = max(widths[column], len(value) if isinstance(value, str) else 0)
    for column, width in widths.items():
        book.active.column_dimensions[get_column_letter(column)].width = min(max(width + 2, 10), 80)
    book.active.freeze_panes = "A2"
    write_bytes(path, packed(book))


def set_cell(cell: Any, value: Cell) -> None:
    if not isinstance(value, str):
        cell.value = value
        return
    cell.value = CONTROL.sub(" ", value).strip() or None
    cell.data_type, cell.number_format = "s", "@"  # the format keeps it text when it is edited
    if isinstance(value, Coloured):
        cell.fill = _fill(value.colour)


@cache
def _fill(colour: str) -> Any:
    from openpyxl.styles import PatternFill

    return PatternFill("solid", fgColor=colour) if colour else PatternFill()


def write_bytes(path: Path, content: bytes) -> None:
    with atomic(path) as partial:
        partial.write_bytes(content)
