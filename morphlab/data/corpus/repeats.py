"""Telling whether a line has been seen before."""

import sqlite3
import unicodedata
from hashlib import blake2b
from pathlib import Path

import regex

from morphlab.data.corpus.letters import Keeping

# Only what parts sentences and phrases is ignored. Apostrophes, hyphens, colons and question marks spell
# glottal stops, tone and length, and an exclamation mark before a letter is a click.
_SPELLING = Keeping(r"""[:?!]|[^\p{Terminal_Punctuation}\p{Ps}\p{Pe}"“”«»…–—]""", others=" ")
_SPELLING.update(dict.fromkeys(map(ord, "’ʼ"), "'") | {ord("İ"): "i"})
_EXCLAMATION = regex.compile(r"!(?!\p{L})")


class Repeats:
    """The lines seen so far, as digests in a file, ignoring case and the punctuation between words."""

    def __init__(self, file: Path) -> None:
        self._index = sqlite3.connect(file)
        self._index.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -64000;"
            "CREATE TABLE seen (digest BLOB PRIMARY KEY) WITHOUT ROWID"
        )

    def is_new(self, line: str) -> bool:
        """Record the line, and tell whether this is its first time."""
        return self._index.execute("INSERT OR IGNORE INTO seen VALUES (?)", (_digest(line),)).rowcount == 1

    def __contains__(self, line: str) -> bool:
        return bool(self._index.execute("SELECT 1 FROM seen WHERE digest = ?", (_digest(line),)).fetchone())

    def close(self) -> None:
        self._index.close()


def _digest(line: str) -> bytes:
    spelling = unicodedata.normalize("NFC", line).translate(_SPELLING).lower()
    if "!" in spelling:
        spelling = _EXCLAMATION.sub(" ", spelling)
    return blake2b(" ".join(spelling.split()).encode(errors="surrogatepass"), digest_size=12).digest()
