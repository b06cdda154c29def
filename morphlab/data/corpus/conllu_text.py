"""Reading the sentences of a CoNLL-U treebank."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from morphlab.data.corpus.texts import Text, read_lines

TOKEN = re.compile(r"\s*(\d+)(?:-(\d+))?\t([^\t]*)(?:\t[^\t]*){7}\t([^\t]*)")
_TEXT = re.compile(r"\s*#\s*text\s*=(.*)")
_NEW_DOCUMENT = re.compile(r"\s*#\s*newdoc(?:\s+id\s*=(.*))?")


def read_conllu(stream: io.BufferedReader) -> Iterator[Text]:
    """The sentences, in one text for each `# newdoc`."""
    for id, sentences in groupby(_sentences(read_lines(stream)), key=lambda pair: pair[0]):
        yield Text(id, (sentence for _, sentence in sentences))


def _sentences(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each sentence with its document's id: the `# text` comment, or else the tokens."""
    document = written = ""
    tokens: list[str] = []
    covered = previous = 0
    for number, line in enumerate(chain(lines, [""]), 1):
        token = TOKEN.match(line)
        counts_anew = token and int(token[1]) <= previous
        if tokens and (counts_anew or not line.strip() or line.startswith("#")):
            yield document, written or "".join(tokens)
            written, tokens, covered, previous = "", [], 0, 0
        if token and not token[2]:
            previous = int(token[1])
        if token and int(token[1]) > covered:  # the words inside a token such as `du` are not written
            tokens.append(token[3] if "SpaceAfter=No" in token[4] else f"{token[3]} ")
            covered = int(token[2] or token[1])
        elif text := _TEXT.match(line):
            if written:
                yield document, written
            written = text[1].strip()
        elif start := _NEW_DOCUMENT.match(line):
            document = (start[1] or f"line-{number}").strip()
        elif not token and not re.match(r"\s*(#|\d+\.\d+\t|$)", line):
            raise ValueError(f"line {number} does not have CoNLL-U's ten columns, parted by tabs")
    if written:
        yield document, written
