"""Changing some cells in a copy of a user's workbook, and leaving the rest as it is."""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from morphlab.data.tables.write import Cell, check_sheet_path, set_cell, write_bytes

FORMULA = re.compile(r'<c r="(\w+)"([^>]*)>(<f[^>]*/>|<f[^>]*>[^<]*</f>)<v ?(?:/>|></v>)')


def edit_workbook(source: Path, sheet: str, cells: Mapping[tuple[int, int], Cell], path: Path) -> None:
    """Write a copy of a workbook with some cells of a sheet changed, by row and column from 1."""
    from morphlab.data.tables.packing import packed

    check_sheet_path(path)
    book = _load(source, rich_text=True)
    for area in list(book[sheet].merged_cells.ranges):
        if any(place in cells for place in area.cells):
            book[sheet].unmerge_cells(area.coord)
    for place, value in cells.items():
        set_cell(book[sheet].cell(*place), value)
    write_bytes(path, _with_results(packed(book), book, source))


def _load(source: Path, **options: bool) -> Any:
    from openpyxl import load_workbook

    with source.open("rb") as file, warnings.catch_warnings(action="ignore"):
        return load_workbook(file, **options)


def _with_results(content: bytes, book: Any, source: Path) -> bytes:
    """Put back the saved result of each formula, which openpyxl drops and only a spreadsheet can work out."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheets = {sheet.path.lstrip("/"): sheet.title for sheet in book.worksheets}
    if not (computed := [name for name in sheets if FORMULA.search(parts[name].decode())]):
        return content
    results, mended = _load(source, data_only=True), io.BytesIO()
    for name in computed:
        parts[name] = FORMULA.sub(partial(_with_result, results[sheets[name]]), parts[name].decode()).encode()
    with zipfile.ZipFile(mended, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return mended.getvalue()


def _with_result(results: Any, found: re.Match[str]) -> str:
    name, attributes, formula = found.groups()
    value, kind = results[name].value, results[name].data_type
    if kind in ("s", "str", "e"):
        attributes, value = f'{attributes} t="{"e" if kind == "e" else "str"}"', escape(value or "")
    elif type(value) not in (int, float):
        return found[0]
    return f'<c r="{name}"{attributes}>{formula}<v>{value}</v>'
