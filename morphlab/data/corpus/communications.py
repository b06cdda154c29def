"""Reading and writing Concrete Communications (Ferraro et al., 2014). Needs the `concrete` extra.

A file is a plain sequence of Communications, which streams in both directions.
"""

import gzip
import time
from collections.abc import Iterable, Iterator
from io import BufferedReader
from itertools import groupby
from pathlib import Path
from typing import Any

from morphlab.core.extras import require
from morphlab.data.corpus.store import Document

# Keys of a Communication's keyValueMap. Its own id will not do: the parts of a document share theirs.
_ID, _SOURCE = "morphlab.id", "morphlab.source"


def require_concrete() -> None:
    require("concrete", "A Concrete file")


def read_communications(stream: BufferedReader) -> Iterator[Document]:
    """Each Communication as a document, whose source is empty unless morphlab wrote it."""
    require_concrete()
    from concrete import Communication
    from thrift.protocol.TCompactProtocol import TCompactProtocol
    from thrift.Thrift import TException
    from thrift.transport.TTransport import TFileObjectTransport

    protocol = TCompactProtocol(TFileObjectTransport(stream))
    while stream.peek(1):
        communication = Communication()
        try:
            communication.read(protocol)
            communication.validate()
        except (TException, EOFError, KeyError, AssertionError) as error:
            raise ValueError("it is not a whole Concrete Communication") from error
        notes = communication.keyValueMap or {}
        yield Document(notes.get(_ID, communication.id), notes.get(_SOURCE, ""), _sentences(communication))


def write_communications(documents: Iterable[Document], path: Path) -> None:
    from concrete.util import write_communication_to_buffer

    with gzip.open(path, "wb", compresslevel=6) as file:
        for (source, id), parts in groupby(documents, key=lambda document: (document.source, document.id)):
            for number, part in enumerate(parts, 1):
                name = f"{source}:{id}" if number == 1 else f"{source}:{id}:{number}"
                file.write(write_communication_to_buffer(_communication(name, part)))


def _sentences(communication: Any) -> list[str]:
    text = communication.text or ""
    units = [
        unit for section in communication.sectionList or [] for unit in section.sentenceList or [section]
    ]
    if text and units and all(unit.textSpan for unit in units):
        return [text[unit.textSpan.start : unit.textSpan.ending] for unit in units]
    return text.splitlines() or [_tokens(unit) for unit in units]


def _tokens(unit: Any) -> str:
    tokenization = getattr(unit, "tokenization", None)
    tokens = tokenization.tokenList.tokenList if tokenization and tokenization.tokenList else []
    return " ".join(token.text or "" for token in tokens)


def _communication(name: str, document: Document) -> Any:
    from concrete import AnnotationMetadata, Communication, Section, Sentence, TextSpan
    from concrete.util import generate_UUID

    text = "\n".join(document.lines)
    sentences, start = [], 0
    for line in document.lines:
        sentences.append(Sentence(uuid=generate_UUID(), textSpan=TextSpan(start, start + len(line))))
        start += len(line) + 1
    section = Section(
        uuid=generate_UUID(), kind="passage", textSpan=TextSpan(0, len(text)), sentenceList=sentences
    )
    return Communication(
        id=name,
        uuid=generate_UUID(),
        type="document",
        text=text,
        metadata=AnnotationMetadata(tool="morphlab", timestamp=int(time.time())),
        keyValueMap={_ID: document.id, _SOURCE: document.source},
        sectionList=[section],
    )
