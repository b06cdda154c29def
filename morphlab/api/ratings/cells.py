"""Comparing cells that a spreadsheet, a phone or a speaker may have respelled."""

import re
import unicodedata
from functools import lru_cache

import regex

NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d+)?([eE][+-]?\d\d?)?")
UNSPELLED = regex.compile(r"[\p{C}\p{Z}]")
QUOTES = str.maketrans("‘’“”„–—", '\'\'"""--')


def number(cell: str) -> float | None:
    """Return the number in a cell, in the digits of any script and with a decimal point or comma."""
    text = UNSPELLED.sub("", unicodedata.normalize("NFKC", cell)).replace("−", "-").lstrip("'")
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


@lru_cache(maxsize=1 << 16)
def spelling(cell: str) -> str:
    """Return a text without case, spaces, Unicode form or style of quotation marks. Accents stay."""
    return UNSPELLED.sub("", unicodedata.normalize("NFC", cell).casefold()).translate(QUOTES).lstrip("'")


def is_spelling(found: str, expected: str) -> bool:
    """Whether two spellings agree, but for the letters that a legacy code page has saved as `?`."""
    return found == expected or (
        len(found) == len(expected)
        and all(a == b or (a == "?" and not b.isascii()) for a, b in zip(found, expected, strict=True))
    )


def item_name(cell: str) -> str:
    """Return one name for `7`, `07`, `7.` and `7.0`."""
    value = number(cell.removesuffix("."))
    return spelling(cell) if value is None else f"{value:g}"


def cell_at(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""
