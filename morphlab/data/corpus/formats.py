"""The formats that corpora come in. A reader turns a stream into texts: an id and its lines."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from morphlab.core.extras import require
from morphlab.core.files import marked_encoding
from morphlab.data.corpus import leipzig
from morphlab.data.corpus.communications import read_communications

MAX_LINE = 10_000_000
UKWABELANA = re.compile(r"SentencesUntagged[^/]*$", re.IGNORECASE)
_NOT_PROSE = re.compile(
    r"POStagged|\.(csv|tsv|jsonl?|ya?ml|xml|dtd|html?|rtf|pdf|sql|py|sh|svg)$", re.IGNORECASE
)
_NCHLT_NAME = re.compile(r"\s*<fn>(.*)</fn>(.*)")
_NCHLT_HEADER = re.compile(r"\s*$|_{5,}|(License|URL|Attribute work to( URL)?|Name|Version):")


class Text(NamedTuple):
    id: str
    lines: Iterable[str]
    source: str = ""
    """Set when the file itself records where the text came from."""


def recognise(name: str, head: bytes) -> str | None:
    """The format of a file, from its name and its first bytes. None for a file that is not running text."""
    if head.startswith(b"\x18"):  # Thrift's mark for a Communication's first field
        return "Concrete"
    if re.match(rb"(\xef\xbb\xbf)?\s*<", head):
        if b"<mediawiki" in head:
            return "MediaWiki"
        if b"<LCTL_TEXT" in head:
            return "LTF"
    if b"\0" in head and PurePosixPath(name).suffix.lower() != ".txt":
        return None
    rows = leipzig.numbered_rows(name, head)
    if _NOT_PROSE.search(name) and not (rows and leipzig.SENTENCES.search(name)):
        return None
    if UKWABELANA.search(name):
        return "Ukwabelana"
    if "CORP.NCHLT" in name or re.search(rb"Attribute work to: .*CTexT|<fn>.*</fn>", head):
        return "NCHLT"
    if not rows:
        return "text"
    # With more columns it is one of Leipzig's tables of words or sources. The last row may be cut short.
    return None if all(row.has_more_columns for row in rows[:-1] or rows) else "Leipzig"


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    text = io.TextIOWrapper(stream, marked_encoding(stream.peek(3)) or "utf-8-sig")
    while line := text.readline(MAX_LINE):
        if len(line) == MAX_LINE:
            raise ValueError(f"a line is longer than {MAX_LINE:,} characters")
        if "\0" in line:
            raise UnicodeError
        yield line.rstrip("\n")


def _plain(stream: io.BufferedReader) -> Iterator[Text]:
    yield Text("", _lines(stream))


def _ukwabelana(stream: io.BufferedReader) -> Iterator[Text]:
    for number, line in enumerate(filter(str.strip, _lines(stream)), 1):
        yield Text(str(number), [line])


def _leipzig(stream: io.BufferedReader) -> Iterator[Text]:
    delimiter = leipzig.find_delimiter(stream.peek())
    for number, line in enumerate(_lines(stream), 1):
        row = leipzig.read_row(line, delimiter)
        yield Text(row.number, [row.sentence]) if row else Text(f"line-{number}", [line])


def _nchlt(stream: io.BufferedReader) -> Iterator[Text]:
    def named_lines() -> Iterator[tuple[str, str]]:
        name, in_header = "", True
        for line in _lines(stream):
            in_header = in_header and bool(_NCHLT_HEADER.match(line))
            if opening := _NCHLT_NAME.match(line):
                name, line = opening.groups()
            if not in_header:
                yield name, line

    for name, lines in groupby(named_lines(), key=lambda pair: pair[0]):
        yield Text(name, (line for _, line in lines))


def _elements(stream: io.BufferedReader, *tags: str) -> Iterator[Element]:
    """Each complete element with one of the tags, which is then dropped from the tree."""
    events = iterparse(stream, ("start", "end"))
    _, root = next(events)
    for event, element in events:
        if event == "end" and element.tag.rpartition("}")[2] in tags:
            yield element
            root.clear()


def _ltf(stream: io.BufferedReader) -> Iterator[Text]:
    for document in _elements(stream, "DOC"):
        yield Text(
            document.get("id", ""),
            [
                segment.findtext("ORIGINAL_TEXT") or " ".join(t.text or "" for t in segment.iter("TOKEN"))
                for segment in document.iter("SEG")
            ],
        )


def _mediawiki(stream: io.BufferedReader) -> Iterator[Text]:
    require("mwparserfromhell", "Reading a wiki")
    from morphlab.data.corpus.wikitext import wiki_sentences

    namespaces: set[str] = set()
    for element in _elements(stream, "namespace", "page"):
        if element.tag.endswith("namespace"):
            namespaces.add((element.text or "").casefold())
        elif element.findtext("{*}ns", "0") == "0" and element.find("{*}redirect") is None:
            for latest in element.findall("{*}revision/{*}text")[-1:]:
                yield Text(element.findtext("{*}title", ""), wiki_sentences(latest.text or "", namespaces))


def _concrete(stream: io.BufferedReader) -> Iterator[Text]:
    return (Text(document.id, document.lines, document.source) for document in read_communications(stream))


READERS: dict[str, Callable[[io.BufferedReader], Iterator[Text]]] = {
    "text": _plain,
    "Leipzig": _leipzig,
    "NCHLT": _nchlt,
    "Ukwabelana": _ukwabelana,
    "MediaWiki": _mediawiki,
    "LTF": _ltf,
    "Concrete": _concrete,
}
