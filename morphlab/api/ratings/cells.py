"""Comparing cells that a spreadsheet, a phone or a speaker may have respelled."""

import re
import unicodedata
from math import isfinite

import regex

NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
UNSPELLED = regex.compile(r"[\p{C}\p{Z}]")
QUOTES = str.maketrans("‘’“”„–—", '\'\'"""--')


def number(cell: str) -> float | None:
    """Return the number in a cell, in the digits of any script and with a decimal point or comma."""
    text = UNSPELLED.sub("", cell).replace("−", "-").lstrip("'")
    value = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None
    return value if value is not None and isfinite(value) else None


def spelling(cell: str) -> str:
    """Return a text without case, spaces, Unicode form or style of quotation marks. Accents stay."""
    return UNSPELLED.sub("", unicodedata.normalize("NFC", cell).casefold()).translate(QUOTES).lstrip("'")


def item_name(cell: str) -> str:
    """Return one name for `7`, `07`, `7.` and `7.0`."""
    value = number(cell.removesuffix("."))
    return spelling(cell) if value is None else f"{value:g}"


def cell_at(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""
