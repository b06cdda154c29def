"""Writing CSV, TSV and xlsx in which no cell becomes a formula, though forms may start with `-` or `=`."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from morphlab.core.errors import UserError
from morphlab.core.files import atomic

Cell = str | int | float | None

FORMULA = re.compile(r"'*[=+\-@]")
CONTROL = re.compile("[\0-\x1f\ufffe\uffff]")


def check_sheet_path(path: Path, overwrite: bool = False) -> None:
    """Refuse what `write_sheet` would refuse, for a caller that has long work to do first."""
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise UserError(f"Cannot tell the format of {path}. End its name with .csv, .tsv or .xlsx.")
    if path.is_dir() or (path.exists() and not overwrite):
        raise UserError(f"{path} already exists and may hold your work. Move it, or choose another name.")


def write_sheet(
    path: Path | str, header: Sequence[str], rows: Iterable[Sequence[Cell]], *, overwrite: bool = False
) -> None:
    """Write a sheet in the format of the path's extension. Strings stay text and numbers stay numbers."""
    path = Path(path)
    check_sheet_path(path, overwrite)
    table = (
        [CONTROL.sub(" ", cell).strip() if isinstance(cell, str) else cell for cell in row]
        for row in chain([header], rows)
    )
    with atomic(path) as partial:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(partial, table)
        else:
            # Without the byte-order mark, Excel takes UTF-8 for a legacy code page.
            with partial.open("w", encoding="utf-8-sig", newline="") as file:
                writer = csv.writer(file, delimiter="," if path.suffix.lower() == ".csv" else "\t")
                writer.writerows(map(_guard, row) for row in table)


def unguard(cell: str) -> str:
    """Remove the apostrophe that kept a cell from becoming a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _guard(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _write_workbook(path: Path, table: Iterable[list[Cell]]) -> None:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.active
    for row in table:
        sheet.append(row)
    for number, column in enumerate(sheet.columns, 1):
        texts = [cell for cell in column if isinstance(cell.value, str)]
        for cell in texts:
            cell.data_type, cell.number_format = "s", "@"  # the format keeps it text when it is edited
        widest = max((len(cell.value) for cell in texts), default=0)
        sheet.column_dimensions[get_column_letter(number)].width = min(max(widest + 2, 10), 80)
    sheet.freeze_panes = "A2"
    book.save(path)
