"""Telling whether a line has been seen before."""

import sqlite3
from hashlib import blake2b
from pathlib import Path

from morphlab.data.corpus.letters import Keeping, fold

_LETTERS_AND_DIGITS = Keeping(r"[\p{L}\p{M}\p{N}]")


class Repeats:
    """The lines seen so far, as digests in a file, ignoring case, punctuation and spacing."""

    def __init__(self, file: Path) -> None:
        self._index = sqlite3.connect(file)
        self._index.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -64000;"
            "CREATE TABLE seen (digest BLOB PRIMARY KEY) WITHOUT ROWID"
        )

    def is_new(self, line: str) -> bool:
        digest = blake2b(fold(line).translate(_LETTERS_AND_DIGITS).encode(), digest_size=12).digest()
        return self._index.execute("INSERT OR IGNORE INTO seen VALUES (?)", (digest,)).rowcount == 1

    def close(self) -> None:
        self._index.close()
