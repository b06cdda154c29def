"""Reducing a line to the characters by which it is compared."""

import unicodedata

import regex


class Keeping(dict[int, str | None]):
    """A `str.translate` table that replaces the characters outside a class. On ASCII it outruns `sub`."""

    def __init__(self, characters: str, others: str | None = None) -> None:
        self.kept, self.others = regex.compile(characters), others

    def __missing__(self, code: int) -> str | None:
        self[code] = chr(code) if self.kept.match(chr(code)) else self.others
        return self[code]


def fold(line: str) -> str:
    """One spelling for all cases and Unicode forms. Turkish has four i's, which casefold keeps apart."""
    return unicodedata.normalize("NFKC", line).casefold().replace("i\u0307", "i").replace("ı", "i")
