"""What every reader shares: the text that it yields, and a stream's lines or XML elements."""

import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from morphlab.core.files import marked_encoding

MAX_LINE = 10_000_000
HOLE = "\0"
"""Marks a wiki sentence that has lost words to markup. No text file or XML can hold this character."""


class Text(NamedTuple):
    id: str
    lines: Iterable[str]
    source: str = ""
    """Set when the file itself records where the text came from."""


def opening(stream: io.BufferedReader) -> str:
    """The start of the stream as text, without consuming it."""
    start = stream.peek()
    return start.decode(marked_encoding(start) or "utf-8", "replace")


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    text = io.TextIOWrapper(stream, marked_encoding(stream.peek(3)) or "utf-8-sig")
    while line := text.readline(MAX_LINE):
        if len(line) == MAX_LINE:
            raise ValueError(f"a line is longer than {MAX_LINE:,} characters")
        if "\0" in line:
            raise UnicodeError
        yield line.rstrip("\n").lstrip("\ufeff")  # files joined end to end keep their marks


def read_elements(stream: io.BufferedReader, *tags: str) -> Iterator[Element]:
    """Each complete element with one of the tags, which is then dropped from the tree."""
    events = iterparse(stream, ("start", "end"))
    try:
        _, root = next(events)
    except LookupError as error:  # the declaration names an unknown encoding
        raise ValueError(error) from error
    for event, element in events:
        if event == "end" and element.tag.rpartition("}")[2] in tags:
            yield element
            root.clear()
