"""Reading each format of corpus. A reader turns a stream into texts: an id and its lines."""

import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby

from morphlab.core.extras import require
from morphlab.data.corpus.communications import read_communications
from morphlab.data.corpus.conllu_text import read_conllu
from morphlab.data.corpus.flex_text import read_flextext, read_lift
from morphlab.data.corpus.numbered import read_leipzig, read_verses
from morphlab.data.corpus.texts import Text, read_elements, read_lines
from morphlab.data.corpus.toolbox_text import read_toolbox

_NCHLT_NAME = re.compile(r"\s*<fn>(.*)</fn>(.*)")
_NCHLT_HEADER = re.compile(r"\s*$|_{5,}|(License|URL|Attribute work to( URL)?|Name|Version):")


def _plain(stream: io.BufferedReader) -> Iterator[Text]:
    yield Text("", read_lines(stream))


def _ukwabelana(stream: io.BufferedReader) -> Iterator[Text]:
    for number, line in enumerate(filter(str.strip, read_lines(stream)), 1):
        yield Text(str(number), [line])


def _nchlt(stream: io.BufferedReader) -> Iterator[Text]:
    def named_lines() -> Iterator[tuple[str, str]]:
        name, in_header = "", True
        for line in read_lines(stream):
            in_header = in_header and bool(_NCHLT_HEADER.match(line))
            if opening := _NCHLT_NAME.match(line):
                name, line = opening.groups()
            if not in_header:
                yield name, line

    for name, lines in groupby(named_lines(), key=lambda pair: pair[0]):
        yield Text(name, (line for _, line in lines))


def _ltf(stream: io.BufferedReader) -> Iterator[Text]:
    for document in read_elements(stream, "DOC"):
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
    for element in read_elements(stream, "namespace", "page"):
        if element.tag.endswith("namespace"):
            namespaces.add((element.text or "").casefold())
        elif element.findtext("{*}ns", "0") == "0" and element.find("{*}redirect") is None:
            for latest in element.findall("{*}revision/{*}text")[-1:]:
                yield Text(element.findtext("{*}title", ""), wiki_sentences(latest.text or "", namespaces))


def _concrete(stream: io.BufferedReader) -> Iterator[Text]:
    return (Text(document.id, document.lines, document.source) for document in read_communications(stream))


def _corpus(stream: io.BufferedReader) -> Iterator[Text]:
    for number, record in enumerate(stream, 1):
        match json.loads(record):
            case {"id": str(id), "source": str(source), "lines": list(lines)} if set(map(type, lines)) <= {
                str
            }:
                yield Text(id, lines, source)
            case _:
                raise ValueError(f"line {number} is not a document")


READERS: dict[str, Callable[[io.BufferedReader], Iterator[Text]]] = {
    "text": _plain,
    "Leipzig": read_leipzig,
    "verses": read_verses,
    "NCHLT": _nchlt,
    "Ukwabelana": _ukwabelana,
    "MediaWiki": _mediawiki,
    "LTF": _ltf,
    "Concrete": _concrete,
    "FLEx": read_flextext,
    "LIFT": read_lift,
    "Toolbox": read_toolbox,
    "CoNLL-U": read_conllu,
    "corpus": _corpus,
}
