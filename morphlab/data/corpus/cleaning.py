"""Removing markup from a line, and telling whether a line has been seen before."""

import html
import sqlite3
import unicodedata
from hashlib import blake2b
from pathlib import Path

import regex

# Every repeat is bounded or possessive, which keeps the time linear in the length of the line.
_MARKUP = regex.compile(
    r"""
      <!--.{0,1000}?-->
    | <(ref|script|style|nowiki)\b[^<>]{0,300}(?<!/)>.{0,1000}?</\1>
    | </?[A-Za-z][\w:-]{0,30}+(?:\s++[\w:-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++))*+\s*+/?>
    | \{\{[^{}]*+\}\}
    | \[?\b(?:https?://|www\.)[^\s<>]++
    | [=_*~#|-]{4,}+ | ^(?:={2,}+|\#++(?=\s)) | ={2,3}$
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_INLINE_TAG = regex.compile(r"</?(?:b|i|u|em|strong|span|sub|sup)>|'{3,}+|\x1b\[[\d;]*+m", regex.IGNORECASE)
_WIKI_LINK = regex.compile(r"\[\[(?:[^\[\]|]*+\|)*+([^\[\]|]*+)\]\]")
# html.unescape alone would also rewrite "R&D&copy" and other text with no semicolon.
_ENTITY = regex.compile(r"&#?\w{1,31};")
_INVISIBLE = regex.compile(r"[\p{Cc}\u00ad\ufeff]")
_LETTER = regex.compile(r"\p{L}")
_PUNCTUATION = regex.compile(r"[^\p{L}\p{M}\p{N}]+")


def strip_markup(line: str) -> str:
    """The line without tags, wiki syntax, web addresses and rules. Empty if no letter is left."""
    line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
    line = _MARKUP.sub(" ", _INLINE_TAG.sub("", _WIKI_LINK.sub(r"\1", line)))
    line = _INVISIBLE.sub("", " ".join(line.split()))
    return " ".join(line.split()) if _LETTER.search(line) else ""


def fold(line: str) -> str:
    """One spelling for all cases and Unicode forms. Turkish has four i's, which casefold keeps apart."""
    return unicodedata.normalize("NFKC", line).casefold().replace("i\u0307", "i").replace("ı", "i")


class Repeats:
    """The lines seen so far, as digests in a file, ignoring case, punctuation and spacing."""

    def __init__(self, file: Path) -> None:
        self._index = sqlite3.connect(file)
        self._index.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -64000;"
            "CREATE TABLE seen (digest BLOB PRIMARY KEY) WITHOUT ROWID"
        )

    def is_new(self, line: str) -> bool:
        digest = blake2b(_PUNCTUATION.sub("", fold(line)).encode(), digest_size=12).digest()
        return self._index.execute("INSERT OR IGNORE INTO seen VALUES (?)", (digest,)).rowcount == 1

    def close(self) -> None:
        self._index.close()
