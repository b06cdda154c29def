"""Reading the vernacular sentences of Toolbox (SFM) files: interlinear texts, and a dictionary's examples."""

import io
import re
from collections.abc import Iterable, Iterator

from morphlab.data.corpus.texts import Text, opening, read_lines

FIELD = re.compile(r"\s*\\([\w+.:/-]+)(?:@\S*)?(?:\s|$)(.*)")  # ELAN adds the speaker, as in \tx@A
_TEXT, _EXAMPLE = ("tx", "text", "txt", "t"), "xv"
_ENDS_SENTENCE = re.compile(r"ref|id|lx|f|f[tenr]\w*|xv")  # a new record, or the free translation
_FONT = re.compile(r"\|f[a-z]\{([^{}]*)\}|\bf[vsnr]:(?=\S)")


def read_toolbox(stream: io.BufferedReader) -> Iterator[Text]:
    """The file as one text, a sentence a line."""
    sentences = _sentences(read_lines(stream), _text_marker(opening(stream)))
    yield Text("", (_FONT.sub(r"\1", sentence) for sentence in sentences))


def _text_marker(head: str) -> str:
    r"""The marker of the file's text lines. Beside `\tx` or in a dictionary, `\t` means something else."""
    used = {marker for marker, _ in _fields(head.splitlines())}
    return next((marker for marker in _TEXT if marker in used and "lx" not in used), _TEXT[0])


def _sentences(lines: Iterable[str], text_marker: str) -> Iterator[str]:
    """Each example, and each text line. Toolbox wraps a long one into several, with glosses between."""
    pieces: list[str] = []
    record = previous = ""
    for marker, content in _fields(lines):
        if not record and not marker.startswith("_"):
            record = marker
        if pieces and (marker in (record, previous) or _ENDS_SENTENCE.fullmatch(marker)):
            yield " ".join(pieces)
            pieces = []
        if marker == text_marker:
            pieces += content.split()
        elif marker == _EXAMPLE:
            yield content
        previous = marker if marker == text_marker else ""
    yield " ".join(pieces)


def _fields(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each marker and its content, which runs on until the next marker."""
    marker = ""
    content: list[str] = []
    for line in lines:
        if field := FIELD.match(line):
            yield marker, " ".join(content)
            marker, content = field[1], [field[2]]
        else:
            content.append(line)
    yield marker, " ".join(content)
