"""The header of a grid or a block, which may take several rows, such as tenses above persons."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from morphlab.core.errors import UserError
from morphlab.data.morphology.formats.entries import Document, joined
from morphlab.data.morphology.formats.labels import field_of, heads_lemmas, heads_tags, is_about, is_labelled
from morphlab.data.morphology.headings import MAX_TITLE, named_fields
from morphlab.data.tables import Line, place

MOST_ROWS = 4

log = logging.getLogger(__name__)


class Header(NamedTuple):
    start: int
    end: int
    """It takes `lines[start:end]`."""
    headings: list[str]
    """For each column, the labels above it, joined."""
    corner: int
    """The first column that is in use."""

    @property
    def stub(self) -> list[int]:
        """The columns that label the rows: the first, and those beside it that have no label of their own."""
        own = self.headings[self.corner]
        beside = takewhile(
            lambda heading: heading in ("", own) or heads_tags(heading), self.headings[self.corner + 1 :]
        )
        return [self.corner + i for i, _ in enumerate([own, *beside])]

    @property
    def columns(self) -> list[int]:
        """The headed columns beside the stub, apart from those for remarks."""
        rest = list(enumerate(self.headings))[self.stub[-1] + 1 :]
        return [column for column, heading in rest if heading and not is_about(heading)]


def padded(lines: Iterable[Line]) -> list[Line]:
    """Return lines that are all as wide as the widest."""
    listed = list(lines)
    width = max((len(cells) for _, cells in listed), default=0)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in listed]


def first_header(document: Document) -> tuple[Header, list[Line]] | None:
    """Find the header below any title, and return it with the first lines. None for a long table."""
    lines = [] if document.given else padded(document.head)
    widths = [sum(map(bool, cells)) for _, cells in lines]
    found = None
    for index, (_, cells) in enumerate(lines[:MAX_TITLE]):
        fields = set(named_fields(cells, document.task)) - {""}
        if fields & {"form", "analysis", "source_form"} and len(fields - {"feature", "note"}) > 1:
            return None
        if widths[index] < 2:
            continue
        corner = min(next(i for i, cell in enumerate(row) if cell) for _, row in lines[index:])
        header = header_at(lines, index, corner)
        if "lemma" in map(field_of, header.headings) or is_labelled(header.headings[corner + 1 :]):
            found = header
            break
        if found:  # only the row just above a sure header can be a title of several cells
            break
        if widths[index] + (not cells[corner]) >= min(3, max(widths)) or heads_lemmas(cells[corner]):
            found = header
    return (found, lines) if found and found.end < len(lines) else None


def header_at(lines: Sequence[Line], start: int, corner: int) -> Header:
    """Read the header that begins at `lines[start]`."""
    headings, end = _tidy(lines[start][1]), start + 1
    while end < min(len(lines), start + MOST_ROWS) and _continues(headings, lines[end][1], corner):
        headings, end = list(_joined(headings, _tidy(lines[end][1]), corner)), end + 1
    return Header(start, end, headings, corner)


def check_distinct(headings: Iterable[str], document: Document, line: int) -> None:
    if repeated := [heading for heading, count in Counter(headings).items() if count > 1]:
        raise UserError(
            f"{place(document.path, line)}: Two columns are headed '{repeated[0]}'. Give each cell its own "
            "heading, and put blocks below each other and not side by side."
        )


def row_labels(rows: Iterable[list[str]], stub: list[int]) -> Iterator[dict[int, str]]:
    """Yield each row's labels by column. A tense that is written once holds for the persons below it."""
    above = dict.fromkeys(stub, "")
    for row in rows:
        first = next((column for column in stub if row[column]), -1)
        above = {column: above[column] if column < first else row[column] for column in stub}
        yield above


def report_captions(document: Document, lines: Iterable[Line]) -> None:
    for number, cells in lines:
        text = next(filter(None, cells))
        log.info("%s: '%.30s' is taken as a title or a remark.", place(document.path, number), text)


def _continues(upper: list[str], lower: list[str], corner: int) -> bool:
    """Whether a row divides the headings above it."""
    above, labels = upper[corner + 1 :], [cell for cell in lower[corner + 1 :] if cell]
    same_corner = lower[corner] in ("", upper[corner]) or (not upper[corner] and heads_lemmas(lower[corner]))
    if len(labels) < 2 or not any(above) or (upper[corner] and not same_corner):
        return False
    columns = enumerate(pairwise(above), corner + 2)
    spans = any(lower[column] and own in ("", left) for column, (left, own) in columns)
    repeats = len(set(labels)) < len(labels)
    if is_labelled(labels):
        return (spans or same_corner) and (repeats or is_labelled(above) or heads_lemmas(upper[corner]))
    return spans and same_corner and (repeats or is_labelled(above))


def _joined(upper: list[str], lower: list[str], corner: int) -> Iterator[str]:
    above = ""
    for column, (own, label) in enumerate(zip(upper, lower, strict=True)):
        above = own or above if column > corner else ""
        if not label or label == own:
            yield own
        else:
            yield label if is_about(label) or heads_lemmas(label) else joined([above, label])


def _tidy(cells: list[str]) -> list[str]:
    """A heading may be wrapped onto several lines."""
    return [" ".join(cell.split()) if "\n" in cell else cell for cell in cells]
